//! What a room plays.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::limits::MOST_ROUNDS_TO_WIN;
use crate::game::rules::file;
use crate::game::{GameKind, Mode, Seat, rules};

/// The rules and the size of a match. They are checked as they are decoded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "SentTerms", into = "SentTerms")]
pub struct Terms {
    pub kind: GameKind,
    /// The exact number that a match waits for. None is any number from 2 to 8.
    pub players: Option<usize>,
}

impl Terms {
    /// With the rules, the goal and the level of a match, as far as a room allows them.
    pub fn new(kind: &GameKind, players: Option<usize>) -> Self {
        let (goal, level) = (kind.goal.min(MOST_ROUNDS_TO_WIN), kind.level);
        Self { kind: GameKind { goal, level, ..GameKind::new(kind.rules.clone(), Mode::Versus) }, players }
    }

    pub fn most_players(&self) -> usize {
        self.players.unwrap_or(Seat::MOST)
    }

    pub fn fewest_players(&self) -> usize {
        self.players.unwrap_or(2)
    }
}

impl Default for Terms {
    fn default() -> Self {
        Self { kind: GameKind::new(rules::modern(), Mode::Versus), players: None }
    }
}

#[derive(Serialize, Deserialize)]
struct SentTerms {
    rules: SentRules,
    goal: u32,
    level: u32,
    players: Option<usize>,
}

#[derive(Serialize, Deserialize)]
enum SentRules {
    BuiltIn {
        id: String,
        version: u32,
    },
    /// Whole, so that it names no other file.
    Text(String),
}

impl From<Terms> for SentTerms {
    fn from(Terms { kind, players }: Terms) -> Self {
        let rules = if rules::is_built_in(&kind.rules) {
            SentRules::BuiltIn { id: kind.rules.id.clone(), version: kind.rules.version }
        } else {
            SentRules::Text(file::bare(&kind.rules))
        };
        Self { rules, goal: kind.goal, level: kind.level, players }
    }
}

impl TryFrom<SentTerms> for Terms {
    type Error = &'static str;

    fn try_from(SentTerms { rules, goal, level, players }: SentTerms) -> Result<Self, Self::Error> {
        let rules = match rules {
            SentRules::BuiltIn { id, version } => rules::of_version(&id, version),
            SentRules::Text(text) => file::read_alone(&text).ok().map(Arc::new),
        };
        let kind = GameKind { goal, level, ..GameKind::new(rules.ok_or("unknown rules")?, Mode::Versus) };
        let has_seats = players.is_none_or(|count| (2..=Seat::MOST).contains(&count));
        let is_valid = kind.check().is_ok() && goal <= MOST_ROUNDS_TO_WIN && has_seats;
        if is_valid { Ok(Self { kind, players }) } else { Err("out of range") }
    }
}
