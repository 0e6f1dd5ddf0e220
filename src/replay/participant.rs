//! Who played a seat of an online match.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Participant {
    pub name: Name,
    /// The computer's level, if the seat says that the computer plays it.
    pub computer: Option<u32>,
}

/// A player's or a room's name. It has nothing in it that a terminal acts on, or that hides or reorders other text.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(String);

#[derive(Debug, thiserror::Error)]
#[error("expected 1 to {} characters that can be printed", Name::LONGEST)]
pub struct NotAName;

fn is_shown(letter: char) -> bool {
    let is_formatting = matches!(
        letter,
        '\u{AD}' | '\u{61C}' | '\u{200B}'..='\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2060}'..='\u{206F}' | '\u{FEFF}'
    );
    !letter.is_control() && !is_formatting
}

impl Name {
    /// In characters.
    pub const LONGEST: usize = 32;

    /// As much of the text as a name can hold, or the fallback if that is nothing.
    pub fn from_text(text: &str, fallback: &'static str) -> Self {
        let kept: String = text.trim().chars().filter(|&letter| is_shown(letter)).take(Self::LONGEST).collect();
        Self::try_from(kept).unwrap_or_else(|_| Self(fallback.into()))
    }

    /// As in `Aki 2`.
    pub fn numbered(&self, number: u8) -> Self {
        let stem: String = self.0.chars().take(Self::LONGEST - " 255".len()).collect();
        Self(format!("{stem} {number}"))
    }

    pub fn in_lower_case(&self) -> Self {
        Self::from_text(&self.0.to_lowercase(), "")
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for Name {
    type Error = NotAName;

    fn try_from(text: String) -> Result<Self, NotAName> {
        let name = text.trim();
        let is_valid = (1..=Self::LONGEST).contains(&name.chars().count()) && name.chars().all(is_shown);
        if is_valid { Ok(Self(name.into())) } else { Err(NotAName) }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}
