//! The driver of rule sets that read the keys once a tick.

mod gravity;
mod input;

use super::phase::Phase;
use super::state::PlayerState;
use super::well::Well;
use crate::game::rules::parts::{Delay, Rate, TickedTiming};
use crate::game::{Key, KeySet, Lock, Micros, Moment};
use gravity::{Gravity, Tick};
use input::TickKeys;

/// Rates are in ticks per this many seconds.
const RATE_SECONDS: i64 = 10_000;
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

/// The wait between a lock and the removal of its full rows, in ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ClearDelay {
    pub left: u32,
    pub total: u32,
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
    gravity: Gravity,
}

impl TickedDriver {
    pub fn new(timing: &TickedTiming, well: &Well, starts_at: Micros) -> Self {
        let mut metronome = Metronome { rate: 0, next: starts_at, remainder: 0 };
        metronome.schedule(starts_at, current_rate(timing.rate, well));
        Self {
            rate: timing.rate,
            delay: timing.delay,
            metronome,
            ticks: 0,
            clear_delay: ClearDelay::default(),
            entry_ticks: 0,
            keys: TickKeys::new(timing.input),
            gravity: Gravity::new(timing.gravity.clone()),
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

    pub fn glide(&self) -> Option<i32> {
        self.gravity.glide()
    }

    pub fn clear_delay(&self) -> Option<ClearDelay> {
        (self.clear_delay.left > 0).then_some(self.clear_delay)
    }

    fn ticks_per_second(&self) -> u32 {
        (self.metronome.rate / RATE_SECONDS) as u32
    }

    /// The round's first piece has been dealt.
    pub fn start(&mut self, state: &mut PlayerState, moment: &mut Moment) {
        self.keys.charge(&state.keys, moment.now, self.period());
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
        let tick = Tick { number: self.ticks, per_second: self.ticks_per_second() };
        let has_moved = self.keys.move_piece(tick.per_second, &state.keys, &mut state.well, moment);
        if has_moved {
            self.gravity.note_move(tick);
        }
        let must_lock = if self.keys.is_new(Key::Drop) {
            state.well.hard_drop(moment);
            true
        } else {
            self.gravity.pull(tick, &self.keys, &mut state.well, moment)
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
            Delay::Flash => self.ticks_per_second() / 2,
            _ if lock.rows.is_empty() => 0,
            Delay::None => 0,
            Delay::Fixed { clear, .. } => clear,
            Delay::ByHeight => 20 - (self.ticks % 4) as u32,
        }
    }

    fn entry_ticks_after(&self, lock: &Lock, well: &Well) -> u32 {
        match self.delay {
            Delay::None | Delay::Flash => 0,
            Delay::Fixed { entry, .. } => entry,
            Delay::ByHeight => {
                let height = well.rotation().anchor(lock.piece).y.max(0) as u32;
                (10 + (height + 2) / 4 * 2).min(18)
            }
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
            let fits_without_kick = well.turned(turn).is_some_and(|turned| turned.kick == 0);
            if fits_without_kick {
                well.turn(turn, moment);
            }
        }
        well.finish_spawning(moment);
        self.gravity.begin_piece(well, moment);
    }
}

fn current_rate(rate: Rate, well: &Well) -> i64 {
    let level = well.level_progress();
    match rate {
        Rate::Fixed(rate) => rate,
        Rate::PlusLines(first) => (first + i64::from(10 * (level.start - 1) + level.lines)) * RATE_SECONDS,
    }
}
