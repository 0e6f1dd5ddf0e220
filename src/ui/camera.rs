//! Pictures of a game without a window, by the same code that draws the window.

use super::play::{self, Effects, View};
use super::{Hint, Kit, Painter, Texts, Theme};
use crate::game::Game;
use crate::gfx::{self, Compositor, Rect, Texture};
use crate::store::Preferences;

pub struct Camera {
    theme: Theme,
    texts: Texts,
    kit: Kit,
    hints: Vec<Hint>,
    pub compositor: Compositor,
    picture: Texture,
}

impl Camera {
    pub fn new(theme: Theme, hints: Vec<Hint>) -> Self {
        Self {
            theme,
            texts: Texts::english(),
            kit: Kit::default(),
            hints,
            compositor: Compositor::default(),
            picture: Texture::default(),
        }
    }

    /// Draws the game at `size`, or at its natural size, and returns the parts that changed.
    pub fn shoot(&mut self, view: &View, size: Option<(i32, i32)>) -> Vec<Rect> {
        let extent = play::extent(view.game.setup());
        let size = size.unwrap_or((extent.area().width, extent.area().height));
        let mut painter = Painter::new(&mut self.kit, &self.theme, &self.texts, Preferences::default(), extent, size);
        let setup = view.game.setup();
        let is_overlaid = view.game.is_over() && play::is_original(view.game.setup());
        let hints = if is_overlaid { &[][..] } else { &self.hints };
        play::draw(&mut painter, &View { hints: [hints, &[]], ..*view });
        if is_overlaid {
            play::overlay(&mut painter, setup, self.texts.get("game.over"), extent.area().width, 0);
        }
        self.picture.cover(Rect::new(0, 0, size.0, size.1));
        self.compositor.render(painter.finish().scene, self.picture.canvas())
    }

    /// A still, without effects.
    pub fn png(&mut self, game: &Game, names: [&str; 2]) -> anyhow::Result<Vec<u8>> {
        self.shoot(&View { names, ..View::new(game, &Effects::default()) }, None);
        Ok(gfx::png(self.picture())?)
    }

    pub fn picture(&self) -> &Texture {
        &self.picture
    }
}
