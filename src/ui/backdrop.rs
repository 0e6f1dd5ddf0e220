//! What lies behind everything: a place, or a theme's own picture.

use std::sync::Arc;

use super::RenderCache;
use crate::gfx::{Color, Item, Panel, PixelSize, Rect, Texture};
use crate::scenery::Place;

/// A pixel of the scenery, in dots.
const SCALE: i32 = 2;
/// The side of a square of a journey, in those pixels.
const SQUARE: i32 = 16;

#[derive(Clone, Copy)]
pub struct SceneryView {
    pub place: Place,
    /// Counts the steps of what falls.
    pub tick: u32,
    pub travel: Option<Travel>,
    /// The game has only just come here.
    pub is_new: bool,
}

/// The new place comes down over the old one in squares, so that each step redraws only a few.
#[derive(Clone, Copy)]
pub struct Travel {
    pub from: Place,
    pub step: i32,
}

impl Travel {
    pub const STEPS: i32 = 10;

    /// In the order in which they came. Each column of squares starts at a moment of its own.
    fn squares(self, size: PixelSize) -> impl Iterator<Item = Rect> {
        const LATEST_START: i32 = 4;
        let (columns, rows) = ((size.width + SQUARE - 1) / SQUARE, (size.height + SQUARE - 1) / SQUARE);
        let arrives =
            move |column: i32, row: i32| row * (Self::STEPS - LATEST_START) / rows + column * column % 7 % LATEST_START;
        (0..self.step).flat_map(move |step| {
            let all = (0..columns).flat_map(move |column| (0..rows).map(move |row| (column, row)));
            let arrived = all.filter(move |&(column, row)| arrives(column, row) == step);
            arrived.map(|(column, row)| Rect::new(column * SQUARE, row * SQUARE, SQUARE, SQUARE))
        })
    }
}

impl SceneryView {
    pub fn still(place: Place) -> Self {
        Self { place, tick: 0, travel: None, is_new: false }
    }

    /// The place, and in front of it what falls there.
    pub(super) fn panels(self, cache: &mut RenderCache, window: Rect, dot: i32) -> [Panel; 2] {
        let scale = SCALE * dot;
        let size = PixelSize { width: (window.width + scale - 1) / scale, height: (window.height + scale - 1) / scale };
        let enlarged = |area: Rect| Rect::new(area.x * scale, area.y * scale, area.width * scale, area.height * scale);
        let place = enlarged(Rect::new(0, 0, size.width, size.height));
        let mut part = |which: Place, shown: Rect| Item::Picture {
            texture: cache.scenery(which, size).picture().clone(),
            place,
            shown,
        };
        let mut ground = vec![part(self.travel.map_or(self.place, |travel| travel.from), place)];
        ground.extend(
            self.travel.iter().flat_map(|travel| travel.squares(size)).map(|square| part(self.place, enlarged(square))),
        );
        let scenery = cache.scenery(self.place, size);
        let specks = scenery.specks(self.tick).into_iter().map(|speck| Item::Fill(enlarged(speck.area), speck.color));
        [ground, specks.collect()].map(|items| Panel { area: window, background: Color::CLEAR, items })
    }
}

/// It fills the window, and loses its sides or its ends if it has another shape.
pub(super) fn own_picture(texture: &Arc<Texture>, window: Rect) -> Panel {
    let PixelSize { width, height } = texture.bounds().size();
    let place = window
        .centred(window.width.max(window.height * width / height), window.height.max(window.width * height / width));
    let items = vec![Item::Picture { texture: texture.clone(), place, shown: window }];
    Panel { area: window, background: Color::CLEAR, items }
}

/// Nothing moves behind a field or a card. A speck keeps its place in the list, by which changes are found.
pub(super) fn hide_covered(specks: &mut Panel, covers: &[Rect]) {
    for speck in &mut specks.items {
        if covers.iter().any(|cover| cover.overlap(speck.bounds()).is_some()) {
            *speck = Item::Fill(Rect::default(), Color::CLEAR);
        }
    }
}
