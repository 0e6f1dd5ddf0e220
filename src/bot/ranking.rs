//! How much a search may do, and what it finds.

use std::time::Duration;

use super::placement::Placement;

#[derive(Clone, Copy)]
pub struct Budget {
    /// The most positions kept at each depth.
    pub width: usize,
    /// How many placements ahead it looks.
    pub depth: usize,
    /// Processor time, which narrows the beam as needed. Without it, a search always gives the same answer.
    pub time: Option<Duration>,
}

impl Budget {
    /// Keeps the search under 30 MB.
    pub const WIDEST: usize = 30_000;

    pub const fn beam(width: usize, depth: usize) -> Self {
        Self { width, depth, time: None }
    }

    pub const fn timed(time: Duration) -> Self {
        Self { width: Self::WIDEST, depth: 7, time: Some(time) }
    }
}

#[derive(Clone, Copy)]
pub struct RankedMove {
    pub placement: Placement,
    /// By the style, 100 is a line of attack, a line cleared outside a four-line clear, or in a race half a hole.
    pub value: i32,
}

/// Placements for the piece in play, best first.
#[derive(Default)]
pub struct Ranking {
    pub moves: Vec<RankedMove>,
    pub nodes: u64,
}

impl Ranking {
    pub fn placements(&self) -> Vec<Placement> {
        self.moves.iter().map(|ranked| ranked.placement).collect()
    }
}
