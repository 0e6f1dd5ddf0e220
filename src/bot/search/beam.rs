//! The positions that a search keeps.

use std::cmp::Reverse;

use foldhash::{HashSet, HashSetExt};

use super::node::Node;

/// Keeps the best nodes of a depth, without sorting them all.
pub struct Beam {
    nodes: Vec<Node>,
    width: usize,
    /// A node of this value or less can no longer be among the best.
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

    /// The best `width` nodes, each position only once.
    pub fn best_first(mut self) -> Vec<Node> {
        let mut seen = HashSet::with_capacity(self.nodes.len());
        self.nodes.sort_unstable_by_key(|node| (Reverse(node.value), node.root));
        let mut best = Vec::with_capacity(self.width.min(self.nodes.len()));
        for node in self.nodes {
            let is_new = seen.insert(node.fingerprint());
            if is_new {
                best.push(node);
            }
            if best.len() == self.width {
                break;
            }
        }
        best
    }
}
