//! What the history adds up to: best games, totals and progress.

use std::collections::{BTreeMap, HashMap};

use super::history::Games;
use super::{Folders, Record, Series, read_replay};
use crate::game::{Ending, GameKind, Lock, Micros, Objective, Seat, rules};
use crate::replay::{OpponentId, Replay};

/// The best game of one kind.
#[derive(Clone, Debug)]
pub struct Best {
    pub record: Record,
    /// In a race, when it cleared each line of its goal.
    pub splits: Vec<Micros>,
}

impl Best {
    /// For a replay that is raced.
    pub fn of_replay(replay: &Replay) -> Option<Self> {
        let session = replay.play().ok()?;
        let kind = &replay.setup().kind;
        let splits =
            if kind.ranks_by_time() { splits(session.locks(Seat::FIRST), kind.objective()) } else { Vec::new() };
        Some(Self { record: Record::of(&replay.header, &session, "".as_ref()), splits })
    }
}

/// The matches against one opponent.
pub struct Rivalry {
    pub opponent: OpponentId,
    pub won: u32,
    pub lost: u32,
    pub latest: Record,
}

/// Lifetime totals, and a series for each kind in the menus' order.
#[derive(Default)]
pub struct Standings {
    pub games: u64,
    pub lines: u64,
    pub pieces: u64,
    pub ms: u64,
    pub series: Vec<Series>,
    pub rivalries: Vec<Rivalry>,
}

pub fn standings(folders: &Folders) -> (Standings, Vec<String>) {
    let mut all = Standings::default();
    let mut by_kind: HashMap<_, Series> = HashMap::new();
    let mut by_opponent = BTreeMap::new();
    let mut games = Games::open(folders);
    for record in games.by_ref().map(|record| record.completed(folders)) {
        all.games += 1;
        all.lines += u64::from(record.total_lines.unwrap_or(record.lines));
        all.pieces += u64::from(record.total_pieces.unwrap_or(record.pieces));
        all.ms += u64::from(record.ms);
        count_match(&record, &mut by_opponent);
        if record.ranked {
            by_kind.entry(record.kind()).or_default().add(record);
        }
    }
    all.series = by_kind.into_values().filter(|series| !series.best_ten.is_empty()).collect();
    all.rivalries = by_opponent.into_values().collect();
    all.series.sort_by_cached_key(|series| {
        let best = series.best();
        let place = rules::all().iter().position(|rules| rules.id == best.rules.id).unwrap_or(usize::MAX);
        (place, best.rules.name.clone(), best.kind().choices(), best.rules.version, best.started_unix)
    });
    (all, games.problems)
}

pub(super) fn count_match(record: &Record, rivalries: &mut BTreeMap<OpponentId, Rivalry>) {
    let wins = record.own_wins_first();
    let (Some(opponent), Some([own, others @ ..])) = (&record.opponent, wins.as_deref()) else { return };
    let first = || Rivalry { opponent: opponent.clone(), won: 0, lost: 0, latest: record.clone() };
    let rivalry = rivalries.entry(opponent.clone()).or_insert_with(first);
    // A forfeit ends a match whatever the rounds say, and only the winner is still standing.
    let has_won = record.ending.is_none_or(Ending::is_finish) || others.iter().all(|other| other < own);
    if has_won {
        rivalry.won += 1;
    } else {
        rivalry.lost += 1;
    }
    rivalry.latest = record.clone();
}

/// When each line of a race's goal was cleared.
pub fn splits(locks: &[Lock], objective: Objective) -> Vec<Micros> {
    locks.iter().flat_map(|lock| std::iter::repeat_n(lock.at, objective.rows_counted(lock) as usize)).collect()
}

/// The best game of one challenge if its seed is given, or else the best of those that could set a record.
pub(super) fn best(folders: &Folders, kind: &GameKind, challenge: Option<u64>) -> Option<Best> {
    let is_candidate =
        |record: &Record| record.challenge == challenge && record.merit().is_some() && record.kind() == *kind;
    let ranked = Games::open(folders).filter(is_candidate);
    let record = ranked.reduce(|best, record| if record.beats(Some(&best)) { record } else { best })?;
    let file = if kind.ranks_by_time() { read_replay(&record.replay_path(folders)).ok() } else { None };
    let session = file.and_then(|file| file.replay.play().ok());
    let splits = session.map_or(Vec::new(), |session| splits(session.locks(Seat::FIRST), kind.objective()));
    Some(Best { record, splits })
}
