//! The codes of the file's inner layer: the header, then a varint an entry. `docs/files.md` describes the format.

use strum::VariantArray;

use crate::game::{Key, Seat};

/// A record is `delta << CODE_BITS | code`. The delta is in milliseconds, except after `FINE_TIME`.
pub const CODE_BITS: u32 = 5;
pub const PRESS: u64 = 0;
pub const RELEASE: u64 = 10;
pub const MARK: u64 = 20;
pub const OTHER_SEAT: u64 = 21;
pub const FINE_TIME: u64 = 22;
pub const EDIT: u64 = 23;
pub const FORFEIT: u64 = 24;
pub const RESULT: u64 = 25;
pub const HANDLING: u64 = 26;
pub const SEAT: u64 = 27;
pub const NEWS: u64 = 28;
const _: () = assert!(Key::VARIANTS.len() as u64 == RELEASE - PRESS, "a further key needs codes of its own");

/// The seat that `OTHER_SEAT` changes to.
pub fn other_seat(seat: Seat) -> Seat {
    if seat == Seat::FIRST { Seat::SECOND } else { Seat::FIRST }
}
