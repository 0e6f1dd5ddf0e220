//! When a piece locks, counted in ticks.

use super::gravity::Fall;
use super::tick::Tick;
use crate::game::Well;
use crate::game::player::lock_delay::LockDelay;
use crate::game::rules::timing::Locking;

#[derive(Clone)]
pub struct TickLock {
    rule: Locking,
    /// The ticks that the piece may still rest, under `StepReset` and `HalfSecond`.
    ticks_left: i32,
    /// Used under `MoveReset` only.
    delay: LockDelay,
}

impl TickLock {
    pub fn new(rule: Locking) -> Self {
        Self { rule, ticks_left: 0, delay: LockDelay::new(rule) }
    }

    /// Under `HalfSecond`, a piece that appears at rest has no time at all.
    pub fn begin_piece(&mut self, has_fallen: bool, tick: Tick, well: &Well) {
        *self = Self::new(self.rule);
        if has_fallen || self.rule != Locking::HalfSecond {
            self.restart(tick);
        }
        self.note_position(well);
    }

    fn restart(&mut self, tick: Tick) {
        let ticks =
            if let Locking::StepReset { ms, .. } = self.rule { tick.ticks_in(ms) } else { tick.half_a_second() };
        self.ticks_left = ticks as i32;
    }

    fn note_position(&mut self, well: &Well) {
        if let (Locking::MoveReset { .. }, Some(piece)) = (self.rule, well.active()) {
            self.delay.note_position(piece.bottom(), well.is_resting());
        }
    }

    pub fn note_move(&mut self, tick: Tick) {
        self.delay.note_move();
        if self.rule == Locking::HalfSecond {
            self.restart(tick);
        }
    }

    /// Counts a tick in which gravity has acted. Says whether the piece must lock.
    pub fn count_tick(&mut self, fall: Fall, is_down: bool, tick: Tick, well: &Well) -> bool {
        match self.rule {
            Locking::OnLanding => well.is_resting(),
            Locking::OnNextFall => fall == Fall::Blocked,
            Locking::HalfSecond if fall == Fall::Moved || !well.is_resting() => {
                self.restart(tick);
                false
            }
            Locking::HalfSecond => {
                self.ticks_left -= 1;
                self.ticks_left < 0
            }
            Locking::StepReset { down_locks, .. } => {
                if fall == Fall::Moved {
                    self.restart(tick);
                }
                let is_resting = well.is_resting();
                self.ticks_left -= i32::from(is_resting && !well.is_weightless());
                is_resting && ((is_down && down_locks) || self.ticks_left <= 0)
            }
            Locking::MoveReset { .. } => {
                self.note_position(well);
                let is_counting = well.is_resting() && !well.is_weightless();
                self.delay.rested += tick.period * is_counting.into();
                is_counting && (self.delay.is_out_of_time() || self.delay.is_out_of_moves())
            }
        }
    }
}
