//! A game together with the log that has made it.

use super::{Change, Entry, Event, Game, Key, Ledger, Lock, Micros, Setup};

#[derive(Clone)]
pub struct Session {
    game: Game,
    log: Vec<Entry>,
    ledgers: [Ledger; 2],
    unread: Vec<(usize, Event)>,
}

impl Session {
    pub fn new(setup: Setup) -> Self {
        let mut session =
            Self { game: Game::new(setup), log: Vec::new(), ledgers: Default::default(), unread: Vec::new() };
        session.collect_events();
        session
    }

    /// Plays a log to its last entry, to go on from there.
    pub fn replay(setup: Setup, log: impl IntoIterator<Item = Entry>) -> Self {
        let mut session = Self::new(setup);
        for entry in log {
            session.append(entry);
            session.unread.clear();
        }
        session
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn log(&self) -> &[Entry] {
        &self.log
    }

    /// The side's locks, without the undone ones.
    pub fn locks(&self, side: usize) -> &[Lock] {
        self.ledgers[side].locks()
    }

    pub fn advance_to(&mut self, time: Micros) {
        self.game.advance_to(time);
        self.collect_events();
    }

    /// Logs and applies a change at the present time.
    pub fn enter(&mut self, side: usize, change: Change) {
        self.append(Entry { at: self.game.now(), side, change });
    }

    /// Presses or releases a key, unless the game lacks it or that changes nothing.
    pub fn set_key(&mut self, side: usize, key: Key, down: bool) {
        let is_change = self.game.players().get(side).is_some_and(|player| player.held_keys().contains(key) != down);
        if is_change && self.game.setup().has_key(key) {
            self.enter(side, if down { Change::Press(key) } else { Change::Release(key) });
        }
    }

    pub fn tap(&mut self, side: usize, key: Key) {
        self.set_key(side, key, true);
        self.set_key(side, key, false);
    }

    pub fn release_keys(&mut self) {
        for side in 0..self.game.players().len() {
            // Earliest first, or a sideways key that was overridden would resume for an instant.
            for key in self.game.players()[side].held_in_order() {
                self.set_key(side, key, false);
            }
        }
    }

    /// Makes sure that the log reaches the present time.
    pub fn mark(&mut self) {
        if self.log.last().map_or(-self.game.setup().countdown, |entry| entry.at) < self.game.now() {
            self.enter(0, Change::Mark);
        }
    }

    /// What has happened since the last call, with the side that it happened to.
    pub fn take_events(&mut self) -> Vec<(usize, Event)> {
        std::mem::take(&mut self.unread)
    }

    fn append(&mut self, entry: Entry) {
        self.game.apply(&entry);
        self.log.push(entry);
        self.collect_events();
    }

    fn collect_events(&mut self) {
        for (side, event) in self.game.take_events() {
            self.ledgers[side].note(&event, |lock| lock);
            self.unread.push((side, event));
        }
    }
}
