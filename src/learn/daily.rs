//! The puzzle of a date. Pieces are cut out of full rows, and the search says whether what is left is worth solving.

use jiff::civil::Date;

use super::search::{self, Verdict};
use super::{Puzzle, keys};
use crate::bot::solver::Pattern;
use crate::game::rotation::SRS;
use crate::game::{Block, Board, Cell, GoalKind, Orientation, PieceKind, PuzzleGoal, Random, WIDTH};
use crate::util::date::day_number;
use crate::util::task::Cancel;

/// For one candidate.
const BUDGET: usize = 200_000;

#[derive(Clone, Copy)]
struct Recipe {
    goal: GoalKind,
    rows: u32,
    /// That are cut out.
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

/// It has no title.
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
        (0..self.rows).for_each(|_| board.raise(u16::MAX));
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
        to_cut.into_iter().try_for_each(|kind| cut_piece(&mut board, kind, middle, random))?;
        random.shuffle(&mut kinds);
        let goal = PuzzleGoal::new(self.goal, if self.goal == GoalKind::Combo { self.pieces as u32 } else { 1 });
        let is_sound = board.full_rows().is_empty() && !has_floating_block(&board);
        is_sound.then(|| Puzzle { board, queue: Pattern::of(kinds), goal: Some(goal), ..Puzzle::default() })
    }

    /// None unless it takes every piece, and only keys that a beginner knows.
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

/// The place of a T-spin double in the two lowest rows, with its way in. Returns the column of its roof.
fn cut_slot(board: &mut Board, random: &mut Random) -> i8 {
    let (x, roof_side) = (1 + random.below(WIDTH - 2) as i8, random.pick(&[-1, 1]));
    let slot = SRS.piece(PieceKind::T, Orientation::South, Cell::new(x, 1)).cells();
    let way_in = [Cell::new(x, 2), Cell::new(x - roof_side, 2)];
    slot.into_iter().chain(way_in).for_each(|cell| board.set(cell, None));
    x + roof_side
}

/// From near a column, and beside or under a cell that is empty already.
fn cut_piece(board: &mut Board, kind: PieceKind, middle: i8, random: &mut Random) -> Option<()> {
    let try_one = |_| {
        let centre = Cell::new(middle - 3 + random.below(7) as i8, random.below(board.height()) as i8);
        SRS.piece(kind, random.pick(&Orientation::ALL), centre).cells()
    };
    let is_open = |cell: &Cell| board.is_free(*cell + Cell::new(0, 1));
    let can_go = |cells: &[Cell; 4]| cells.iter().all(|&cell| board.get(cell).is_some()) && cells.iter().any(is_open);
    let cells = (0..100).map(try_one).find(can_go)?;
    cells.into_iter().for_each(|cell| board.set(cell, None));
    Some(())
}

fn has_floating_block(board: &Board) -> bool {
    let neighbours = [Cell::new(0, -1), Cell::new(-1, 0), Cell::new(1, 0)];
    let is_loose =
        |(cell, _): (Cell, Block)| cell.y > 0 && neighbours.iter().all(|&step| board.get(cell + step).is_none());
    board.blocks().any(is_loose)
}
