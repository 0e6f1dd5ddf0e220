//! One side of a game: a well, the clock that drives it, and the keys.

use super::key::Keyboard;
use super::modes::{Goal, Speed};
use super::pace::Pace;
use super::rules::Clock;
use super::ticked::Ticked;
use super::timed::Timed;
use super::undo::History;
use super::{Edit, Ending, Event, Key, KeySet, Micros, Piece, Setup, Well};

#[derive(Clone)]
enum Driver {
    Ticked(Ticked),
    Timed(Timed),
}

/// What a driver works on.
#[derive(Clone)]
pub(super) struct Table {
    pub well: Well,
    pub keys: Keyboard,
    starts_at: Micros,
    history: Option<Box<History>>,
}

impl Table {
    /// Ends a piece's turn: its rows go, and practice can come back here.
    pub fn clear(&mut self) {
        self.well.clear();
        if let Some(history) = &mut self.history {
            history.record(&self.well);
        }
    }

    pub fn spawn(&mut self) {
        // A randomizer that counts ticks has moved on since the clear, and must deal the same again after an undo.
        if let Some(history) = &mut self.history {
            history.present.dealer = self.well.dealer.clone();
        }
        self.well.spawn();
    }
}

#[derive(Clone)]
pub struct Player {
    table: Table,
    driver: Driver,
    started: bool,
    first_piece: Option<Piece>,
}

impl Player {
    pub(super) fn new(setup: &Setup, side: usize, round: u32, starts_at: Micros) -> Self {
        let well = Well::new(setup, side, round);
        let driver = match setup.rules.clock {
            Clock::Ticked(clock) => Driver::Ticked(Ticked::new(clock, &well, starts_at)),
            Clock::Timed(clock) => Driver::Timed(Timed::new(clock, setup.handling_of(side), &well, starts_at)),
        };
        let history = setup.mode.is_sandbox().then(|| Box::new(History::new(well.clone())));
        let table = Table { well, keys: Keyboard::default(), starts_at, history };
        Self { table, driver, started: false, first_piece: setup.active.filter(|_| round == 0) }
    }

    pub fn well(&self) -> &Well {
        &self.table.well
    }

    pub(super) fn well_mut(&mut self) -> &mut Well {
        &mut self.table.well
    }

    pub fn held_keys(&self) -> KeySet {
        self.table.keys.held
    }

    pub(super) fn held_in_order(&self) -> Vec<Key> {
        self.table.keys.held_in_order()
    }

    /// When this round's first piece appears.
    pub fn starts_at(&self) -> Micros {
        self.table.starts_at
    }

    pub fn ended_at(&self) -> Option<Micros> {
        self.well().ended_at()
    }

    fn ticked(&self) -> Option<&Ticked> {
        match &self.driver {
            Driver::Ticked(ticked) => Some(ticked),
            Driver::Timed(_) => None,
        }
    }

    /// Ticks so far, in a ticked rule set.
    pub fn ticks(&self) -> Option<u64> {
        self.ticked().map(Ticked::ticks)
    }

    pub fn tick_period(&self) -> Option<Micros> {
        self.ticked().map(Ticked::period)
    }

    /// How far a gliding piece hangs below its row, in eightieths of a row.
    pub fn glide(&self) -> Option<i32> {
        self.ticked().and_then(Ticked::glide)
    }

    /// The ticks left until full rows are removed, and the ticks that this takes in all.
    pub fn clear_delay(&self) -> Option<(u32, u32)> {
        self.ticked().and_then(Ticked::clear_delay)
    }

    fn time_limit(&self) -> Option<Micros> {
        match self.well().choice().mode.goal {
            Goal::Time(limit) => Some(self.table.starts_at + limit),
            _ => None,
        }
    }

    /// When the level next rises, in a mode where time raises it.
    fn level_due(&self) -> Option<Micros> {
        let Speed::ByTime(period) = self.well().choice().mode.speed else { return None };
        let Pace { level, start, .. } = self.well().pace;
        Some(self.table.starts_at + period * i64::from(level - start + 1))
    }

    pub fn deadline(&self) -> Option<Micros> {
        if !self.started {
            return Some(self.table.starts_at);
        }
        let due = [self.driver_deadline(), self.level_due(), self.time_limit()];
        Micros::earliest(due).filter(|_| self.ended_at().is_none())
    }

    fn driver_deadline(&self) -> Option<Micros> {
        match &self.driver {
            Driver::Ticked(ticked) => Some(ticked.deadline()),
            Driver::Timed(timed) => timed.deadline(&self.table),
        }
    }

    /// Does what is due at `now`, which is this player's deadline.
    pub(super) fn step(&mut self, now: Micros) {
        if !std::mem::replace(&mut self.started, true) {
            return self.start(now);
        }
        let is_due = self.driver_deadline() == Some(now);
        self.catch_up(now);
        if self.level_due() == Some(now) {
            self.table.well.pace.level += 1;
            self.table.well.events.push(Event::LevelledUp);
        }
        match &mut self.driver {
            Driver::Ticked(ticked) if is_due => ticked.tick(&mut self.table),
            Driver::Timed(timed) if is_due => timed.step(&mut self.table),
            _ => {}
        }
        if self.time_limit() == Some(now) {
            self.table.well.end(Ending::TimeUp);
        }
    }

    fn start(&mut self, now: Micros) {
        self.table.well.now = now;
        match &mut self.driver {
            Driver::Ticked(ticked) => ticked.start(&mut self.table),
            Driver::Timed(timed) => timed.start(&mut self.table, self.first_piece),
        }
    }

    /// Brings the timers up to `now`. It comes before every change, since they depend on what has held so far.
    fn catch_up(&mut self, now: Micros) {
        self.table.well.now = now;
        if let (Driver::Timed(timed), true) = (&mut self.driver, self.started) {
            timed.catch_up(&self.table);
        }
    }

    /// While `idle`, between two rounds, keys are only noted.
    pub(super) fn press(&mut self, key: Key, now: Micros, idle: bool) {
        self.catch_up(now);
        if !self.table.keys.press(key, now) || !self.started || idle {
            return;
        }
        match (key, &mut self.driver) {
            (Key::Undo, _) => self.travel(History::undo, Event::Undone),
            // A piece has just locked, so there is nothing to redo.
            (Key::Redo, Driver::Ticked(ticked)) if ticked.clear_delay().is_some() => {}
            (Key::Redo, _) => self.travel(History::redo, Event::Redone),
            (_, Driver::Timed(timed)) => timed.press(key, &mut self.table),
            (_, Driver::Ticked(_)) => {}
        }
    }

    pub(super) fn release(&mut self, key: Key, now: Micros, idle: bool) {
        self.catch_up(now);
        self.table.keys.held.remove(key);
        if let (Driver::Timed(timed), false) = (&mut self.driver, idle) {
            timed.settle(&mut self.table);
        }
    }

    pub(super) fn forfeit(&mut self, now: Micros) {
        self.catch_up(now);
        self.started = true;
        self.table.well.end(Ending::Forfeit);
    }

    /// Takes over the keys and the unread events of the previous round.
    pub(super) fn succeed(&mut self, previous: &mut Self) {
        self.table.keys = previous.table.keys.clone();
        self.table.keys.tapped = KeySet::default();
        self.table.well.events = std::mem::take(&mut previous.table.well.events);
    }

    pub(super) fn take_events(&mut self) -> impl Iterator<Item = Event> {
        self.table.well.events.drain(..)
    }

    /// Cuts a line clear short, so that the history holds every lock.
    fn finish_clear(&mut self) {
        if let Driver::Ticked(ticked) = &mut self.driver {
            ticked.finish_clear(&mut self.table);
        }
    }

    fn travel(&mut self, step: fn(&mut History) -> bool, event: Event) {
        self.finish_clear();
        if self.table.history.as_deref_mut().is_some_and(step) {
            self.table.well.events.push(event);
            self.deal_again();
        }
    }

    /// Returns to the moment before the piece in play was dealt. The clock and the gravity stay.
    fn deal_again(&mut self) {
        let Some(history) = &self.table.history else { return };
        let old = std::mem::replace(&mut self.table.well, history.present.clone());
        let well = &mut self.table.well;
        well.now = old.now;
        well.tick = old.tick;
        well.pace = old.pace;
        well.weightless = old.weightless;
        well.events = old.events;
        match &mut self.driver {
            Driver::Ticked(ticked) => ticked.deal_again(&mut self.table),
            Driver::Timed(timed) => timed.deal_again(&mut self.table),
        }
    }

    pub(super) fn edit(&mut self, edit: &Edit, now: Micros) {
        self.catch_up(now);
        self.finish_clear();
        let Table { well, history: Some(history), .. } = &mut self.table else { return };
        match edit {
            Edit::Gravity(level) => {
                let levels = &well.choice().rules.levels.range;
                well.weightless = level.is_none();
                well.pace = Pace::fixed(level.unwrap_or(0).clamp(*levels.start(), *levels.end()));
            }
            Edit::Cell(cell, block) => well.board.set(*cell, *block),
            Edit::Board(board) => well.board = (**board).clone(),
            Edit::Queue { hold, pieces } => {
                history.present.held = *hold;
                history.present.dealer.restock(pieces);
                well.held = *hold;
                well.dealer = history.present.dealer.clone();
            }
        }
        if !matches!(edit, Edit::Gravity(_)) {
            history.present.board = well.board.clone();
            history.present.revive();
            history.forget_future();
        }
        let was_over = well.ending().is_some();
        well.lift();
        if self.started && (was_over || matches!(edit, Edit::Queue { .. })) {
            self.deal_again();
        } else if let (Driver::Timed(timed), true) = (&mut self.driver, self.started) {
            timed.after_edit(&mut self.table);
        }
    }
}
