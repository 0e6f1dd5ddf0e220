//! The rows that a perfect clear is to fill.

use std::ops::RangeInclusive;

use super::cells::{self, MOST_ROWS};
use crate::game::{Board, WIDTH};

/// Rows that were full already are left out.
#[derive(Clone, Copy)]
pub struct Field {
    pub(super) filled: u64,
    pub(super) rows: usize,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum FieldError {
    #[error("lines is {0}; expected 1 to {MOST_ROWS}")]
    Lines(usize),
    #[error("the board has {height} rows, which is more than the {lines} to clear")]
    TooHigh { height: usize, lines: usize },
    #[error("{empty} cells are empty in {lines} lines, and pieces fill only a multiple of 4")]
    Remainder { empty: usize, lines: usize },
}

impl Field {
    pub const LINES: RangeInclusive<usize> = 1..=MOST_ROWS;

    pub fn new(board: &Board, lines: usize) -> Result<Self, FieldError> {
        if !Self::LINES.contains(&lines) {
            return Err(FieldError::Lines(lines));
        }
        if board.height() > lines {
            return Err(FieldError::TooHigh { height: board.height(), lines });
        }
        let (filled, full) = cells::clear_full_rows(board.blocks().map(|(cell, _)| cells::bit(cell)).sum());
        let field = Self { filled, rows: lines - full.count_ones() as usize };
        if !field.empty_cells().is_multiple_of(4) {
            return Err(FieldError::Remainder { empty: field.empty_cells(), lines });
        }
        Ok(field)
    }

    /// Every height at which pieces could empty the board, the lowest first.
    pub fn all_on(board: &Board) -> impl Iterator<Item = Self> {
        Self::LINES.filter_map(|lines| Self::new(board, lines).ok()).filter(|field| field.pieces() > 0)
    }

    fn empty_cells(self) -> usize {
        self.rows * WIDTH - self.filled.count_ones() as usize
    }

    /// How many pieces fill it.
    pub fn pieces(self) -> usize {
        self.empty_cells() / 4
    }
}
