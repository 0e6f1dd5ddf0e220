//! What is known of every stored replay, from the history and the files' names. Few of the files are opened.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use strum::VariantArray;

use super::history::Games;
use super::labels::{self, Labels};
use super::{Folders, Record, read_replay};
use crate::game::{GameKind, Mode, Rules, rules};
use crate::replay::OpponentId;
use crate::util::names::Named;

/// The most files that are opened because neither the history nor their names tell anything about them.
const MOST_OPENED: usize = 200;

/// What game a replay holds.
#[derive(Clone)]
pub struct Description {
    pub kind: GameKind,
    pub started_unix: i64,
    pub opponent: Option<OpponentId>,
    /// None if it was not finished.
    pub result: Option<Record>,
}

#[derive(Clone)]
pub struct StoredReplay {
    pub file: OsString,
    pub is_deleted: bool,
    pub labels: Labels,
    /// None if only opening the file would tell.
    pub description: Option<Box<Description>>,
    /// Known without opening the file, if it still has the name that the game gave it.
    pub rules_and_mode: Option<(Arc<Rules>, Mode)>,
}

#[derive(Default)]
pub struct Catalogue {
    /// Newest first.
    pub replays: Vec<StoredReplay>,
    /// What is wrong with the file of names and stars.
    pub problems: Vec<String>,
}

impl Description {
    pub fn read(path: &Path) -> Result<Self> {
        let replay = read_replay(path)?.replay;
        let result = replay.result.as_ref().map(|summary| Record::of_summary(&replay.header, summary, path));
        let header = replay.header;
        Ok(Self { kind: header.setup.kind, started_unix: header.started_unix, opponent: header.opponent, result })
    }

    fn of(record: Record) -> Self {
        let opponent = record.opponent.clone();
        Self { kind: record.kind(), started_unix: record.started_unix, opponent, result: Some(record) }
    }
}

impl StoredReplay {
    pub fn path(&self, folders: &Folders) -> PathBuf {
        let folder = if self.is_deleted { folders.trash() } else { folders.replays() };
        folder.join(&self.file)
    }

    fn describe(&mut self, description: Description) {
        self.rules_and_mode = Some((description.kind.rules.clone(), description.kind.mode));
        self.description = Some(Box::new(description));
    }
}

impl Catalogue {
    pub fn read(folders: &Folders) -> Self {
        let (labels, problems) = labels::read(folders);
        let stored = |path: PathBuf, is_deleted: bool| {
            let file = path.file_name().unwrap_or_default().to_owned();
            let labels = labels.get(file.to_string_lossy().as_ref()).cloned().unwrap_or_default();
            StoredReplay { file, is_deleted, labels, description: None, rules_and_mode: rules_and_mode_in_name(&path) }
        };
        let kept = folders.replay_files().into_iter().map(|path| stored(path, false));
        let deleted = folders.deleted_files().into_iter().map(|path| stored(path, true));
        let mut replays: Vec<StoredReplay> = deleted.chain(kept).collect();
        replays.sort_by(|one, other| other.file.cmp(&one.file));
        describe_from_history(&mut replays, folders);
        for replay in replays.iter_mut().filter(|replay| replay.rules_and_mode.is_none()).take(MOST_OPENED) {
            if let Ok(description) = Description::read(&replay.path(folders)) {
                replay.describe(description);
            }
        }
        Self { replays, problems }
    }
}

fn describe_from_history(replays: &mut [StoredReplay], folders: &Folders) {
    let places: HashMap<OsString, usize> = replays.iter().map(|replay| replay.file.clone()).zip(0..).collect();
    // Release 1 noted neither the opponent nor the rounds of a match.
    for record in Games::open(folders).filter(|record| !record.mode.is_match() || record.wins.is_some()) {
        if let Some(&place) = places.get(OsStr::new(&record.replay)) {
            replays[place].describe(Description::of(record));
        }
    }
}

/// Reads a name that ends as in `-modern-sprint.ochi`.
fn rules_and_mode_in_name(path: &Path) -> Option<(Arc<Rules>, Mode)> {
    let (rest, mode) = path.file_stem()?.to_str()?.rsplit_once('-')?;
    let mode = *Mode::VARIANTS.iter().find(|known| known.name() == mode)?;
    let is_named = |rules: &&Arc<Rules>| rest.strip_suffix(&rules.id).is_some_and(|start| start.ends_with('-'));
    Some((rules::all().iter().find(is_named)?.clone(), mode))
}
