//! Seeking in a replay, from snapshots that are kept in memory.

use std::sync::Arc;

use super::Replay;
use super::file::IN_ORDER;
use crate::game::{Event, Game, LockHistory, LogProgress, Micros, Seat, Session, TooLong};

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
    /// For each seat, the numbers of its locks.
    lock_numbers: Vec<LockHistory<u32>>,
}

impl Timeline {
    pub fn open(replay: Replay) -> Result<Self, TooLong> {
        let mut snapshots: Vec<Snapshot> = Vec::new();
        let mut lock_times = Vec::new();
        let mut lock_numbers = vec![LockHistory::default(); replay.setup().seats.len()];
        replay.play_reporting(|progress| {
            for timed in progress.events {
                let numbers = &mut lock_numbers[timed.seat.0];
                let next = numbers.ever_made() as u32;
                numbers.note(&timed.event, |_| next);
                if let Event::Locked(_) = timed.event {
                    lock_times.push(timed.at);
                }
            }
            if snapshots.last().is_none_or(|last| last.is_far_behind(&progress)) {
                snapshots.push(Snapshot { game: progress.game.clone(), applied: progress.applied });
            }
        })?;
        Ok(Self { replay, snapshots, lock_times, lock_numbers })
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

    /// The numbers, counted from 0, of the seat's locks that are not undone in the end.
    pub(super) fn standing_locks(&self, seat: Seat) -> &[u32] {
        self.lock_numbers[seat.0].locks()
    }

    /// `game` plays this replay again, and has been given `applied` entries. If there is a snapshot of that moment, the
    /// game becomes a clone of it, so that no second undo history builds up.
    pub(super) fn share_memory(&self, game: &mut Game, applied: usize) {
        let moment = |snapshot: &Snapshot| (snapshot.applied, snapshot.game.now());
        if let Ok(index) = self.snapshots.binary_search_by_key(&(applied, game.now()), moment) {
            game.clone_from(&self.snapshots[index].game);
        }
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
        let log = Arc::new(self.replay.log()[..applied].to_vec());
        let share = |progress: LogProgress| self.share_memory(progress.game, progress.applied);
        let mut session =
            Session::replay_reporting(game.setup().clone(), log, share).expect("all of it has been played");
        session.advance_to(game.now());
        session.release_keys();
        session.mark();
        session.take_events();
        session
    }
}
