//! Up to 64 queues that can all place the same pieces, with a bit for each.
//!
//! With hold, an order can be played just if the piece of each step `s` is among the queue's first `s + 2`. Of two
//! pieces of a kind the earlier is always played first, so the pieces can be numbered kind by kind.

use std::sync::atomic::AtomicU64;

use super::cells::MOST_PIECES;
use super::queue::Counts;
use super::{Hold, Queue};

pub const SIZE: usize = 64;

pub struct Batch {
    /// Places in the list of all queues.
    pub members: Box<[u32]>,
    pub unsolved: AtomicU64,
    /// By step and then by a piece's number: the queues that have it at hand by then.
    pub at_hand: Box<[u64]>,
}

impl Batch {
    pub fn new(members: &[u32], queues: &[Queue], placed: Counts, hold: Hold) -> Self {
        let steps: usize = (0..7).map(|kind| placed.of(kind)).sum();
        let first_numbers = placed.first_numbers();
        let mut at_hand = vec![0; steps * steps];
        let mut at_first_step = [0; MOST_PIECES];
        for (bit, &member) in members.iter().enumerate() {
            let mut seen = Counts::default();
            for (place, kind) in queues[member as usize].kinds().enumerate() {
                if seen.of(kind) < placed.of(kind) {
                    let step = place.saturating_sub(hold.reach(0));
                    at_hand[step * steps + first_numbers.of(kind) + seen.of(kind)] |= 1 << bit;
                }
                if place == 1 && placed.of(kind) > 0 {
                    at_first_step[first_numbers.of(kind)] |= 1 << bit;
                }
                seen = seen.with(kind);
            }
        }
        for index in steps..at_hand.len() {
            at_hand[index] |= at_hand[index - steps];
        }
        if hold == Hold::Used {
            at_hand[..steps].copy_from_slice(&at_first_step[..steps]);
        }
        Self { members: members.into(), unsolved: (u64::MAX >> (SIZE - members.len())).into(), at_hand: at_hand.into() }
    }

    pub fn members_in(&self, mut bits: u64) -> impl Iterator<Item = (u64, u32)> {
        std::iter::from_fn(move || {
            let bit = bits & bits.wrapping_neg();
            bits ^= bit;
            (bit != 0).then(|| (bit, self.members[bit.trailing_zeros() as usize]))
        })
    }
}
