//! The cells of a fading stack that can still be seen. No rule reads them.

use crate::game::{Cell, Micros, Piece, RowSet};

/// Each cell with the time at which it has vanished, oldest first.
#[derive(Clone, Default)]
pub struct FreshCells(Vec<(Cell, Micros)>);

impl FreshCells {
    pub fn add(&mut self, piece: Piece, now: Micros, lifetime: Micros) {
        self.0.retain(|&(_, until)| until > now);
        self.0.extend(piece.cells().map(|cell| (cell, now + lifetime)));
    }

    pub fn remove_rows(&mut self, rows: RowSet) {
        self.0.retain(|(cell, _)| !rows.iter().any(|y| y as i8 == cell.y));
        for (cell, _) in &mut self.0 {
            cell.y -= rows.iter().filter(|&y| (y as i8) < cell.y).count() as i8;
        }
    }

    pub fn raise(&mut self) {
        self.0.iter_mut().for_each(|(cell, _)| *cell = *cell + Cell::new(0, 1));
    }

    pub fn vanishes_at(&self, cell: Cell) -> Option<Micros> {
        self.0.iter().rfind(|(own, _)| *own == cell).map(|&(_, until)| until)
    }
}
