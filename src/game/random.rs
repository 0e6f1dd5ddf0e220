//! Randomness that every platform and release repeats exactly.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::Seat;

/// Draws from the generator's raw words, because `rand`'s own ranges and shuffles change between its versions.
#[derive(Clone, PartialEq)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// The streams of one seed are independent of each other.
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed ^ stream.wrapping_mul(0xD134_2543_DE82_EF95)))
    }

    /// Every seat gets the same pieces.
    pub(super) fn for_pieces(seed: u64, round: u32) -> Self {
        Self::new(seed, 3 * u64::from(round))
    }

    /// Each round has three streams in a row: its pieces, and the garbage of the first two seats. Stored games depend
    /// on those numbers, so the other seats' streams lie beyond those of any round.
    pub(super) fn for_garbage(seed: u64, round: u32, seat: Seat) -> Self {
        let seat = seat.0 as u64;
        let offset = if seat < 2 { 1 + seat } else { seat << 40 };
        Self::new(seed, 3 * u64::from(round) + offset)
    }

    /// In an online match, for the attacks of one piece. The top bit keeps these streams apart from the others.
    pub(super) fn for_holes(seed: u64, round: u32, sender: Seat, piece: u32) -> Self {
        Self::new(seed, 1 << 63 | (sender.0 as u64) << 60 | u64::from(round) << 28 | u64::from(piece))
    }

    /// A number from 0 to `bound - 1`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.0.next_u64()) * bound as u128) >> 64) as usize
    }

    /// Small enough to type, and to survive JSON readers that use floats.
    pub fn short_seed(&mut self) -> u64 {
        self.below(usize::MAX) as u64 >> 24
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
