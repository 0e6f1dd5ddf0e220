//! The places at which a game is played.

use serde::{Deserialize, Serialize};

use super::Handling;

/// A player's place in a game, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Seat(pub usize);

impl Seat {
    /// The only seat of a solo game.
    pub const FIRST: Self = Self(0);
    pub const SECOND: Self = Self(1);
    pub const MOST: usize = 8;

    /// The seats of a game that has `count` of them.
    pub fn all(count: usize) -> impl Iterator<Item = Self> + Clone {
        (0..count).map(Self)
    }
}

/// What may differ between the seats of one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SeatSetup {
    pub handling: Handling,
    /// Rows of garbage that each round starts with.
    pub handicap: u32,
}

impl SeatSetup {
    pub const LARGEST_HANDICAP: u32 = 10;

    /// The handicaps of two seats, from one number: rows for the first if positive, for the second if negative.
    pub fn split_handicap(balance: i32) -> [u32; 2] {
        let rows = balance.unsigned_abs();
        if balance >= 0 { [rows, 0] } else { [0, rows] }
    }

    /// The number that [`SeatSetup::split_handicap`] takes.
    pub fn join_handicaps(first: Self, second: Self) -> i32 {
        first.handicap as i32 - second.handicap as i32
    }
}
