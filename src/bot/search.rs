//! A beam search over the pieces in sight.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::evaluate::{Batch, reward};
use super::lanes::LANES;
use super::movegen::{self, Grid, Spot};
use super::stack::{Stack, without_row};
use super::weights::{Feature, Weights};
use super::{Placement, Position};
use crate::cpu;
use crate::game::rules::MODERN;
use crate::game::{Chain, Kind};

/// The value of reaching a race's goal, less a step for each piece that it takes.
const FINISH: i32 = 1_000_000;
const FINISH_STEP: i32 = 140;
/// Keeps the search under 30 MB.
const WIDEST: usize = 30_000;
const GARBAGE_PER_PIECE: u8 = 8;

#[derive(Clone, Copy)]
pub struct Budget {
    /// The most positions kept at each depth.
    pub width: usize,
    /// In placements.
    pub depth: usize,
    /// Narrows the beam as needed. Without it, a search always gives the same answer.
    pub time: Option<Duration>,
}

impl Budget {
    pub const fn beam(width: usize, depth: usize) -> Self {
        Self { width, depth, time: None }
    }

    pub const fn timed(time: Duration) -> Self {
        Self { width: WIDEST, depth: 7, time: Some(time) }
    }
}

/// Placements for the piece in play, best first.
#[derive(Default)]
pub struct Ranking {
    pub moves: Vec<(Placement, i32)>,
    pub nodes: u64,
}

impl Ranking {
    pub fn placements(&self) -> Vec<Placement> {
        self.moves.iter().map(|&(placement, _)| placement).collect()
    }
}

#[derive(Clone, Copy)]
struct Node {
    stack: Stack,
    /// What is not placed next waits here. An empty hold counts as holding the piece in play, which offers the same.
    reserve: Kind,
    chain: Chain,
    /// Rows on the meter, and rows that have come up. Their holes are unknown, so they only add height.
    incoming: u8,
    risen: u8,
    /// Which rows are garbage, and how much of a race's goal is left.
    garbage_rows: u32,
    to_go: u32,
    /// The rewards on the way here, and those plus the value of the position.
    gained: i32,
    value: i32,
    /// The first placement on the way here.
    root: u16,
}

impl Node {
    fn fingerprint(&self) -> u64 {
        let rest = [self.reserve as u8, self.chain.clears, self.chain.difficult.into(), self.incoming + self.risen];
        let words = self.stack.0.into_iter().chain([u32::from_le_bytes(rest)]);
        words.fold(0, |hash: u64, word| (hash.rotate_left(23) ^ u64::from(word)).wrapping_mul(0x9E37_79B9_7F4A_7C15))
    }
}

/// Keeps the best nodes of a depth, without sorting them all.
struct Beam {
    nodes: Vec<Node>,
    width: usize,
    /// No node worth this or less can make it any more.
    floor: i32,
}

impl Beam {
    fn new(width: usize) -> Self {
        Self { nodes: Vec::new(), width, floor: i32::MIN }
    }

    #[inline(always)]
    fn offer(&mut self, node: &Node, value: i32) {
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

    fn best_first(mut self) -> Vec<Node> {
        let mut seen = HashSet::with_capacity(self.nodes.len());
        self.nodes.sort_unstable_by_key(|node| (Reverse(node.value), node.root));
        self.nodes.into_iter().filter(|node| seen.insert(node.fingerprint())).take(self.width).collect()
    }
}

struct Search<'a> {
    weights: &'a Weights,
    /// One for each depth.
    queue: Vec<Kind>,
    /// Whether a T is left in the bag after the queue.
    is_t_coming: bool,
    counts_garbage: bool,
    spots: Vec<Spot>,
    children: Vec<Node>,
    nodes: u64,
}

impl Search<'_> {
    /// The node without the value of its stack. None if the placement loses the game.
    #[inline(always)]
    fn child(&self, parent: &Node, spot: Spot, reserve: Kind, depth: usize) -> Option<Node> {
        let (weights, mut node) = (self.weights, Node { reserve, ..*parent });
        if spot.y + node.risen >= 20 {
            return None;
        }
        let mut rows = node.stack.place(spot);
        let clear = node.chain.extend(
            rows.count_ones() as u8,
            spot.spin,
            rows != 0 && node.risen == 0 && node.stack.is_empty(),
        );
        node.gained += reward(weights, spot.kind, clear);
        if rows == 0 {
            let entering = node.incoming.min(GARBAGE_PER_PIECE);
            (node.incoming, node.risen) = (node.incoming - entering, node.risen + entering);
        } else {
            let (attack, dug) = (clear.attack(), (rows & node.garbage_rows).count_ones());
            let haste = weights[Feature::Haste] * (6 - depth.min(6)) as i32;
            node.gained +=
                (weights[Feature::Attack] + haste) * attack as i32 + weights[Feature::GarbageRow] * dug as i32;
            node.incoming = node.incoming.saturating_sub(attack as u8);
            node.to_go = node.to_go.saturating_sub(if self.counts_garbage { dug } else { clear.lines.into() });
            while let Some(row) = rows.checked_ilog2() {
                (node.garbage_rows, rows) = (without_row(node.garbage_rows, row), rows ^ 1 << row);
            }
        }
        if node.to_go == 0 {
            return Some(Node { value: FINISH - FINISH_STEP * depth as i32, ..node });
        }
        let held = match reserve {
            Kind::T => weights[Feature::HeldT],
            Kind::I => weights[Feature::HeldI],
            _ => 0,
        };
        let chain = weights[Feature::BackToBack] * i32::from(node.chain.difficult)
            + weights[Feature::Combo] * i32::from(node.chain.clears.min(8));
        node.value = node.gained + held + chain;
        Some(node)
    }

    /// Adds the value of their stacks to the children, and offers them to the beam.
    #[inline(always)]
    fn judge_children(&mut self, depth: usize, beam: &mut Beam) {
        let (mut batch, ts_ahead, values_spins) =
            (Batch::default(), self.ts_after(depth), self.weights[Feature::Slot2] != 0);
        for children in self.children.chunks(LANES) {
            for (lane, child) in children.iter().enumerate() {
                let spins = (ts_ahead + u8::from(child.reserve == Kind::T)).clamp(1, 2) * u8::from(values_spins);
                batch.set(lane, &child.stack, child.risen + child.incoming, spins);
            }
            for (child, value) in children.iter().zip(batch.evaluate(self.weights)) {
                beam.offer(child, if child.to_go == 0 { child.value } else { child.value + value });
            }
        }
        self.nodes += self.children.len() as u64;
        self.children.clear();
    }

    fn ts_after(&self, depth: usize) -> u8 {
        self.queue.iter().skip(depth + 1).filter(|&&kind| kind == Kind::T).count().min(2) as u8
            + u8::from(self.is_t_coming)
    }

    #[inline(always)]
    fn expand(&mut self, parent: &Node, depth: usize, beam: &mut Beam) {
        if parent.to_go == 0 {
            return beam.offer(parent, parent.value);
        }
        let next = self.queue[depth];
        // The next piece must have room to appear, even if it is then swapped.
        if parent.stack.spawn(next, parent.risen).is_none() {
            return;
        }
        let grid = parent.stack.grid();
        for (kind, reserve) in [(next, parent.reserve), (parent.reserve, next)]
            .into_iter()
            .take(if next == parent.reserve { 1 } else { 2 })
        {
            let Some(piece) = parent.stack.spawn(kind, parent.risen) else { continue };
            movegen::generate(&grid, piece, &mut self.spots);
            for &spot in &self.spots {
                if let Some(child) = self.child(parent, spot, reserve, depth) {
                    self.children.push(child);
                }
            }
        }
        self.judge_children(depth, beam);
    }
}

/// Every placement of the piece in play, and of the one that a hold would bring in.
pub(super) fn first_moves(position: &Position) -> Vec<Spot> {
    let (grid, stack) = (Grid::of(&position.board), Stack::of(&position.board));
    let current = position.queue.first().copied();
    let swapped = position.alternative().filter(|&kind| Some(kind) != current).and_then(|kind| stack.spawn(kind, 0));
    let pieces = position.active.or(current.and_then(|kind| stack.spawn(kind, 0))).into_iter().chain(swapped);
    let generate = |piece| {
        let mut spots = Vec::new();
        movegen::generate(&grid, piece, &mut spots);
        spots
    };
    pieces.flat_map(generate).collect()
}

/// Ranks the placements, or only judges the one that is `forced`.
pub fn search(
    position: &Position,
    weights: &Weights,
    budget: Budget,
    forced: Option<Placement>,
    cancel: &AtomicBool,
) -> Ranking {
    let started = Instant::now();
    let Some((&current, previews)) = position.queue.split_first() else { return Ranking::default() };
    let (reserve, mut queue) = match position.hold {
        Some(held) => (held, position.queue.clone()),
        None => (current, previews.to_vec()),
    };
    // The last piece of a bag is known before it is shown.
    queue.extend(position.bag.first().filter(|_| position.bag.len() == 1));
    let garbage_rows = position.board.garbage_rows().iter().fold(0, |rows, y| rows | 1_u32.unbounded_shl(y as u32));
    let (incoming, to_go) = (position.incoming.min(MODERN.field.rows as u32) as u8, position.to_go.unwrap_or(u32::MAX));
    let start = Node {
        stack: Stack::of(&position.board),
        reserve,
        chain: position.chain,
        incoming,
        risen: 0,
        garbage_rows,
        to_go,
        gained: 0,
        value: 0,
        root: 0,
    };
    let (is_t_coming, counts_garbage) = (position.bag.contains(&Kind::T), weights[Feature::GarbageRow] != 0);
    let mut search =
        Search { weights, queue, is_t_coming, counts_garbage, spots: Vec::new(), children: Vec::new(), nodes: 0 };

    let roots = forced.map_or_else(|| first_moves(position), |placement| vec![Spot::of(placement)]);
    // How deep each first move has lasted, and its best value there.
    let mut standings = vec![(0, -FINISH); roots.len()];
    let mut beam = Beam::new(budget.width.clamp(roots.len().max(1), WIDEST));
    for (root, &spot) in (0..).zip(&roots) {
        let kept = if spot.kind == reserve { search.queue.first().copied().unwrap_or(reserve) } else { reserve };
        let child = search.child(&Node { root, ..start }, spot, kept, 0);
        search.children.extend(child);
    }
    search.judge_children(0, &mut beam);
    let last = budget.depth.min(search.queue.len()).max(1);
    for depth in 1..=last {
        let nodes = beam.best_first();
        nodes.iter().for_each(|node| {
            standings[usize::from(node.root)] = standings[usize::from(node.root)].max((depth, node.value))
        });
        if depth == last || cancel.load(Ordering::Relaxed) {
            break;
        }
        // Each depth gets an equal share of the time that is left, and spends it on its best nodes.
        let share = budget.time.map(|time| time.saturating_sub(started.elapsed()) / (last - depth) as u32);
        let until = share.map(|share| Instant::now() + share.mul_f32(0.9));
        beam = Beam::new(share.map_or(WIDEST, |share| 8 + share.as_micros() as usize / 3).min(budget.width));
        for batch in nodes[..nodes.len().min(budget.width)].chunks(4) {
            cpu::with_wide_vectors(
                #[inline(always)]
                || {
                    for node in batch {
                        search.expand(node, depth, &mut beam);
                    }
                },
            );
            if until.is_some_and(|until| Instant::now() >= until) || cancel.load(Ordering::Relaxed) {
                break;
            }
        }
    }
    let mut ranked: Vec<_> = roots.iter().zip(standings).collect();
    ranked.sort_by_key(|&(_, standing)| Reverse(standing));
    // A line that dies out before the last depth is worth less than any that lasts.
    let value =
        |(depth, value): (usize, i32)| if depth == last || forced.is_none() { value } else { value.min(0) - 3000 };
    Ranking {
        moves: ranked.into_iter().map(|(spot, standing)| (spot.placement(), value(standing))).collect(),
        nodes: search.nodes,
    }
}
