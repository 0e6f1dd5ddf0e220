//! `history.jsonl`: a line for each finished game.

use std::fs::{File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::disk::Disk;
use super::{Folders, read_replay};
use crate::game::{Ending, GameKind, Micros, Mode, Rules, Seat, Session, rules};
use crate::replay::{Header, OpponentId, Summary};
use crate::util::io::open_regular;

const VERSION: u32 = 1;
const MOST_PROBLEMS: usize = 10_000;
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
    /// In dig, the rows of garbage that were cleared.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dug: Option<u32>,
    /// The rest is for a match, whose `score`, `lines` and `pieces` are those of its last round.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opponent: Option<OpponentId>,
    /// The rounds that each seat won.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wins: Option<Vec<u32>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub total_lines: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub total_pieces: Option<u32>,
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
    pub fn of(header: &Header, session: &Session, replay: &Path) -> Self {
        let game = session.game();
        let mut record = Self::of_summary(header, &Summary::of(game), replay);
        record.dug = game.well(Seat::FIRST).progress().rows_dug();
        if record.mode.is_match() {
            let locks = session.locks(Seat::FIRST);
            record.total_lines = Some(locks.iter().map(|lock| u32::from(lock.clear.lines)).sum());
            record.total_pieces = Some(locks.len() as u32);
        }
        record
    }

    /// Without what only playing the game again would tell.
    pub fn of_summary(header: &Header, summary: &Summary, replay: &Path) -> Self {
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
            dug: None,
            opponent: header.opponent.clone(),
            wins: summary.wins.clone(),
            total_lines: None,
            total_pieces: None,
        }
    }

    /// Release 1 noted only a match's last round. Its replay has the rest, if it is still there.
    pub fn completed(self, folders: &Folders) -> Self {
        if !self.mode.is_match() || self.total_pieces.is_some() {
            return self;
        }
        let path = self.replay_path(folders);
        let Ok(file) = read_replay(&path) else { return self };
        let Ok(session) = file.replay.play() else { return self };
        let Self { opponent, wins, total_lines, total_pieces, .. } = Self::of(&file.replay.header, &session, &path);
        Self { opponent, wins, total_lines, total_pieces, ..self }
    }

    /// Whether its result can be compared with that of a game of this kind.
    pub fn is_of_kind(&self, kind: &GameKind) -> bool {
        let GameKind { rules, mode, goal, level } = kind;
        (&self.rules.id, self.rules_version) == (&rules.id, rules.version)
            && (self.mode, self.goal, self.level) == (*mode, *goal, *level)
    }

    /// With the newest version of its rule set.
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

/// The games, oldest first, read as they are asked for.
pub struct Games {
    /// None at the end.
    reader: Option<BufReader<File>>,
    line: Vec<u8>,
    lines_read: usize,
    /// What is wrong with the lines that have been passed over.
    pub problems: Vec<String>,
}

impl Games {
    pub fn open(folders: &Folders) -> Self {
        let mut games = Self { reader: None, line: Vec::new(), lines_read: 0, problems: Vec::new() };
        match open_regular(&folders.history()) {
            Ok(file) => games.reader = Some(BufReader::with_capacity(LONGEST_LINE as usize, file)),
            Err(_) if !folders.history().exists() => {}
            Err(error) => games.problems.push(format!("history.jsonl: {error}")),
        }
        games
    }

    /// Says whether there was one. Of a line that is too long, only the start is kept.
    fn read_line(&mut self) -> io::Result<bool> {
        let Some(reader) = &mut self.reader else { return Ok(false) };
        self.line.clear();
        self.lines_read += 1;
        let length = reader.take(LONGEST_LINE).read_until(b'\n', &mut self.line)?;
        if length as u64 == LONGEST_LINE && !self.line.ends_with(b"\n") {
            reader.skip_until(b'\n')?;
        }
        Ok(length > 0)
    }

    fn parse_line(&mut self) -> Option<Record> {
        const START: &[u8] = b"{\"version\"";
        let line = self.line.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&self.line).trim_ascii();
        let problem = match parse(line) {
            Ok(record) => return Some(record),
            Err(_) if line.is_empty() => return None,
            Err(problem) => problem,
        };
        if self.problems.len() < MOST_PROBLEMS {
            self.problems
                .push(format!("history.jsonl, line {}: {problem}; it is kept, and passed over", self.lines_read));
        }
        // A damaged line end joins two games, and the second is still whole.
        let start = line.windows(START.len()).rposition(|window| window == START)?;
        parse(&line[start..]).ok()
    }
}

impl Iterator for Games {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        while self.reader.is_some() {
            match self.read_line() {
                Ok(true) => {
                    let parsed = self.parse_line();
                    if parsed.is_some() {
                        return parsed;
                    }
                }
                Ok(false) => self.reader = None,
                Err(error) => {
                    self.problems.push(format!("history.jsonl: {error}"));
                    self.reader = None;
                }
            }
        }
        None
    }
}

fn parse(line: &[u8]) -> Result<Record, LineError> {
    let record: Record = serde_json::from_slice(line).map_err(|_| LineError::Unreadable)?;
    if record.version <= VERSION { Ok(record) } else { Err(LineError::Newer) }
}

#[cfg(test)]
pub fn read(folders: &Folders) -> (Vec<Record>, Vec<String>) {
    let mut games = Games::open(folders);
    (games.by_ref().collect(), games.problems)
}

pub(super) fn append(disk: &Disk, folders: &Folders, record: &Record) -> Result<()> {
    let path = folders.history();
    let append = || {
        let mut file = disk.open(&path, OpenOptions::new().read(true).append(true).create(true))?;
        let metadata = file.metadata()?;
        if !metadata.is_file() {
            return Err(io::Error::other("not a regular file"));
        }
        let mut last = [b'\n'];
        if metadata.len() > 0 {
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
