//! A beam search over the pieces in sight. A root is a placement of the piece in play, and its branch all that follows it.

mod beam;
mod evaluate;
mod lanes;
mod node;
#[cfg(test)]
mod tests;
mod weights;

use std::cmp::Reverse;

pub use evaluate::find_slot;
pub(super) use weights::Feature;
pub use weights::{WeightFile, Weights};

use super::model::{Model, Style};
use super::movegen::{self, BitBoard, PackedPlacement};
use super::placement::Placement;
use super::position::Position;
use super::ranking::{Budget, RankedMove, Ranking};
use super::stack::Stack;
use crate::game::rules::parts::Spins;
use crate::game::{Micros, Piece, PieceKind, Spin};
use crate::util::processor::thread_time;
use crate::util::simd;
use crate::util::task::Cancel;
use beam::Beam;
use evaluate::{Batch, exposure, reward};
use lanes::LANES;
use node::{Node, Placed};

/// The value of reaching a race's goal, less a step for each piece that it takes.
const FINISH: i32 = 1_000_000;
const FINISH_STEP: i32 = 140;
/// In hundredths. A branch that dies out before the last depth is worth less than any that lasts.
const DYING_OUT: i32 = 1000;

struct Search<'a> {
    weights: &'a Weights,
    model: &'a Model,
    elapsed: Micros,
    /// The piece that comes at each depth.
    queue: Vec<PieceKind>,
    /// Whether a T is left in the bag after the queue.
    is_t_coming: bool,
    packed: Vec<PackedPlacement>,
    children: Vec<Node>,
    nodes: u64,
}

impl<'a> Search<'a> {
    /// Also returns the node that it starts from. None if no piece is in play.
    fn begin(position: &'a Position, weights: &'a Weights) -> Option<(Self, Node)> {
        let (&current, previews) = position.queue.split_first()?;
        let (reserve, mut queue) = match position.hold {
            _ if !position.model.has_hold => (PieceKind::O, position.queue.clone()),
            Some(held) => (held, position.queue.clone()),
            None => (current, previews.to_vec()),
        };
        // The last piece of a bag is known before it is shown.
        if let [last] = position.bag[..] {
            queue.push(last);
        }
        let search = Self {
            weights,
            model: &position.model,
            elapsed: position.elapsed,
            queue,
            is_t_coming: position.bag.contains(&PieceKind::T),
            packed: Vec::new(),
            children: Vec::new(),
            nodes: 0,
        };
        // Only a race is in a hurry to end.
        let is_race = matches!(position.model.style, Style::Dig | Style::Lines);
        let start = Node::of(position, reserve);
        Some((search, Node { to_go: if is_race { start.to_go } else { u32::MAX }, ..start }))
    }

    /// The node without the value of its stack. None if the placement loses the game.
    #[inline(always)]
    fn child(&self, parent: &Node, placement: PackedPlacement, reserve: PieceKind, depth: usize) -> Option<Node> {
        let weights = self.weights;
        if parent.is_lock_out(placement, self.model) {
            return None;
        }
        let mut node = Node { reserve, ..*parent };
        let Placed { clear, attack, dug } = node.place(placement, self.model, self.elapsed);
        node.gained += reward(weights, placement.kind, clear);
        if clear.lines > 0 {
            let haste = weights[Feature::Haste] * (6 - depth.min(6)) as i32;
            let burst = weights[Feature::Burst] * i32::from(parent.burst.min(8));
            node.gained += (weights[Feature::Attack] + haste + burst) * attack as i32;
            node.gained += weights[Feature::GarbageRow] * dug as i32;
            node.to_go =
                node.to_go.saturating_sub(if self.model.style == Style::Dig { dug } else { clear.lines.into() });
        } else {
            node.gained += exposure(weights, node.stack.height() as i32 + self.rows_under(&node));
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
            + weights[Feature::Surge] * i32::from(node.chain_length)
            + weights[Feature::Combo] * i32::from(node.chain.clears.min(8));
        node.value = node.gained + held + chain;
        Some(node)
    }

    /// The rows that will have come up under the stack. A field that is lower than Modern's counts as raised.
    #[inline(always)]
    fn rows_under(&self, node: &Node) -> i32 {
        i32::from(node.risen + node.incoming) + i32::from(movegen::VISIBLE_ROWS) - i32::from(self.model.rows)
    }

    /// Adds the value of their stacks to the children, and offers them to the beam.
    #[inline(always)]
    fn evaluate_children(&mut self, depth: usize, beam: &mut Beam) {
        let mut batch = Batch::default();
        let ts_ahead = self.ts_after(depth);
        let values_spins = self.weights[Feature::Slot2] != 0 && self.model.spins != Spins::None;
        for children in self.children.chunks(LANES) {
            for (lane, child) in children.iter().enumerate() {
                let spins = (ts_ahead + u8::from(child.reserve == PieceKind::T)).clamp(1, 2) * u8::from(values_spins);
                batch.set(lane, &child.stack, self.rows_under(child), spins);
            }
            for (child, value) in children.iter().zip(batch.evaluate(self.weights)) {
                beam.offer(child, if child.to_go == 0 { child.value } else { child.value + value });
            }
        }
        self.nodes += self.children.len() as u64;
        self.children.clear();
    }

    /// The Ts that come after this depth: up to two in the queue, and one in the bag.
    fn ts_after(&self, depth: usize) -> u8 {
        self.queue.iter().skip(depth + 1).filter(|&&kind| kind == PieceKind::T).count().min(2) as u8
            + u8::from(self.is_t_coming)
    }

    fn expand_start(&mut self, start: &Node, roots: &[PackedPlacement], beam: &mut Beam) {
        for (root, &placement) in (0..).zip(roots) {
            let reserve = match self.queue.first() {
                Some(&next) if self.model.has_hold && placement.kind == start.reserve => next,
                _ => start.reserve,
            };
            let child = self.child(&Node { root, ..*start }, placement, reserve, 0);
            self.children.extend(child);
        }
        self.evaluate_children(0, beam);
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
        if self.model.moves_freely && parent.stack.spawn(next, parent.risen).is_none() {
            return;
        }
        let grid = parent.stack.bit_board();
        let without_and_with_hold = [(next, parent.reserve), (parent.reserve, next)];
        let choices = if next == parent.reserve || !self.model.has_hold { 1 } else { 2 };
        for (kind, reserve) in without_and_with_hold.into_iter().take(choices) {
            generate(self.model, &parent.stack, &grid, Origin::New { kind, risen: parent.risen }, &mut self.packed);
            for &placement in &self.packed {
                if let Some(child) = self.child(parent, placement, reserve, depth) {
                    self.children.push(child);
                }
            }
        }
        self.evaluate_children(depth, beam);
    }
}

/// Where a piece sets out from.
#[derive(Clone, Copy)]
enum Origin {
    New { kind: PieceKind, risen: u8 },
    At(Piece),
}

/// Replaces `packed` with the placements that the model allows, each with the spin that its rules give.
#[inline(always)]
fn generate(model: &Model, stack: &Stack, grid: &BitBoard, origin: Origin, packed: &mut Vec<PackedPlacement>) {
    let (kind, risen, piece) = match origin {
        Origin::New { kind, risen } => (kind, risen, stack.spawn(kind, risen)),
        Origin::At(piece) => (piece.kind, 0, Some(piece)),
    };
    match piece {
        _ if !model.moves_freely => model.drops.generate(stack, kind, risen, packed),
        Some(piece) => movegen::generate(grid, piece, packed),
        None => packed.clear(),
    }
    match model.spins {
        Spins::ThreeCorner => {}
        Spins::None => packed.iter_mut().for_each(|placement| placement.spin = Spin::None),
        Spins::Immobile => {
            for placement in packed.iter_mut().filter(|placement| stack.is_immobile(**placement)) {
                placement.spin = placement.spin.max(Spin::Mini);
            }
        }
    }
}

/// Every placement of the piece in play, and of the one that a hold would bring in.
pub fn first_moves(position: &Position) -> Vec<PackedPlacement> {
    if let Some(reachable) = &position.reachable {
        return reachable.iter().copied().map(PackedPlacement::of).collect();
    }
    let (grid, stack) = (BitBoard::of(&position.board), Stack::of(&position.board));
    let new = |kind| Origin::New { kind, risen: 0 };
    let current = position.queue.first().copied();
    let swapped = position.alternative().filter(|&kind| Some(kind) != current).map(new);
    let from = |origin| {
        let mut packed = Vec::new();
        generate(&position.model, &stack, &grid, origin, &mut packed);
        packed
    };
    position.active.map(Origin::At).or(current.map(new)).into_iter().chain(swapped).flat_map(from).collect()
}

/// How deep a root's branch has lasted, and its best value there. A deeper branch is better whatever its value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Branch {
    depth: usize,
    value: i32,
}

/// Ranks the placements, or only values the one that is `forced`.
pub fn search(
    position: &Position,
    weights: &Weights,
    budget: Budget,
    forced: Option<Placement>,
    cancel: &Cancel,
) -> Ranking {
    let ends_at = budget.time.map(|time| thread_time() + time);
    let Some((mut search, start)) = Search::begin(position, weights) else { return Ranking::default() };
    let roots = forced.map_or_else(|| first_moves(position), |placement| vec![PackedPlacement::of(placement)]);
    let mut branches = vec![Branch { depth: 0, value: -FINISH }; roots.len()];
    let mut beam = Beam::new(budget.width.clamp(roots.len().max(1), Budget::WIDEST));
    search.expand_start(&start, &roots, &mut beam);
    let last_depth = budget.depth.min(search.queue.len()).max(1);
    for depth in 1..=last_depth {
        let nodes = beam.best_first();
        for node in &nodes {
            let branch = &mut branches[usize::from(node.root)];
            *branch = Branch { depth, value: node.value }.max(*branch);
        }
        if depth == last_depth || cancel.is_set() {
            break;
        }
        // Each depth gets an equal share of the time that is left, and spends it on its best nodes.
        let share = ends_at.map(|end| end.saturating_sub(thread_time()) / (last_depth - depth) as u32);
        let until = share.map(|share| thread_time() + share.mul_f32(0.9));
        // The next beam needs no more nodes than its share of the time can expand.
        beam = Beam::new(share.map_or(Budget::WIDEST, |share| 8 + share.as_micros() as usize / 3).min(budget.width));
        for batch in nodes[..nodes.len().min(budget.width)].chunks(16) {
            search.expand_all(batch, depth, &mut beam);
            if until.is_some_and(|until| thread_time() >= until) || cancel.is_set() {
                break;
            }
        }
    }
    let mut ranked: Vec<(PackedPlacement, Branch)> = roots.into_iter().zip(branches).collect();
    ranked.sort_by_key(|&(_, branch)| Reverse(branch));
    let ranked_move = |(root, branch): (PackedPlacement, Branch)| {
        let has_died_out = branch.depth < last_depth && forced.is_some();
        let value = weights.to_hundredths(branch.value);
        RankedMove { placement: root.unpack(), value: if has_died_out { value.min(0) - DYING_OUT } else { value } }
    };
    Ranking { moves: ranked.into_iter().map(ranked_move).collect(), nodes: search.nodes }
}
