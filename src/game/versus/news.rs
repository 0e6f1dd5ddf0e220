//! What reaches a seat of an online match from outside. Each is an entry in that seat's own log.

use serde::{Deserialize, Serialize};

use crate::game::{Micros, Seat, SeatSet, WIDTH};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum News {
    /// The seat takes a fresh field for this round.
    Round(RoundCall),
    /// It takes this attack.
    Arrive(Arrival),
    /// It learns that another seat is out. One that was cut, or has left, has no score.
    Gone { seat: Seat, score: Option<u64> },
    /// It is out of this round, for being too far behind.
    Cut,
}

/// The start of a round's countdown.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoundCall {
    /// Counted from 0.
    pub round: u32,
    #[serde(rename = "seat_bits")]
    pub seats: SeatSet,
    #[serde(rename = "at_us")]
    pub at: Micros,
}

/// An attack. It follows from the sender's log, and is repeated in the receiver's so that each log plays alone.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arrival {
    pub from: Seat,
    pub rows: u32,
    pub hole: u8,
    /// How many of the receiver's attacks the sender had taken.
    pub seen: u32,
    #[serde(rename = "sent_at_us")]
    pub sent_at: Micros,
}

impl News {
    /// More than the rules can send at once.
    const MOST_ROWS: u32 = 1000;

    /// Whether the engine can take it. Only an [`Audit`](super::Audit) can tell whether it is true.
    pub fn is_in_range(&self) -> bool {
        let is_time = |time: Micros| (-Micros::LONGEST_GAME..=Micros::LONGEST_GAME).contains(&time);
        match *self {
            Self::Round(call) => is_time(call.at),
            Self::Arrive(Arrival { rows, hole, sent_at, .. }) => {
                rows <= Self::MOST_ROWS && usize::from(hole) < WIDTH && is_time(sent_at)
            }
            Self::Gone { .. } | Self::Cut => true,
        }
    }
}
