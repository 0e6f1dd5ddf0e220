//! What the game's screen is doing.

use super::pause::PauseMenu;
use super::result::ResultMenu;
use crate::game::{Game, Micros, Seat};

pub enum PlayState {
    Running,
    /// The field is on show again, and play picks up at this time.
    LeadIn {
        until: Micros,
    },
    /// A position has been set up. It may be a tall one, so the clock starts only with the first key.
    AwaitingKey,
    /// An outside bot is starting up.
    AwaitingBot,
    Paused(PauseMenu),
    Ended(ResultMenu),
}

impl PlayState {
    /// Whether the keys mean what they do in the game, as opposed to in a menu.
    pub fn is_playing(&self) -> bool {
        !matches!(self, Self::Paused(_) | Self::Ended(_))
    }

    /// Whether the player can undo, paint and turn pages.
    pub fn takes_edits(&self) -> bool {
        matches!(self, Self::Running | Self::AwaitingKey)
    }

    pub fn is_paused(&self) -> bool {
        matches!(self, Self::Paused(_))
    }

    pub fn hides_field(&self) -> bool {
        matches!(self, Self::Paused(menu) if menu.hides_field)
    }
}

/// Whether no piece has been played since the position was set up, and no countdown gives time to look at it.
pub fn is_fresh_position(game: &Game) -> bool {
    let setup = game.setup();
    let starts_on_board = setup.board.is_some() && setup.countdown == Micros::ZERO && game.now() == Micros::ZERO;
    starts_on_board || game.player(Seat::FIRST).is_at_edited_position()
}
