//! Why a replay cannot be read or written.

use std::fmt::Display;

use crate::game::TooLong;
use crate::util::text::quote;

pub const LARGEST_FILE: u64 = 16 << 20;

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ReplayError {
    #[error("not an Ochimono replay, or damaged at its very start")]
    NotAReplay,
    #[error("the replay is cut short before its game begins")]
    CutShort,
    #[error("the replay is damaged: {0}")]
    Damaged(String),
    #[error("the replay is from a newer version of Ochimono ({0}); update to open it")]
    Newer(String),
    #[error(transparent)]
    TooLong(#[from] TooLong),
}

impl ReplayError {
    pub(super) fn damaged(cause: impl Display) -> Self {
        Self::Damaged(cause.to_string())
    }
}

/// The checksums have held, so JSON that is well formed but not understood is a later version's.
impl From<serde_json::Error> for ReplayError {
    fn from(error: serde_json::Error) -> Self {
        let cause = quote(&error.to_string());
        if error.is_data() { Self::Newer(cause) } else { Self::Damaged(cause) }
    }
}

/// A game that the engine can play, but that a file cannot hold.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("the replay would be past the limit of {} MB", LARGEST_FILE >> 20)]
pub struct TooLarge;
