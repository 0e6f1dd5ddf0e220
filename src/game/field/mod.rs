//! Geometry: pieces, the board, and how pieces turn on it.

mod board;
mod location;
mod packed;
mod piece;
pub mod rotation;

pub use board::{Block, Board, FULL_ROW, HEIGHT, RowSet, WIDTH};
pub use location::Location;
pub use packed::PackedBoard;
pub use piece::{Cell, Orientation, Piece, PieceKind, Target, Turn};
