//! The locked cells.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Cell, Kind, Piece};

pub const WIDTH: usize = 10;
/// Rows stored. A rule set shows about half of them.
pub const HEIGHT: usize = 40;
const FULL_ROW: u16 = (1 << WIDTH) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "char", into = "char")]
pub enum Block {
    Piece(Kind),
    Garbage,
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
    type Error = String;
    fn try_from(letter: char) -> Result<Self, String> {
        match letter {
            'G' | 'g' | '#' => Ok(Self::Garbage),
            _ => Kind::from_letter(letter)
                .map(Self::Piece)
                .ok_or_else(|| format!("{letter:?} is not \".\", \"G\", \"#\" or a piece's letter")),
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
        (0..HEIGHT).filter(move |&y| self.contains(y))
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Row {
    mask: u16,
    blocks: [Option<Block>; WIDTH],
}

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Board {
    rows: [Row; HEIGHT],
}

impl Default for Board {
    fn default() -> Self {
        Self { rows: [Row::default(); HEIGHT] }
    }
}

impl Board {
    /// Reads rows from the top down, resting on the floor.
    pub fn parse(rows: &[impl AsRef<str>]) -> Result<Self, String> {
        if rows.len() > HEIGHT {
            return Err(format!("{} rows are too many; the most is {HEIGHT}", rows.len()));
        }
        let mut board = Self::default();
        for (index, row) in rows.iter().map(AsRef::as_ref).enumerate() {
            let blame = |cause: String| format!("row {} is {}: {cause}", index + 1, super::dial::quote(row));
            let letters: Vec<char> = row.chars().filter(|letter| !letter.is_whitespace()).collect();
            if letters.len() != WIDTH {
                return Err(blame(format!("expected {WIDTH} cells, found {}", letters.len())));
            }
            for (x, &letter) in letters.iter().enumerate().filter(|&(_, &letter)| letter != '.') {
                let block = Block::try_from(letter).map_err(blame)?;
                board.set(Cell::new(x as i8, (rows.len() - 1 - index) as i8), Some(block));
            }
        }
        Ok(board)
    }

    /// The rows as [`Board::parse`] reads them, without the empty ones at the top.
    pub fn text(&self) -> Vec<String> {
        let spell = |row: &Row| row.blocks.iter().map(|block| block.map_or('.', char::from)).collect();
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
    }

    /// The number of rows up to the highest filled cell.
    pub fn height(&self) -> usize {
        self.rows.iter().rposition(|row| row.mask != 0).map_or(0, |y| y + 1)
    }

    fn rows_where(&self, test: impl Fn(&Row) -> bool) -> RowSet {
        RowSet(self.rows.iter().rev().fold(0, |set, row| set << 1 | u64::from(test(row))))
    }

    pub fn full_rows(&self) -> RowSet {
        self.rows_where(|row| row.mask == FULL_ROW)
    }

    pub fn garbage_rows(&self) -> RowSet {
        self.rows_where(|row| row.mask != 0 && row.blocks.contains(&Some(Block::Garbage)))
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
            }
        }
        self.rows[kept..].fill(Row::default());
    }

    pub fn erase_from(&mut self, y: usize) {
        self.rows[y..].fill(Row::default());
    }

    /// Pushes a row in from below, with garbage in the columns of `mask`. False if a cell left through the top.
    pub fn raise(&mut self, mask: u16) -> bool {
        let had_room = self.rows[HEIGHT - 1].mask == 0;
        self.rows.rotate_right(1);
        let blocks = std::array::from_fn(|x| (mask >> x & 1 == 1).then_some(Block::Garbage));
        self.rows[0] = Row { mask: mask & FULL_ROW, blocks };
        had_room
    }
}

impl From<Board> for Vec<String> {
    fn from(board: Board) -> Self {
        board.text()
    }
}

impl TryFrom<Vec<String>> for Board {
    type Error = String;
    fn try_from(rows: Vec<String>) -> Result<Self, String> {
        Self::parse(&rows)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.text().fmt(out)
    }
}
