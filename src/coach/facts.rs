//! What anybody can see on a board.

use crate::bot::movegen::PackedPlacement;
use crate::bot::{Placement, Position, Stack, find_slot, first_moves};
use crate::game::{Board, Cell, PieceKind, WIDTH};

/// A column that lies so far below both its neighbours takes only an I.
const PIT_DEPTH: i32 = 3;

/// Of a board after a placement, with its full rows gone.
pub struct Facts {
    stack: Stack,
    pub lines: u32,
    /// Those of them that held garbage.
    pub dug: u32,
    pub heights: [i32; WIDTH],
}

impl Facts {
    pub fn of(board: &Board) -> Self {
        let stack = Stack::of(board);
        Self { stack, lines: 0, dug: 0, heights: stack.heights() }
    }

    pub fn after(board: &Board, placement: Placement) -> Self {
        let mut stack = Stack::of(board);
        let rows = stack.place(PackedPlacement::of(placement));
        let dug = board.garbage_rows().iter().filter(|&y| rows.unbounded_shr(y as u32) & 1 == 1).count() as u32;
        Self { stack, lines: rows.count_ones(), dug, heights: stack.heights() }
    }

    pub fn height(&self) -> i32 {
        self.stack.height() as i32
    }

    /// Empty cells under a block.
    pub fn holes(&self) -> u32 {
        self.stack.0.iter().zip(self.heights).map(|(column, height)| height as u32 - column.count_ones()).sum()
    }

    /// Blocks that lie over holes.
    pub fn cover(&self) -> u32 {
        self.stack.0.iter().map(|column| column.count_ones() - column.trailing_ones()).sum()
    }

    /// The steps from each column to the next, leaving the lowest out.
    pub fn roughness(&self) -> i32 {
        let mut heights = self.heights.to_vec();
        heights.remove(self.lowest());
        heights.windows(2).map(|pair| (pair[0] - pair[1]).abs()).sum()
    }

    pub fn has_slot(&self) -> bool {
        find_slot(&self.stack).is_some()
    }

    fn lowest(&self) -> usize {
        (0..WIDTH).rev().min_by_key(|&x| self.heights[x]).unwrap_or(0)
    }

    fn depth(&self, x: usize) -> i32 {
        let height = |x: usize| self.heights.get(x).copied().unwrap_or(i32::MAX);
        height(x.wrapping_sub(1)).min(height(x + 1)) - self.heights[x]
    }

    /// The lowest column, if it is a pit.
    pub fn well(&self) -> Option<usize> {
        Some(self.lowest()).filter(|&x| self.depth(x) >= PIT_DEPTH)
    }

    /// The other pits.
    pub fn gaps(&self) -> Vec<usize> {
        (0..WIDTH).filter(|&x| x != self.lowest() && self.depth(x) >= PIT_DEPTH).collect()
    }

    /// The empty cells of a column, up to its lower neighbour.
    pub fn pit_cells(&self, x: usize) -> Vec<Cell> {
        (self.heights[x]..self.heights[x] + self.depth(x)).map(|y| Cell::new(x as i8, y as i8)).collect()
    }

    /// Whether an I in the lowest column would clear four rows.
    pub fn is_ready_for_four(&self) -> bool {
        let (well, floor) = (self.lowest(), self.heights[self.lowest()] as u32);
        (0..WIDTH).all(|x| x == well || self.stack.0[x].unbounded_shr(floor) & 15 == 15)
    }
}

/// Empty cells under a block, from the floor up.
pub fn holes_in(board: &Board) -> Vec<Cell> {
    let heights = Stack::of(board).heights();
    let cells = (0..board.height() as i8).flat_map(|y| (0..WIDTH as i8).map(move |x| Cell::new(x, y)));
    cells.filter(|&cell| board.is_free(cell) && i32::from(cell.y) < heights[cell.x as usize]).collect()
}

/// The piece that comes after a placement, if it has to make a hole wherever it goes, and so has one from the hold.
pub fn stranded_piece(position: &Position, placement: Placement) -> Option<PieceKind> {
    let mut next = Position { active: None, reachable: None, ..position.clone() };
    next.play(placement).ok()?;
    next.is_hold_used = !next.model.has_hold;
    let holes = Facts::of(&next.board).holes();
    let is_clean = |packed: PackedPlacement| Facts::after(&next.board, packed.unpack()).holes() <= holes;
    next.queue.first().copied().filter(|_| !first_moves(&next).into_iter().any(is_clean))
}
