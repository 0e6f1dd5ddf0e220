//! What a replay says before its first entry, as JSON.

use serde::{Deserialize, Serialize};

use super::{Fault, Rival};
use crate::game::dial::quote;
use crate::game::{Board, Choice, Handling, Kind, Location, Micros, Mode, Rules, Setup, Terms};

#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    pub setup: Setup,
    /// Seconds since 1970.
    pub started_unix: i64,
    /// Whether the player could know the pieces: the game was taken over, or its seed was chosen.
    pub pieces_known: bool,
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
    started_unix: i64,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pieces: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Board>,
    #[serde(skip_serializing_if = "Option::is_none")]
    active: Option<Location>,
    #[serde(skip_serializing_if = "Option::is_none")]
    versus: Option<Terms>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pieces_known: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    opponent: Option<Rival>,
}

impl Header {
    pub fn new(setup: Setup, started_unix: i64) -> Self {
        Self { setup, started_unix, pieces_known: false, rival: None }
    }

    /// Games that were undone, taken over or given their pieces set no record.
    pub fn can_set_record(&self) -> bool {
        let setup = &self.setup;
        let is_given = !setup.pieces.is_empty() || setup.board.is_some();
        !(self.pieces_known || is_given || setup.mode.is_sandbox() || setup.terms.is_some())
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
            started_unix: self.started_unix,
            pieces: Kind::spell(setup.pieces.iter().copied()),
            board: setup.board.clone(),
            active: setup.active.map(Location::from),
            versus: setup.terms.clone(),
            pieces_known: self.pieces_known,
            opponent: self.rival.clone(),
        }
    }

    pub(super) fn parse(json: &[u8]) -> Result<Self, Fault> {
        let stored: Stored = serde_json::from_slice(json)?;
        let rules = Rules::of_version(&stored.rules, stored.rules_version);
        let rules =
            rules.ok_or_else(|| Fault::Newer(format!("rules {} {}", quote(&stored.rules), stored.rules_version)))?;
        let mode = Mode::named(&stored.mode).map_err(|_| Fault::Newer(format!("mode {}", quote(&stored.mode))))?;
        let setup = Setup {
            handling: stored.handling,
            countdown: Micros::from_ms(stored.countdown_ms.into()),
            pieces: Kind::parse_all(&stored.pieces).map_err(Fault::Damaged)?,
            board: stored.board,
            active: stored.active.map(|location| location.piece(rules.rotation)),
            terms: stored.versus,
            ..Setup::new(Choice { rules, mode, goal: stored.goal, level: stored.level }, stored.seed)
        };
        setup.check().map_err(Fault::Damaged)?;
        Ok(Self { setup, started_unix: stored.started_unix, pieces_known: stored.pieces_known, rival: stored.opponent })
    }
}
