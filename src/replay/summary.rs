//! The result that a file states, which playing it again must give.

use serde::{Deserialize, Serialize};

use crate::game::{Ending, Game, Seat};

/// The counts and the ending are the first seat's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub ms: i64,
    pub score: u64,
    pub lines: u32,
    pub pieces: u32,
    pub ending: Option<Ending>,
    /// In a match, for each seat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wins: Option<Vec<u32>>,
    /// Of the final boards' rows.
    pub boards_crc32: u32,
}

impl Summary {
    pub fn of(game: &Game) -> Self {
        let well = game.well(Seat::FIRST);
        let stats = well.stats();
        let rows: String = game.seats().flat_map(|seat| game.well(seat).board().text()).collect();
        Self {
            ms: game.clock().as_ms(),
            score: stats.score,
            lines: stats.lines,
            pieces: stats.pieces,
            ending: well.ending(),
            wins: game.referee().map(|referee| referee.wins()),
            boards_crc32: crc32fast::hash(rows.as_bytes()),
        }
    }
}
