//! What lies behind everything: a place, or a theme's own picture.

use std::sync::Arc;

use super::RenderCache;
use crate::gfx::{Color, Item, Panel, PixelSize, Rect, Texture};
use crate::scenery::Place;

/// A pixel of the scenery, in dots.
const SCALE: i32 = 2;
/// The side of the squares of a [`Travel`], in the scenery's pixels.
const SQUARE: i32 = 16;

#[derive(Clone, Copy)]
pub struct SceneryView {
    pub place: Place,
    /// The specks' clock.
    pub tick: u32,
    pub travel: Option<Travel>,
    /// The game has only just come here.
    pub is_new: bool,
}

/// A change of place. The new one comes down over the old in squares, so that each step redraws only a few.
#[derive(Clone, Copy)]
pub struct Travel {
    pub from: Place,
    pub step: i32,
}

impl Travel {
    pub const STEPS: i32 = 10;

    /// The squares that show the new place, oldest first, so that each step only adds to the list.
    fn squares(self, size: PixelSize) -> Vec<Rect> {
        const LATEST_START: i32 = 4;
        let (columns, rows) = ((size.width + SQUARE - 1) / SQUARE, (size.height + SQUARE - 1) / SQUARE);
        let mut squares = Vec::new();
        for step in 0..self.step {
            for column in 0..columns {
                // The columns start in an order that looks random.
                let start = column * column % 7 % LATEST_START;
                let arriving = (0..rows).filter(|row| start + row * (Self::STEPS - LATEST_START) / rows == step);
                squares.extend(arriving.map(|row| Rect::new(column * SQUARE, row * SQUARE, SQUARE, SQUARE)));
            }
        }
        squares
    }
}

impl SceneryView {
    pub fn still(place: Place) -> Self {
        Self { place, tick: 0, travel: None, is_new: false }
    }

    /// A panel for the place, and in front of it one for its specks.
    pub(super) fn panels(self, cache: &mut RenderCache, window: Rect, dot: i32) -> [Panel; 2] {
        let scale = SCALE * dot;
        let size = PixelSize { width: (window.width + scale - 1) / scale, height: (window.height + scale - 1) / scale };
        let enlarged = |area: Rect| Rect::new(area.x * scale, area.y * scale, area.width * scale, area.height * scale);
        let place = enlarged(Rect::new(0, 0, size.width, size.height));
        let mut part = |which: Place, shown: Rect| Item::Picture { texture: cache.scenery(which, size), place, shown };
        let mut ground = Vec::new();
        if let Some(travel) = self.travel {
            ground.push(part(travel.from, place));
            for square in travel.squares(size) {
                ground.push(part(self.place, enlarged(square)));
            }
        } else {
            ground.push(part(self.place, place));
        }
        let specks =
            cache.specks(self.place, size, self.tick).iter().map(|speck| Item::Fill(enlarged(speck.area), speck.color));
        [ground, specks.collect()].map(|items| Panel { area: window, background: Color::CLEAR, items })
    }
}

/// A theme's picture, scaled to fill the window and cropped to its shape.
pub(super) fn own_picture(texture: &Arc<Texture>, window: Rect) -> Panel {
    let PixelSize { width, height } = texture.bounds().size();
    let place = window
        .centred(window.width.max(window.height * width / height), window.height.max(window.width * height / width));
    let items = vec![Item::Picture { texture: texture.clone(), place, shown: window }];
    Panel { area: window, background: Color::CLEAR, items }
}

/// Blanks the specks behind fields and cards. They stay in the list, since the compositor compares items by index.
pub(super) fn hide_covered(specks: &mut Panel, covers: &[Rect]) {
    for speck in &mut specks.items {
        if covers.iter().any(|cover| cover.overlap(speck.bounds()).is_some()) {
            *speck = Item::Fill(Rect::default(), Color::CLEAR);
        }
    }
}
