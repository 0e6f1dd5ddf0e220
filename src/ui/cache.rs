//! What outlives a frame: glyphs, sprites and painted places.

use std::sync::Arc;

use foldhash::HashMap;

use super::blocks::{self, Joins, SpriteStyle, Tile};
use super::{Picture, Theme};
use crate::gfx::{PixelSize, Texture, Typesetter};
use crate::scenery::{Place, Scenery, Speck};

/// The place on show, and the one that is being left.
const PLACES_KEPT: usize = 2;
/// Bounds the memory that resizing the window can use up.
const MOST_SPRITES: usize = 3000;

#[derive(Default)]
pub struct RenderCache {
    pub typesetter: Typesetter,
    sprites: HashMap<(Tile, Joins, i32), Arc<Texture>>,
    sprite_style: Option<SpriteStyle>,
    pictures: HashMap<Picture, Arc<Texture>>,
    /// The most recently used is first.
    places: Vec<PaintedPlace>,
}

struct PaintedPlace {
    place: Place,
    size: PixelSize,
    scenery: Scenery,
    /// Most frames have the tick of the one before, so the specks are kept.
    specks_tick: Option<u32>,
    specks: Vec<Speck>,
}

impl RenderCache {
    /// Drops the sprites unless they were made in this style.
    pub(super) fn use_style(&mut self, style: &SpriteStyle) {
        let is_same = |old: &SpriteStyle| {
            Arc::ptr_eq(&old.theme, &style.theme) && (old.dot, old.patterns) == (style.dot, style.patterns)
        };
        if !self.sprite_style.as_ref().is_some_and(is_same) || self.sprites.len() > MOST_SPRITES {
            self.sprites = HashMap::default();
            self.pictures.clear();
            self.sprite_style = Some(style.clone());
        }
    }

    pub(super) fn sprite(&mut self, tile: Tile, joins: Joins, size: i32, style: &SpriteStyle) -> Arc<Texture> {
        let joins = if tile.shows_joins(&style.theme) { joins } else { Joins::NONE };
        let make = || Arc::new(blocks::sprite(tile, joins, size, style));
        self.sprites.entry((tile, joins, size)).or_insert_with(make).clone()
    }

    pub(super) fn picture(&mut self, picture: Picture, theme: &Theme) -> Arc<Texture> {
        self.pictures.entry(picture).or_insert_with(|| Arc::new(picture.in_theme(theme))).clone()
    }

    pub(super) fn scenery(&mut self, place: Place, size: PixelSize) -> Arc<Texture> {
        self.painted(place, size).scenery.picture().clone()
    }

    pub(super) fn specks(&mut self, place: Place, size: PixelSize, tick: u32) -> &[Speck] {
        let painted = self.painted(place, size);
        if painted.specks_tick != Some(tick) {
            painted.specks_tick = Some(tick);
            painted.specks = painted.scenery.specks(tick);
        }
        &painted.specks
    }

    fn painted(&mut self, place: Place, size: PixelSize) -> &mut PaintedPlace {
        match self.places.iter().position(|kept| kept.place == place && kept.size == size) {
            Some(index) => self.places[..=index].rotate_right(1),
            None => {
                self.places.truncate(PLACES_KEPT - 1);
                let scenery = Scenery::paint(place, size);
                self.places.insert(0, PaintedPlace { place, size, scenery, specks_tick: None, specks: Vec::new() });
            }
        }
        &mut self.places[0]
    }
}
