//! The places that stand behind the game, painted as pixel art on a small canvas of any shape.
//!
//! Each is a file in `assets/places`, in the format of [`Art`](crate::gfx::Art), with these sections:
//!
//! | Section | Holds |
//! | --- | --- |
//! | `[colors]` | a letter, its colour, and the letters that it becomes in light and in shade or water |
//! | `[layers]` | what to paint, from far to near; `layers.rs` lists the kinds, and `args.rs` how to give a position |
//! | `[motion]` | what moves; `motion.rs` lists the kinds |
//! | any other | a sprite; `+` lights and `-` shades what lies behind, and digits are for `swap=` to colour |

mod args;
mod canvas;
mod land;
mod layers;
mod light;
mod motion;
mod noise;
mod place;
mod sprites;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use crate::gfx::{PixelSize, Texture};
use args::{Anchors, Args};
use canvas::LetterCanvas;
use motion::Motion;
pub use motion::Speck;
pub use place::{Place, PlaceColors};

pub struct Scenery {
    picture: Arc<Texture>,
    /// Kept so that specks can pass behind things.
    canvas: LetterCanvas,
    motions: Vec<Motion>,
}

impl Scenery {
    pub fn paint(place: Place, size: PixelSize) -> Self {
        let art = place.art();
        let anchors = Anchors::new(size, place.horizon_percent());
        let mut canvas = LetterCanvas::new(art, size);
        layers::paint(&mut canvas, art, anchors);
        let motions = art.section("motion").into_iter().map(|line| Motion::read(Args::new(line, anchors))).collect();
        Self { picture: Arc::new(canvas.texture()), canvas, motions }
    }

    /// Opaque, and of the size that was asked for.
    pub fn picture(&self) -> &Arc<Texture> {
        &self.picture
    }

    /// What moves, at twelve ticks a second. Their number and order never change; some may be clear or off the canvas.
    pub fn specks(&self, tick: u32) -> Vec<Speck> {
        self.motions.iter().flat_map(|motion| motion.specks(tick, &self.canvas)).collect()
    }
}
