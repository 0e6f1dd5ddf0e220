//! Up to six rows in one word. A cell is bit `10 * y + x`, and a set of rows has a bit for each.

use crate::game::{Cell, WIDTH};

pub const MOST_ROWS: usize = 6;
pub const MOST_PIECES: usize = MOST_ROWS * WIDTH / 4;
pub const ROW: u64 = (1 << WIDTH) - 1;

pub fn bit(cell: Cell) -> u64 {
    1 << (cell.y as usize * WIDTH + cell.x as usize)
}

pub fn lowest_rows(count: usize) -> u64 {
    (1 << (count * WIDTH)) - 1
}

pub fn row(cells: u64, y: usize) -> u64 {
    cells >> (y * WIDTH) & ROW
}

/// The cells that are left when the full rows have gone, and the set of those rows.
pub fn clear_full_rows(cells: u64) -> (u64, u8) {
    let (mut left, mut kept, mut cleared) = (0, 0, 0);
    for y in 0..MOST_ROWS {
        if row(cells, y) == ROW {
            cleared |= 1 << y;
        } else {
            left |= row(cells, y) << (kept * WIDTH);
            kept += 1;
        }
    }
    (left, cleared)
}

/// The same cells as bits `6 * x + y`, so that the lowest bit is in the leftmost column.
pub fn by_column(mut cells: u64) -> u64 {
    let mut turned = 0;
    while cells != 0 {
        let index = cells.trailing_zeros() as usize;
        turned |= 1 << (index % WIDTH * MOST_ROWS + index / WIDTH);
        cells &= cells - 1;
    }
    turned
}
