//! Up to 64 queues that have the same pieces, with a bit for each.
//!
//! With hold, an order can be played just if the piece of each step `s` is among the queue's first `s + 2`. Of two
//! pieces of a kind the earlier is always played first, so the pieces can be numbered kind by kind.

use std::sync::atomic::AtomicU64;

use super::queue::Counts;
use super::{Hold, Queue};

pub const SIZE: usize = 64;

/// For one step, by a piece's number: the queues that have it at hand by then.
pub type AtHand = [u64; Queue::LONGEST];

pub struct Batch {
    /// Indices in the list of all queues.
    members: Box<[u32]>,
    /// A bit for each member.
    pub unsolved: AtomicU64,
    /// The number of each kind's first piece.
    pub first_numbers: Counts,
    pub steps: Box<[AtHand]>,
}

impl Batch {
    pub fn new(members: &[u32], queues: &[Queue], pieces: usize, hold: Hold) -> Self {
        let first_numbers = queues[members[0] as usize].counts().first_numbers();
        // By a place in the queue and a piece's number: the queues that have it there, and then there or earlier.
        let mut places = [[0; Queue::LONGEST]; Queue::LONGEST];
        for (bit, &member) in members.iter().enumerate() {
            let mut numbers = first_numbers;
            for (place, kind) in places.iter_mut().zip(queues[member as usize].kinds()) {
                place[numbers.of(kind)] |= 1 << bit;
                numbers = numbers.with(kind);
            }
        }
        for place in 1..places.len() {
            places[place] = std::array::from_fn(|number| places[place][number] | places[place - 1][number]);
        }
        let mut steps: Box<[AtHand]> = places[hold.reach(0)..][..pieces].into();
        if hold == Hold::Used {
            steps[0] = [0; Queue::LONGEST];
            for (bit, &member) in members.iter().enumerate() {
                let in_play = queues[member as usize].kinds().nth(1);
                in_play.into_iter().for_each(|kind| steps[0][first_numbers.of(kind)] |= 1 << bit);
            }
        }
        Self { members: members.into(), unsolved: (u64::MAX >> (SIZE - members.len())).into(), first_numbers, steps }
    }

    /// The members whose bits are set.
    pub fn members_in(&self, mut bits: u64) -> impl Iterator<Item = u32> {
        std::iter::from_fn(move || {
            let member = self.members.get(bits.trailing_zeros() as usize).copied();
            bits &= bits.wrapping_sub(1);
            member
        })
    }
}
