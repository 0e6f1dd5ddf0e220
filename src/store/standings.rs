//! What the history adds up to: best games, totals and progress.

use std::collections::HashMap;

use super::history::scan;
use super::{Folders, Record, read_replay};
use crate::game::modes::{self, Goal};
use crate::game::{Choice, Lock, Micros, Mode, rules};

/// The best game of one choice.
#[derive(Clone, Debug)]
pub struct Best {
    pub record: Record,
    /// In a race, when it cleared each line of its goal.
    pub splits: Vec<Micros>,
}

/// The games of one choice that could set a record.
pub struct Series {
    pub best: Record,
    /// Each game's merit, oldest first.
    pub results: Vec<i64>,
}

/// Lifetime totals, and a series for each choice in the menus' order.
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
    let mut by_choice = HashMap::new();
    let problems = scan(folders, |record| {
        all.games += 1;
        all.lines += u64::from(record.lines);
        all.pieces += u64::from(record.pieces);
        all.ms += u64::from(record.ms);
        let Some(merit) = record.merit() else { return };
        let series =
            by_choice.entry(record.choice()).or_insert_with(|| Series { best: record.clone(), results: Vec::new() });
        series.results.push(merit);
        if record.beats(Some(&series.best)) {
            series.best = record;
        }
    });
    all.series = by_choice.into_values().collect();
    all.series.sort_by_key(|Series { best, .. }| {
        let rules = rules::ALL.iter().position(|&rules| rules == best.rules);
        (rules, modes::ALL.iter().position(|&mode| mode == best.mode), best.goal, best.level)
    });
    (all, problems)
}

/// When each line of a race's goal was cleared.
pub fn splits(locks: &[Lock], mode: &Mode) -> Vec<Micros> {
    let progress =
        |lock: &Lock| if mode.goal == Goal::GarbageRows { lock.garbage_rows } else { lock.clear.lines.into() };
    locks.iter().flat_map(|lock| std::iter::repeat_n(lock.at, progress(lock) as usize)).collect()
}

pub(super) fn best(folders: &Folders, choice: Choice) -> Option<Best> {
    let mut best: Option<Record> = None;
    scan(folders, |record| {
        if record.choice() == choice && record.beats(best.as_ref()) {
            best = Some(record);
        }
    });
    let record = best?;
    let replay = choice.ranks_by_time().then(|| read_replay(&record.replay_path(folders)).ok()).flatten();
    let splits = replay.map_or(Vec::new(), |(replay, _)| splits(replay.play().locks(0), choice.mode));
    Some(Best { record, splits })
}
