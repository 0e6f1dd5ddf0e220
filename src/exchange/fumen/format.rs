//! The numbers by which a fumen names cells, pieces and flags.
//!
//! A number is a few digits of base 64, the lowest first. Each page is:
//!
//! 1. Its field, as runs of cells that differ alike from what the last page left: `(8 + change) * CELLS + length - 1`
//!    in two digits. If nothing differs, one more digit counts the further pages that store no field.
//! 2. Its action, in three digits: `kind + 8 * orientation + 32 * cell + 32 * CELLS * flags`.
//! 3. With [`HAS_COMMENT`], the comment's length in two digits, and then each four letters in base 96 in five digits.

use crate::game::{Block, Board, Cell, Orientation, PieceKind, WIDTH};

pub const LONGEST_TEXT: usize = 1 << 20;
pub const MOST_PAGES: usize = 20_000;

pub const ROWS: usize = 23;
/// The rows from the top down, then the garbage row below the floor.
pub const CELLS: usize = (ROWS + 1) * WIDTH;
pub const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// Values 1 to 7; 0 is empty and 8 is garbage.
pub const KINDS: [PieceKind; 7] =
    [PieceKind::I, PieceKind::L, PieceKind::O, PieceKind::Z, PieceKind::T, PieceKind::J, PieceKind::S];
pub const GARBAGE: u8 = 8;
pub const ORIENTATIONS: [Orientation; 4] =
    [Orientation::South, Orientation::East, Orientation::North, Orientation::West];

// The flags of an action.
pub const RISE: usize = 1;
pub const MIRROR: usize = 2;
pub const GUIDELINE_COLOURS: usize = 4;
pub const HAS_COMMENT: usize = 8;
pub const NO_LOCK: usize = 16;

/// What is added to a stored position to get the piece's SRS centre.
pub fn centre_offset(kind: PieceKind, orientation: Orientation) -> Cell {
    use Orientation::*;
    let (x, y) = match (kind, orientation) {
        (PieceKind::O | PieceKind::S | PieceKind::Z, North) | (PieceKind::I, West) => (0, -1),
        (PieceKind::O | PieceKind::I, South) | (PieceKind::Z, West) => (1, 0),
        (PieceKind::O, West) => (1, -1),
        (PieceKind::S, East) => (-1, 0),
        _ => (0, 0),
    };
    Cell::new(x, y)
}

pub fn spell(digits: &[u8]) -> String {
    digits.iter().map(|&digit| char::from(DIGITS[usize::from(digit)])).collect()
}

pub fn cell_at(index: usize) -> Cell {
    Cell::new((index % WIDTH) as i8, ROWS as i8 - 1 - (index / WIDTH) as i8)
}

pub fn value_of(block: Option<Block>) -> u8 {
    match block {
        None => 0,
        Some(Block::Garbage) => GARBAGE,
        Some(Block::Piece(kind)) => KINDS.iter().position(|&known| known == kind).map_or(0, |index| index as u8 + 1),
    }
}

pub fn block_of(value: u8) -> Option<Block> {
    let index = usize::from(value.checked_sub(1)?);
    Some(KINDS.get(index).map_or(Block::Garbage, |&kind| Block::Piece(kind)))
}

pub fn values_of(board: &Board) -> [u8; CELLS] {
    std::array::from_fn(|index| value_of(board.get(cell_at(index))))
}
