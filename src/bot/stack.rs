//! The board as the search carries it: a word for each column.

use super::movegen::{BitBoard, PackedPlacement, VISIBLE_ROWS};
use crate::game::rotation::SRS;
use crate::game::{Board, Cell, Orientation, Piece, PieceKind, WIDTH};

/// Rows past the 32nd are left out; a stack that high has lost.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Stack(pub [u32; WIDTH]);

impl Stack {
    pub fn of(board: &Board) -> Self {
        let mut stack = Self::default();
        board.blocks().for_each(|(cell, _)| stack.0[cell.x as usize] |= 1_u32.unbounded_shl(cell.y as u32));
        stack
    }

    pub fn bit_board(&self) -> BitBoard {
        BitBoard::from_rows(
            (0..self.height())
                .map(|y| self.0.iter().rev().fold(0, |row, column| row << 1 | u64::from(column >> y & 1))),
        )
    }

    #[inline(always)]
    pub fn height(&self) -> u32 {
        32 - self.0.iter().fold(0, |any, column| any | column).leading_zeros()
    }

    #[inline(always)]
    pub fn heights(&self) -> [i32; WIDTH] {
        std::array::from_fn(|x| 32 - self.0[x].leading_zeros() as i32)
    }

    pub fn is_empty(&self) -> bool {
        self.0 == [0; WIDTH]
    }

    /// Where a new piece of Modern starts on a stack that has been raised by `risen` rows. None is a block-out.
    pub fn spawn(&self, kind: PieceKind, risen: u8) -> Option<Piece> {
        let piece = SRS.piece(kind, Orientation::North, Cell::new(4, VISIBLE_ROWS as i8));
        let fits = |piece: Piece, risen: u8| {
            piece.cells().iter().all(|cell| self.0[cell.x as usize] >> (cell.y as u8).saturating_sub(risen) & 1 == 0)
        };
        fits(piece, risen).then(|| if fits(piece.moved(0, -1), 0) { piece.moved(0, -1) } else { piece })
    }

    /// For a piece at rest: whether it can move neither up nor sideways, so that it can only have been turned in.
    #[inline(always)]
    pub fn is_immobile(&self, placement: PackedPlacement) -> bool {
        let is_blocked = |right: i32, up: i32| {
            let (left, bottom) = (i32::from(placement.x) + right, i32::from(placement.y) + up);
            placement.form().cells.iter().any(|&(x, y)| {
                self.0.get((left + x) as usize).is_none_or(|column| column.unbounded_shr((bottom + y) as u32) & 1 == 1)
            })
        };
        is_blocked(0, 1) && is_blocked(-1, 0) && is_blocked(1, 0)
    }

    /// Stamps the piece and clears the full rows, which it returns as a mask.
    #[inline(always)]
    pub fn place(&mut self, placement: PackedPlacement) -> u32 {
        let piece = &placement.form().columns[WIDTH - usize::from(placement.x)..][..WIDTH];
        self.0 = std::array::from_fn(|x| self.0[x] | piece[x].unbounded_shl(placement.y.into()));
        let full = self.0.iter().fold(u32::MAX, |full, column| full & column);
        self.0 = without_rows(self.0, full);
        full
    }
}

#[inline(always)]
pub fn without_rows<const N: usize>(mut columns: [u32; N], mut rows: u32) -> [u32; N] {
    while let Some(row) = rows.checked_ilog2() {
        let below = (1 << row) - 1;
        columns = columns.map(|column| column & below | column >> 1 & !below);
        rows &= below;
    }
    columns
}
