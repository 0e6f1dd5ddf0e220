//! The computer player for the `modern` rules: move generation, evaluation, search, and what is built on them.

mod beam;
pub mod duel;
mod evaluate;
mod lanes;
mod levels;
pub mod movegen;
mod path;
mod pilot;
pub mod review;
pub mod sample;
mod search;
mod stack;
#[cfg(test)]
mod tests;
mod thinker;
pub mod tuning;
mod weights;

use std::sync::atomic::AtomicBool;

pub use levels::{Computer, LEVELS};
pub use pilot::Pilot;
pub use search::{Budget, Ranking, search};
pub use thinker::Thinker;
pub use weights::Weights;

use crate::game::{Board, Chain, Kind, Piece, Spin, Well};

/// Where a piece locks. One of another kind than the piece in play implies a hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub piece: Piece,
    pub spin: Spin,
}

/// What a player sees, and no more.
#[derive(Clone, Debug, Default)]
pub struct Position {
    pub board: Board,
    /// The piece in play, then the previews.
    pub queue: Vec<Kind>,
    /// Where the piece in play has got to, if it may have left its spawn.
    pub active: Option<Piece>,
    pub hold: Option<Kind>,
    pub is_hold_used: bool,
    /// What is left of the bag after the queue.
    pub bag: Vec<Kind>,
    pub chain: Chain,
    /// Rows on the garbage meter.
    pub incoming: u32,
    /// Lines, or rows of garbage, that end the game.
    pub to_go: Option<u32>,
}

impl Position {
    pub fn of(well: &Well) -> Self {
        let choice = well.choice();
        Self {
            board: well.board().clone(),
            queue: well.queue(),
            active: well.active(),
            hold: well.held(),
            is_hold_used: !well.can_hold(),
            bag: well.bag(),
            chain: well.chain(),
            incoming: well.incoming(),
            to_go: choice.ranks_by_time().then(|| choice.goal.saturating_sub(well.progress())),
        }
    }

    /// The piece that a hold would bring in.
    pub fn alternative(&self) -> Option<Kind> {
        self.hold.or(self.queue.get(1).copied()).filter(|_| !self.is_hold_used)
    }
}

/// Something that chooses placements: our own search, or an outside bot.
pub trait Brain: Send {
    /// Placements, best first; the error says why it forfeits. It returns soon after `cancel` is set.
    fn think(&mut self, position: &Position, cancel: &AtomicBool) -> Result<Vec<Placement>, String>;
}
