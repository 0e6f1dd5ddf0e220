//! One page of a drill: pieces that may be placed in any order that works.

use crate::game::{Block, Board, Cell, PieceKind, Target};

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub board: Board,
    /// Their rows are counted as on that board.
    pub targets: Vec<Target>,
    pub comment: String,
}

/// A bit for each of a step's targets.
pub type Placed = u16;

impl Step {
    pub const MOST_TARGETS: usize = 15;

    pub fn all_placed(&self) -> Placed {
        (1 << self.targets.len()) - 1
    }

    /// The board with the placed targets on it, before its full rows clear.
    pub fn filled(&self, placed: Placed) -> Board {
        let mut board = self.board.clone();
        for (_, target) in self.targets.iter().enumerate().filter(|(index, _)| placed >> index & 1 == 1) {
            target.cells.into_iter().for_each(|cell| board.set(cell, Some(Block::Piece(target.kind))));
        }
        board
    }

    /// The same, with every target.
    pub fn shape(&self) -> Board {
        self.filled(self.all_placed())
    }

    /// The board with the placed targets on it, after its full rows clear.
    pub fn field(&self, placed: Placed) -> Board {
        let mut board = self.filled(placed);
        board.clear_full_rows();
        board
    }

    /// Each comes with its bit. Its cells are sorted, and lowered by the rows that have cleared.
    pub fn targets_left(&self, placed: Placed) -> Vec<(Placed, Target)> {
        let cleared = self.filled(placed).full_rows();
        let lowered =
            |cell: Cell| Cell::new(cell.x, cell.y - cleared.iter().filter(|&y| y < cell.y as usize).count() as i8);
        let on_field = |(index, target): (usize, &Target)| {
            let mut cells = target.cells.map(lowered);
            cells.sort_unstable();
            (1 << index, Target { cells, ..*target })
        };
        self.targets.iter().enumerate().map(on_field).filter(|(bit, _)| placed & bit == 0).collect()
    }

    /// Whether it is a lone T that clears rows.
    pub fn is_spin(&self) -> bool {
        matches!(self.targets[..], [Target { kind: PieceKind::T, .. }]) && !self.shape().full_rows().is_empty()
    }

    pub fn mirrored(&self) -> Self {
        let mirror = |target: &Target| Target { kind: target.kind.mirrored(), cells: target.cells.map(Cell::mirrored) };
        Self { board: self.board.mirrored(), targets: self.targets.iter().map(mirror).collect(), ..self.clone() }
    }
}
