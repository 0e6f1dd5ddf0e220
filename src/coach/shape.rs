//! What anybody can see of a stack.

use crate::bot::movegen::PackedPlacement;
use crate::bot::{Placement, Stack, find_slot};
use crate::game::{Board, Cell, WIDTH};

/// A column that lies this far below both its neighbours takes only an I.
const PIT_DEPTH: i32 = 3;

/// A stack as it is, or as it is after a placement and its clear.
pub struct StackShape {
    stack: Stack,
    /// The rows that the placement cleared.
    pub lines: u32,
    /// How many of those rows held garbage.
    pub dug: u32,
    pub heights: [i32; WIDTH],
}

impl StackShape {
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

    /// The sum of the steps from each column to the next, leaving the lowest column out.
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

    /// How far a column lies below the lower of its neighbours.
    fn depth(&self, x: usize) -> i32 {
        let height = |x: usize| self.heights.get(x).copied().unwrap_or(i32::MAX);
        height(x.wrapping_sub(1)).min(height(x + 1)) - self.heights[x]
    }

    /// The lowest column, if it is a pit.
    pub fn well(&self) -> Option<usize> {
        Some(self.lowest()).filter(|&x| self.depth(x) >= PIT_DEPTH)
    }

    /// The pits other than the well.
    pub fn extra_pits(&self) -> Vec<usize> {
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
