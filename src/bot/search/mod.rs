//! A beam search over the pieces in sight.

mod beam;
mod evaluate;
mod lanes;
mod node;
mod stack;
#[cfg(test)]
mod tests;
mod weights;

use std::cmp::Reverse;
use std::time::{Duration, Instant};

pub(super) use evaluate::find_slot;
pub(super) use stack::Stack;
pub use weights::Weights;
pub(super) use weights::{Feature, TUNED};

use super::movegen::{self, BitBoard, PackedPlacement};
use super::{Placement, Position};
use crate::game::PieceKind;
use crate::util::simd;
use crate::util::task::Cancel;
use beam::Beam;
use evaluate::{Batch, reward};
use lanes::LANES;
use node::{Node, Placed};

/// The value of reaching a race's goal, less a step for each piece that it takes.
const FINISH: i32 = 1_000_000;
const FINISH_STEP: i32 = 140;
/// A line that dies out before the last depth is worth less than any that lasts.
const DYING_OUT: i32 = 3000;
/// Keeps the search under 30 MB.
const WIDEST: usize = 30_000;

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

#[derive(Clone, Copy)]
pub struct RankedMove {
    pub placement: Placement,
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

struct Search<'a> {
    weights: &'a Weights,
    /// One for each depth.
    queue: Vec<PieceKind>,
    /// Whether a T is left in the bag after the queue.
    is_t_coming: bool,
    counts_garbage: bool,
    packed: Vec<PackedPlacement>,
    children: Vec<Node>,
    nodes: u64,
}

impl<'a> Search<'a> {
    /// Also returns the node that it starts from. None if no piece is in play.
    fn begin(position: &Position, weights: &'a Weights) -> Option<(Self, Node)> {
        let (&current, previews) = position.queue.split_first()?;
        let (reserve, mut queue) = match position.hold {
            Some(held) => (held, position.queue.clone()),
            None => (current, previews.to_vec()),
        };
        // The last piece of a bag is known before it is shown.
        if let [last] = position.bag[..] {
            queue.push(last);
        }
        let search = Self {
            weights,
            queue,
            is_t_coming: position.bag.contains(&PieceKind::T),
            counts_garbage: weights[Feature::GarbageRow] != 0,
            packed: Vec::new(),
            children: Vec::new(),
            nodes: 0,
        };
        Some((search, Node::of(position, reserve)))
    }

    /// The node without the value of its stack. None if the placement loses the game.
    #[inline(always)]
    fn child(&self, parent: &Node, placement: PackedPlacement, reserve: PieceKind, depth: usize) -> Option<Node> {
        let weights = self.weights;
        if parent.is_lock_out(placement) {
            return None;
        }
        let mut node = Node { reserve, ..*parent };
        let Placed { clear, attack, dug } = node.place(placement);
        node.gained += reward(weights, placement.kind, clear);
        if clear.lines > 0 {
            let haste = weights[Feature::Haste] * (6 - depth.min(6)) as i32;
            node.gained +=
                (weights[Feature::Attack] + haste) * attack as i32 + weights[Feature::GarbageRow] * dug as i32;
            node.to_go = node.to_go.saturating_sub(if self.counts_garbage { dug } else { clear.lines.into() });
        }
        if node.to_go == 0 {
            return Some(Node { value: FINISH - FINISH_STEP * depth as i32, ..node });
        }
        let held = match reserve {
            PieceKind::T => weights[Feature::HeldT],
            PieceKind::I => weights[Feature::HeldI],
            _ => 0,
        };
        let chain = weights[Feature::BackToBack] * i32::from(node.chain.back_to_back)
            + weights[Feature::Combo] * i32::from(node.chain.clears.min(8));
        node.value = node.gained + held + chain;
        Some(node)
    }

    /// Adds the value of their stacks to the children, and offers them to the beam.
    #[inline(always)]
    fn judge_children(&mut self, depth: usize, beam: &mut Beam) {
        let mut batch = Batch::default();
        let ts_ahead = self.ts_after(depth);
        let values_spins = self.weights[Feature::Slot2] != 0;
        for children in self.children.chunks(LANES) {
            for (lane, child) in children.iter().enumerate() {
                let spins = (ts_ahead + u8::from(child.reserve == PieceKind::T)).clamp(1, 2) * u8::from(values_spins);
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
        self.queue.iter().skip(depth + 1).filter(|&&kind| kind == PieceKind::T).count().min(2) as u8
            + u8::from(self.is_t_coming)
    }

    fn expand_start(&mut self, start: &Node, roots: &[PackedPlacement], beam: &mut Beam) {
        for (root, &placement) in (0..).zip(roots) {
            let reserve = match self.queue.first() {
                Some(&next) if placement.kind == start.reserve => next,
                _ => start.reserve,
            };
            let child = self.child(&Node { root, ..*start }, placement, reserve, 0);
            self.children.extend(child);
        }
        self.judge_children(0, beam);
    }

    fn expand_all(&mut self, parents: &[Node], depth: usize, beam: &mut Beam) {
        simd::with_wide_vectors(
            #[inline(always)]
            || {
                for parent in parents {
                    self.expand(parent, depth, beam);
                }
            },
        );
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
        let grid = parent.stack.bit_board();
        let without_and_with_hold = [(next, parent.reserve), (parent.reserve, next)];
        let choices = if next == parent.reserve { 1 } else { 2 };
        for (kind, reserve) in without_and_with_hold.into_iter().take(choices) {
            let Some(piece) = parent.stack.spawn(kind, parent.risen) else { continue };
            movegen::generate(&grid, piece, &mut self.packed);
            for &placement in &self.packed {
                if let Some(child) = self.child(parent, placement, reserve, depth) {
                    self.children.push(child);
                }
            }
        }
        self.judge_children(depth, beam);
    }
}

/// Every placement of the piece in play, and of the one that a hold would bring in.
pub(super) fn first_moves(position: &Position) -> Vec<PackedPlacement> {
    let grid = BitBoard::of(&position.board);
    let stack = Stack::of(&position.board);
    let current = position.queue.first().copied();
    let swapped = position.alternative().filter(|&kind| Some(kind) != current).and_then(|kind| stack.spawn(kind, 0));
    let pieces = position.active.or(current.and_then(|kind| stack.spawn(kind, 0))).into_iter().chain(swapped);
    let generate = |piece| {
        let mut packed = Vec::new();
        movegen::generate(&grid, piece, &mut packed);
        packed
    };
    pieces.flat_map(generate).collect()
}

/// How deep a first move has lasted, and its best value there. A deeper line is better whatever its value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct BestLine {
    depth: usize,
    value: i32,
}

/// Ranks the placements, or only judges the one that is `forced`.
pub fn search(
    position: &Position,
    weights: &Weights,
    budget: Budget,
    forced: Option<Placement>,
    cancel: &Cancel,
) -> Ranking {
    let started = Instant::now();
    let Some((mut search, start)) = Search::begin(position, weights) else { return Ranking::default() };
    let roots = forced.map_or_else(|| first_moves(position), |placement| vec![PackedPlacement::of(placement)]);
    let mut lines = vec![BestLine { depth: 0, value: -FINISH }; roots.len()];
    let mut beam = Beam::new(budget.width.clamp(roots.len().max(1), WIDEST));
    search.expand_start(&start, &roots, &mut beam);
    let last = budget.depth.min(search.queue.len()).max(1);
    for depth in 1..=last {
        let nodes = beam.best_first();
        for node in &nodes {
            let line = &mut lines[usize::from(node.root)];
            *line = BestLine { depth, value: node.value }.max(*line);
        }
        if depth == last || cancel.is_set() {
            break;
        }
        // Each depth gets an equal share of the time that is left, and spends it on its best nodes.
        let share = budget.time.map(|time| time.saturating_sub(started.elapsed()) / (last - depth) as u32);
        let until = share.map(|share| Instant::now() + share.mul_f32(0.9));
        beam = Beam::new(share.map_or(WIDEST, |share| 8 + share.as_micros() as usize / 3).min(budget.width));
        for batch in nodes[..nodes.len().min(budget.width)].chunks(4) {
            search.expand_all(batch, depth, &mut beam);
            if until.is_some_and(|until| Instant::now() >= until) || cancel.is_set() {
                break;
            }
        }
    }
    let mut ranked: Vec<(PackedPlacement, BestLine)> = roots.into_iter().zip(lines).collect();
    ranked.sort_by_key(|&(_, line)| Reverse(line));
    let judge = |(root, line): (PackedPlacement, BestLine)| {
        let has_died_out = line.depth < last && forced.is_some();
        RankedMove {
            placement: root.unpack(),
            value: if has_died_out { line.value.min(0) - DYING_OUT } else { line.value },
        }
    };
    Ranking { moves: ranked.into_iter().map(judge).collect(), nodes: search.nodes }
}
