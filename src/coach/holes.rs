//! The holes of a board: which are next to be opened, and what lies in their way.

use crate::bot::{Placement, Stack, Style};
use crate::game::{Board, Cell, WIDTH};

/// Empty cells under a block, from the floor up.
pub fn holes_in(board: &Board) -> Vec<Cell> {
    let heights = Stack::of(board).heights();
    empty_cells(board).filter(|cell| i32::from(cell.y) < heights[cell.x as usize]).collect()
}

fn empty_cells(board: &Board) -> impl Iterator<Item = Cell> {
    let cells = (0..board.height() as i8).flat_map(|y| (0..WIDTH as i8).map(move |x| Cell::new(x, y)));
    cells.filter(|&cell| board.is_free(cell))
}

/// The holes that are next to be opened, from the floor up: in a dig those of the top two rows of garbage, and otherwise
/// those of the highest row that has any.
pub fn next_holes(board: &Board, style: Style) -> Vec<Cell> {
    let (holes, rows) = if style == Style::Dig { (holes_in_garbage(board), 2) } else { (holes_in(board), 1) };
    let top = holes.last().map_or(0, |hole| hole.y);
    holes.into_iter().filter(|hole| hole.y > top - rows).collect()
}

fn holes_in_garbage(board: &Board) -> Vec<Cell> {
    empty_cells(board).filter(|cell| board.has_garbage_in(cell.y as usize)).collect()
}

/// The cells of a placement that are left once its rows have cleared.
pub fn blocks_left(board: &Board, placement: Placement) -> Vec<Cell> {
    let mut stamped = board.clone();
    stamped.stamp(placement.piece);
    let stays = |cell: &Cell| (0..WIDTH as i8).any(|x| stamped.is_free(Cell::new(x, cell.y)));
    placement.piece.cells().into_iter().filter(stays).collect()
}

/// The holes that a placement makes, on the board before its rows clear.
pub fn holes_made(board: &Board, placement: Placement) -> Vec<Cell> {
    let (old, mut stamped) = (holes_in(board), board.clone());
    stamped.stamp(placement.piece);
    holes_in(&stamped).into_iter().filter(|cell| !old.contains(cell)).collect()
}

/// The empty cells of the rows that must clear before the top row of garbage can.
pub fn gaps_over_garbage(board: &Board) -> Vec<Cell> {
    let Some(hole) = holes_in_garbage(board).pop() else { return Vec::new() };
    empty_cells(board).filter(|cell| cell.y > hole.y && !board.is_free(Cell::new(hole.x, cell.y))).collect()
}
