//! The places at which a game is played.

use serde::{Deserialize, Serialize};

use super::Handling;

/// A player's place in a game, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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

/// A bit for each seat.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeatSet(u8);

impl SeatSet {
    pub fn of(seats: impl IntoIterator<Item = Seat>) -> Self {
        Self(seats.into_iter().fold(0, |bits, seat| bits | 1 << seat.0))
    }

    pub fn contains(self, seat: Seat) -> bool {
        seat.0 < Seat::MOST && self.0 >> seat.0 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Seat> {
        Seat::all(Seat::MOST).filter(move |&seat| self.contains(seat))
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
