//! The locked cells.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Cell, Piece, PieceKind};
use crate::util::text::quote;

pub const WIDTH: usize = 10;
/// Rows stored. A rule set shows about half of them.
pub const HEIGHT: usize = 40;
pub const FULL_ROW: u16 = (1 << WIDTH) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "char", into = "char")]
pub enum Block {
    Piece(PieceKind),
    Garbage,
}

#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not \".\", \"G\", \"#\" or a piece's letter")]
pub struct NotABlock(char);

/// Rows count from 1, at the top.
#[derive(Debug, thiserror::Error)]
pub enum BoardError {
    #[error("{0} rows are too many; the most is {HEIGHT}")]
    TooManyRows(usize),
    #[error("row {number} is {}: expected {WIDTH} cells, found {cells}", quote(.text))]
    Width { number: usize, text: String, cells: usize },
    #[error("row {number} is {}: {cause}", quote(.text))]
    Letter { number: usize, text: String, cause: NotABlock },
}

impl From<Block> for char {
    fn from(block: Block) -> Self {
        match block {
            Block::Piece(kind) => kind.letter(),
            Block::Garbage => 'G',
        }
    }
}

impl TryFrom<char> for Block {
    type Error = NotABlock;
    fn try_from(letter: char) -> Result<Self, NotABlock> {
        match letter {
            'G' | 'g' | '#' => Ok(Self::Garbage),
            _ => PieceKind::from_letter(letter).map(Self::Piece).ok_or(NotABlock(letter)),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RowSet(u64);

impl RowSet {
    pub fn contains(self, y: usize) -> bool {
        self.0 >> y & 1 == 1
    }

    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = usize> {
        (0..(u64::BITS - self.0.leading_zeros()) as usize).filter(move |&y| self.contains(y))
    }
}

#[derive(Clone, Copy, Default, Eq)]
struct BoardRow {
    mask: u16,
    blocks: [Option<Block>; WIDTH],
    /// The cells at whose right side, and at whose top, one piece ends and another begins.
    right_seams: u16,
    top_seams: u16,
}

/// Seams are only for the eye: no file holds them, and no rule reads them.
impl PartialEq for BoardRow {
    fn eq(&self, other: &Self) -> bool {
        self.blocks == other.blocks
    }
}

impl BoardRow {
    fn has_garbage(&self) -> bool {
        self.mask != 0 && self.blocks.contains(&Some(Block::Garbage))
    }
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Board {
    rows: [BoardRow; HEIGHT],
}

impl Default for Board {
    fn default() -> Self {
        Self { rows: [BoardRow::default(); HEIGHT] }
    }
}

impl Board {
    /// Reads rows from the top down, resting on the floor.
    pub fn parse(rows: &[impl AsRef<str>]) -> Result<Self, BoardError> {
        if rows.len() > HEIGHT {
            return Err(BoardError::TooManyRows(rows.len()));
        }
        let mut board = Self::default();
        for (text, number) in rows.iter().map(AsRef::as_ref).zip(1..) {
            let letters: Vec<char> = text.chars().filter(|letter| !letter.is_whitespace()).collect();
            if letters.len() != WIDTH {
                return Err(BoardError::Width { number, text: text.into(), cells: letters.len() });
            }
            for (x, &letter) in letters.iter().enumerate().filter(|&(_, &letter)| letter != '.') {
                let bad_letter = |cause| BoardError::Letter { number, text: text.into(), cause };
                let block = Block::try_from(letter).map_err(bad_letter)?;
                board.set(Cell::new(x as i8, (rows.len() - number) as i8), Some(block));
            }
        }
        Ok(board)
    }

    /// The rows as [`Board::parse`] reads them, without the empty ones at the top.
    pub fn text(&self) -> Vec<String> {
        let spell = |row: &BoardRow| row.blocks.iter().map(|block| block.map_or('.', char::from)).collect();
        self.rows[..self.height()].iter().rev().map(spell).collect()
    }

    pub fn contains(cell: Cell) -> bool {
        (cell.x as usize) < WIDTH && (cell.y as usize) < HEIGHT
    }

    pub fn get(&self, cell: Cell) -> Option<Block> {
        *self.rows.get(cell.y as usize)?.blocks.get(cell.x as usize)?
    }

    /// Does nothing outside the board.
    pub fn set(&mut self, cell: Cell, block: Option<Block>) {
        if Self::contains(cell) {
            let row = &mut self.rows[cell.y as usize];
            row.blocks[cell.x as usize] = block;
            row.mask = row.mask & !(1 << cell.x) | u16::from(block.is_some()) << cell.x;
        }
    }

    /// Every filled cell, from the floor up.
    pub fn blocks(&self) -> impl Iterator<Item = (Cell, Block)> {
        self.rows[..self.height()].iter().zip(0..).flat_map(|(row, y)| {
            row.blocks.iter().zip(0..).filter_map(move |(block, x)| Some((Cell::new(x, y), (*block)?)))
        })
    }

    /// Everything outside the board is solid.
    pub fn is_free(&self, cell: Cell) -> bool {
        Self::contains(cell) && self.rows[cell.y as usize].mask >> cell.x & 1 == 0
    }

    pub fn fits(&self, piece: Piece) -> bool {
        piece.cells().into_iter().all(|cell| self.is_free(cell))
    }

    /// Where the piece comes to rest if it falls straight down.
    pub fn landing(&self, mut piece: Piece) -> Piece {
        while self.fits(piece.moved(0, -1)) {
            piece = piece.moved(0, -1);
        }
        piece
    }

    pub fn stamp(&mut self, piece: Piece) {
        for cell in piece.cells() {
            self.set(cell, Some(Block::Piece(piece.kind)));
        }
        self.outline(piece.cells());
    }

    /// Puts seams around the cells, and none between them.
    fn outline(&mut self, cells: [Cell; 4]) {
        // The first pass clears each cell's four edges, and the second toggles them. An edge between two of the cells
        // is toggled twice, so it ends up without a seam.
        for toggles in [false, true] {
            for cell in cells.into_iter().filter(|&cell| Self::contains(cell)) {
                let change = |seams: &mut u16, bits: u16| if toggles { *seams ^= bits } else { *seams &= !bits };
                let (bit, y) = (1 << cell.x, cell.y as usize);
                change(&mut self.rows[y].right_seams, bit | bit >> 1);
                for row in &mut self.rows[y.saturating_sub(1)..=y] {
                    change(&mut row.top_seams, bit);
                }
            }
        }
    }

    /// Whether two cells that share a side hold parts of one piece. On a board that was loaded, any of one kind do.
    pub fn are_joined(&self, one: Cell, other: Cell) -> bool {
        let block = self.get(one);
        if !matches!(block, Some(Block::Piece(_))) || block != self.get(other) {
            return false;
        }
        let row = &self.rows[one.y.min(other.y) as usize];
        let seams = if one.y == other.y { row.right_seams } else { row.top_seams };
        seams >> one.x.min(other.x) & 1 == 0
    }

    /// The number of rows up to the highest filled cell.
    pub fn height(&self) -> usize {
        self.rows.iter().rposition(|row| row.mask != 0).map_or(0, |y| y + 1)
    }

    fn rows_where(&self, test: impl Fn(&BoardRow) -> bool) -> RowSet {
        RowSet(self.rows.iter().rev().fold(0, |set, row| set << 1 | u64::from(test(row))))
    }

    pub fn full_rows(&self) -> RowSet {
        self.rows_where(|row| row.mask == FULL_ROW)
    }

    pub fn garbage_rows(&self) -> RowSet {
        self.rows_where(BoardRow::has_garbage)
    }

    pub fn has_garbage_in(&self, y: usize) -> bool {
        self.rows[y].has_garbage()
    }

    /// Whether removing the full rows would leave nothing.
    pub fn is_only_full_rows(&self) -> bool {
        self.rows.iter().all(|row| row.mask == 0 || row.mask == FULL_ROW)
    }

    /// Removes the full rows, and moves those above them down.
    pub fn clear_full_rows(&mut self) {
        let mut kept = 0;
        for y in 0..HEIGHT {
            if self.rows[y].mask != FULL_ROW {
                self.rows[kept] = self.rows[y];
                kept += 1;
            } else if kept > 0 {
                self.rows[kept - 1].top_seams = FULL_ROW;
            }
        }
        self.rows[kept..].fill(BoardRow::default());
    }

    /// Left for right. S and Z change places, as do J and L.
    pub fn mirrored(&self) -> Self {
        let mut mirrored = Self::default();
        for (cell, block) in self.blocks() {
            let block = if let Block::Piece(kind) = block { Block::Piece(kind.mirrored()) } else { block };
            mirrored.set(cell.mirrored(), Some(block));
        }
        mirrored
    }

    pub fn erase_from(&mut self, y: usize) {
        self.rows[y..].fill(BoardRow::default());
    }

    /// Pushes a row in from below, with garbage in the columns of `mask`. The top row is lost.
    pub fn raise(&mut self, mask: u16) {
        self.rows.rotate_right(1);
        let blocks = std::array::from_fn(|x| (mask >> x & 1 == 1).then_some(Block::Garbage));
        self.rows[0] = BoardRow { mask: mask & FULL_ROW, blocks, ..BoardRow::default() };
    }
}

impl From<Board> for Vec<String> {
    fn from(board: Board) -> Self {
        board.text()
    }
}

impl TryFrom<Vec<String>> for Board {
    type Error = BoardError;
    fn try_from(rows: Vec<String>) -> Result<Self, BoardError> {
        Self::parse(&rows)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.text().fmt(out)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::field::{Orientation, rotation};

    /// Its lower left cell is at `x`, `y`.
    fn square(x: i8, y: i8) -> Piece {
        let piece = rotation::SRS.piece(PieceKind::O, Orientation::North, Cell::new(4, 4));
        let (low, _) = piece.bounds();
        piece.moved(x - low.x, y - low.y)
    }

    #[test]
    fn pieces_of_one_kind_stay_apart_and_a_clear_cuts_one() {
        let mut board = Board::default();
        [square(0, 0), square(2, 0), square(0, 2)].into_iter().for_each(|piece| board.stamp(piece));
        let across = [0, 1, 2].map(|x| board.are_joined(Cell::new(x, 0), Cell::new(x + 1, 0)));
        let up = |board: &Board| [0, 1, 2].map(|y| board.are_joined(Cell::new(0, y + 1), Cell::new(0, y)));
        assert_eq!([across, up(&board)], [[true, false, true]; 2]);
        assert_eq!(Board::parse(&board.text()).unwrap(), board);

        (4..10).for_each(|x| board.set(Cell::new(x, 1), Some(Block::Garbage)));
        board.clear_full_rows();
        assert_eq!(up(&board), [false, true, false]);
    }
}
