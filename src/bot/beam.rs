//! The positions that a search keeps.

use std::cmp::Reverse;

use foldhash::{HashSet, HashSetExt};

use super::Position;
use super::stack::Stack;
use crate::game::rules::MODERN;
use crate::game::{Chain, Kind};

#[derive(Clone, Copy)]
pub struct Node {
    pub stack: Stack,
    /// What is not placed next waits here. An empty hold counts as holding the piece in play, which offers the same.
    pub reserve: Kind,
    pub chain: Chain,
    /// Rows on the meter, and rows that have come up. Their holes are unknown, so they only add height.
    pub incoming: u8,
    pub risen: u8,
    /// Which rows are garbage, and how much of a race's goal is left.
    pub garbage_rows: u32,
    pub to_go: u32,
    /// The rewards on the way here, and those plus the value of the position.
    pub gained: i32,
    pub value: i32,
    /// The first placement on the way here.
    pub root: u16,
}

impl Node {
    pub fn of(position: &Position, reserve: Kind) -> Self {
        let garbage_rows = position.board.garbage_rows().iter().map(|y| 1_u32.unbounded_shl(y as u32));
        Self {
            stack: Stack::of(&position.board),
            reserve,
            chain: position.chain,
            incoming: position.incoming.min(MODERN.field.rows as u32) as u8,
            risen: 0,
            garbage_rows: garbage_rows.sum(),
            to_go: position.to_go.unwrap_or(u32::MAX),
            gained: 0,
            value: 0,
            root: 0,
        }
    }

    fn fingerprint(&self) -> u64 {
        let rest = [self.reserve as u8, self.chain.clears, self.chain.difficult.into(), self.incoming + self.risen];
        let words = self.stack.0.into_iter().chain([u32::from_le_bytes(rest)]);
        words.fold(0, |hash: u64, word| (hash.rotate_left(23) ^ u64::from(word)).wrapping_mul(0x9E37_79B9_7F4A_7C15))
    }
}

/// Keeps the best nodes of a depth, without sorting them all.
pub struct Beam {
    nodes: Vec<Node>,
    width: usize,
    /// No node worth this or less can make it any more.
    floor: i32,
}

impl Beam {
    pub fn new(width: usize) -> Self {
        Self { nodes: Vec::new(), width, floor: i32::MIN }
    }

    #[inline(always)]
    pub fn offer(&mut self, node: &Node, value: i32) {
        // Some of the best will turn out to be the same position.
        let kept = 2 * self.width;
        if value > self.floor {
            self.nodes.push(Node { value, ..*node });
            if self.nodes.len() >= 2 * kept {
                self.floor = self.nodes.select_nth_unstable_by_key(kept, |node| Reverse(node.value)).1.value;
                self.nodes.truncate(kept);
            }
        }
    }

    pub fn best_first(mut self) -> Vec<Node> {
        let mut seen = HashSet::with_capacity(self.nodes.len());
        self.nodes.sort_unstable_by_key(|node| (Reverse(node.value), node.root));
        self.nodes.into_iter().filter(|node| seen.insert(node.fingerprint())).take(self.width).collect()
    }
}
