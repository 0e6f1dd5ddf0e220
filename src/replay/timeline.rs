//! Seeking in a replay, from snapshots that are kept in memory.

use super::Replay;
use crate::game::{Event, Game, Micros, Session};

const SNAPSHOT_INTERVAL: Micros = Micros::from_ms(10_000);

/// A game, and the number of entries that it has been given.
#[derive(Clone)]
struct Cursor {
    game: Game,
    applied: usize,
}

impl Cursor {
    fn run_to(&mut self, time: Micros, replay: &Replay) {
        for entry in replay.log[self.applied..].iter().take_while(|entry| entry.at <= time) {
            self.game.apply(entry);
            self.applied += 1;
        }
        self.game.advance_to(time);
    }
}

pub struct Timeline {
    replay: Replay,
    snapshots: Vec<Cursor>,
    /// When each piece locked, on either side.
    locks: Vec<Micros>,
    cursor: Cursor,
}

impl Timeline {
    pub fn open(replay: Replay) -> Self {
        let mut cursor = Cursor { game: Game::new(replay.header.setup.clone()), applied: 0 };
        let mut timeline = Self { snapshots: Vec::new(), locks: Vec::new(), cursor: cursor.clone(), replay };
        let mut time = timeline.start();
        loop {
            cursor.run_to(time.min(timeline.end()), &timeline.replay);
            timeline.locks.extend(cursor.game.take_events().filter_map(|(_, event)| match event {
                Event::Locked(lock) => Some(lock.at),
                _ => None,
            }));
            timeline.snapshots.push(cursor.clone());
            if time >= timeline.end() {
                break;
            }
            time += SNAPSHOT_INTERVAL;
        }
        timeline.locks.sort_unstable();
        timeline.seek(timeline.start());
        timeline
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn game(&self) -> &Game {
        &self.cursor.game
    }

    pub fn now(&self) -> Micros {
        self.game().now()
    }

    pub fn start(&self) -> Micros {
        -self.replay.header.setup.countdown
    }

    pub fn end(&self) -> Micros {
        self.replay.log.last().map_or(self.start(), |entry| entry.at)
    }

    pub fn lock_times(&self) -> &[Micros] {
        &self.locks
    }

    /// When the picture next changes.
    pub fn deadline(&self) -> Option<Micros> {
        let entry = self.replay.log.get(self.cursor.applied).map(|entry| entry.at);
        entry.map(|entry| self.game().deadline().map_or(entry, |due| due.min(entry)))
    }

    /// Plays on to a later time, and returns what happened.
    pub fn advance_to(&mut self, time: Micros) -> Vec<(usize, Event)> {
        self.cursor.run_to(time.min(self.end()), &self.replay);
        self.cursor.game.take_events().collect()
    }

    pub fn seek(&mut self, time: Micros) {
        let later = self.snapshots.partition_point(|snapshot| snapshot.game.now() <= time);
        self.cursor = self.snapshots[later.saturating_sub(1)].clone();
        self.advance_to(time);
    }

    /// A copy of the game up to the present moment, with every key released, to be played on.
    pub fn branch(&self) -> Session {
        let log = self.replay.log[..self.cursor.applied].iter().cloned();
        let mut session = Session::replay(self.replay.header.setup.clone(), log);
        session.advance_to(self.now());
        session.release_keys();
        session.mark();
        session.take_events();
        session
    }
}
