//! The driver of rule sets that read the keys once a tick.

mod gravity;
mod input;
mod locking;
mod tick;

use super::phase::{ClearDelay, Phase};
use super::state::PlayerState;
use super::well::{Well, moves};
use crate::game::rules::timing::{Delay, ONE, Rate, TickInput};
use crate::game::{Key, KeySet, Lock, Micros, Moment};
use gravity::{Fall, TickGravity};
use input::TickKeys;
use locking::TickLock;
use tick::Tick;

/// Rates are in ticks per this many seconds.
const RATE_SECONDS: i64 = ONE as i64;
const RATE_SPAN: Micros = Micros::from_ms(RATE_SECONDS * 1000);

/// Spaces ticks evenly, carrying the remainder of a period that is no whole number of microseconds.
#[derive(Clone)]
struct Metronome {
    rate: i64,
    next: Micros,
    remainder: i64,
}

impl Metronome {
    fn schedule(&mut self, now: Micros, rate: i64) {
        let span = RATE_SPAN.0 + if rate == self.rate { self.remainder } else { 0 };
        *self = Self { rate, next: now + Micros((span / rate).max(1)), remainder: span % rate };
    }
}

#[derive(Clone)]
pub struct TickedDriver {
    rate: Rate,
    delay: Delay,
    metronome: Metronome,
    ticks: u64,
    /// Runs down while the well is clearing.
    clear_delay: ClearDelay,
    /// Runs down while it is entering.
    entry_ticks: u32,
    keys: TickKeys,
    gravity: TickGravity,
    lock: TickLock,
}

impl TickedDriver {
    pub fn new(rate: Rate, input: TickInput, well: &Well, starts_at: Micros) -> Self {
        let mut metronome = Metronome { rate: 0, next: starts_at, remainder: 0 };
        metronome.schedule(starts_at, current_rate(rate, well));
        Self {
            rate,
            delay: well.rules().delay,
            metronome,
            ticks: 0,
            clear_delay: ClearDelay::default(),
            entry_ticks: 0,
            keys: TickKeys::new(input),
            gravity: TickGravity::new(well.rules()),
            lock: TickLock::new(well.rules().locking),
        }
    }

    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// Rounded up to a microsecond.
    pub fn period(&self) -> Micros {
        Micros((RATE_SPAN.0 - 1) / self.metronome.rate + 1)
    }

    pub fn deadline(&self) -> Micros {
        self.metronome.next
    }

    /// None under a gravity that does not count ticks.
    pub fn row_time(&self, well: &Well) -> Option<Micros> {
        self.gravity.ticks_per_row(well).map(|ticks| self.period() * ticks.into())
    }

    pub fn glide(&self) -> Option<i32> {
        self.gravity.glide()
    }

    pub fn clear_delay(&self) -> Option<ClearDelay> {
        (self.clear_delay.left > 0).then_some(self.clear_delay)
    }

    fn present_tick(&self) -> Tick {
        Tick { number: self.ticks, per_second: (self.metronome.rate / RATE_SECONDS) as u32, period: self.period() }
    }

    /// The round's first piece has been dealt.
    pub fn start(&mut self, state: &mut PlayerState, moment: &mut Moment) {
        self.keys.charge_from_countdown(&state.keys, moment.now, self.period());
        state.keys.tapped = KeySet::default();
        self.begin_piece(state, moment);
    }

    /// A piece has been dealt after an undo or an edit.
    pub fn resume(&mut self, state: &mut PlayerState, moment: &mut Moment) {
        // No ticks ran while the game was over, and what was tapped meanwhile is stale.
        if self.metronome.next <= moment.now {
            state.keys.tapped = KeySet::default();
            self.metronome.schedule(moment.now, self.metronome.rate);
        }
        self.begin_piece(state, moment);
    }

    pub fn tick(&mut self, state: &mut PlayerState, moment: &mut Moment) {
        self.ticks += 1;
        moment.tick = Some(self.ticks);
        state.well.tick_randomizer();
        self.keys.read(&state.keys);
        match state.well.phase() {
            Phase::Falling(_) => self.play(state, moment),
            Phase::Clearing(_) => {
                self.clear_delay.left -= 1;
                self.clear_if_due(state, moment);
            }
            Phase::Entering { .. } => {
                self.entry_ticks -= 1;
                self.spawn_if_due(state, moment);
            }
            Phase::Waiting | Phase::Ended(_) => {}
        }
        state.keys.tapped = KeySet::default();
        self.metronome.schedule(moment.now, current_rate(self.rate, &state.well));
    }

    /// A hold takes the whole tick. Otherwise the piece turns and shifts, and then drops or falls.
    fn play(&mut self, state: &mut PlayerState, moment: &mut Moment) {
        if self.keys.is_new(Key::Hold) && state.well.can_hold() {
            state.well.hold(moment);
            return self.begin_piece(state, moment);
        }
        let tick = self.present_tick();
        let has_moved = self.keys.move_piece(tick.per_second, &state.keys, &mut state.well, moment);
        if has_moved {
            self.lock.note_move(tick);
        }
        let must_lock = if self.keys.is_new(Key::Drop) {
            moves::hard_drop(&mut state.well, moment);
            true
        } else {
            let fall = self.gravity.pull(tick, &self.keys, &mut state.well, moment);
            self.lock.count_tick(fall, self.keys.is_held(Key::Down), tick, &state.well)
        };
        if must_lock {
            self.lock(state, moment);
        }
    }

    fn lock(&mut self, state: &mut PlayerState, moment: &mut Moment) {
        state.well.lock(moment);
        let Some(lock) = state.well.uncleared_lock() else { return };
        let total = self.clear_ticks(&lock);
        let has_ended = state.well.ending().is_some();
        self.clear_delay = ClearDelay { left: if has_ended { 0 } else { total }, total };
        self.entry_ticks = self.entry_ticks_after(&lock, &state.well);
        self.clear_if_due(state, moment);
    }

    fn clear_ticks(&self, lock: &Lock) -> u32 {
        match self.delay {
            Delay::HalfSecond => self.present_tick().half_a_second(),
            _ if lock.rows.is_empty() => 0,
            Delay::Fixed { clear_ms, .. } => self.present_tick().ticks_in(clear_ms),
            // Five steps, each on a tick whose number is divisible by four.
            Delay::ByHeight => 20 - (self.ticks % 4) as u32,
        }
    }

    fn entry_ticks_after(&self, lock: &Lock, well: &Well) -> u32 {
        match self.delay {
            Delay::HalfSecond => 0,
            Delay::Fixed { entry_ms, .. } => self.present_tick().ticks_in(entry_ms),
            Delay::ByHeight => Delay::frames_at_height(well.rotation().anchor(lock.piece).y),
        }
    }

    /// Ends the clear delay now, if one is running.
    pub fn finish_clear(&mut self, state: &mut PlayerState, moment: &mut Moment) {
        if self.clear_delay.left > 0 {
            self.clear_delay.left = 0;
            self.clear_if_due(state, moment);
        }
    }

    fn clear_if_due(&mut self, state: &mut PlayerState, moment: &mut Moment) {
        if self.clear_delay.left == 0 {
            state.clear(moment);
            self.spawn_if_due(state, moment);
        }
    }

    fn spawn_if_due(&mut self, state: &mut PlayerState, moment: &mut Moment) {
        if self.entry_ticks == 0 {
            state.spawn(None, moment);
            self.begin_piece(state, moment);
        }
    }

    fn begin_piece(&mut self, state: &mut PlayerState, moment: &mut Moment) {
        let well = &mut state.well;
        if let Some(turn) = self.keys.initial_turn(&state.keys) {
            let fits_without_kick = moves::turned(well, turn).is_some_and(|turned| turned.kick == 0);
            if fits_without_kick {
                moves::turn(well, turn, moment);
            }
        }
        well.finish_spawning(moment);
        let tick = self.present_tick();
        let fall = self.gravity.begin_piece(tick, well, moment);
        self.lock.begin_piece(fall == Fall::Moved, tick, well);
    }
}

fn current_rate(rate: Rate, well: &Well) -> i64 {
    let level = well.level_progress();
    let head_start = 10 * level.start.saturating_sub(*well.rules().levels.range.start());
    i64::from(rate.start) + if rate.rises_by_line { i64::from(head_start + level.lines) * RATE_SECONDS } else { 0 }
}
