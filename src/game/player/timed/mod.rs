//! The driver of rule sets in which a key acts at its own moment.

mod fall;
mod repeat;
mod wait;

use super::lock_delay::LockDelay;
use super::phase::{ClearDelay, Phase};
use super::row_time::row_nanos;
use super::state::PlayerState;
use super::well::{Well, moves};
use crate::game::rules::parts::Quirk;
use crate::game::rules::timing::{Gravity, Locking, frames};
use crate::game::{Handling, Key, KeySet, Micros, Moment, SoftDrop, Turn};
use fall::FallTimer;
use repeat::AutoShift;
use wait::Wait;

#[derive(Clone)]
pub struct TimedDriver {
    locking: Locking,
    /// Whether `handling` applies. Without it, a press is one action.
    has_handling: bool,
    handling: Handling,
    /// When the timers below were last brought up to date.
    updated_at: Micros,
    fall: FallTimer,
    /// The next fall, under a gravity that keeps a beat.
    next_beat: Option<Micros>,
    lock_delay: LockDelay,
    auto_shift: AutoShift,
    /// Until then a hard drop is ignored, so that a late press does not slam the next piece.
    guarded_until: Micros,
    wait: Option<Wait>,
}

/// A sideways key that is held.
#[derive(Clone, Copy)]
struct HeldShift {
    key: Key,
    x: i8,
}

impl TimedDriver {
    pub fn new(handling: Handling, well: &Well, starts_at: Micros) -> Self {
        let rules = well.rules();
        let fall = FallTimer::new(row_nanos(well, starts_at));
        Self {
            locking: rules.locking,
            has_handling: rules.has_handling(),
            handling,
            updated_at: starts_at,
            next_beat: rules.gravity.keeps_a_beat().then(|| starts_at + fall.row_time()),
            fall,
            lock_delay: LockDelay::new(rules.locking),
            auto_shift: AutoShift::new(&handling),
            guarded_until: starts_at,
            wait: None,
        }
    }

    pub fn clear_delay(&self) -> Option<ClearDelay> {
        self.wait?.clear_delay(self.updated_at)
    }

    pub fn handling(&self) -> Option<Handling> {
        self.has_handling.then_some(self.handling)
    }

    pub fn set_handling(&mut self, handling: Handling) {
        self.handling = handling;
        self.auto_shift = AutoShift::new(&handling);
    }

    /// The round's first piece has been dealt.
    pub fn start(&mut self, state: &mut PlayerState, moment: &mut Moment) {
        self.apply_initial_keys(state, moment);
        let well = &mut state.well;
        well.finish_spawning(moment);
        self.reset_timers(well, moment.now);
        if well.rules().has_quirk(Quirk::EarlyCut) {
            self.auto_shift.cut_charged(&state.keys, moment.now);
        }
        if let Gravity::FramesPerRow { first_wait, .. } = well.rules().gravity {
            self.fall.restart(frames(first_wait));
        }
        self.settle(state, moment);
    }

    /// The hold and turn that were pressed while no piece was in play apply to the new one.
    fn apply_initial_keys(&self, state: &mut PlayerState, moment: &mut Moment) {
        let PlayerState { well, keys, .. } = state;
        if self.has_handling && self.handling.initial_hold && keys.is_held_or_tapped(Key::Hold) {
            well.hold(moment);
        }
        let turns = [Key::Cw, Key::Ccw, Key::Flip].into_iter().filter(|&key| keys.is_held_or_tapped(key));
        if self.has_handling
            && self.handling.initial_rotation
            && let Some(turn) = keys.latest(turns).and_then(Key::turn)
        {
            moves::count_press(well);
            moves::turn(well, turn, moment);
        }
        keys.tapped = KeySet::default();
    }

    /// A piece has been dealt after an undo or an edit.
    pub fn resume(&mut self, state: &mut PlayerState, moment: &mut Moment) {
        self.wait = None;
        self.begin_piece(state, moment);
        self.restart_timers(state, moment);
    }

    /// Whatever fell due while there was no gravity, or no piece, is not made up for.
    pub fn restart_timers(&mut self, state: &mut PlayerState, moment: &mut Moment) {
        self.schedule_beat(&state.well, moment.now);
        self.reset_timers(&state.well, moment.now);
        self.settle(state, moment);
    }

    fn begin_piece(&mut self, state: &mut PlayerState, moment: &mut Moment) {
        state.well.finish_spawning(moment);
        self.reset_timers(&state.well, moment.now);
        if state.well.rules().has_quirk(Quirk::EarlyCut) {
            self.auto_shift.cut_charged(&state.keys, moment.now);
        } else {
            self.auto_shift.cut_held(&state.keys, moment.now);
        }
    }

    fn reset_timers(&mut self, well: &Well, now: Micros) {
        self.fall = FallTimer::new(row_nanos(well, now));
        self.lock_delay = LockDelay::new(self.locking);
        self.note_position(well);
    }

    /// Sets the next beat, if the last one has come.
    fn schedule_beat(&mut self, well: &Well, now: Micros) {
        if self.next_beat.is_some_and(|beat| beat <= now) {
            self.next_beat = Some(now + FallTimer::new(row_nanos(well, now)).row_time());
        }
    }

    /// Whether a row of the fall timer locks the piece if it is blocked. Under a beat, only the beat does.
    fn locks_by_fall_timer(&self, well: &Well) -> bool {
        self.locking == Locking::OnNextFall && self.next_beat.is_none() && !well.is_weightless()
    }

    fn is_soft_dropping(&self, state: &PlayerState) -> bool {
        self.has_handling && state.keys.held.contains(Key::Down)
    }

    /// The multiple of gravity at which the fall timer runs. A beat's own falls come on top.
    fn fall_speed(&self, state: &PlayerState) -> i64 {
        let has_weight = !state.well.is_weightless() && self.fall.has_gravity;
        let is_on_beat = has_weight && self.next_beat.is_some();
        let total = match self.handling.soft_drop {
            SoftDrop::Times(factor) if self.is_soft_dropping(state) => i64::from(factor),
            _ => i64::from(has_weight),
        };
        total - i64::from(is_on_beat)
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
        if let Some(wait) = self.wait {
            return Some(wait.deadline(self.updated_at));
        }
        let well = &state.well;
        let is_resting = well.is_resting();
        let has_weight = !well.is_weightless();
        let awaits_row = !is_resting || self.locks_by_fall_timer(well);
        let to_next_row = if awaits_row { self.fall.time_to_next_row(self.fall_speed(state)) } else { None };
        let to_lock = if is_resting && has_weight { self.lock_delay.time_left() } else { None };
        let timers = Micros::earliest([to_next_row, to_lock]).map(|wait| self.updated_at + wait);
        let unblocked = self.held_shift(state).filter(|held| well.can_move(held.x, 0));
        let repeat = unblocked.map(|held| self.auto_shift.next_after(&state.keys, held.key, self.updated_at));
        let beat = if has_weight { self.next_beat } else { None };
        Micros::earliest([timers, beat, repeat])
    }

    /// Runs the fall timer and the lock delay up to `now`.
    pub fn catch_up(&mut self, state: &PlayerState, now: Micros) {
        // After a forfeit in the countdown, the start is still to come.
        let elapsed = (now - self.updated_at).max(Micros::ZERO);
        self.updated_at = now;
        self.fall.run(elapsed, self.fall_speed(state));
        if state.well.is_resting() && !self.locks_by_fall_timer(&state.well) {
            self.fall.take_whole_rows();
            self.lock_delay.rested += elapsed;
        }
    }

    /// Does what is due now: the fall, then the lock, then a repeat.
    pub fn step(&mut self, state: &mut PlayerState, moment: &mut Moment) {
        if self.wait.is_some() {
            return self.clear_and_spawn_if_due(state, moment);
        }
        let is_soft = self.is_soft_dropping(state);
        let rows = self.fall.take_whole_rows();
        let is_blocked = rows > 0 && self.locks_by_fall_timer(&state.well) && state.well.is_resting();
        for _ in 0..rows {
            moves::descend(&mut state.well, is_soft, moment);
        }
        self.note_position(&state.well);
        if is_blocked {
            self.lock_by_itself(state, moment);
        } else if !state.well.is_weightless() {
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
        let mut must_lock = state.well.is_resting() && self.lock_delay.is_out_of_time();
        if self.next_beat == Some(moment.now) {
            let is_soft = self.is_soft_dropping(state);
            let has_fallen = moves::descend(&mut state.well, is_soft, moment);
            must_lock |= !has_fallen && self.locking == Locking::OnNextFall;
        }
        if must_lock {
            self.lock_by_itself(state, moment);
        }
        self.schedule_beat(&state.well, moment.now);
    }

    fn clear_and_spawn_if_due(&mut self, state: &mut PlayerState, moment: &mut Moment) {
        let Some(wait) = self.wait else { return };
        if wait.clears_at <= moment.now {
            self.finish_clear(state, moment);
        }
        if wait.spawns_at <= moment.now {
            state.spawn(None, moment);
            self.apply_initial_keys(state, moment);
            self.resume(state, moment);
        }
    }

    /// Removes the full rows now, if they are waiting for that.
    pub fn finish_clear(&mut self, state: &mut PlayerState, moment: &mut Moment) {
        if let (Some(wait), Phase::Clearing(_)) = (&mut self.wait, state.well.phase()) {
            wait.clears_at = moment.now;
            state.clear(moment);
        }
    }

    pub fn press(&mut self, key: Key, state: &mut PlayerState, moment: &mut Moment) {
        let well = &mut state.well;
        if self.wait.is_some() && key.direction().is_some() {
            self.auto_shift.restart(key);
        }
        if well.active().is_none() {
            return;
        }
        if let Some(x) = key.direction() {
            moves::count_press(well);
            self.auto_shift.restart(key);
            self.shift(x, well, moment);
        } else if let Some(turn) = key.turn() {
            self.turn(turn, state, moment);
        } else if key == Key::Hold && well.can_hold() {
            well.hold(moment);
            self.begin_piece(state, moment);
        } else if key == Key::Drop && moment.now >= self.guarded_until {
            moves::hard_drop(well, moment);
            self.lock(state, moment);
        } else if key == Key::Down && !self.has_handling {
            let has_fallen = moves::soft_drop(well, moment);
            if !has_fallen && self.locks_by_fall_timer(well) {
                self.lock(state, moment);
            }
        }
        self.settle(state, moment);
    }

    fn turn(&mut self, turn: Turn, state: &mut PlayerState, moment: &mut Moment) {
        let well = &mut state.well;
        moves::count_press(well);
        let was_resting = well.is_resting();
        let has_turned = moves::turn(well, turn, moment);
        if !has_turned {
            return;
        }
        if was_resting && !well.is_resting() && !well.rules().has_quirk(Quirk::NoHover) {
            self.fall.restart(Micros::ZERO);
        }
        self.note_move(well);
        self.auto_shift.cut_charged(&state.keys, moment.now);
    }

    /// Does what takes no time: an instant soft drop, a slide at ARR 0, and a lock that has no delay.
    pub fn settle(&mut self, state: &mut PlayerState, moment: &mut Moment) {
        while state.well.active().is_some() {
            if self.is_soft_dropping(state) && self.handling.soft_drop == SoftDrop::Instant {
                while state.well.can_fall() {
                    moves::soft_drop(&mut state.well, moment);
                }
            }
            self.note_position(&state.well);
            if self.locks_on_contact(state) && !state.well.is_weightless() && state.well.is_resting() {
                self.lock_by_itself(state, moment);
            } else if let Some(x) = self.due_slide(state, moment.now) {
                self.slide(x, &mut state.well, moment);
            } else {
                return;
            }
        }
    }

    fn locks_on_contact(&self, state: &PlayerState) -> bool {
        match self.locking {
            Locking::OnLanding => true,
            Locking::StepReset { down_locks, .. } => down_locks && state.keys.held.contains(Key::Down),
            _ => self.lock_delay.is_out_of_moves(),
        }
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
            moves::shift(well, x, moment);
        }
        self.note_move(well);
    }

    fn shift(&mut self, x: i8, well: &mut Well, moment: &mut Moment) {
        let has_moved = moves::shift(well, x, moment);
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
            self.guarded_until = moment.now + Micros::from_ms(self.handling.drop_guard_ms.into());
        }
        self.lock(state, moment);
    }

    fn lock(&mut self, state: &mut PlayerState, moment: &mut Moment) {
        state.well.lock(moment);
        let lock = if state.well.ending().is_none() { state.well.uncleared_lock() } else { None };
        self.wait = lock.and_then(|lock| Wait::after(&lock, state.well.rules().delay));
        if self.wait.is_some() {
            state.keys.tapped = KeySet::default();
            return self.clear_and_spawn_if_due(state, moment);
        }
        state.clear(moment);
        state.spawn(None, moment);
        self.begin_piece(state, moment);
    }
}
