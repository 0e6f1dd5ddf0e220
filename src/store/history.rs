//! `history.jsonl`: a line for each finished game.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::lines::{Line, Lines};
use super::{Folders, read_replay};
use crate::game::{Ending, GameKind, Micros, Mode, Rules, Seat, Session, rules};
use crate::replay::{Header, OpponentId, Summary};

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
            version: Self::VERSION,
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

    /// In the trash while it is there. The file may also be gone.
    pub fn replay_path(&self, folders: &Folders) -> PathBuf {
        let name = Path::new(&self.replay).file_name().unwrap_or_default();
        let (kept, deleted) = (folders.replays().join(name), folders.trash().join(name));
        if deleted.is_file() && !kept.exists() { deleted } else { kept }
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

impl Line for Record {
    const VERSION: u32 = 1;

    fn file(folders: &Folders) -> PathBuf {
        folders.history()
    }

    fn version(&self) -> u32 {
        self.version
    }
}

/// Oldest first.
pub type Games = Lines<Record>;

#[cfg(test)]
pub fn read(folders: &Folders) -> (Vec<Record>, Vec<String>) {
    let mut games = Games::open(folders);
    (games.by_ref().collect(), games.problems)
}
