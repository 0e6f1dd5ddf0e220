//! What the history adds up to: best games, totals and progress.

use std::collections::HashMap;

use super::history::scan;
use super::{Folders, Record, read_replay};
use crate::game::{GameKind, Lock, Micros, Objective, Seat, rules};

/// The best game of one kind.
#[derive(Clone, Debug)]
pub struct Best {
    pub record: Record,
    /// In a race, when it cleared each line of its goal.
    pub splits: Vec<Micros>,
}

/// The games of one kind that could set a record.
pub struct Series {
    pub best: Record,
    /// Each game's merit, oldest first.
    pub results: Vec<i64>,
}

/// Lifetime totals, and a series for each kind in the menus' order.
#[derive(Default)]
pub struct Standings {
    pub games: u64,
    pub lines: u64,
    pub pieces: u64,
    pub ms: u64,
    pub series: Vec<Series>,
}

pub fn standings(folders: &Folders) -> (Standings, Vec<String>) {
    let mut all = Standings::default();
    let mut by_kind = HashMap::new();
    let problems = scan(folders, |record| {
        all.games += 1;
        all.lines += u64::from(record.lines);
        all.pieces += u64::from(record.pieces);
        all.ms += u64::from(record.ms);
        let Some(merit) = record.merit() else { return };
        let series =
            by_kind.entry(record.kind()).or_insert_with(|| Series { best: record.clone(), results: Vec::new() });
        series.results.push(merit);
        if record.beats(Some(&series.best)) {
            series.best = record;
        }
    });
    all.series = by_kind.into_values().collect();
    all.series.sort_by_key(|Series { best, .. }| {
        let rules = rules::all().iter().position(|rules| *rules == best.rules);
        (rules, best.mode, best.goal, best.level)
    });
    (all, problems)
}

/// When each line of a race's goal was cleared.
pub fn splits(locks: &[Lock], objective: Objective) -> Vec<Micros> {
    locks.iter().flat_map(|lock| std::iter::repeat_n(lock.at, objective.rows_counted(lock) as usize)).collect()
}

pub(super) fn best(folders: &Folders, kind: &GameKind) -> Option<Best> {
    let mut best: Option<Record> = None;
    scan(folders, |record| {
        if record.beats(best.as_ref()) && record.kind() == *kind {
            best = Some(record);
        }
    });
    let record = best?;
    let file = if kind.ranks_by_time() { read_replay(&record.replay_path(folders)).ok() } else { None };
    let splits = file.map_or(Vec::new(), |file| splits(file.replay.play().locks(Seat::FIRST), kind.objective()));
    Some(Best { record, splits })
}
