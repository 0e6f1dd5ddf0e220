//! Queues and choices of pieces, each in one word.

use std::ops::Range;

use crate::game::PieceKind;

/// Four bits a piece, the first lowest. A held piece comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Queue(u64);

impl Queue {
    pub const LONGEST: usize = 16;

    /// Pieces past [`Queue::LONGEST`] are left out.
    pub fn of(kinds: impl IntoIterator<Item = PieceKind>) -> Self {
        kinds.into_iter().take(Self::LONGEST).fold(Self::default(), Self::followed_by)
    }

    pub(super) fn followed_by(self, kind: PieceKind) -> Self {
        self.joined(Self(kind as u64))
    }

    pub(super) fn joined(self, end: Self) -> Self {
        Self(self.0 | end.0 << (4 * self.len()))
    }

    pub(super) fn len(self) -> usize {
        (u64::BITS - self.0.leading_zeros()).div_ceil(4) as usize
    }

    /// Its kinds, as indices in [`PieceKind::ALL`].
    pub(super) fn kinds(self) -> impl Iterator<Item = usize> {
        (0..self.len()).map(move |place| (self.0 >> (4 * place) & 15) as usize - 1)
    }

    pub(super) fn counts(self) -> Counts {
        /// By a byte of a queue: the counts of its two pieces.
        static PAIRS: [u64; 256] = {
            let mut pairs = [0; 256];
            let mut byte = 0;
            while byte < pairs.len() {
                // An empty place is counted in the lowest byte, which is shifted out.
                pairs[byte] = ((1 << (8 * (byte & 7))) + (1 << (8 * (byte >> 4 & 7)))) >> 8;
                byte += 1;
            }
            pairs
        };
        Counts(self.0.to_le_bytes().iter().map(|&byte| PAIRS[usize::from(byte)]).sum())
    }
}

/// How many there are of each kind, in a byte each. Kinds are indices in [`PieceKind::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Counts(u64);

impl Counts {
    pub fn of(self, kind: usize) -> usize {
        (self.0 >> (8 * kind) & 255) as usize
    }

    pub fn with(self, kind: usize) -> Self {
        Self(self.0 + (1 << (8 * kind)))
    }

    /// None if it has no such piece.
    pub fn without(self, kind: usize) -> Option<Self> {
        (self.of(kind) > 0).then(|| Self(self.0 - (1 << (8 * kind))))
    }

    /// With the pieces numbered kind by kind, the number of each kind's first.
    pub fn first_numbers(self) -> Self {
        Self(self.0.wrapping_mul(0x0101_0101_0101_0100))
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hold {
    Off,
    On,
    /// The queue's first piece has just been put there, so its second must be played first.
    Used,
}

impl Hold {
    /// The places in the queue of the pieces that can be played now.
    pub fn choices(self) -> Range<usize> {
        match self {
            Self::Off => 0..1,
            Self::On => 0..2,
            Self::Used => 1..2,
        }
    }

    /// The state of the hold once a piece has locked.
    pub fn next(self) -> Self {
        if self == Self::Off { Self::Off } else { Self::On }
    }

    /// How many pieces of a queue can matter, if `placed` of them are placed.
    pub fn reach(self, placed: usize) -> usize {
        placed + usize::from(self != Self::Off)
    }
}
