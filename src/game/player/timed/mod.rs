//! The driver of rule sets in which a key acts at its own moment.

mod gravity;
mod lock_delay;
mod repeat;

use super::state::PlayerState;
use super::well::Well;
use crate::game::rules::parts::{Repeat, TimedGravity, TimedTiming};
use crate::game::time::ms;
use crate::game::{Handling, Key, KeySet, Micros, Moment, SoftDrop};
use gravity::{FallTimer, time_per_row};
use lock_delay::LockDelay;
use repeat::AutoShift;

#[derive(Clone)]
pub struct TimedDriver {
    gravity: TimedGravity,
    /// Whether `handling` applies. Without it, a press is one action.
    has_handling: bool,
    handling: Handling,
    /// When the timers below were last brought up to date.
    updated_at: Micros,
    fall: FallTimer,
    /// The next fall, under a schedule.
    scheduled_fall: Micros,
    lock_delay: LockDelay,
    auto_shift: AutoShift,
    /// Until then a hard drop is ignored, so that a late press does not slam the next piece.
    guarded_until: Micros,
}

/// A sideways key that is held.
#[derive(Clone, Copy)]
struct HeldShift {
    key: Key,
    x: i8,
}

impl TimedDriver {
    pub fn new(timing: TimedTiming, handling: Handling, well: &Well, starts_at: Micros) -> Self {
        Self {
            gravity: timing.gravity,
            has_handling: timing.repeat == Repeat::Handling,
            handling,
            updated_at: starts_at,
            fall: FallTimer::default(),
            scheduled_fall: starts_at + time_per_row(timing.gravity, well.level_progress()),
            lock_delay: LockDelay::default(),
            auto_shift: AutoShift::new(&handling),
            guarded_until: starts_at,
        }
    }

    pub fn handling(&self) -> Option<Handling> {
        self.has_handling.then_some(self.handling)
    }

    pub fn set_handling(&mut self, handling: Handling) {
        self.handling = handling;
        self.auto_shift = AutoShift::new(&handling);
    }

    /// The round's first piece has been dealt. The hold and turn that were pressed in the countdown apply to it.
    pub fn start(&mut self, state: &mut PlayerState, moment: &mut Moment) {
        let PlayerState { well, keys, .. } = state;
        if self.has_handling && self.handling.initial_hold && keys.is_held_or_tapped(Key::Hold) {
            well.hold(moment);
        }
        let turns = [Key::Cw, Key::Ccw, Key::Flip].into_iter().filter(|&key| keys.is_held_or_tapped(key));
        if self.has_handling
            && self.handling.initial_rotation
            && let Some(turn) = keys.latest(turns).and_then(Key::turn)
        {
            well.count_press();
            well.turn(turn, moment);
        }
        keys.tapped = KeySet::default();
        self.begin_piece(state, moment);
        self.settle(state, moment);
    }

    /// A piece has been dealt after an undo or an edit.
    pub fn resume(&mut self, state: &mut PlayerState, moment: &mut Moment) {
        self.begin_piece(state, moment);
        self.restart_timers(state, moment);
    }

    /// Whatever fell due while there was no gravity, or no game, is not made up for.
    pub fn restart_timers(&mut self, state: &mut PlayerState, moment: &mut Moment) {
        if self.scheduled_fall <= moment.now {
            self.schedule_fall(&state.well, moment.now);
        }
        self.reset_timers(&state.well);
        self.settle(state, moment);
    }

    fn begin_piece(&mut self, state: &mut PlayerState, moment: &mut Moment) {
        state.well.finish_spawning(moment);
        self.reset_timers(&state.well);
        self.auto_shift.cut(&state.keys, moment.now);
    }

    fn reset_timers(&mut self, well: &Well) {
        self.fall = FallTimer::new(self.gravity, well.level_progress());
        self.lock_delay = LockDelay::default();
        self.note_position(well);
    }

    fn schedule_fall(&mut self, well: &Well, now: Micros) {
        self.scheduled_fall = now + time_per_row(self.gravity, well.level_progress());
    }

    fn is_soft_dropping(&self, state: &PlayerState) -> bool {
        self.has_handling && state.keys.held.contains(Key::Down)
    }

    /// The multiple of gravity at which the fall timer runs. A schedule's own falls come on top.
    fn fall_speed(&self, state: &PlayerState) -> i64 {
        let has_weight = !state.well.is_weightless();
        let is_scheduled = has_weight && matches!(self.gravity, TimedGravity::Schedule(_));
        let total = match self.handling.soft_drop {
            SoftDrop::Times(factor) if self.is_soft_dropping(state) => i64::from(factor),
            _ => i64::from(has_weight),
        };
        total - i64::from(is_scheduled)
    }

    /// The sideways key that repeats, if any.
    fn held_shift(&self, state: &PlayerState) -> Option<HeldShift> {
        if !self.has_handling {
            return None;
        }
        let key =
            state.keys.latest([Key::Left, Key::Right].into_iter().filter(|&key| state.keys.held.contains(key)))?;
        Some(HeldShift { key, x: key.direction()? })
    }

    pub fn deadline(&self, state: &PlayerState) -> Option<Micros> {
        let well = &state.well;
        let is_resting = well.is_resting();
        let to_next_row = if is_resting { None } else { self.fall.time_to_next_row(self.fall_speed(state)) };
        let fall = to_next_row.map(|wait| self.updated_at + wait);
        let schedule_or_lock = match self.gravity {
            _ if well.is_weightless() => None,
            TimedGravity::Schedule(_) => Some(self.scheduled_fall),
            TimedGravity::Curve { lock, .. } => is_resting.then(|| self.updated_at + lock - self.lock_delay.rested),
        };
        let unblocked = self.held_shift(state).filter(|held| well.can_move(held.x, 0));
        let repeat = unblocked.map(|held| self.auto_shift.next_after(&state.keys, held.key, self.updated_at));
        Micros::earliest([fall, schedule_or_lock, repeat])
    }

    pub fn catch_up(&mut self, state: &PlayerState, now: Micros) {
        // After a forfeit in the countdown, the start is still to come.
        let elapsed = (now - self.updated_at).max(Micros::ZERO);
        self.updated_at = now;
        self.fall.run(elapsed, self.fall_speed(state));
        if state.well.is_resting() {
            self.fall.take_whole_rows();
            self.lock_delay.rested += elapsed;
        }
    }

    /// Does what is due now: the fall, then the lock, then a repeat.
    pub fn step(&mut self, state: &mut PlayerState, moment: &mut Moment) {
        let is_soft = self.is_soft_dropping(state);
        for _ in 0..self.fall.take_whole_rows() {
            state.well.descend(is_soft, moment);
        }
        self.note_position(&state.well);
        if !state.well.is_weightless() {
            self.fall_or_lock_if_due(state, moment);
        }
        let repeating =
            self.held_shift(state).filter(|held| self.auto_shift.repeats_at(&state.keys, held.key, moment.now));
        if let Some(held) = repeating {
            self.shift(held.x, &mut state.well, moment);
        }
        self.settle(state, moment);
    }

    fn fall_or_lock_if_due(&mut self, state: &mut PlayerState, moment: &mut Moment) {
        match self.gravity {
            TimedGravity::Schedule(_) if self.scheduled_fall == moment.now => {
                let has_fallen = state.well.descend(self.is_soft_dropping(state), moment);
                if !has_fallen {
                    self.lock_by_itself(state, moment);
                }
                self.schedule_fall(&state.well, moment.now);
            }
            TimedGravity::Curve { lock, .. } if state.well.is_resting() && self.lock_delay.rested >= lock => {
                self.lock_by_itself(state, moment);
            }
            _ => {}
        }
    }

    pub fn press(&mut self, key: Key, state: &mut PlayerState, moment: &mut Moment) {
        let well = &mut state.well;
        if well.active().is_none() {
            return;
        }
        if let Some(x) = key.direction() {
            well.count_press();
            self.auto_shift.restart(key);
            self.shift(x, well, moment);
        } else if let Some(turn) = key.turn() {
            well.count_press();
            let has_turned = well.turn(turn, moment);
            if has_turned {
                self.note_move(well);
                self.auto_shift.cut(&state.keys, moment.now);
            }
        } else if key == Key::Hold && well.can_hold() {
            well.hold(moment);
            self.begin_piece(state, moment);
        } else if key == Key::Drop && moment.now >= self.guarded_until {
            well.hard_drop(moment);
            self.lock(state, moment);
        } else if key == Key::Down && !self.has_handling {
            well.descend(true, moment);
        }
        self.settle(state, moment);
    }

    /// Does what takes no time: an instant soft drop, a slide at ARR 0, and the lock of a piece that is out of moves.
    pub fn settle(&mut self, state: &mut PlayerState, moment: &mut Moment) {
        while state.well.active().is_some() {
            if self.is_soft_dropping(state) && self.handling.soft_drop == SoftDrop::Instant {
                while state.well.can_fall() {
                    state.well.descend(true, moment);
                }
            }
            self.note_position(&state.well);
            if self.is_out_of_moves(&state.well) {
                self.lock_by_itself(state, moment);
            } else if let Some(x) = self.due_slide(state, moment.now) {
                self.slide(x, &mut state.well, moment);
            } else {
                return;
            }
        }
    }

    fn is_out_of_moves(&self, well: &Well) -> bool {
        let TimedGravity::Curve { resets, .. } = self.gravity else { return false };
        self.lock_delay.moves >= resets && !well.is_weightless() && well.is_resting()
    }

    /// The direction of a key that is charged at ARR 0, if the piece can go that way.
    fn due_slide(&self, state: &PlayerState, now: Micros) -> Option<i8> {
        let held = self.held_shift(state)?;
        let is_due = self.auto_shift.slides_at(&state.keys, held.key, now) && state.well.can_move(held.x, 0);
        is_due.then_some(held.x)
    }

    /// A slide to the wall counts as one move.
    fn slide(&mut self, x: i8, well: &mut Well, moment: &mut Moment) {
        while well.can_move(x, 0) {
            well.shift(x, moment);
        }
        self.note_move(well);
    }

    fn shift(&mut self, x: i8, well: &mut Well, moment: &mut Moment) {
        let has_moved = well.shift(x, moment);
        if has_moved {
            self.note_move(well);
        }
    }

    fn note_position(&mut self, well: &Well) {
        if let Some(piece) = well.active() {
            self.lock_delay.note_position(piece.bottom(), well.is_resting());
        }
    }

    fn note_move(&mut self, well: &Well) {
        self.lock_delay.note_move();
        self.note_position(well);
    }

    fn lock_by_itself(&mut self, state: &mut PlayerState, moment: &mut Moment) {
        if self.has_handling {
            self.guarded_until = moment.now + ms(self.handling.drop_guard_ms.into());
        }
        self.lock(state, moment);
    }

    fn lock(&mut self, state: &mut PlayerState, moment: &mut Moment) {
        state.well.lock(moment);
        state.clear(moment);
        state.spawn(None, moment);
        self.begin_piece(state, moment);
    }
}
