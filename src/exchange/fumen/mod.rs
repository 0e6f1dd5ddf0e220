//! Fumen v115, the text in which players share boards.

mod comment;
mod decode;
mod encode;
#[cfg(test)]
mod tests;

pub use comment::Quiz;
pub use decode::decode;
pub use encode::encode;

use crate::game::rotation::SRS;
use crate::game::{Block, Board, Cell, Kind, Lock, Orientation, Piece, Well};

pub const LONGEST_TEXT: usize = 1 << 20;
pub const MOST_PAGES: usize = 20_000;

const ROWS: usize = 23;
/// The rows from the top down, then the garbage row below the floor.
const CELLS: usize = (ROWS + 1) * 10;
const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// Values 1 to 7; 0 is empty and 8 is garbage.
const KINDS: [Kind; 7] = [Kind::I, Kind::L, Kind::O, Kind::Z, Kind::T, Kind::J, Kind::S];
const GARBAGE: u8 = 8;
const ORIENTATIONS: [Orientation; 4] = [Orientation::South, Orientation::East, Orientation::North, Orientation::West];
/// The run that leaves all cells as they are.
const UNCHANGED: usize = 8 * CELLS + CELLS - 1;

const RISE: usize = 1;
const MIRROR: usize = 2;
const GUIDELINE_COLOURS: usize = 4;
const HAS_COMMENT: usize = 8;
const NO_LOCK: usize = 16;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Page {
    /// Before the page's own piece is stamped.
    pub board: Board,
    /// In the coordinates of SRS.
    pub piece: Option<Piece>,
    pub comment: String,
}

impl Page {
    /// The position, with its hold and queue as a quiz.
    pub fn of(well: &Well) -> Self {
        let mut board = well.board().clone();
        board.clear_full_rows();
        Self { board, piece: None, comment: Quiz { hold: well.held(), queue: well.queue(), text: None }.to_string() }
    }

    /// The page of a lock, given the board as it was before it. Other rules' pieces become the SRS piece on their cells.
    pub fn of_lock(board: Board, lock: &Lock) -> Self {
        let (kind, cells) = (lock.piece.kind, lock.piece.sorted_cells());
        let turns = std::iter::once(lock.piece.orientation).chain(Orientation::ALL);
        let candidates = turns.flat_map(|turn| cells.map(|centre| SRS.piece(kind, turn, centre)));
        let piece = candidates.into_iter().find(|piece| piece.sorted_cells() == cells && piece.top() < ROWS as i8);
        Self { board, piece, comment: String::new() }
    }
}

/// What is added to a stored position to get the piece's SRS centre.
fn centre_offset(kind: Kind, orientation: Orientation) -> Cell {
    use Orientation::*;
    let (x, y) = match (kind, orientation) {
        (Kind::O | Kind::S | Kind::Z, North) | (Kind::I, West) => (0, -1),
        (Kind::O | Kind::I, South) | (Kind::Z, West) => (1, 0),
        (Kind::O, West) => (1, -1),
        (Kind::S, East) => (-1, 0),
        _ => (0, 0),
    };
    Cell::new(x, y)
}

fn cell_at(index: usize) -> Cell {
    Cell::new((index % 10) as i8, ROWS as i8 - 1 - (index / 10) as i8)
}

fn value_of(block: Option<Block>) -> u8 {
    match block {
        None => 0,
        Some(Block::Garbage) => GARBAGE,
        Some(Block::Piece(kind)) => KINDS.iter().position(|&known| known == kind).map_or(0, |index| index as u8 + 1),
    }
}

fn block_of(value: u8) -> Option<Block> {
    let index = usize::from(value.checked_sub(1)?);
    Some(KINDS.get(index).map_or(Block::Garbage, |&kind| Block::Piece(kind)))
}

fn values_of(board: &Board) -> [u8; CELLS] {
    std::array::from_fn(|index| value_of(board.get(cell_at(index))))
}
