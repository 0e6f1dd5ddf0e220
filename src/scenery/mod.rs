//! The places that stand behind the game, painted as pixel art on a small canvas of any shape.
//!
//! Each is a file in `assets/places`, in the format of [`Art`](crate::gfx::Art), with these sections:
//!
//! | Section | Holds |
//! | --- | --- |
//! | `[colors]` | a letter, its colour, and the letters that it becomes in light and in shade or water |
//! | `[layers]` | what to paint, from far to near; `layers.rs` lists the kinds, and `words.rs` how to give a position |
//! | `[motion]` | what moves; `motion.rs` lists the kinds |
//! | any other | a sprite; `+` lights and `-` shades what lies behind, and digits are for `swap=` to colour |

mod land;
mod layers;
mod light;
mod motion;
mod noise;
mod place;
mod sheet;
mod sprites;
#[cfg(test)]
mod tests;
mod words;

use std::sync::Arc;

use crate::gfx::{PixelSize, Texture};
use motion::Motion;
pub use motion::Speck;
pub use place::{Place, PlaceColors};
use sheet::Sheet;
use words::{Stage, Words};

pub struct Scenery {
    picture: Arc<Texture>,
    /// Kept so that specks can pass behind things.
    sheet: Sheet,
    motions: Vec<Motion>,
}

impl Scenery {
    pub fn paint(place: Place, size: PixelSize) -> Self {
        let (art, stage) = (place.art(), Stage::new(size, place.horizon_percent()));
        let mut sheet = Sheet::new(art, size);
        layers::paint(&mut sheet, art, stage);
        let motions = art.section("motion").into_iter().map(|line| Motion::read(Words::new(line, stage))).collect();
        Self { picture: Arc::new(sheet.texture()), sheet, motions }
    }

    /// Opaque, and of the size that was asked for.
    pub fn picture(&self) -> &Arc<Texture> {
        &self.picture
    }

    /// What moves, at twelve ticks a second. Their number and order never change; some may be clear or off the canvas.
    pub fn specks(&self, tick: u32) -> Vec<Speck> {
        self.motions.iter().flat_map(|motion| motion.specks(tick, &self.sheet)).collect()
    }
}
