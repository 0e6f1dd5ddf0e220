//! What chooses placements: our own search, or an outside bot.

use std::error::Error;

use super::{Placement, Position};
use crate::game::Piece;
use crate::util::task::Cancel;

pub trait Brain: Send {
    /// Placements, best first. It returns soon after `cancel` is set.
    fn think(&mut self, position: &Position, cancel: &Cancel) -> Result<Vec<Placement>, ForfeitCause>;

    /// If not, a game with a clock waits for [`Brain::start_up`].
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
    #[error("it made an illegal move: {} at x {}, y {}", .0.kind.letter(), .0.centre.x, .0.centre.y)]
    IllegalMove(Piece),
    /// An outside bot broke its protocol.
    #[error(transparent)]
    Protocol(Box<dyn Error + Send + Sync>),
}

impl ForfeitCause {
    /// For an answer of which nothing can be played.
    pub(super) fn unplayable(placements: &[Placement]) -> Self {
        placements.first().map_or(Self::NoMove, |placement| Self::IllegalMove(placement.piece))
    }
}
