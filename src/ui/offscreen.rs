//! Pictures of a game without a window, by the same code that draws the window.

use std::sync::Arc;

use super::play::{self, Effects, GameLayout, GameView, SeatView};
use super::{Appearance, Legend, Look, Painter, RenderCache, SceneryView, Text, Texts, Theme, Viewport, places};
use crate::game::{Game, Seat};
use crate::gfx::{self, Compositor, PixelSize, Rect, Texture};
use crate::input::{Bindings, ButtonLabels, Device, Lettering, Seating};
use crate::replay::{Header, OpponentId};
use crate::settings::Preferences;

/// It draws in English, with the default settings and keys, and with the scenery at rest.
pub struct OffscreenRenderer {
    theme: Arc<Theme>,
    opponent: Option<OpponentId>,
    layout: GameLayout,
    seats: Vec<SeatView>,
    cache: RenderCache,
    compositor: Compositor,
    picture: Texture,
}

impl OffscreenRenderer {
    /// Draws the header's game as a window of that size would. Without a size, the picture is as narrow as it can be
    /// with blocks of 32 pixels.
    pub fn new(header: &Header, theme: Arc<Theme>, size: Option<PixelSize>) -> Self {
        let setup = &header.setup;
        let size = size.unwrap_or_else(|| GameLayout::natural_size(setup));
        let legend = Legend {
            bindings: &Bindings::default(),
            labels: &ButtonLabels::default(),
            device: Device::Keyboard,
            lettering: Lettering::default(),
        };
        let controls = Look::controls(setup, Seating::Solo);
        Self {
            theme,
            opponent: header.opponent.clone(),
            layout: GameLayout::new(setup, Viewport::of(size).area, 0),
            seats: SeatView::all(header, Texts::ENGLISH, |seat| play::key_hints(setup, &controls, seat, legend)),
            cache: RenderCache::default(),
            compositor: Compositor::default(),
            picture: Texture::new(size.width, size.height),
        }
    }

    /// Whoever watches an export has no keys to press.
    pub fn without_key_hints(mut self) -> Self {
        self.seats.iter_mut().for_each(|seat| seat.hints.clear());
        self
    }

    /// Where the seat's field lies, in the picture's pixels.
    pub fn field(&self, seat: Seat) -> Rect {
        Viewport::of(self.picture.bounds().size()).to_pixels(self.layout.field(seat).area)
    }

    pub fn picture(&self) -> &Texture {
        &self.picture
    }

    /// Makes the next frame a whole one.
    pub fn invalidate(&mut self) {
        self.compositor.invalidate();
    }

    /// Returns the parts that changed.
    pub fn draw(&mut self, game: &Game, effects: &Effects) -> Vec<Rect> {
        let (layout, texts) = (&self.layout, Texts::ENGLISH);
        let scenery = Some(SceneryView::still(places::of_game(game, self.opponent.as_ref())));
        let appearance = Appearance { theme: &self.theme, scenery, texts, preferences: Preferences::default() };
        let mut painter = Painter::new(&mut self.cache, appearance, self.picture.bounds().size());
        // Classic's original writes "Game Over" beside the field, where it hides nothing, so pictures include it.
        let has_overlay = game.is_over() && layout.is_original_look(painter.theme);
        play::draw(&mut painter, layout, &GameView { has_overlay, ..GameView::new(game, effects, &self.seats) });
        if has_overlay {
            let width = painter.area.width;
            play::overlay(&mut painter, layout, texts.get(Text::GameOver), width, 0);
        }
        self.compositor.render(painter.finish().scene, self.picture.canvas())
    }

    /// A still of the game as it stands.
    pub fn png(&mut self, game: &Game) -> anyhow::Result<Vec<u8>> {
        self.draw(game, &Effects::new(game));
        Ok(gfx::png(&self.picture)?)
    }
}
