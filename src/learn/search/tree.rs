//! A depth-first search over every placement, for any goal.

use foldhash::HashMap;

use super::node::{Node, ROWS};
use crate::bot::Placement;
use crate::bot::movegen::{PackedPlacement, generate};
use crate::bot::solver::{Hold, forecast};
use crate::game::{Block, Cell, GoalKind, PieceKind, PuzzleGoal, Well};
use crate::util::task::Cancel;

/// Positions that the search remembers, which bounds its memory.
const MOST_REMEMBERED: usize = 400_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Solved(Vec<Placement>),
    Impossible,
    /// The search gave up.
    Unknown,
}

struct Child {
    placement: PackedPlacement,
    node: Node,
    is_solved: bool,
}

/// The budget has run out, or the work has been cancelled.
struct GaveUp;

pub struct Tree<'a> {
    well: &'a Well,
    goal: &'a PuzzleGoal,
    pieces: Vec<PieceKind>,
    root: Node,
    budget: usize,
    cancel: &'a Cancel,
    /// Positions that cannot be solved, each with the most pieces that it was tried with.
    failed: HashMap<Node, usize>,
    /// The number of solutions from each position.
    counted: HashMap<Node, u64>,
    /// Reused by each call of the move generator.
    placements: Vec<PackedPlacement>,
}

impl<'a> Tree<'a> {
    /// None without a goal, and for a stack that is too high.
    pub fn new(well: &'a Well, budget: usize, cancel: &'a Cancel) -> Option<Self> {
        let pieces = well.known_pieces();
        let (goal, root) = (well.puzzle_goal()?, Node::of(well, &pieces)?);
        let (failed, counted) = Default::default();
        Some(Self { well, goal, pieces, root, budget, cancel, failed, counted, placements: Vec::new() })
    }

    pub fn shortest_way(mut self) -> Verdict {
        let (root, hold) = (self.root, forecast::hold_in(self.well));
        for most in root.fewest_pieces(self.goal)..=self.pieces.len() {
            match self.find_way(root, hold, most) {
                Ok(Some(way)) => return Verdict::Solved(way.into_iter().rev().map(PackedPlacement::unpack).collect()),
                Ok(None) => {}
                Err(GaveUp) => return Verdict::Unknown,
            }
        }
        Verdict::Impossible
    }

    pub fn count_ways(mut self) -> Option<u64> {
        self.count_ways_from(self.root, forecast::hold_in(self.well), self.pieces.len()).ok()
    }

    /// A solution of at most `most` pieces, in reverse order.
    fn find_way(&mut self, node: Node, hold: Hold, most: usize) -> Result<Option<Vec<PackedPlacement>>, GaveUp> {
        if self.failed.get(&node).is_some_and(|&tried| tried >= most) {
            return Ok(None);
        }
        let mut children = self.children(node, hold, most)?;
        // Tidy placements first, so that the way looks like a player's.
        children
            .sort_by_cached_key(|child| (!child.is_solved, child.node.holes(), child.node.height(), child.placement.y));
        for Child { placement, node, is_solved } in children {
            let rest = if is_solved { Some(Vec::new()) } else { self.find_way(node, hold.next(), most - 1)? };
            if let Some(mut way) = rest {
                way.push(placement);
                return Ok(Some(way));
            }
        }
        if self.failed.len() < MOST_REMEMBERED {
            self.failed.insert(node, most);
        }
        Ok(None)
    }

    fn count_ways_from(&mut self, node: Node, hold: Hold, left: usize) -> Result<u64, GaveUp> {
        if let Some(&count) = self.counted.get(&node) {
            return Ok(count);
        }
        let mut count: u64 = 0;
        for child in self.children(node, hold, left)? {
            count = count.saturating_add(if child.is_solved {
                1
            } else {
                self.count_ways_from(child.node, hold.next(), left - 1)?
            });
        }
        if self.counted.len() < MOST_REMEMBERED {
            self.counted.insert(node, count);
        }
        Ok(count)
    }

    /// The positions after one more piece that are solved, or might be with `most - 1` more pieces.
    fn children(&mut self, node: Node, hold: Hold, most: usize) -> Result<Vec<Child>, GaveUp> {
        let second = self.pieces.get(usize::from(node.next)).copied();
        // The piece that is played, and the one that is then first.
        let choices = match hold {
            Hold::On if node.first != second => vec![(node.first, second), (second, node.first)],
            Hold::On | Hold::Off => vec![(node.first, second)],
            Hold::Used => vec![(second, node.first)],
        };
        let (grid, mut children) = (node.grid(), Vec::new());
        for (kind, first) in choices {
            let Some(kind) = kind else { continue };
            generate(&grid, self.well.rules().spawned(kind), &mut self.placements);
            self.budget =
                self.budget.checked_sub(self.placements.len()).filter(|_| !self.cancel.is_set()).ok_or(GaveUp)?;
            for &placement in self.placements.iter().filter(|&&placement| self.is_allowed(placement)) {
                let mut node = node;
                (node.first, node.next) = (first, node.next + 1);
                node.lock(placement, self.goal.kind);
                let is_solved = self.is_solved(&node);
                if is_solved || (most > 1 && self.may_be_solved(&node, most - 1)) {
                    children.push(Child { placement, node, is_solved });
                }
            }
        }
        Ok(children)
    }

    /// A shape takes only pieces that lie within it.
    fn is_allowed(&self, placement: PackedPlacement) -> bool {
        let PackedPlacement { kind, x, y, .. } = placement;
        let cells = placement.form().cells.map(|(right, up)| Cell::new(x as i8 + right as i8, y as i8 + up as i8));
        let fits = |block: Block| block == Block::Garbage || block == Block::Piece(kind);
        usize::from(y) + placement.form().height as usize <= ROWS
            && self.goal.shape.as_ref().is_none_or(|shape| cells.iter().all(|&cell| shape.get(cell).is_some_and(fits)))
    }

    fn is_solved(&self, node: &Node) -> bool {
        let goal = self.goal;
        node.done >= goal.count
            && goal.height.is_none_or(|most| node.height() <= most as usize)
            && (goal.kind != GoalKind::NoHoles || node.holes() == 0)
    }

    fn may_be_solved(&self, node: &Node, pieces: usize) -> bool {
        let needed_kind = match self.goal.kind {
            GoalKind::Quad => Some(PieceKind::I),
            kind => kind.is_spin().then_some(PieceKind::T),
        };
        let in_reach = node.first.iter().chain(self.pieces.iter().skip(node.next.into())).take(pieces + 1);
        let has_needed =
            |kind: PieceKind| in_reach.filter(|&&other| other == kind).count() as u32 + node.done >= self.goal.count;
        // A shape is judged before its rows clear, so none may clear on the way.
        let keeps_shape =
            self.goal.shape.is_none() || node.blocks() == self.root.blocks() + 4 * (node.done - self.root.done);
        node.fewest_pieces(self.goal) <= pieces && needed_kind.is_none_or(has_needed) && keeps_shape
    }
}
