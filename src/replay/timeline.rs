//! Seeking in a replay, from snapshots that are kept in memory.

use super::Replay;
use super::file::IN_ORDER;
use crate::game::{Event, Game, Micros, Session, TimedEvent};

const SNAPSHOT_INTERVAL: Micros = Micros::from_ms(10_000);

/// A game in the middle of its replay.
#[derive(Clone)]
pub struct Snapshot {
    pub game: Game,
    /// How many of the log's entries it has been given.
    pub applied: usize,
}

impl Snapshot {
    fn run_to(&mut self, time: Micros, replay: &Replay, mut observe: impl FnMut(TimedEvent)) {
        let mut events = Vec::new();
        for entry in replay.log()[self.applied..].iter().take_while(|entry| entry.at <= time) {
            self.game.apply(entry, &mut events).expect(IN_ORDER);
            self.applied += 1;
            events.drain(..).for_each(&mut observe);
        }
        self.game.advance_to(time, &mut events);
        events.into_iter().for_each(observe);
    }
}

pub struct Timeline {
    replay: Replay,
    snapshots: Vec<Snapshot>,
    /// When each piece locked, at any seat.
    lock_times: Vec<Micros>,
}

impl Timeline {
    pub fn open(replay: Replay) -> Self {
        let mut snapshot = Snapshot { game: Game::new(replay.setup().clone(), &mut Vec::new()), applied: 0 };
        let mut timeline = Self { snapshots: Vec::new(), lock_times: Vec::new(), replay };
        let end = timeline.end();
        let mut time = timeline.start();
        loop {
            snapshot.run_to(time.min(end), &timeline.replay, |timed| {
                if let Event::Locked(_) = timed.event {
                    timeline.lock_times.push(timed.at);
                }
            });
            timeline.snapshots.push(snapshot.clone());
            if time >= end {
                return timeline;
            }
            time += SNAPSHOT_INTERVAL;
        }
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn start(&self) -> Micros {
        -self.replay.setup().countdown
    }

    pub fn end(&self) -> Micros {
        self.replay.log().last().map_or(self.start(), |entry| entry.at)
    }

    /// Earliest first.
    pub fn lock_times(&self) -> &[Micros] {
        &self.lock_times
    }

    /// The game at `time`, or at the replay's start or end if that lies outside it.
    pub fn seek(&self, time: Micros) -> Snapshot {
        let later = self.snapshots.partition_point(|snapshot| snapshot.game.now() <= time);
        let mut snapshot = self.snapshots[later.saturating_sub(1)].clone();
        snapshot.run_to(time.min(self.end()), &self.replay, drop);
        snapshot
    }

    /// A copy of the game up to `time`, with every key released, to be played on.
    pub fn branch(&self, time: Micros) -> Session {
        let Snapshot { game, applied } = self.seek(time);
        let mut session = Session::replay(game.setup().clone(), &self.replay.log()[..applied]).expect(IN_ORDER);
        session.advance_to(game.now());
        session.release_keys();
        session.mark();
        session.take_events();
        session
    }
}
