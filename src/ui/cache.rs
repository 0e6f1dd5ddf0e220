//! What outlives a frame: glyphs, sprites and painted places.

use std::sync::Arc;

use foldhash::HashMap;

use super::blocks::{self, Joins, SpriteStyle, Tile};
use super::{Picture, Theme};
use crate::gfx::{PixelSize, Texture, Typesetter};
use crate::scenery::{Place, Scenery};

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
    /// The most recently used is last.
    places: Vec<PaintedPlace>,
}

struct PaintedPlace {
    place: Place,
    size: PixelSize,
    scenery: Arc<Scenery>,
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

    pub(super) fn scenery(&mut self, place: Place, size: PixelSize) -> Arc<Scenery> {
        let scenery = match self.places.iter().position(|kept| kept.place == place && kept.size == size) {
            Some(index) => self.places.remove(index).scenery,
            None => Arc::new(Scenery::paint(place, size)),
        };
        self.places.push(PaintedPlace { place, size, scenery: scenery.clone() });
        self.places.drain(..self.places.len().saturating_sub(PLACES_KEPT));
        scenery
    }
}
