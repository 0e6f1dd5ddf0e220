//! What an undo restores of a well. A game keeps one for each piece, so it is small.

use std::sync::Arc;

use super::Well;
use super::garbage::Garbage;
use super::playfield::Playfield;
use super::queue::PieceQueue;
use super::scorecard::Scorecard;
use super::supply::PieceSupply;
use crate::game::mode::ModeProgress;
use crate::game::player::phase::Phase;
use crate::game::player::stats::Stats;
use crate::game::{Board, Chain, PackedBoard, Piece, PieceKind};

/// A well just before a piece is dealt. The gravity, the garbage's terms and the handling are not in it, since the
/// player chose them.
#[derive(Clone)]
pub struct WellSnapshot {
    phase: SavedPhase,
    pub board: PackedBoard,
    pub queue: PieceQueue,
    pub held: Option<PieceKind>,
    is_hold_used: bool,
    /// Shared with the snapshot before, unless it has changed.
    garbage: Arc<Garbage>,
    chain: Chain,
    progress: ModeProgress,
    stats: Stats,
}

/// A [`Phase`] is large, and nearly every snapshot has the same kind.
#[derive(Clone)]
enum SavedPhase {
    Entering { after: Option<Piece> },
    Other(Box<Phase>),
}

impl SavedPhase {
    fn of(phase: Phase) -> Self {
        match phase {
            Phase::Entering { after } => Self::Entering { after },
            other => Self::Other(Box::new(other)),
        }
    }

    fn phase(&self) -> Phase {
        match self {
            Self::Entering { after } => Phase::Entering { after: *after },
            Self::Other(phase) => **phase,
        }
    }
}

impl WellSnapshot {
    /// It shares with `previous` what has not changed.
    pub fn of(well: &Well, previous: Option<&Self>) -> Self {
        let garbage = match previous {
            Some(previous) if *previous.garbage == well.garbage => previous.garbage.clone(),
            _ => Arc::new(well.garbage.clone()),
        };
        Self {
            phase: SavedPhase::of(well.phase),
            board: PackedBoard::of(well.board()),
            queue: well.supply.queue.clone(),
            held: well.supply.held,
            is_hold_used: well.supply.is_hold_used,
            garbage,
            chain: well.scorecard.chain,
            progress: well.scorecard.progress,
            stats: well.scorecard.stats,
        }
    }

    pub fn restore(&self, well: &mut Well) {
        // Every field is named, so that a new one cannot be forgotten.
        *well = Well {
            setup: well.setup.clone(),
            phase: self.phase.phase(),
            field: Playfield::new(self.board.unpack()),
            supply: PieceSupply { queue: self.queue.clone(), held: self.held, is_hold_used: self.is_hold_used },
            garbage: Garbage::clone(&self.garbage),
            scorecard: Scorecard {
                level: well.scorecard.level,
                chain: self.chain,
                progress: self.progress,
                stats: self.stats,
            },
        };
    }

    /// The new board can be played on, even if the last lock ended the game.
    pub fn set_board(&mut self, board: &Board) {
        self.board = PackedBoard::of(board);
        if !matches!(self.phase.phase(), Phase::Waiting) {
            self.phase = SavedPhase::Entering { after: None };
        }
    }
}
