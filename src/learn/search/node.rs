//! A position of a puzzle, small enough to be copied and hashed.

use crate::bot::movegen::{BitBoard, PackedPlacement};
use crate::game::{Block, Clear, FULL_ROW, GoalKind, PieceKind, PuzzleGoal, WIDTH, Well};

/// The search keeps its pieces under this row, so that the next can always enter.
pub const ROWS: usize = 19;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Node {
    rows: [u16; ROWS],
    /// A bit for each row that has garbage.
    garbage: u32,
    /// The pieces that are left: this one, and those of the queue from `next` on. With hold either can be played.
    pub first: Option<PieceKind>,
    pub next: u8,
    /// How much of the goal's count has been reached.
    pub done: u32,
}

impl Node {
    /// `pieces` are the well's known ones. None if the stack is too high to search.
    pub fn of(well: &Well, pieces: &[PieceKind]) -> Option<Self> {
        let mut node = Self {
            rows: [0; ROWS],
            garbage: 0,
            first: pieces.first().copied(),
            next: 1,
            done: well.progress().rows_done(),
        };
        for (cell, block) in well.board().blocks() {
            *node.rows.get_mut(cell.y as usize)? |= 1 << cell.x;
            node.garbage |= u32::from(block == Block::Garbage) << cell.y;
        }
        Some(node)
    }

    pub fn grid(&self) -> BitBoard {
        BitBoard::from_rows(self.rows.into_iter().map(u64::from))
    }

    pub fn blocks(&self) -> u32 {
        self.rows.into_iter().map(u16::count_ones).sum()
    }

    /// Locks a piece, which lies under [`ROWS`], and clears its rows.
    pub fn lock(&mut self, placement: PackedPlacement, goal: GoalKind) {
        let (form, bottom) = (placement.form(), usize::from(placement.y));
        for (x, y) in form.cells {
            self.rows[bottom + y as usize] |= 1 << (x + i32::from(placement.x));
        }
        let (mut lines, mut garbage_rows) = (0, 0);
        for y in (bottom..bottom + form.height as usize).rev() {
            if self.rows[y] == FULL_ROW {
                self.rows.copy_within(y + 1.., y);
                self.rows[ROWS - 1] = 0;
                lines += 1;
                garbage_rows += self.garbage >> y & 1;
                self.garbage = self.garbage >> (y + 1) << y | self.garbage & ((1 << y) - 1);
            }
        }
        let perfect = lines > 0 && self.rows == [0; ROWS];
        self.done = goal.count_after(
            self.done,
            Clear { lines, spin: placement.spin, perfect, ..Clear::default() },
            garbage_rows,
        );
    }

    pub fn height(&self) -> usize {
        self.rows.iter().rposition(|&row| row != 0).map_or(0, |y| y + 1)
    }

    /// Empty cells that lie under a block.
    pub fn holes(&self) -> u32 {
        let (mut cover, mut holes) = (0, 0);
        for row in self.rows.into_iter().rev() {
            holes += (cover & !row).count_ones();
            cover |= row;
        }
        holes
    }

    /// A lower bound on the pieces to the goal: they must fill the rows that it has yet to clear.
    pub fn fewest_pieces(&self, goal: &PuzzleGoal) -> usize {
        let left = goal.count.saturating_sub(self.done) as usize;
        let mut rows_wanted = left * goal.kind.least_rows() as usize;
        if goal.kind == GoalKind::PerfectClear && left > 0 {
            rows_wanted = rows_wanted.max(self.rows.iter().filter(|&&row| row != 0).count());
        }
        // How many rows have each number of empty cells. Wholly empty rows never run out.
        let mut rows_with = [0; WIDTH + 1];
        for (y, row) in self.rows.into_iter().enumerate() {
            let counts = goal.kind != GoalKind::Garbage || self.garbage >> y & 1 == 1;
            rows_with[WIDTH - row.count_ones() as usize] += usize::from(counts);
        }
        rows_with[WIDTH] = usize::MAX;
        let mut cells = 0;
        for (empty, rows) in rows_with.into_iter().enumerate() {
            let taken = rows.min(rows_wanted);
            cells += taken * empty;
            rows_wanted -= taken;
        }
        let by_count = if matches!(goal.kind, GoalKind::Lines | GoalKind::Garbage) { left.div_ceil(4) } else { left };
        cells.div_ceil(4).max(by_count).max(1)
    }
}
