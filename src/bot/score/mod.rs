//! Plays for four-line clears with one preview and no hold, as in NES.
//!
//! A small network judges a stack. The search places the piece in play and the next, and then averages over the pieces
//! that may follow, each of which is placed with the one after it in sight.

mod inputs;
mod network;
pub mod training;

use std::cmp::Reverse;

use super::model::Model;
use super::movegen::PackedPlacement;
use super::placement::Placement;
use super::position::Position;
use super::ranking::{Budget, RankedMove, Ranking};
use super::search::first_moves;
use super::stack::Stack;
use crate::game::PieceKind;
use crate::util::simd;
use inputs::Inputs;
pub use network::Network;

/// By the lines cleared. Values are in wasted lines: a line of a four-line clear scores 300 points and wastes nothing,
/// and any other wastes the share of 300 that it fails to score.
const WASTE: [f32; 5] = [0.0, 0.87, 1.67, 2.0, 0.0];
/// Further waste for reaching the goal with a small clear, since four lines would have scored past it.
const SMALL_FINISH: f32 = 3.0;
const TOP_OUT: f32 = -40.0;
/// The placements that are searched deeper: of the piece in play, of the next, and of the one after.
const WIDTHS: [usize; 3] = [4, 2, 2];

/// A stack after a placement.
#[derive(Clone, Copy)]
struct Child {
    stack: Stack,
    to_go: u32,
    waste: f32,
    /// The network's value of the stack, less the waste.
    value: f32,
}

impl Child {
    /// Where a search starts, in a game without a goal.
    fn root(stack: Stack) -> Self {
        Self { stack, to_go: u32::MAX, waste: 0.0, value: 0.0 }
    }
}

struct Lookahead<'a> {
    network: &'a Network,
    model: &'a Model,
    packed: Vec<PackedPlacement>,
    nodes: u64,
}

impl Lookahead<'_> {
    #[inline(always)]
    fn child(&self, parent: &Child, placement: PackedPlacement) -> Child {
        let mut stack = parent.stack;
        let lines = stack.place(placement).count_ones().min(4);
        let is_small_finish = lines < 4 && (1..=lines).contains(&parent.to_go);
        let waste = WASTE[lines as usize] + if is_small_finish { SMALL_FINISH } else { 0.0 };
        let is_above_field = i32::from(placement.y) + placement.form().height > self.model.rows.into();
        let mut inputs = Inputs::EMPTY;
        inputs.describe(&stack, self.model);
        let of_stack = if is_above_field { TOP_OUT } else { self.network.value(&inputs) };
        Child { stack, to_go: parent.to_go.saturating_sub(lines), waste, value: of_stack - waste }
    }

    /// Best first. It is empty if the piece has no room.
    fn best_children(&mut self, parent: &Child, kind: PieceKind, most: usize) -> Vec<Child> {
        let mut best: Vec<Child> = Vec::with_capacity(most + 1);
        simd::with_wide_vectors(
            #[inline(always)]
            || {
                self.model.drops.generate(&parent.stack, kind, 0, &mut self.packed);
                for &placement in &self.packed {
                    let child = self.child(parent, placement);
                    let rank = best.iter().take_while(|other| other.value >= child.value).count();
                    if rank < most {
                        best.insert(rank, child);
                        best.truncate(most);
                    }
                }
            },
        );
        self.nodes += self.packed.len() as u64;
        best
    }

    /// The value of `parent` if `kind` comes next. There is a width for each further piece that is looked at.
    fn value(&mut self, parent: &Child, kind: PieceKind, widths: &[usize]) -> f32 {
        let children = self.best_children(parent, kind, widths.first().copied().unwrap_or(1));
        let best = match (children.first(), widths) {
            (None, _) => TOP_OUT,
            (Some(best), []) => best.value,
            (Some(_), [_, later @ ..]) => self.average(&children, Some(kind), later),
        };
        best - parent.waste
    }

    /// The mean value over the pieces that may follow `last`, each with the one of `choices` that suits it best.
    fn average(&mut self, choices: &[Child], last: Option<PieceKind>, widths: &[usize]) -> f32 {
        let (mut total, mut count) = (0.0, 0.0);
        for kind in PieceKind::ALL.into_iter().filter(|&kind| Some(kind) != last || !self.model.avoids_repeats) {
            total += choices.iter().map(|choice| self.value(choice, kind, widths)).fold(f32::MIN, f32::max);
            count += 1.0;
        }
        total / count
    }
}

/// Ranks the placements, or only values the one that is `forced`. It looks at most four placements ahead.
pub fn search(position: &Position, network: &Network, budget: Budget, forced: Option<Placement>) -> Ranking {
    let mut lookahead = Lookahead { network, model: &position.model, packed: Vec::new(), nodes: 0 };
    let to_go = position.to_go.unwrap_or(u32::MAX);
    let start = Child { to_go, ..Child::root(Stack::of(&position.board)) };
    let roots = forced.map_or_else(|| first_moves(position), |placement| vec![PackedPlacement::of(placement)]);
    let mut evaluate = |root: PackedPlacement, depth: usize| {
        let child = lookahead.child(&start, root);
        let value = match (depth, position.queue.get(1)) {
            (..=1, _) | (2, None) => child.value,
            (_, Some(&next)) => lookahead.value(&child, next, &WIDTHS[1..depth - 1]),
            (_, None) => lookahead.average(&[child], Some(root.kind), &WIDTHS[1..depth - 2]),
        };
        RankedMove { placement: root.unpack(), value: (100.0 * value) as i32 }
    };
    let depth = match budget.depth {
        ..=2 => budget.depth,
        3..=5 => 3,
        _ => 4,
    };
    let mut ranked: Vec<_> = roots.into_iter().map(|root| (root, evaluate(root, depth.min(2)))).collect();
    ranked.sort_by_key(|(_, ranked)| Reverse(ranked.value));
    if depth > 2 {
        let deepened = ranked.len().min(WIDTHS[0]);
        ranked[..deepened].iter_mut().for_each(|(root, ranked)| *ranked = evaluate(*root, depth));
        ranked[..deepened].sort_by_key(|(_, ranked)| Reverse(ranked.value));
    }
    Ranking { moves: ranked.into_iter().map(|(_, ranked)| ranked).collect(), nodes: lookahead.nodes }
}
