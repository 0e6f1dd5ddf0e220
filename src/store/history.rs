//! `history.jsonl`: a line for each finished game.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Folders;
use super::disk::Disk;
use crate::game::{Ending, GameKind, Micros, Mode, Rules, rules};
use crate::replay::{Header, Summary};

const VERSION: u32 = 1;
const LONGEST_LINE: u64 = 64 << 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub version: u32,
    /// The newest version of the rule set that the line names.
    #[serde(serialize_with = "write_id", deserialize_with = "read_id")]
    pub rules: Arc<Rules>,
    /// Games of different versions may not be comparable.
    #[serde(default = "first_version")]
    pub rules_version: u32,
    pub mode: Mode,
    pub goal: u32,
    /// The starting level.
    pub level: u32,
    pub score: u64,
    pub lines: u32,
    pub ms: u32,
    #[serde(default)]
    pub pieces: u32,
    pub ending: Option<Ending>,
    /// Seconds since 1970.
    #[serde(default)]
    pub started_unix: i64,
    /// Whether the game could set a record.
    #[serde(default)]
    pub ranked: bool,
    /// A name in `replays/`, so that the folder can move.
    pub replay: String,
}

fn first_version() -> u32 {
    1
}

fn write_id<S: Serializer>(rules: &Arc<Rules>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&rules.id)
}

fn read_id<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Arc<Rules>, D::Error> {
    let id = String::deserialize(deserializer)?;
    let known = rules::all().iter().find(|rules| rules.id == id);
    known.cloned().ok_or_else(|| serde::de::Error::custom("unknown rules"))
}

/// Why a line is passed over.
#[derive(Debug, thiserror::Error)]
enum LineError {
    #[error("from a newer version")]
    Newer,
    #[error("damaged, or from a newer version")]
    Unreadable,
}

impl Record {
    pub fn new(header: &Header, summary: &Summary, replay: &Path) -> Self {
        let GameKind { rules, mode, goal, level } = header.setup.kind.clone();
        Self {
            version: VERSION,
            rules_version: rules.version,
            rules,
            mode,
            goal,
            level,
            score: summary.score,
            lines: summary.lines,
            ms: summary.ms.try_into().unwrap_or(0),
            pieces: summary.pieces,
            ending: summary.ending,
            started_unix: header.started_unix,
            ranked: header.can_set_record(),
            replay: replay.file_name().unwrap_or_default().to_string_lossy().into(),
        }
    }

    pub fn kind(&self) -> GameKind {
        GameKind { rules: self.rules.clone(), mode: self.mode, goal: self.goal, level: self.level }
    }

    pub fn time(&self) -> Micros {
        Micros::from_ms(self.ms.into())
    }

    pub fn replay_path(&self, folders: &Folders) -> PathBuf {
        folders.replays().join(Path::new(&self.replay).file_name().unwrap_or_default())
    }

    pub fn ranks_by_time(&self) -> bool {
        self.mode.objective(self.goal).ranks_by_time()
    }

    /// Such a game has no time to show.
    pub fn is_lost_race(&self) -> bool {
        self.ranks_by_time() && self.ending != Some(Ending::GoalReached)
    }

    /// Higher is better. None for a game that sets no record, or a race that was not finished.
    pub fn merit(&self) -> Option<i64> {
        if !self.ranked || self.is_lost_race() {
            None
        } else if self.ranks_by_time() {
            Some(-i64::from(self.ms))
        } else {
            i64::try_from(self.score).ok().filter(|&score| score > 0)
        }
    }

    pub fn beats(&self, other: Option<&Self>) -> bool {
        self.merit() > other.and_then(Self::merit)
    }
}

/// The games, oldest first, and what is wrong with the lines that were passed over.
pub fn read(folders: &Folders) -> (Vec<Record>, Vec<String>) {
    let mut records = Vec::new();
    let problems = scan(folders, |record| records.push(record));
    (records, problems)
}

pub(super) fn scan(folders: &Folders, mut found: impl FnMut(Record)) -> Vec<String> {
    let mut reader = match File::open(folders.history()) {
        Ok(file) => BufReader::with_capacity(LONGEST_LINE as usize, file),
        Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
            return Vec::new();
        }
        Err(error) => return vec![format!("history.jsonl: {error}")],
    };
    let (mut line, mut problems) = (Vec::new(), Vec::new());
    for number in 1.. {
        line.clear();
        match (&mut reader).take(LONGEST_LINE).read_until(b'\n', &mut line) {
            Ok(0) => break,
            Ok(length) if length as u64 == LONGEST_LINE && !line.ends_with(b"\n") => drop(reader.skip_until(b'\n')),
            Ok(_) => {}
            Err(error) => return vec![format!("history.jsonl: {error}")],
        }
        if let Err(problem) = parse_line(&line, &mut found) {
            problems.push(format!("history.jsonl, line {number}: {problem}; it is kept, and passed over"));
        }
    }
    problems
}

fn parse_line(line: &[u8], found: &mut impl FnMut(Record)) -> Result<(), LineError> {
    const START: &[u8] = b"{\"version\"";
    let line = line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(line).trim_ascii();
    match serde_json::from_slice::<Record>(line) {
        Ok(record) if record.version <= VERSION => found(record),
        Ok(_) => return Err(LineError::Newer),
        Err(_) if line.is_empty() => {}
        Err(_) => {
            // A damaged line end joins two games, and the second is still whole.
            if let Some(start) =
                line.windows(START.len()).rposition(|window| window == START).filter(|&start| start > 0)
            {
                parse_line(&line[start..], found).ok();
            }
            return Err(LineError::Unreadable);
        }
    }
    Ok(())
}

pub(super) fn append(disk: &Disk, folders: &Folders, record: &Record) -> Result<()> {
    let path = folders.history();
    let append = || {
        let mut file = disk.open(&path, OpenOptions::new().read(true).append(true).create(true))?;
        let mut last = [b'\n'];
        if file.metadata()?.len() > 0 {
            file.seek(SeekFrom::End(-1))?;
            file.read_exact(&mut last)?;
        }
        // One write, so that the lines of two copies never mix; and never onto the end of a torn line.
        let line = format!("{}{}\n", if last == [b'\n'] { "" } else { "\n" }, serde_json::to_string(record)?);
        disk.write(&file, line.as_bytes())?;
        disk.sync(&file)
    };
    append().with_context(|| path.display().to_string())
}
