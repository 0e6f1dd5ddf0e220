//! What lies behind everything: a place, or a theme's own picture.

use std::sync::Arc;

use super::RenderCache;
use crate::gfx::{Color, Item, Panel, PixelSize, Rect, Texture};
use crate::scenery::Place;

/// A pixel of the scenery, in dots.
const SCALE: i32 = 2;

#[derive(Clone, Copy)]
pub struct SceneryView {
    pub place: Place,
    /// Counts the steps of what falls.
    pub tick: u32,
    pub travel: Option<Travel>,
    /// The game has only just come here.
    pub is_new: bool,
}

/// The new place comes down over the old one like a blind, so that each step redraws only a strip.
#[derive(Clone, Copy)]
pub struct Travel {
    pub from: Place,
    pub step: i32,
}

impl Travel {
    pub const STEPS: i32 = 8;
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
        let old = self.travel.map(|travel| (travel.step, cache.scenery(travel.from, size)));
        let scenery = cache.scenery(self.place, size);
        let strip = |step: i32| {
            let source = old.as_ref().filter(|(reached, _)| step >= *reached).map_or(&scenery, |(_, old)| old);
            let edge = |step: i32| size.height * step / Travel::STEPS;
            let shown = enlarged(Rect::between(0, edge(step), size.width, edge(step + 1)));
            Item::Picture { texture: source.picture().clone(), place, shown }
        };
        let specks = scenery.specks(self.tick).into_iter().map(|speck| Item::Fill(enlarged(speck.area), speck.color));
        [(0..Travel::STEPS).map(strip).collect(), specks.collect()].map(|items| Panel {
            area: window,
            background: Color::CLEAR,
            items,
        })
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
