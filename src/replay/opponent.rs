//! Who played the second seat of a match, as files name them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// `human`, `online`, `cpu:LEVEL` or `bot:NAME`. A bot is only named: no file ever holds a command line.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum OpponentId {
    Human,
    Computer(u32),
    Bot(String),
    /// Whoever was in the room.
    Online,
}

#[derive(Debug, thiserror::Error)]
#[error("the opponent is not human, online, cpu:LEVEL or bot:NAME")]
pub struct NotAnOpponent;

impl fmt::Display for OpponentId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Human => write!(out, "human"),
            Self::Computer(level) => write!(out, "cpu:{level}"),
            Self::Bot(name) => write!(out, "bot:{name}"),
            Self::Online => write!(out, "online"),
        }
    }
}

impl FromStr for OpponentId {
    type Err = NotAnOpponent;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (kind, detail) = text.split_once(':').unwrap_or((text, ""));
        match (kind.trim().to_lowercase().as_str(), detail.trim().parse()) {
            ("human", _) if detail.is_empty() => Ok(Self::Human),
            ("online", _) if detail.is_empty() => Ok(Self::Online),
            ("cpu", Ok(level)) => Ok(Self::Computer(level)),
            ("bot", _) => Ok(Self::Bot(detail.into())),
            _ => Err(NotAnOpponent),
        }
    }
}

impl From<OpponentId> for String {
    fn from(opponent: OpponentId) -> Self {
        opponent.to_string()
    }
}

impl TryFrom<String> for OpponentId {
    type Error = NotAnOpponent;
    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}
