//! A drill's steps from one starting field, and the search for a way through them.

use std::collections::HashSet;

use super::step::{Placed, Step};
use crate::bot::Placement;
use crate::bot::movegen::{BitBoard, generate};
use crate::bot::solver::{Field, Hold, Problem, forecast};
use crate::game::{Board, Lock, PieceKind, Spin, Target, Well, rules};
use crate::util::task::Cancel;

#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    /// At least one. Each starts where the one before ends.
    pub(super) steps: Vec<Step>,
    /// After the steps, so many pieces must make a perfect clear, in any way.
    pub(super) free_pieces: usize,
}

/// How far a plan has been built.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PlanProgress {
    step: usize,
    /// Within that step.
    placed: Placed,
    /// How many have been placed in all, with those of the perfect clear.
    pieces: usize,
}

/// Where a piece of the target's kind can lock on its cells, with its best spin.
pub(super) fn placement_on(grid: &BitBoard, target: Target) -> Option<Placement> {
    let mut placements = Vec::new();
    generate(grid, rules::modern().spawned(target.kind), &mut placements);
    placements
        .into_iter()
        .map(|packed| packed.unpack())
        .find(|placement| placement.piece.sorted_cells() == target.cells)
}

impl Plan {
    pub fn start(&self) -> &Board {
        &self.steps[0].board
    }

    /// The field after the first step, before its rows clear.
    pub fn first_shape(&self) -> Board {
        self.steps[0].shape()
    }

    /// The field after the last step, once its rows have cleared.
    pub(super) fn last_field(&self) -> Board {
        let last = &self.steps[self.steps.len() - 1];
        last.field(last.all_placed())
    }

    pub fn pieces(&self) -> usize {
        self.steps.iter().map(|step| step.targets.len()).sum::<usize>() + self.free_pieces
    }

    pub fn mirrored(&self) -> Self {
        Self { steps: self.steps.iter().map(Step::mirrored).collect(), free_pieces: self.free_pieces }
    }

    pub fn is_done(&self, progress: PlanProgress) -> bool {
        progress.pieces == self.pieces()
    }

    /// None once only the perfect clear is left.
    pub fn step_at(&self, progress: PlanProgress) -> Option<&Step> {
        self.steps.get(progress.step)
    }

    /// The pieces of the present step that are still to be placed.
    pub fn outline(&self, progress: PlanProgress) -> Vec<Target> {
        self.step_at(progress).map_or(Vec::new(), |step| {
            step.targets_left(progress.placed).into_iter().map(|(_, target)| target).collect()
        })
    }

    fn after(&self, progress: PlanProgress, bit: Placed) -> PlanProgress {
        let (placed, pieces) = (progress.placed | bit, progress.pieces + 1);
        match self.step_at(progress) {
            Some(step) if placed == step.all_placed() => PlanProgress { step: progress.step + 1, placed: 0, pieces },
            _ => PlanProgress { placed, pieces, ..progress },
        }
    }

    /// The progress that these locks make. None if one of them is not in the plan.
    pub fn follow(&self, locks: &[Lock]) -> Option<PlanProgress> {
        locks.iter().try_fold(PlanProgress::default(), |progress, lock| {
            let Some(step) = self.step_at(progress) else { return Some(self.after(progress, 0)) };
            let played = Target { kind: lock.piece.kind, cells: lock.piece.sorted_cells() };
            let (bit, _) = step.targets_left(progress.placed).into_iter().find(|&(_, target)| target == played)?;
            Some(self.after(progress, bit))
        })
    }

    /// The rest of the plan, with the well's pieces. None if they cannot build it.
    pub fn way(&self, progress: PlanProgress, well: &Well) -> Option<Vec<Placement>> {
        let mut search = Search { plan: self, well, visited: HashSet::new() };
        search.way(progress, well.board(), &well.known_pieces(), forecast::hold_in(well))
    }
}

struct Search<'a> {
    plan: &'a Plan,
    well: &'a Well,
    /// Each progress that was tried, with the first of the pieces that were left. The others follow from those.
    visited: HashSet<(PlanProgress, Option<PieceKind>)>,
}

impl Search<'_> {
    fn way(
        &mut self,
        progress: PlanProgress,
        board: &Board,
        pieces: &[PieceKind],
        hold: Hold,
    ) -> Option<Vec<Placement>> {
        let Some(step) = self.plan.step_at(progress) else { return self.perfect_clear(progress, board, pieces, hold) };
        let is_new = self.visited.insert((progress, pieces.first().copied()));
        if !is_new {
            return None;
        }
        let grid = BitBoard::of(board);
        for index in hold.choices().filter(|&index| index < pieces.len()) {
            let rest = [&pieces[..index], &pieces[index + 1..]].concat();
            for (bit, target) in step.targets_left(progress.placed) {
                if target.kind != pieces[index] {
                    continue;
                }
                let Some(placement) = placement_on(&grid, target) else { continue };
                let next_board = step.field(progress.placed | bit);
                if let Some(way) = self.way(self.plan.after(progress, bit), &next_board, &rest, hold.next()) {
                    return Some([vec![placement], way].concat());
                }
            }
        }
        None
    }

    fn perfect_clear(
        &self,
        progress: PlanProgress,
        board: &Board,
        pieces: &[PieceKind],
        hold: Hold,
    ) -> Option<Vec<Placement>> {
        let left = self.plan.pieces().checked_sub(progress.pieces)?;
        if left == 0 {
            return (self.plan.free_pieces == 0 || board.height() == 0).then(Vec::new);
        }
        let field = Field::all_on(board).find(|field| field.pieces() == left)?;
        let problem = Problem { field, moves: &forecast::moves_in(self.well), hold };
        let way = problem.way(pieces.iter().copied(), &Cancel::default())?;
        Some(way.into_iter().map(|piece| Placement { piece, spin: Spin::None }).collect())
    }
}
