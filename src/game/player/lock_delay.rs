//! The lock delay and its resets.

use crate::game::Micros;
use crate::game::rules::timing::Locking;

#[derive(Clone)]
pub struct LockDelay {
    rule: Locking,
    /// Time at rest since the last reset.
    pub rested: Micros,
    /// Moves since touching down at the lowest row.
    moves: u32,
    /// A fall below this row is a reset.
    lowest_row: Option<i8>,
    has_touched_down: bool,
}

impl LockDelay {
    pub fn new(rule: Locking) -> Self {
        Self { rule, rested: Micros::ZERO, moves: 0, lowest_row: None, has_touched_down: false }
    }

    pub fn note_position(&mut self, bottom: i8, is_resting: bool) {
        if self.lowest_row.is_none_or(|lowest| bottom < lowest) {
            *self = Self { lowest_row: Some(bottom), ..Self::new(self.rule) };
        }
        // Under the other rules any fall is a reset, even one back to a row that the piece has reached before.
        if !matches!(self.rule, Locking::MoveReset { .. }) {
            self.lowest_row = Some(bottom);
        }
        self.has_touched_down |= is_resting;
    }

    pub fn note_move(&mut self) {
        if self.has_touched_down && !matches!(self.rule, Locking::StepReset { .. }) {
            self.moves += 1;
            self.rested = Micros::ZERO;
        }
    }

    /// None under a rule that has no delay.
    pub fn time_left(&self) -> Option<Micros> {
        Some(self.rule.delay()? - self.rested)
    }

    pub fn is_out_of_time(&self) -> bool {
        self.time_left().is_some_and(|left| left <= Micros::ZERO)
    }

    pub fn is_out_of_moves(&self) -> bool {
        matches!(self.rule, Locking::MoveReset { resets, .. } if self.moves >= resets)
    }
}
