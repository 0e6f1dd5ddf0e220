//! Who played the right side of a match, as files name them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// `human`, `cpu:LEVEL` or `bot:NAME`. A bot is only named: no file ever holds a command line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Rival {
    Human,
    Computer(u32),
    Bot(String),
}

impl fmt::Display for Rival {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Human => write!(out, "human"),
            Self::Computer(level) => write!(out, "cpu:{level}"),
            Self::Bot(name) => write!(out, "bot:{name}"),
        }
    }
}

impl FromStr for Rival {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (kind, detail) = text.split_once(':').unwrap_or((text, ""));
        match (kind.trim().to_lowercase().as_str(), detail.trim().parse()) {
            ("human", _) if detail.is_empty() => Ok(Self::Human),
            ("cpu", Ok(level)) => Ok(Self::Computer(level)),
            ("bot", _) => Ok(Self::Bot(detail.into())),
            _ => Err("the opponent is not human, cpu:LEVEL or bot:NAME"),
        }
    }
}

impl From<Rival> for String {
    fn from(rival: Rival) -> Self {
        rival.to_string()
    }
}

impl TryFrom<String> for Rival {
    type Error = &'static str;
    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}
