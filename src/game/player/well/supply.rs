//! Where the next piece comes from: the queue, or the hold.

use super::queue::PieceQueue;
use crate::game::player::stats::Stats;
use crate::game::{PieceKind, Setup};

#[derive(Clone)]
pub struct PieceSupply {
    pub queue: PieceQueue,
    pub held: Option<PieceKind>,
    pub is_hold_used: bool,
}

impl PieceSupply {
    pub fn for_round(setup: &Setup, round: u32) -> Self {
        Self { queue: PieceQueue::for_round(setup, round), held: setup.hold, is_hold_used: false }
    }

    /// The piece that follows a lock. When a puzzle's queue has run out, that is the held one, if any.
    pub fn take_next(&mut self, stats: &mut Stats) -> Option<PieceKind> {
        self.is_hold_used = false;
        if self.queue.is_empty() { self.held.take() } else { Some(self.deal(stats)) }
    }

    pub fn can_swap(&self) -> bool {
        !self.is_hold_used && (self.held.is_some() || !self.queue.is_empty())
    }

    /// Holds `kind`, and returns the piece that takes its place.
    pub fn swap(&mut self, kind: PieceKind, stats: &mut Stats) -> PieceKind {
        self.is_hold_used = true;
        match self.held.replace(kind) {
            Some(held) => held,
            None => self.deal(stats),
        }
    }

    pub fn deal(&mut self, stats: &mut Stats) -> PieceKind {
        let kind = self.queue.deal();
        stats.count_deal(kind);
        kind
    }
}
