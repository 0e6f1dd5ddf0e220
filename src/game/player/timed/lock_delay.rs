//! The lock delay and its resets.

use crate::game::Micros;

#[derive(Clone, Default)]
pub struct LockDelay {
    /// Time at rest since the last reset.
    pub rested: Micros,
    /// Moves since touching down at the lowest row.
    pub moves: u32,
    lowest_row: Option<i8>,
    has_touched_down: bool,
}

impl LockDelay {
    pub fn note_position(&mut self, bottom: i8, is_resting: bool) {
        if self.lowest_row.is_none_or(|lowest| bottom < lowest) {
            *self = Self { lowest_row: Some(bottom), ..Self::default() };
        }
        self.has_touched_down |= is_resting;
    }

    pub fn note_move(&mut self) {
        if self.has_touched_down {
            self.moves += 1;
            self.rested = Micros::ZERO;
        }
    }
}
