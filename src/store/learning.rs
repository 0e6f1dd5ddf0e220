//! `learning.jsonl`: a line for each puzzle that is solved, and for each try at a drill.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::Folders;
use super::lines::{Line, Lines};
use crate::util::date::unix_time;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum LearningEvent {
    Puzzle {
        id: String,
    },
    /// It is clean without a wrong piece and without help.
    Drill {
        id: String,
        clean: bool,
    },
}

#[derive(Serialize, Deserialize)]
pub(super) struct LearningLine {
    version: u32,
    unix: i64,
    #[serde(flatten)]
    event: LearningEvent,
}

impl LearningLine {
    pub fn now(event: LearningEvent) -> Self {
        Self { version: Self::VERSION, unix: unix_time(), event }
    }
}

impl Line for LearningLine {
    const VERSION: u32 = 1;
    type Cache = ();

    fn file(folders: &Folders) -> PathBuf {
        folders.learning()
    }

    fn version(&self) -> u32 {
        self.version
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DrillRecord {
    pub tries: u32,
    pub clean: u32,
    /// Up one for a clean try, and down two for any other.
    pub skill: u32,
}

impl DrillRecord {
    pub const MOST_SKILL: u32 = 8;
}

#[derive(Default)]
pub struct Learning {
    solved: HashSet<String>,
    drills: HashMap<String, DrillRecord>,
}

impl Learning {
    pub fn read(folders: &Folders) -> Self {
        let mut all = Self::default();
        Lines::<LearningLine>::open(folders).for_each(|line| all.note(line.event));
        all
    }

    pub fn note(&mut self, event: LearningEvent) {
        match event {
            LearningEvent::Puzzle { id } => _ = self.solved.insert(id),
            LearningEvent::Drill { id, clean } => {
                let record = self.drills.entry(id).or_default();
                record.tries += 1;
                record.clean += u32::from(clean);
                record.skill =
                    if clean { DrillRecord::MOST_SKILL.min(record.skill + 1) } else { record.skill.saturating_sub(2) };
            }
        }
    }

    pub fn has_solved(&self, id: &str) -> bool {
        self.solved.contains(id)
    }

    pub fn drill(&self, id: &str) -> DrillRecord {
        self.drills.get(id).copied().unwrap_or_default()
    }
}
