//! Where a piece locks.

use crate::game::{Lock, Piece, Spin, Target};

/// A placement of another kind than the piece in play implies a hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub piece: Piece,
    pub spin: Spin,
}

impl Placement {
    pub fn of(lock: &Lock) -> Self {
        Self { piece: lock.piece, spin: lock.clear.spin }
    }

    /// With its cells sorted, so that it is the same however the piece is turned.
    pub fn target(self) -> Target {
        Target { kind: self.piece.kind, cells: self.piece.sorted_cells() }
    }

    pub fn covers_same(self, other: Self) -> bool {
        self.piece.kind == other.piece.kind && self.target() == other.target()
    }
}
