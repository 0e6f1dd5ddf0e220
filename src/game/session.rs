//! A game together with the log that has made it.

use std::sync::Arc;

use super::log::LateEntry;
use super::{Change, Entry, Event, Game, Key, Lock, LockHistory, Micros, Round, Seat, Setup, TimedEvent, TooLong};

/// Time passes in steps of at most this, so that the events of one step are few.
const LONGEST_STEP: Micros = Micros::from_ms(10_000);
/// Older events are dropped: nobody could see or hear so many.
const MOST_UNREAD: usize = 10_000;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum LogError {
    #[error(transparent)]
    Late(#[from] LateEntry),
    #[error(transparent)]
    TooLong(#[from] TooLong),
}

/// How far the playing of a log has got.
pub struct LogProgress<'a> {
    /// It may be replaced by an equal one, to share that one's memory.
    pub game: &'a mut Game,
    /// How many of the log's entries it has been given.
    pub applied: usize,
    /// Since the last report.
    pub events: &'a [TimedEvent],
}

#[derive(Clone)]
pub struct Session {
    game: Game,
    /// Shared with a replay until it grows.
    log: Arc<Vec<Entry>>,
    /// One for each seat.
    locks: Vec<LockHistory>,
    rounds: Vec<Round>,
    /// Checkpoints, undos and redos, each of which takes as much memory as a piece.
    undo_steps: usize,
    unread: Vec<TimedEvent>,
}

impl Session {
    pub fn new(setup: Setup) -> Self {
        let mut unread = Vec::new();
        let game = Game::new(setup, &mut unread);
        let mut session = Self { unread, ..Self::from_snapshot(game) };
        session.note_events_from(0);
        session
    }

    /// Goes on from the middle of a game. The session's log and locks start here, so it cannot be recorded.
    pub fn from_snapshot(game: Game) -> Self {
        let locks = game.seats().map(|_| LockHistory::default()).collect();
        Self { game, log: Arc::default(), locks, rounds: Vec::new(), undo_steps: 0, unread: Vec::new() }
    }

    #[cfg(test)]
    pub fn replay(setup: Setup, log: &[Entry]) -> Result<Self, LogError> {
        Self::replay_reporting(setup, Arc::new(log.to_vec()), |_| ())
    }

    /// Plays a log to its last entry, to go on from there. It reports at the start, after each entry, and now and then
    /// between two that lie far apart.
    pub fn replay_reporting(
        setup: Setup,
        log: Arc<Vec<Entry>>,
        mut report: impl FnMut(LogProgress),
    ) -> Result<Self, LogError> {
        let mut session = Self { log: log.clone(), ..Self::new(setup) };
        let mut end_step = |session: &mut Self, applied: usize| {
            report(LogProgress { game: &mut session.game, applied, events: &session.unread });
            session.unread.clear();
            session.check_length()
        };
        end_step(&mut session, 0)?;
        for (index, entry) in log.iter().enumerate() {
            while entry.at - session.game.now() > LONGEST_STEP {
                session.advance_to(session.game.now() + LONGEST_STEP);
                end_step(&mut session, index)?;
            }
            session.game.apply(entry, &mut session.unread)?;
            session.note_change(&entry.change);
            session.count_events_from(0);
            end_step(&mut session, index + 1)?;
        }
        Ok(session)
    }

    pub fn check_length(&self) -> Result<(), TooLong> {
        self.check_length_with(0)
    }

    /// Whether the next move might take the game past the limits of a replay.
    pub fn is_nearly_too_long(&self) -> bool {
        /// More pieces or entries than one move can add.
        const SPARE_ROOM: usize = 1000;
        self.check_length_with(SPARE_ROOM).is_err()
    }

    fn check_length_with(&self, more: usize) -> Result<(), TooLong> {
        let pieces = self.locks.iter().map(LockHistory::ever_made).max().unwrap_or(0) + self.undo_steps;
        if pieces + more > TooLong::MOST_PIECES {
            Err(TooLong::Pieces)
        } else if self.log.len() + more > TooLong::MOST_ENTRIES {
            Err(TooLong::Entries)
        } else {
            Ok(())
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn log(&self) -> &Arc<Vec<Entry>> {
        &self.log
    }

    /// The seat's locks, without the undone ones.
    pub fn locks(&self, seat: Seat) -> &[Lock] {
        self.locks[seat.0].locks()
    }

    /// A match's rounds that have been judged.
    pub fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    pub fn advance_to(&mut self, time: Micros) {
        loop {
            let seen = self.unread.len();
            self.game.advance_to(time.min(self.game.now() + LONGEST_STEP), &mut self.unread);
            self.note_events_from(seen);
            if self.game.now() >= time {
                return;
            }
        }
    }

    /// Logs and applies a change at the present time.
    pub fn enter(&mut self, seat: Seat, change: Change) {
        let seen = self.unread.len();
        self.game.apply_now(seat, &change, &mut self.unread);
        self.note_change(&change);
        Arc::make_mut(&mut self.log).push(Entry { at: self.game.now(), seat, change });
        self.note_events_from(seen);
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

    fn note_change(&mut self, change: &Change) {
        if matches!(change, Change::Edit(edit) if edit.is_checkpoint()) {
            self.undo_steps += 1;
        }
    }

    /// Counts the new events, and drops the oldest if too many are unread.
    fn note_events_from(&mut self, first: usize) {
        self.count_events_from(first);
        if self.unread.len() > 2 * MOST_UNREAD {
            self.unread.drain(..self.unread.len() - MOST_UNREAD);
        }
    }

    fn count_events_from(&mut self, first: usize) {
        for timed in &self.unread[first..] {
            self.locks[timed.seat.0].note(&timed.event, |lock| lock);
            self.undo_steps += usize::from(timed.event.is_jump());
            if let Event::RoundEnded(round) = timed.event {
                self.rounds.push(round);
            }
        }
    }
}
