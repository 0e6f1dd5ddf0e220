//! What chooses placements: our own search, or an outside bot.

use std::error::Error;
use std::time::Duration;

use super::{Placement, Position};
use crate::game::{Piece, Well};
use crate::util::names::Named;
use crate::util::task::Cancel;

pub trait Brain: Send {
    /// Placements, best first. It returns soon after `cancel` is set.
    fn think(&mut self, position: &Position, cancel: &Cancel) -> Result<Vec<Placement>, ForfeitCause>;

    /// Whether an answer of which nothing can be played loses the game. If not, the piece is just dropped.
    fn can_forfeit(&self) -> bool {
        true
    }

    /// The processor time of all its thinking so far.
    fn time_used(&self) -> Duration {
        Duration::ZERO
    }

    /// Whether it can think at once. If not, a game with a clock waits for [`Brain::start_up`].
    fn is_ready(&self) -> bool {
        true
    }

    fn start_up(&mut self, _cancel: &Cancel) -> Result<(), ForfeitCause> {
        Ok(())
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ForfeitCause {
    #[error("it offered no move")]
    NoMove,
    #[error("it made an illegal move: {} {} at x {}, y {} {reason}", .piece.kind.letter(), .piece.orientation.name(), .piece.centre.x, .piece.centre.y)]
    IllegalMove { piece: Piece, reason: &'static str },
    /// An outside bot broke its protocol.
    #[error(transparent)]
    Protocol(Box<dyn Error + Send + Sync>),
}

impl ForfeitCause {
    /// Explains an answer of which nothing can be played, by its first placement.
    pub(super) fn unplayable(well: &Well, placements: &[Placement]) -> Self {
        let Some(&Placement { piece, .. }) = placements.first() else { return Self::NoMove };
        let reason = if !Position::of(well).playable_kinds().contains(&Some(piece.kind)) {
            "is neither in play nor to be had by a hold"
        } else if !well.board().fits(piece) {
            "does not fit"
        } else if well.board().fits(piece.moved(0, -1)) {
            "is in mid-air"
        } else {
            "cannot be reached"
        };
        Self::IllegalMove { piece, reason }
    }
}
