//! What a replay says before its first entry, as JSON.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::error::ReplayError;
use super::frames::{FIRST_VERSION, NEWEST_VERSION};
use super::{OpponentId, Participant};
use crate::game::rules::file;
use crate::game::{
    Board, GameKind, GarbageTerms, Handling, Location, Micros, Mode, PieceKind, PuzzleGoal, Rules, SeatSetup, Setup,
    Speed, rules,
};
use crate::util::names::Named;
use crate::util::text::quote;

#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    pub setup: Setup,
    /// Seconds since 1970.
    pub started_unix: i64,
    /// Whether the player could know the pieces: the game was taken over, or its seed was chosen.
    pub pieces_known: bool,
    /// Whether it was played from its start on a challenge's seed, so that it can be set against others on that seed.
    pub is_challenge: bool,
    /// Who played every seat but the first.
    pub opponent: Option<OpponentId>,
    /// In an online match, one for each seat.
    pub players: Vec<Participant>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredHeader {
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
    versus: Option<StoredMatch>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pieces_known: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    challenge: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    opponent: Option<OpponentId>,
    #[serde(flatten)]
    format_2: Format2Fields,
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

/// Release 1 would pass these over, and play another game.
#[derive(Default, PartialEq, Serialize, Deserialize)]
struct Format2Fields {
    #[serde(skip_serializing_if = "Option::is_none")]
    rule_file: Option<String>,
    #[serde(default, skip_serializing_if = "Speed::is_rising")]
    speed: Speed,
    #[serde(default, skip_serializing_if = "GarbageTerms::is_none")]
    garbage: GarbageTerms,
    #[serde(skip_serializing_if = "Option::is_none")]
    hold: Option<PieceKind>,
    /// Only where `handling` and `versus` cannot describe the seats.
    #[serde(skip_serializing_if = "Option::is_none")]
    seats: Option<Vec<SeatSetup>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle_goal: Option<PuzzleGoal>,
    /// The players of an online match.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    online: Vec<Participant>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredMatch {
    /// Rows of garbage for the first seat if positive, for the second if negative.
    handicap: i32,
    right_handling: Handling,
}

impl StoredMatch {
    fn seats(&self, left_handling: Handling) -> Vec<SeatSetup> {
        let [left, right] = SeatSetup::split_handicap(self.handicap);
        vec![
            SeatSetup { handling: left_handling, handicap: left },
            SeatSetup { handling: self.right_handling, handicap: right },
        ]
    }
}

impl StoredHeader {
    pub fn of(header: &Header) -> Self {
        let setup = &header.setup;
        let GameKind { ref rules, mode, goal, level, speed, garbage } = setup.kind;
        let is_built_in = rules::is_built_in(rules);
        let (versus, seats) = match (mode.is_match(), &setup.seats[..]) {
            (false, [only]) if only.handicap == 0 => (None, None),
            (true, &[left, right]) if (left.handicap == 0 || right.handicap == 0) && rules.attack.is_some() => {
                let handicap = SeatSetup::join_handicaps(left, right);
                (Some(StoredMatch { handicap, right_handling: right.handling }), None)
            }
            (_, seats) => (None, Some(seats.to_vec())),
        };
        Self {
            rules: if is_built_in { &rules.id } else { Rules::CUSTOM }.into(),
            rules_version: rules.version,
            mode: mode.name().into(),
            goal,
            level,
            seed: setup.seed,
            handling: setup.seats[0].handling,
            countdown_ms: setup.countdown.as_ms() as u32,
            started_unix: header.started_unix,
            pieces: PieceKind::spell(setup.pieces.iter().copied()),
            board: setup.board.clone(),
            active: setup.active.map(Location::from),
            versus,
            pieces_known: header.pieces_known,
            challenge: header.is_challenge,
            opponent: header.opponent.clone(),
            format_2: Format2Fields {
                rule_file: (!is_built_in).then(|| file::bare(rules)),
                speed,
                garbage,
                hold: setup.hold,
                seats,
                puzzle_goal: setup.puzzle_goal.as_deref().cloned(),
                online: header.players.clone(),
            },
            unknown: Map::new(),
        }
    }

    pub fn version_needed(&self) -> u8 {
        if self.format_2 == Format2Fields::default() { 1 } else { 2 }
    }

    fn rules(&self) -> Result<Arc<Rules>, ReplayError> {
        match &self.format_2.rule_file {
            // The checksums have held, so a file that is not understood is a later version's.
            Some(text) => {
                file::read_alone(text).map(Arc::new).map_err(|cause| ReplayError::Newer(format!("rules, {cause}")))
            }
            None => rules::of_version(&self.rules, self.rules_version)
                .ok_or_else(|| ReplayError::Newer(format!("rules {} {}", quote(&self.rules), self.rules_version))),
        }
    }

    fn seats(&self, mode: Mode) -> Result<Vec<SeatSetup>, ReplayError> {
        match (&self.format_2.seats, &self.versus, mode.is_match()) {
            (Some(seats), None, _) => Ok(seats.clone()),
            (None, Some(versus), true) => Ok(versus.seats(self.handling)),
            (None, None, false) => Ok(vec![SeatSetup { handling: self.handling, handicap: 0 }]),
            _ => Err(ReplayError::damaged("only a match has versus terms")),
        }
    }
}

impl Header {
    pub fn new(setup: Setup, started_unix: i64) -> Self {
        Self { setup, started_unix, pieces_known: false, is_challenge: false, opponent: None, players: Vec::new() }
    }

    /// Games that were undone, taken over or given their pieces set no record.
    pub fn can_set_record(&self) -> bool {
        !self.pieces_known && self.setup.is_plain_solo()
    }

    /// As in a replay of the newest format.
    pub fn to_json(&self) -> Value {
        serde_json::json!(StoredHeader::of(self))
    }

    pub fn from_json(json: &Value) -> Result<Self, ReplayError> {
        Self::parse(json.to_string().as_bytes(), NEWEST_VERSION)
    }

    /// Format 1 allows fields that are not known, and later ones do not.
    pub(super) fn parse(json: &[u8], format: u8) -> Result<Self, ReplayError> {
        let stored: StoredHeader = serde_json::from_slice(json)?;
        if format > FIRST_VERSION
            && let Some(name) = stored.unknown.keys().next()
        {
            return Err(ReplayError::Newer(format!("field {}", quote(name))));
        }
        let rules = stored.rules()?;
        let mode =
            Mode::named(&stored.mode).map_err(|_| ReplayError::Newer(format!("mode {}", quote(&stored.mode))))?;
        let Format2Fields { speed, garbage, hold, .. } = stored.format_2;
        let setup = Setup {
            seed: stored.seed,
            seats: stored.seats(mode)?,
            countdown: Micros::from_ms(stored.countdown_ms.into()),
            pieces: PieceKind::parse_all(&stored.pieces).map_err(ReplayError::damaged)?.into(),
            hold,
            board: stored.board,
            active: stored.active.map(|location| location.piece(&rules.rotation)),
            puzzle_goal: stored.format_2.puzzle_goal.map(Arc::new),
            is_online: !stored.format_2.online.is_empty(),
            kind: GameKind { rules, mode, goal: stored.goal, level: stored.level, speed, garbage },
        };
        setup.check().map_err(ReplayError::damaged)?;
        let players = stored.format_2.online;
        if setup.is_online && players.len() != setup.seats.len() {
            return Err(ReplayError::damaged("it does not name one player for each seat"));
        }
        let StoredHeader { started_unix, pieces_known, challenge, opponent, .. } = stored;
        Ok(Self { setup, started_unix, pieces_known, is_challenge: challenge, opponent, players })
    }
}
