//! `labels.jsonl`: the names and stars of replays, as a line for each change. The latest line wins.
//!
//! Lines are only ever added, so two copies of the game cannot undo each other's work.

use std::collections::HashMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::Folders;
use super::lines::{Line, Lines};
use crate::util::text::printable;

/// In characters.
pub const LONGEST_NAME: usize = 32;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Labels {
    /// Empty if it has none.
    pub name: String,
    pub is_starred: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct LabelLine {
    version: u32,
    /// The file's name, which is the same in the trash.
    replay: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub starred: Option<bool>,
}

impl LabelLine {
    /// One that changes nothing yet.
    pub fn about(replay: String) -> Self {
        Self { version: Self::VERSION, replay, name: None, starred: None }
    }
}

impl Line for LabelLine {
    const VERSION: u32 = 1;
    type Cache = ();

    fn file(folders: &Folders) -> PathBuf {
        folders.labels()
    }

    fn version(&self) -> u32 {
        self.version
    }
}

/// By the name of the replay's file, with what is wrong with the lines that were passed over.
pub(super) fn read(folders: &Folders) -> (HashMap<String, Labels>, Vec<String>) {
    let mut all: HashMap<String, Labels> = HashMap::new();
    let mut lines = Lines::<LabelLine>::open(folders);
    for line in lines.by_ref() {
        let labels = all.entry(line.replay).or_default();
        if let Some(name) = line.name {
            labels.name = printable(&name, LONGEST_NAME).trim().into();
        }
        labels.is_starred = line.starred.unwrap_or(labels.is_starred);
    }
    (all, lines.problems)
}
