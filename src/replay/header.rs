//! What a replay says before its first entry, as JSON.

use serde::{Deserialize, Serialize};

use super::Fault;
use crate::game::dial::quote;
use crate::game::{Board, Cell, Choice, Handling, Kind, Micros, Mode, Orientation, Rules, Setup, Terms};

/// Who played the right side of a match. A bot is only named: no file ever holds a command line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rival {
    Human,
    Computer(u32),
    Bot(String),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    pub setup: Setup,
    /// Seconds since 1970.
    pub started: i64,
    /// Whether the player could know the pieces: the game was taken over, or its seed was chosen.
    pub foreseen: bool,
    pub rival: Option<Rival>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    rules: String,
    rules_version: u32,
    mode: String,
    goal: u32,
    level: u32,
    seed: u64,
    handling: Handling,
    countdown_ms: u32,
    started: i64,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pieces: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Board>,
    #[serde(skip_serializing_if = "Option::is_none")]
    active: Option<(Kind, Orientation, Cell)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    terms: Option<Terms>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    foreseen: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    rival: Option<Rival>,
}

impl Header {
    pub fn new(setup: Setup, started: i64) -> Self {
        Self { setup, started, foreseen: false, rival: None }
    }

    /// Games that were undone, taken over or given their pieces set no record.
    pub fn can_set_record(&self) -> bool {
        let setup = &self.setup;
        let is_given = !setup.pieces.is_empty() || setup.board.is_some();
        !(self.foreseen || is_given || setup.mode.is_sandbox() || setup.terms.is_some())
    }

    pub(super) fn stored(&self) -> impl Serialize {
        let setup = &self.setup;
        Stored {
            rules: setup.rules.id.into(),
            rules_version: setup.rules.version,
            mode: setup.mode.id.into(),
            goal: setup.goal,
            level: setup.level,
            seed: setup.seed,
            handling: setup.handling,
            countdown_ms: setup.countdown.as_ms() as u32,
            started: self.started,
            pieces: Kind::spell(setup.pieces.iter().copied()),
            board: setup.board.clone(),
            active: setup.active.map(|piece| (piece.kind, piece.orientation, piece.centre)),
            terms: setup.terms.clone(),
            foreseen: self.foreseen,
            rival: self.rival.clone(),
        }
    }

    pub(super) fn parse(json: &[u8]) -> Result<Self, Fault> {
        let stored: Stored = serde_json::from_slice(json).map_err(|error| Fault::Damaged(error.to_string()))?;
        let rules = Rules::of_version(&stored.rules, stored.rules_version);
        let rules =
            rules.ok_or_else(|| Fault::Newer(format!("rules {} {}", quote(&stored.rules), stored.rules_version)))?;
        let mode = Mode::named(&stored.mode).map_err(|_| Fault::Newer(format!("mode {}", quote(&stored.mode))))?;
        let setup = Setup {
            handling: stored.handling,
            countdown: Micros::from_ms(stored.countdown_ms.into()),
            pieces: Kind::parse_all(&stored.pieces).map_err(Fault::Damaged)?,
            board: stored.board,
            active: stored.active.map(|(kind, orientation, centre)| rules.rotation.piece(kind, orientation, centre)),
            terms: stored.terms,
            ..Setup::new(Choice { rules, mode, goal: stored.goal, level: stored.level }, stored.seed)
        };
        setup.check().map_err(Fault::Damaged)?;
        Ok(Self { setup, started: stored.started, foreseen: stored.foreseen, rival: stored.rival })
    }
}
