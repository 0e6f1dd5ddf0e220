//! A board in a fraction of the memory, for the many that a log and an undo history hold.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Block, Board, Cell, PieceKind, WIDTH};

/// Empty, seven colours and garbage. Ten such digits just fit in a `u32`.
const BASE: u32 = 9;

/// A number for each row up to the highest block, with a digit for each cell.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "Board", into = "Board")]
pub struct PackedBoard(Box<[u32]>);

fn digit_of(block: Option<Block>) -> u32 {
    match block {
        None => 0,
        Some(Block::Garbage) => 1,
        Some(Block::Piece(kind)) => 2 + kind.index() as u32,
    }
}

fn block_of(digit: u32) -> Option<Block> {
    match digit {
        0 => None,
        1 => Some(Block::Garbage),
        _ => Some(Block::Piece(PieceKind::VARIANTS[digit as usize - 2])),
    }
}

impl PackedBoard {
    pub fn of(board: &Board) -> Self {
        let row = |y: i8| (0..WIDTH as i8).rev().fold(0, |row, x| row * BASE + digit_of(board.get(Cell::new(x, y))));
        Self((0..board.height() as i8).map(row).collect())
    }

    pub fn unpack(&self) -> Board {
        let mut board = Board::default();
        for (&row, y) in self.0.iter().zip(0..) {
            for x in 0..WIDTH as u32 {
                board.set(Cell::new(x as i8, y), block_of(row / BASE.pow(x) % BASE));
            }
        }
        board
    }
}

impl From<Board> for PackedBoard {
    fn from(board: Board) -> Self {
        Self::of(&board)
    }
}

impl From<PackedBoard> for Board {
    fn from(packed: PackedBoard) -> Self {
        packed.unpack()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_block_survives_in_every_place() {
        for letter in "IOTSZJLG".chars() {
            let full = letter.to_string().repeat(WIDTH);
            let board = Board::parse(&[&full, "..........", "IOTSZJLG.G", &full].repeat(10)).unwrap();
            assert_eq!(PackedBoard::of(&board).unpack(), board);
        }
    }
}
