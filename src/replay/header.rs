//! What a replay says before its first entry, as JSON.

use serde::{Deserialize, Serialize};

use super::OpponentId;
use super::error::{ReplayError, Unstorable};
use crate::game::{Board, GameKind, Handling, Location, Micros, Mode, PieceKind, SeatSetup, Setup, rules};
use crate::util::names::Named;
use crate::util::text::quote;

#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    pub setup: Setup,
    /// Seconds since 1970.
    pub started_unix: i64,
    /// Whether the player could know the pieces: the game was taken over, or its seed was chosen.
    pub pieces_known: bool,
    pub opponent: Option<OpponentId>,
}

#[derive(Serialize, Deserialize)]
struct StoredHeader {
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
    #[serde(skip_serializing_if = "Option::is_none")]
    opponent: Option<OpponentId>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredMatch {
    /// Rows of garbage for the first seat if positive, for the second if negative.
    handicap: i32,
    right_handling: Handling,
}

impl StoredMatch {
    /// None for a solo game.
    fn of(setup: &Setup) -> Result<Option<Self>, Unstorable> {
        match (setup.mode().is_match(), &setup.seats[..]) {
            (false, [only]) if only.handicap == 0 => Ok(None),
            (true, [left, right]) if left.handicap == 0 || right.handicap == 0 => {
                let handicap = SeatSetup::join_handicaps(*left, *right);
                Ok(Some(Self { handicap, right_handling: right.handling }))
            }
            _ => Err(Unstorable::Seats),
        }
    }

    fn seats(&self, left_handling: Handling) -> Vec<SeatSetup> {
        let [left, right] = SeatSetup::split_handicap(self.handicap);
        vec![
            SeatSetup { handling: left_handling, handicap: left },
            SeatSetup { handling: self.right_handling, handicap: right },
        ]
    }
}

impl Header {
    pub fn new(setup: Setup, started_unix: i64) -> Self {
        Self { setup, started_unix, pieces_known: false, opponent: None }
    }

    /// Games that were undone, taken over or given their pieces set no record.
    pub fn can_set_record(&self) -> bool {
        let setup = &self.setup;
        let is_given = !setup.pieces.is_empty() || setup.board.is_some();
        !(self.pieces_known || is_given || setup.mode().permissions().any() || setup.mode().is_match())
    }

    pub(super) fn stored(&self) -> Result<impl Serialize, Unstorable> {
        let setup = &self.setup;
        let GameKind { ref rules, mode, goal, level } = setup.kind;
        if rules::of_version(&rules.id, rules.version).as_ref() != Some(rules) {
            return Err(Unstorable::Rules);
        }
        Ok(StoredHeader {
            versus: StoredMatch::of(setup)?,
            rules: rules.id.clone(),
            rules_version: rules.version,
            mode: mode.name().into(),
            goal,
            level,
            seed: setup.seed,
            handling: setup.seats[0].handling,
            countdown_ms: setup.countdown.as_ms() as u32,
            started_unix: self.started_unix,
            pieces: PieceKind::spell(setup.pieces.iter().copied()),
            board: setup.board.clone(),
            active: setup.active.map(Location::from),
            pieces_known: self.pieces_known,
            opponent: self.opponent.clone(),
        })
    }

    pub(super) fn parse(json: &[u8]) -> Result<Self, ReplayError> {
        let stored: StoredHeader = serde_json::from_slice(json)?;
        let Some(rules) = rules::of_version(&stored.rules, stored.rules_version) else {
            return Err(ReplayError::Newer(format!("rules {} {}", quote(&stored.rules), stored.rules_version)));
        };
        let mode =
            Mode::named(&stored.mode).map_err(|_| ReplayError::Newer(format!("mode {}", quote(&stored.mode))))?;
        if stored.versus.is_some() != mode.is_match() {
            return Err(ReplayError::damaged("only a match has versus terms"));
        }
        let setup = Setup {
            seed: stored.seed,
            seats: match &stored.versus {
                Some(versus) => versus.seats(stored.handling),
                None => vec![SeatSetup { handling: stored.handling, handicap: 0 }],
            },
            countdown: Micros::from_ms(stored.countdown_ms.into()),
            pieces: PieceKind::parse_all(&stored.pieces).map_err(ReplayError::damaged)?.into(),
            board: stored.board,
            active: stored.active.map(|location| location.piece(&rules.rotation)),
            kind: GameKind { rules, mode, goal: stored.goal, level: stored.level },
        };
        setup.check().map_err(ReplayError::damaged)?;
        let StoredHeader { started_unix, pieces_known, opponent, .. } = stored;
        Ok(Self { setup, started_unix, pieces_known, opponent })
    }
}
