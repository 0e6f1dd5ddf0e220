//! The driver of rule sets that read the keys once a tick.

mod gravity;
mod input;

use super::player::Table;
use super::rules::{Delay, Rate, TickInput, TickedClock};
use super::{KeySet, Lock, Micros, Well};
use gravity::Descent;
use input::Controls;

/// Rates are in ticks per this long.
const RATE_SPAN: Micros = Micros::from_ms(10_000 * 1000);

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

#[derive(Clone, Copy)]
enum Phase {
    Falling,
    /// A piece has locked; its full rows go in `left` ticks, and `entry` more pass before the next piece.
    Clearing {
        left: u32,
        total: u32,
        entry: u32,
    },
    Entering {
        left: u32,
    },
}

#[derive(Clone)]
pub struct Ticked {
    clock: TickedClock,
    metronome: Metronome,
    ticks: u64,
    phase: Phase,
    controls: Controls,
    descent: Descent,
}

impl Ticked {
    pub fn new(clock: TickedClock, well: &Well, starts_at: Micros) -> Self {
        let mut metronome = Metronome { rate: 0, next: starts_at, remainder: 0 };
        metronome.schedule(starts_at, rate(clock.rate, well));
        let descent = Descent::new(clock.gravity);
        Self { clock, metronome, ticks: 0, phase: Phase::Falling, controls: Controls::default(), descent }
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
        self.descent.glide()
    }

    pub fn clear_delay(&self) -> Option<(u32, u32)> {
        match self.phase {
            Phase::Clearing { left, total, .. } => Some((left, total)),
            _ => None,
        }
    }

    fn ticks_per_second(&self) -> u32 {
        (self.metronome.rate / 10_000) as u32
    }

    pub fn start(&mut self, table: &mut Table) {
        table.well.tick = Some(0);
        self.controls.charge(self.clock.input, &table.keys, table.well.now, self.period());
        table.keys.tapped = KeySet::default();
        self.spawn(table);
    }

    pub fn deal_again(&mut self, table: &mut Table) {
        // No ticks ran while the game was over, and what was tapped meanwhile is stale.
        if self.metronome.next <= table.well.now {
            table.keys.tapped = KeySet::default();
            self.metronome.schedule(table.well.now, self.metronome.rate);
        }
        self.spawn(table);
    }

    pub fn tick(&mut self, table: &mut Table) {
        self.ticks += 1;
        table.well.tick = Some(self.ticks);
        table.well.dealer.tick();
        self.controls.read(&table.keys);
        match self.phase {
            Phase::Falling => self.play(table),
            Phase::Clearing { left, total, entry } => self.wait_to_clear(left - 1, total, entry, table),
            Phase::Entering { left } => self.wait_to_enter(left - 1, table),
        }
        table.keys.tapped = KeySet::default();
        self.metronome.schedule(table.well.now, rate(self.clock.rate, &table.well));
    }

    fn play(&mut self, table: &mut Table) {
        let per_second = self.ticks_per_second();
        let well = &mut table.well;
        if self.controls.act(self.clock.input, per_second, &table.keys, well) {
            self.descent.note_move(per_second);
        }
        if self.descent.tick(self.ticks, per_second, &self.controls, well)
            && let Some(lock) = well.lock()
        {
            let (clear, entry) = self.delays(&lock, well);
            self.wait_to_clear(if well.ending().is_some() { 0 } else { clear }, clear, entry, table);
        }
    }

    /// The ticks until the rows are removed, and from then until the next piece.
    fn delays(&self, lock: &Lock, well: &Well) -> (u32, u32) {
        let if_cleared = |ticks: u32| if lock.rows.is_empty() { 0 } else { ticks };
        match self.clock.delay {
            Delay::None => (0, 0),
            Delay::Flash => (self.ticks_per_second() / 2, 0),
            Delay::Fixed { clear, entry } => (if_cleared(clear), entry),
            Delay::ByHeight => {
                let height = well.rotation().anchor(lock.piece).y.max(0) as u32;
                (if_cleared(20 - (self.ticks % 4) as u32), (10 + (height + 2) / 4 * 2).min(18))
            }
        }
    }

    fn wait_to_clear(&mut self, left: u32, total: u32, entry: u32, table: &mut Table) {
        self.phase = Phase::Clearing { left, total, entry };
        if left == 0 {
            table.clear();
            self.wait_to_enter(entry, table);
        }
    }

    fn wait_to_enter(&mut self, left: u32, table: &mut Table) {
        self.phase = Phase::Entering { left };
        if left == 0 {
            self.spawn(table);
        }
    }

    pub fn finish_clear(&mut self, table: &mut Table) {
        if let Phase::Clearing { total, entry, .. } = self.phase {
            self.wait_to_clear(0, total, entry, table);
        }
    }

    fn spawn(&mut self, table: &mut Table) {
        table.spawn();
        self.phase = Phase::Falling;
        if let (TickInput::InitialTurn { .. }, Some(turn)) = (self.clock.input, self.controls.held_turn(&table.keys)) {
            table.well.turn_within(turn, 1);
        }
        table.well.check_room();
        self.descent.begin_piece(&mut table.well);
    }
}

fn rate(rate: Rate, well: &Well) -> i64 {
    match rate {
        Rate::Fixed(rate) => rate,
        Rate::PlusLines(first) => (first + i64::from(10 * (well.pace.start - 1) + well.pace.lines)) * 10_000,
    }
}
