//! Solves a puzzle from any position, with the fewest pieces. It is exact unless it says that it gave up.

mod node;
mod tree;

use super::{Puzzle, keys};
use crate::bot::Placement;
use crate::bot::solver::{Field, Problem, forecast};
use crate::game::{GoalKind, Spin, WIDTH, Well};
use crate::util::task::Cancel;
use tree::Tree;
pub use tree::Verdict;

/// Positions that a search looks at before it gives up, which takes a second or two.
const BUDGET: usize = 20_000_000;
/// How many of a pattern's queues are tried, to find one that can be solved.
const MOST_DEALS: u64 = 200;

/// The piece in play is taken to be at its start.
pub fn solve(well: &Well, cancel: &Cancel) -> Verdict {
    solve_within(well, BUDGET, cancel)
}

pub(super) fn solve_within(well: &Well, budget: usize, cancel: &Cancel) -> Verdict {
    match perfect_clear(well, cancel) {
        Some(verdict) => verdict,
        None => Tree::new(well, budget, cancel).map_or(Verdict::Unknown, Tree::shortest_way),
    }
}

/// None unless one perfect clear is all that is left, and the solver for those can tell.
fn perfect_clear(well: &Well, cancel: &Cancel) -> Option<Verdict> {
    let goal = well.puzzle_goal()?;
    if goal.kind != GoalKind::PerfectClear || goal.count - well.progress().rows_done() != 1 {
        return None;
    }
    let (moves, hold, pieces) = (forecast::moves_in(well), forecast::hold_in(well), well.known_pieces());
    let way_on = |field: Field| Problem { field, moves: &moves, hold }.way(pieces.iter().copied(), cancel);
    if let Some(way) = Field::all_on(well.board()).find_map(way_on) {
        return Some(Verdict::Solved(way.into_iter().map(|piece| Placement { piece, spin: Spin::None }).collect()));
    }
    // That solver does not try clears of more rows than its field has.
    let blocks = well.board().blocks().count();
    let could_be_higher = (1..=pieces.len())
        .map(|placed| blocks + 4 * placed)
        .any(|cells| cells % WIDTH == 0 && cells / WIDTH > *Field::LINES.end());
    if could_be_higher { None } else { Some(Verdict::Impossible) }
}

/// How many sequences of placements solve it. None if there are too many positions to count them.
pub fn count_ways(well: &Well) -> Option<u64> {
    Tree::new(well, BUDGET, &Cancel::default())?.count_ways()
}

/// As [`solve`], but by the puzzle's own solution if what has been played is the start of that.
pub fn solve_as_meant(puzzle: &Puzzle, well: &Well, cancel: &Cancel) -> Verdict {
    match puzzle.solution.get(well.stats().pieces as usize..) {
        Some(rest) if keys::solves(well.clone(), rest) => Verdict::Solved(rest.to_vec()),
        _ => solve(well, cancel),
    }
}

/// The seed that picks a puzzle's queue, and what a search made of that queue.
pub struct Dealt {
    pub seed: u64,
    pub verdict: Verdict,
}

/// Tries seeds from `first` until a queue is not impossible. Returns the last one tried.
pub fn deal(puzzle: &Puzzle, first: u64, cancel: &Cancel) -> Dealt {
    let last = if puzzle.queue.is_fixed() { first } else { first + MOST_DEALS };
    let mut seed = first;
    loop {
        let verdict = solve_as_meant(puzzle, &puzzle.start(seed), cancel);
        if verdict != Verdict::Impossible || seed == last || cancel.is_set() {
            return Dealt { seed, verdict };
        }
        seed += 1;
    }
}
