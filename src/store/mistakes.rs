//! `mistakes.jsonl`: the worst placements that reviews have found, a line each, to be practised later.

use std::collections::VecDeque;
use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Folders;
use super::disk::Disk;
use super::lines::{self, Line, Lines};
use crate::bot::Placement;
use crate::coach::{Aim, Reason, Retry};
use crate::game::{Location, Spin};
use crate::replay::Header;

/// Earlier ones stay in the file, but are not offered.
const MOST_OFFERED: usize = 60;

#[derive(Clone)]
pub struct KeptMistake {
    pub retry: Retry,
    /// When its game was played, in seconds since 1970.
    pub played_unix: i64,
}

#[derive(Serialize, Deserialize)]
struct MistakeLine {
    version: u32,
    /// A replay's header.
    puzzle: Value,
    aim: Aim,
    reason: Option<Reason>,
    answers: Vec<Location>,
    solution: Vec<SolutionStep>,
}

#[derive(Serialize, Deserialize)]
struct SolutionStep {
    location: Location,
    spin: Spin,
}

impl MistakeLine {
    fn of(KeptMistake { retry, played_unix }: &KeptMistake) -> Self {
        Self {
            version: Self::VERSION,
            puzzle: Header::new(retry.setup.clone(), *played_unix).to_json(),
            aim: retry.aim,
            reason: retry.reason,
            answers: retry.answers.iter().copied().map(Location::from).collect(),
            solution: retry
                .solution
                .iter()
                .map(|step| SolutionStep { location: step.piece.into(), spin: step.spin })
                .collect(),
        }
    }

    /// None if it is no puzzle that can be played.
    fn mistake(&self) -> Option<KeptMistake> {
        let Header { setup, started_unix, .. } = Header::from_json(&self.puzzle).ok()?;
        let piece = |location: &Location| location.piece(&setup.rules().rotation);
        let answers = self.answers.iter().map(piece).collect();
        let solution =
            self.solution.iter().map(|step| Placement { piece: piece(&step.location), spin: step.spin }).collect();
        let retry = Retry { setup, aim: self.aim, reason: self.reason, answers, solution };
        retry.is_solvable().then_some(KeptMistake { retry, played_unix: started_unix })
    }
}

impl Line for MistakeLine {
    const VERSION: u32 = 1;
    type Cache = ();

    fn file(folders: &Folders) -> PathBuf {
        folders.mistakes()
    }

    fn version(&self) -> u32 {
        self.version
    }
}

/// The latest first, with what is wrong with the lines that are left out.
pub fn kept_mistakes(folders: &Folders) -> (Vec<KeptMistake>, Vec<String>) {
    let mut lines = Lines::<MistakeLine>::open(folders);
    let mut latest = VecDeque::new();
    for line in &mut lines {
        latest.push_front(line);
        latest.truncate(MOST_OFFERED);
    }
    let mistakes: Vec<KeptMistake> = latest.iter().filter_map(MistakeLine::mistake).collect();
    let unsolvable = latest.len() - mistakes.len();
    if unsolvable > 0 {
        lines.problems.push(format!("mistakes.jsonl: {unsolvable} cannot be solved, and are passed over"));
    }
    (mistakes, lines.problems)
}

/// Those that are on offer already are not added again.
pub(super) fn keep(disk: &Disk, folders: &Folders, mistakes: &[KeptMistake]) -> Result<()> {
    let known: Vec<String> = kept_mistakes(folders).0.iter().map(|kept| kept.retry.id()).collect();
    for mistake in mistakes.iter().rev() {
        if mistake.retry.is_solvable() && !known.contains(&mistake.retry.id()) {
            lines::append(disk, folders, &MistakeLine::of(mistake))?;
        }
    }
    Ok(())
}
