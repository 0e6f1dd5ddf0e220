//! The puzzle of a date. Pieces are cut out of full rows, and the search says whether what is left is worth solving.

use jiff::civil::Date;

use super::search::{self, Verdict};
use super::{Puzzle, keys};
use crate::bot::solver::Pattern;
use crate::game::rotation::SRS;
use crate::game::{Block, Board, Cell, GoalKind, Orientation, PieceKind, PuzzleGoal, Random, WIDTH};
use crate::util::date::day_number;
use crate::util::task::Cancel;

/// Positions that the search may look at for one candidate.
const BUDGET: usize = 200_000;
/// Random placements that are tried for one piece, before the candidate is dropped.
const MOST_CUTS: usize = 100;

#[derive(Clone, Copy)]
struct Recipe {
    goal: GoalKind,
    rows: u32,
    /// How many pieces are cut out of the rows.
    pieces: usize,
    /// Whether one of them must be slid or turned under another.
    needs_soft_drop: bool,
}

/// From Monday, and harder toward the end of the week.
const WEEK: [Recipe; 7] = [
    Recipe { goal: GoalKind::PerfectClear, rows: 3, pieces: 3, needs_soft_drop: false },
    Recipe { goal: GoalKind::TSpinDouble, rows: 3, pieces: 2, needs_soft_drop: true },
    Recipe { goal: GoalKind::PerfectClear, rows: 4, pieces: 4, needs_soft_drop: false },
    Recipe { goal: GoalKind::Combo, rows: 5, pieces: 4, needs_soft_drop: false },
    Recipe { goal: GoalKind::TSpinDouble, rows: 3, pieces: 3, needs_soft_drop: true },
    Recipe { goal: GoalKind::PerfectClear, rows: 5, pieces: 4, needs_soft_drop: true },
    Recipe { goal: GoalKind::PerfectClear, rows: 5, pieces: 5, needs_soft_drop: true },
];

/// The puzzle has no title; the screens call it by its date.
pub fn puzzle(date: Date) -> Puzzle {
    let recipe = WEEK[date.weekday().to_monday_zero_offset() as usize];
    let mut random = Random::new(day_number(date), 1);
    loop {
        if let Some(puzzle) = recipe.candidate(&mut random).and_then(|candidate| recipe.with_solution(candidate)) {
            return puzzle;
        }
    }
}

impl Recipe {
    fn candidate(self, random: &mut Random) -> Option<Puzzle> {
        let mut board = Board::default();
        for _ in 0..self.rows {
            board.raise(u16::MAX);
        }
        let mut kinds = PieceKind::ALL.to_vec();
        random.shuffle(&mut kinds);
        kinds.truncate(self.pieces);
        let mut middle = 1 + random.below(WIDTH - 2) as i8;
        let mut to_cut = kinds.clone();
        if self.goal == GoalKind::TSpinDouble {
            middle = cut_slot(&mut board, random);
            kinds.retain(|&kind| kind != PieceKind::T);
            kinds.truncate(self.pieces - 1);
            to_cut.clone_from(&kinds);
            kinds.push(PieceKind::T);
        }
        for kind in to_cut {
            cut_piece(&mut board, kind, middle, random)?;
        }
        random.shuffle(&mut kinds);
        let goal = PuzzleGoal::new(self.goal, if self.goal == GoalKind::Combo { self.pieces as u32 } else { 1 });
        let is_sound = board.full_rows().is_empty() && !has_floating_block(&board);
        is_sound.then(|| Puzzle { board, queue: Pattern::of(kinds), goal: Some(goal), ..Puzzle::default() })
    }

    /// None unless the shortest solution takes every piece and a hold, and only keys that a beginner knows.
    fn with_solution(self, puzzle: Puzzle) -> Option<Puzzle> {
        let mut well = puzzle.start(0);
        let Verdict::Solved(solution) = search::solve_within(&well, BUDGET, &Cancel::default()) else { return None };
        let moves = keys::moves(&mut well, &solution)?;
        let is_good = moves.len() == self.pieces
            && moves.iter().all(|played| played.is_plain)
            && moves.iter().any(|played| played.holds)
            && moves.iter().any(keys::Move::needs_soft_drop) == self.needs_soft_drop;
        is_good.then_some(Puzzle { solution, ..puzzle })
    }
}

/// Cuts the slot of a T-spin double into the two lowest rows, with its way in. Returns the column of its roof.
fn cut_slot(board: &mut Board, random: &mut Random) -> i8 {
    let x = 1 + random.below(WIDTH - 2) as i8;
    let roof_side = random.pick(&[-1, 1]);
    let slot = SRS.piece(PieceKind::T, Orientation::South, Cell::new(x, 1)).cells();
    let way_in = [Cell::new(x, 2), Cell::new(x - roof_side, 2)];
    slot.into_iter().chain(way_in).for_each(|cell| board.set(cell, None));
    x + roof_side
}

/// Cuts a piece out within three columns of `middle`, right under a cell that is empty already. None if no try fits.
fn cut_piece(board: &mut Board, kind: PieceKind, middle: i8, random: &mut Random) -> Option<()> {
    for _ in 0..MOST_CUTS {
        let centre = Cell::new(middle - 3 + random.below(7) as i8, random.below(board.height()) as i8);
        let cells = SRS.piece(kind, random.pick(&Orientation::ALL), centre).cells();
        let is_solid = cells.iter().all(|&cell| board.get(cell).is_some());
        if is_solid && cells.iter().any(|&cell| board.is_free(cell + Cell::new(0, 1))) {
            cells.into_iter().for_each(|cell| board.set(cell, None));
            return Some(());
        }
    }
    None
}

fn has_floating_block(board: &Board) -> bool {
    let neighbours = [Cell::new(0, -1), Cell::new(-1, 0), Cell::new(1, 0)];
    let is_loose =
        |(cell, _): (Cell, Block)| cell.y > 0 && neighbours.iter().all(|&step| board.get(cell + step).is_none());
    board.blocks().any(is_loose)
}
