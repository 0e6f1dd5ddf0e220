//! What an undo restores of a well. A game keeps one for each piece, so it is small.

use std::sync::Arc;

use super::garbage::Garbage;
use super::phase::Phase;
use super::queue::PieceQueue;
use super::stats::Stats;
use crate::game::mode::ModeProgress;
use crate::game::{Board, Chain, PackedBoard, Piece, PieceKind};

/// A well just before a piece is dealt. The gravity, the garbage's terms and the handling are not in it, since the player chose them.
#[derive(Clone)]
pub struct WellSnapshot {
    pub phase: SavedPhase,
    pub board: PackedBoard,
    pub queue: PieceQueue,
    pub held: Option<PieceKind>,
    pub is_hold_used: bool,
    /// Shared with the snapshot before, unless it has changed.
    pub garbage: Arc<Garbage>,
    pub chain: Chain,
    pub progress: ModeProgress,
    pub stats: Stats,
}

/// A [`Phase`] is large, and nearly every snapshot has the same kind.
#[derive(Clone)]
pub enum SavedPhase {
    Entering { after: Option<Piece> },
    Other(Box<Phase>),
}

impl SavedPhase {
    pub fn of(phase: Phase) -> Self {
        match phase {
            Phase::Entering { after } => Self::Entering { after },
            other => Self::Other(Box::new(other)),
        }
    }

    pub fn phase(&self) -> Phase {
        match self {
            Self::Entering { after } => Phase::Entering { after: *after },
            Self::Other(phase) => **phase,
        }
    }
}

impl WellSnapshot {
    /// It can then be played on, although its last lock ended the game.
    pub fn set_board(&mut self, board: &Board) {
        self.board = PackedBoard::of(board);
        if !matches!(self.phase.phase(), Phase::Waiting) {
            self.phase = SavedPhase::Entering { after: None };
        }
    }
}
