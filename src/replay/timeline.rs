//! Seeking in a replay, from snapshots that are kept in memory.

use super::Replay;
use super::file::IN_ORDER;
use crate::game::{Event, Game, LogProgress, Micros, Session, TooLong};

/// A snapshot is taken after this much time or this many entries, whichever comes first.
const SNAPSHOT_INTERVAL: Micros = Micros::from_ms(10_000);
const SNAPSHOT_ENTRIES: usize = 50_000;

/// A game in the middle of its replay.
#[derive(Clone)]
pub struct Snapshot {
    pub game: Game,
    /// How many of the log's entries it has been given.
    pub applied: usize,
}

impl Snapshot {
    fn run_to(&mut self, time: Micros, replay: &Replay) {
        let mut events = Vec::new();
        for entry in replay.log()[self.applied..].iter().take_while(|entry| entry.at <= time) {
            self.game.apply(entry, &mut events).expect(IN_ORDER);
            self.applied += 1;
            events.clear();
        }
        self.game.advance_to(time, &mut events);
    }

    fn is_far_behind(&self, progress: &LogProgress) -> bool {
        progress.game.now() - self.game.now() >= SNAPSHOT_INTERVAL
            || progress.applied - self.applied >= SNAPSHOT_ENTRIES
    }
}

pub struct Timeline {
    replay: Replay,
    snapshots: Vec<Snapshot>,
    /// When each piece locked, at any seat.
    lock_times: Vec<Micros>,
}

impl Timeline {
    pub fn open(replay: Replay) -> Result<Self, TooLong> {
        let mut snapshots: Vec<Snapshot> = Vec::new();
        let mut lock_times = Vec::new();
        replay.play_reporting(|progress| {
            let locks = progress.events.iter().filter(|timed| matches!(timed.event, Event::Locked(_)));
            lock_times.extend(locks.map(|timed| timed.at));
            if snapshots.last().is_none_or(|last| last.is_far_behind(&progress)) {
                snapshots.push(Snapshot { game: progress.game.clone(), applied: progress.applied });
            }
        })?;
        Ok(Self { replay, snapshots, lock_times })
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

    /// How many of the log's entries are at `time` or before.
    pub fn entries_until(&self, time: Micros) -> usize {
        self.replay.log().partition_point(|entry| entry.at <= time)
    }

    /// Earliest first.
    pub fn lock_times(&self) -> &[Micros] {
        &self.lock_times
    }

    /// The game at `time`, or at the replay's start or end if that lies outside it.
    pub fn seek(&self, time: Micros) -> Snapshot {
        let later = self.snapshots.partition_point(|snapshot| snapshot.game.now() <= time);
        let mut snapshot = self.snapshots[later.saturating_sub(1)].clone();
        snapshot.run_to(time.min(self.end()), &self.replay);
        snapshot
    }

    /// A copy of the game up to `time`, with every key released, to be played on.
    pub fn branch(&self, time: Micros) -> Session {
        let Snapshot { game, applied } = self.seek(time);
        let mut session = Session::replay(game.setup().clone(), &self.replay.log()[..applied])
            .expect("it is a start of a log that has been played");
        session.advance_to(game.now());
        session.release_keys();
        session.mark();
        session.take_events();
        session
    }
}
