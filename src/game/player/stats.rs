//! The running totals of one player's game. `ui/play/stat.rs` says which of them are shown, and how.

use crate::game::{Lock, PieceKind, Spin};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stats {
    pub score: u64,
    pub lines: u32,
    pub pieces: u32,
    pub quads: u32,
    pub spins: u32,
    pub best_combo: u32,
    /// The back-to-back clears in the chain that is going on.
    pub back_to_back: u32,
    /// The score when the level first rose, in rules that have a transition.
    pub transition_score: Option<u32>,
    pub attack: u32,
    pub finesse_faults: u32,
    /// Pieces dealt since the last I.
    pub drought: u32,
    pub longest_drought: u32,
}

impl Stats {
    /// A piece has left the queue.
    pub(super) fn count_deal(&mut self, kind: PieceKind) {
        self.drought = if kind == PieceKind::I { 0 } else { self.drought + 1 };
        self.longest_drought = self.longest_drought.max(self.drought);
    }

    /// A piece has locked.
    pub(super) fn count_lock(&mut self, lock: &Lock) {
        self.pieces += 1;
        self.finesse_faults += lock.finesse_faults;
    }

    /// The lock's full rows, if it had any, have been removed.
    pub(super) fn count_clear(&mut self, lock: &Lock) {
        let clear = lock.clear;
        self.lines += u32::from(clear.lines);
        self.quads += u32::from(clear.lines >= 4);
        self.spins += u32::from(clear.spin != Spin::None && clear.lines > 0);
        self.best_combo = self.best_combo.max(clear.combo.into());
        self.attack += lock.attack;
        if clear.lines > 0 {
            self.back_to_back = if clear.back_to_back { self.back_to_back + 1 } else { 0 };
        }
    }
}
