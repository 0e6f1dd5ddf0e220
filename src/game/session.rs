//! A game together with the log that has made it.

use super::log::LateEntry;
use super::{Change, Entry, Game, Key, Lock, LockHistory, Micros, Seat, Setup, TimedEvent};

#[derive(Clone)]
pub struct Session {
    game: Game,
    log: Vec<Entry>,
    /// One for each seat.
    locks: Vec<LockHistory>,
    unread: Vec<TimedEvent>,
}

impl Session {
    pub fn new(setup: Setup) -> Self {
        let mut unread = Vec::new();
        let game = Game::new(setup, &mut unread);
        let mut session = Self { unread, ..Self::from_snapshot(game) };
        session.note_locks_from(0);
        session
    }

    /// Goes on from the middle of a game. The session's log and locks start here, so it cannot be recorded.
    pub fn from_snapshot(game: Game) -> Self {
        let locks = game.seats().map(|_| LockHistory::default()).collect();
        Self { game, log: Vec::new(), locks, unread: Vec::new() }
    }

    /// Plays a log to its last entry, to go on from there.
    pub fn replay(setup: Setup, log: &[Entry]) -> Result<Self, LateEntry> {
        let mut session = Self::new(setup);
        for entry in log {
            session.unread.clear();
            session.game.apply(entry, &mut session.unread)?;
            session.note_locks_from(0);
        }
        session.unread.clear();
        session.log = log.to_vec();
        Ok(session)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn log(&self) -> &[Entry] {
        &self.log
    }

    /// The seat's locks, without the undone ones.
    pub fn locks(&self, seat: Seat) -> &[Lock] {
        self.locks[seat.0].locks()
    }

    pub fn advance_to(&mut self, time: Micros) {
        let seen = self.unread.len();
        self.game.advance_to(time, &mut self.unread);
        self.note_locks_from(seen);
    }

    /// Logs and applies a change at the present time.
    pub fn enter(&mut self, seat: Seat, change: Change) {
        let seen = self.unread.len();
        self.game.apply_now(seat, &change, &mut self.unread);
        self.log.push(Entry { at: self.game.now(), seat, change });
        self.note_locks_from(seen);
    }

    /// Presses or releases a key, unless the game lacks it or that changes nothing.
    pub fn set_key(&mut self, seat: Seat, key: Key, down: bool) {
        let is_down = self.game.player(seat).held_keys().contains(key);
        if is_down != down && self.game.setup().has_key(key) {
            self.enter(seat, if down { Change::Press(key) } else { Change::Release(key) });
        }
    }

    pub fn tap(&mut self, seat: Seat, key: Key) {
        self.set_key(seat, key, true);
        self.set_key(seat, key, false);
    }

    pub fn release_keys(&mut self) {
        self.game.seats().for_each(|seat| self.release_keys_of(seat));
    }

    pub fn release_keys_of(&mut self, seat: Seat) {
        // Earliest first, or a sideways key that was overridden would resume for an instant.
        for key in self.game.player(seat).held_in_order() {
            self.set_key(seat, key, false);
        }
    }

    /// Makes sure that the log reaches the present time.
    pub fn mark(&mut self) {
        let logged_until = self.log.last().map_or(-self.game.setup().countdown, |entry| entry.at);
        if logged_until < self.game.now() {
            self.enter(Seat::FIRST, Change::Mark);
        }
    }

    /// What has happened since the last call.
    pub fn take_events(&mut self) -> Vec<TimedEvent> {
        std::mem::take(&mut self.unread)
    }

    fn note_locks_from(&mut self, first: usize) {
        for timed in &self.unread[first..] {
            self.locks[timed.seat.0].note(&timed.event, |lock| lock);
        }
    }
}
