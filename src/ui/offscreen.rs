//! Pictures of a game without a window, by the same code that draws the window.

use super::play::{self, Effects, GameLayout, GameView, SeatView};
use super::{Legend, Look, Painter, RenderCache, Text, Texts, Theme, words};
use crate::game::{Game, Seat};
use crate::gfx::{self, Compositor, PixelSize, Rect, Texture};
use crate::input::{Bindings, Device, Labels, Lettering, Seating};
use crate::replay::Header;
use crate::settings::Preferences;

/// It draws in English, with the default settings and keys.
pub struct OffscreenRenderer {
    theme: Theme,
    size: PixelSize,
    layout: GameLayout,
    seats: Vec<SeatView>,
    cache: RenderCache,
    compositor: Compositor,
    picture: Texture,
}

impl OffscreenRenderer {
    /// For the game that the header starts, at `size` or else at its natural size.
    pub fn new(header: &Header, theme: Theme, size: Option<PixelSize>) -> Self {
        let setup = &header.setup;
        let layout = GameLayout::new(setup, size.unwrap_or(GameLayout::USUAL_WINDOW));
        let legend = Legend {
            bindings: &Bindings::default(),
            labels: &Labels::default(),
            device: Device::Keyboard,
            lettering: Lettering::default(),
        };
        let controls = Look::controls(setup, Seating::Solo);
        let seat_view = |(seat, name)| SeatView { name, hints: play::key_hints(setup, &controls, seat, legend) };
        let seats =
            Seat::all(setup.seats.len()).zip(words::seat_names(header, Texts::ENGLISH)).map(seat_view).collect();
        let size = size.unwrap_or(layout.extent.area().size());
        let picture = Texture::new(size.width, size.height);
        Self { theme, size, layout, seats, cache: RenderCache::default(), compositor: Compositor::default(), picture }
    }

    pub fn layout(&self) -> &GameLayout {
        &self.layout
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
        let Self { layout, theme, .. } = self;
        let texts = Texts::ENGLISH;
        let mut painter = Painter::new(&mut self.cache, theme, texts, Preferences::default(), layout.extent, self.size);
        // Classic writes "Game Over" beside the field, where it hides nothing, so pictures include it.
        let has_overlay = game.is_over() && layout.overlay.is_on_screen();
        play::draw(&mut painter, layout, &GameView { has_overlay, ..GameView::new(game, effects, &self.seats) });
        if has_overlay {
            play::overlay(&mut painter, layout, texts.get(Text::GameOver), layout.extent.area().width, 0);
        }
        self.compositor.render(painter.finish().scene, self.picture.canvas())
    }

    /// A still of the game as it stands.
    pub fn png(&mut self, game: &Game) -> anyhow::Result<Vec<u8>> {
        self.draw(game, &Effects::new(game));
        Ok(gfx::png(&self.picture)?)
    }
}
