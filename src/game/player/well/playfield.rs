//! What locks, clears and rising rows do to the board.

use super::fading::FreshCells;
use crate::game::rules::parts::{Stack, TopOut};
use crate::game::{Board, Cell, Micros, Piece, RowSet, Rules};

/// The board, with the times at which its cells fade.
#[derive(Clone, Default)]
pub struct Playfield {
    pub board: Board,
    fresh: FreshCells,
}

#[derive(Default)]
pub struct FullRows {
    pub rows: RowSet,
    /// How many of them hold garbage.
    pub with_garbage: u32,
    /// Whether removing them leaves nothing.
    pub is_perfect: bool,
}

impl Playfield {
    pub fn new(board: Board) -> Self {
        Self { board, fresh: FreshCells::default() }
    }

    pub fn vanishes_at(&self, cell: Cell) -> Option<Micros> {
        self.fresh.vanishes_at(cell)
    }

    pub fn stamp(&mut self, piece: Piece, rules: &Rules, now: Micros) {
        self.board.stamp(piece);
        if rules.top_out.drops_cells_above_field() {
            self.board.erase_from(rules.field.rows);
        }
        if let Stack::Fading(ms) = rules.stack {
            self.fresh.add(piece, now, Micros::from_ms(ms.into()));
        }
    }

    pub fn full_rows(&self) -> FullRows {
        let rows = self.board.full_rows();
        FullRows {
            rows,
            with_garbage: rows.iter().filter(|&y| self.board.has_garbage_in(y)).count() as u32,
            is_perfect: !rows.is_empty() && self.board.is_only_full_rows(),
        }
    }

    pub fn clear_full_rows(&mut self) {
        self.fresh.remove_rows(self.board.full_rows());
        self.board.clear_full_rows();
    }

    /// Pushes rows of garbage in from below, each a mask of its filled columns.
    pub fn raise(&mut self, rows: &[u16]) {
        for &row in rows {
            self.board.raise(row);
            self.fresh.raise();
        }
    }

    /// Whether the piece that has just locked loses the game. Its full rows must have been removed.
    pub fn is_locked_out(&self, piece: Piece, rules: &Rules) -> bool {
        match rules.top_out {
            TopOut::AnyAbove => self.board.height() > rules.field.rows,
            TopOut::WhollyAbove | TopOut::LocksOverlapping => piece.bottom() >= rules.field.rows as i8,
            TopOut::BoxAbove | TopOut::NoRoom | TopOut::NoRoomAfterLift => false,
        }
    }
}
