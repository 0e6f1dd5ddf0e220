//! The result that a file states, which playing it again must give.

use serde::{Deserialize, Serialize};

use crate::game::{Ending, Game, Seat, Well};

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
    /// For each seat, where there are more than two, they race for score, or they play online.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seats: Option<Vec<SeatSummary>>,
    /// The checksum of every seat's final board, as text.
    pub boards_crc32: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeatSummary {
    score: u64,
    lines: u32,
    pieces: u32,
    ending: Option<Ending>,
}

impl SeatSummary {
    fn of(well: &Well) -> Self {
        let stats = well.stats();
        Self { score: stats.score, lines: stats.lines, pieces: stats.pieces, ending: well.ending() }
    }
}

impl Summary {
    pub fn of(game: &Game) -> Self {
        Self::at_seat(game, Seat::FIRST)
    }

    /// With another seat's counts and ending, which is not what a file states.
    pub fn at_seat(game: &Game, seat: Seat) -> Self {
        let SeatSummary { score, lines, pieces, ending } = SeatSummary::of(game.well(seat));
        let lists_seats = game.seats().count() > 2 || game.setup().kind.is_score_race() || game.setup().is_online;
        let rows: String = game.seats().flat_map(|seat| game.well(seat).board().text()).collect();
        Self {
            ms: game.clock().as_ms(),
            score,
            lines,
            pieces,
            ending,
            seats: lists_seats.then(|| game.seats().map(|seat| SeatSummary::of(game.well(seat))).collect()),
            wins: game.referee().map(|referee| referee.wins()),
            boards_crc32: crc32fast::hash(rows.as_bytes()),
        }
    }
}
