//! `history.jsonl`: a line for each finished game.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::lines::{Line, Lines};
use super::{Folders, read_replay};
use crate::game::rules::file;
use crate::game::{Ending, GameKind, GarbageTerms, Micros, Mode, Ranking, Rules, Seat, Session, Speed, rules};
use crate::replay::{Header, Name, OpponentId, Summary};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub version: u32,
    #[serde(rename = "rules")]
    pub rules_id: String,
    /// The rules that its result is ranked under: the newest version, unless that has changed what the game measured.
    #[serde(skip, default = "rules::classic")]
    pub rules: Arc<Rules>,
    /// The version that was played.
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
    /// Stands for `ranked` in the line of a game at steady speed, which release 1 would rank among rising ones.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ranked_steady: bool,
    /// A name in `replays/`, so that the folder can move.
    pub replay: String,
    #[serde(default, skip_serializing_if = "Speed::is_rising")]
    pub speed: Speed,
    #[serde(default, skip_serializing_if = "GarbageTerms::is_none")]
    pub garbage: GarbageTerms,
    /// The seed, if it was played as a challenge.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub challenge: Option<u64>,
    /// A player's own rules, whole. Reading the line moves them into `rules`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule_file: Option<String>,
    /// In dig, the rows of garbage that were cleared.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dug: Option<u32>,
    /// This and the fields below are for a match, whose `score`, `lines` and `pieces` are those of its last round.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opponent: Option<OpponentId>,
    /// The rounds that each seat won.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wins: Option<Vec<u32>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub total_lines: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub total_pieces: Option<u32>,
    /// Online, the player's own seat, counted from 0. The counts and the ending are that seat's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seat: Option<Seat>,
    /// Online, the name at each seat.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub players: Vec<Name>,
}

fn first_version() -> u32 {
    1
}

fn ranked_under(played: Arc<Rules>, mode: Mode, level: u32, lines: u32) -> Arc<Rules> {
    if !played.is_built_in || rules::is_outdated(&played, mode, level, lines) {
        return played;
    }
    rules::all().iter().find(|newest| newest.id == played.id).cloned().unwrap_or(played)
}

impl Record {
    pub fn of(header: &Header, session: &Session, replay: &Path) -> Self {
        Self::at_seat(header, session, replay, Seat::FIRST)
    }

    pub fn at_seat(header: &Header, session: &Session, replay: &Path, seat: Seat) -> Self {
        let game = session.game();
        let mut record = Self::of_summary(header, &Summary::at_seat(game, seat), replay);
        record.seat = header.setup.is_online.then_some(seat);
        record.rule_file = (!record.rules.is_built_in).then(|| file::bare(&record.rules));
        record.dug = game.well(seat).progress().rows_dug();
        if record.mode.is_match() {
            let locks = session.locks(seat);
            record.total_lines = Some(locks.iter().map(|lock| u32::from(lock.clear.lines)).sum());
            record.total_pieces = Some(locks.len() as u32);
        }
        record
    }

    /// It lacks what only playing the game again would tell.
    pub fn of_summary(header: &Header, summary: &Summary, replay: &Path) -> Self {
        let GameKind { rules, mode, goal, level, speed, garbage } = header.setup.kind.clone();
        Self {
            version: Self::VERSION,
            rules_id: rules.stored_id().into(),
            rules_version: rules.version,
            rules: ranked_under(rules, mode, level, summary.lines),
            speed,
            garbage,
            challenge: header.is_challenge.then_some(header.setup.seed),
            rule_file: None,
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
            ranked_steady: false,
            replay: replay.file_name().unwrap_or_default().to_string_lossy().into(),
            dug: None,
            opponent: header.opponent.clone(),
            wins: summary.wins.clone(),
            total_lines: None,
            total_pieces: None,
            seat: None,
            players: header.players.iter().map(|player| player.name.clone()).collect(),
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

    /// In a match, the rounds that the player won, and then those of the other seats.
    pub fn own_wins_first(&self) -> Option<Vec<u32>> {
        let mut wins = self.wins.clone()?;
        let own = self.seat.unwrap_or(Seat::FIRST).0.min(Seat::MOST);
        wins.get_mut(..=own)?.rotate_right(1);
        Some(wins)
    }

    /// The names in an online match, without the player's own.
    pub fn other_players(&self) -> Vec<&str> {
        let others = Seat::all(self.players.len()).zip(&self.players).filter(|&(seat, _)| Some(seat) != self.seat);
        others.map(|(_, name)| name.as_str()).collect()
    }

    /// As it is written. Reading the line undoes this.
    pub fn stored(&self) -> Self {
        let ranked_steady = self.ranked && !self.speed.is_rising();
        Self { ranked: self.ranked && !ranked_steady, ranked_steady, ..self.clone() }
    }

    pub fn kind(&self) -> GameKind {
        let Self { mode, goal, level, speed, garbage, .. } = *self;
        GameKind { rules: self.rules.clone(), mode, goal, level, speed, garbage }
    }

    /// Whether a correction of its rules keeps it apart from new games.
    pub fn is_outdated(&self) -> bool {
        self.rules.is_built_in && !rules::all().contains(&self.rules)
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

    pub fn ranking(&self) -> Ranking {
        self.mode.objective(self.goal).ranking()
    }

    /// Whether it is a race that did not reach its goal, and so has no time to show.
    pub fn is_lost_race(&self) -> bool {
        self.ranking() == Ranking::ShortestTime && self.ending != Some(Ending::GoalReached)
    }

    /// Its [`Record::value`], if it could set a record or was a challenge.
    pub fn merit(&self) -> Option<i64> {
        if self.ranked || self.challenge.is_some() { self.value() } else { None }
    }

    /// The result as a number, where higher is better. None for a lost race, or a score of 0.
    pub fn value(&self) -> Option<i64> {
        if self.is_lost_race() {
            return None;
        }
        match self.ranking() {
            Ranking::ShortestTime => Some(-i64::from(self.ms)),
            Ranking::LongestTime => Some(self.ms.into()),
            Ranking::HighestScore => i64::try_from(self.score).ok().filter(|&score| score > 0),
        }
    }

    pub fn beats(&self, other: Option<&Self>) -> bool {
        self.merit() > other.and_then(Self::merit)
    }
}

impl Line for Record {
    const VERSION: u32 = 1;
    /// The rule files that have been read, by their text.
    type Cache = HashMap<String, Arc<Rules>>;

    fn resolved(mut self, known: &mut Self::Cache) -> Option<Self> {
        let played = match self.rule_file.take() {
            None => rules::of_version(&self.rules_id, self.rules_version)?,
            Some(text) if known.contains_key(&text) => known[&text].clone(),
            Some(text) => {
                let rules = Arc::new(file::read_alone(&text).ok()?);
                known.entry(text).or_insert(rules).clone()
            }
        };
        let rules = ranked_under(played, self.mode, self.level, self.lines);
        Some(Self { rules, ranked: self.ranked || self.ranked_steady, ranked_steady: false, ..self })
    }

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
