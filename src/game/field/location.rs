//! A piece as JSON gives it: in the bot protocol, in a fumen's page and in a replay's header.

use serde::{Deserialize, Serialize};

use super::rotation::Rotation;
use super::{Cell, Orientation, Piece, PieceKind};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Location {
    r#type: PieceKind,
    orientation: Orientation,
    x: i8,
    y: i8,
}

impl Location {
    pub fn piece(self, rotation: &Rotation) -> Piece {
        rotation.piece(self.r#type, self.orientation, Cell::new(self.x, self.y))
    }
}

impl From<Piece> for Location {
    fn from(piece: Piece) -> Self {
        Self { r#type: piece.kind, orientation: piece.orientation, x: piece.centre.x, y: piece.centre.y }
    }
}
