//! Pieces: 5x5 matrices, turned about their centre cell.

use std::ops::Add;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

/// A position or a displacement. x counts from the left wall, y up from the floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "[i8; 2]", into = "[i8; 2]")]
pub struct Cell {
    pub x: i8,
    pub y: i8,
}

impl Cell {
    pub const fn new(x: i8, y: i8) -> Self {
        Self { x, y }
    }

    /// The cells after this one on the way to `end`, which is always included.
    pub fn line_to(self, end: Self) -> impl Iterator<Item = Self> {
        let step = move |at: Self| at + Self::new((end.x - at.x).signum(), (end.y - at.y).signum());
        std::iter::successors(Some(step(self)), move |&at| (at != end).then(|| step(at)))
    }

    /// The position that is as far from the other wall.
    pub const fn mirrored(self) -> Self {
        Self::new(9 - self.x, self.y)
    }

    pub const fn turned(self, to: Orientation) -> Self {
        let Self { x, y } = self;
        match to {
            Orientation::North => self,
            Orientation::East => Self::new(y, -x),
            Orientation::South => Self::new(-x, -y),
            Orientation::West => Self::new(-y, x),
        }
    }
}

impl Add for Cell {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        // Saturating, so that a position from outside is merely off the board.
        Self::new(self.x.saturating_add(other.x), self.y.saturating_add(other.y))
    }
}

impl From<[i8; 2]> for Cell {
    fn from([x, y]: [i8; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Cell> for [i8; 2] {
    fn from(cell: Cell) -> Self {
        [cell.x, cell.y]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, VariantArray)]
pub enum PieceKind {
    I = 1,
    T,
    J,
    L,
    Z,
    S,
    O,
}

#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not one of I O T S Z J L")]
pub struct NotAPiece(char);

impl PieceKind {
    /// An array, for the tables that are built from it.
    pub const ALL: [Self; 7] = *Self::VARIANTS.first_chunk().unwrap();

    /// The kind's place in [`PieceKind::ALL`] and in every table by kind.
    pub const fn index(self) -> usize {
        self as usize - 1
    }

    pub const fn letter(self) -> char {
        b"ITJLZSO"[self.index()] as char
    }

    pub const fn mirrored(self) -> Self {
        match self {
            Self::J => Self::L,
            Self::L => Self::J,
            Self::S => Self::Z,
            Self::Z => Self::S,
            Self::I | Self::T | Self::O => self,
        }
    }

    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.letter() == letter.to_ascii_uppercase())
    }

    /// Reads a queue such as `IOT`; spaces and commas between the letters are ignored.
    pub fn parse_all(letters: &str) -> Result<Vec<Self>, NotAPiece> {
        let letters = letters.chars().filter(|&letter| !letter.is_whitespace() && letter != ',');
        letters.map(|letter| Self::from_letter(letter).ok_or(NotAPiece(letter))).collect()
    }

    pub fn spell(kinds: impl IntoIterator<Item = Self>) -> String {
        kinds.into_iter().map(Self::letter).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Orientation {
    North,
    East,
    South,
    West,
}

impl Orientation {
    pub const ALL: [Self; 4] = *Self::VARIANTS.first_chunk().unwrap();

    pub const fn after(self, turn: Turn) -> Self {
        Self::ALL[(self as usize + turn as usize) % 4]
    }
}

/// The value is the number of clockwise quarter turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Clockwise = 1,
    Half,
    Anticlockwise,
}

/// The four filled cells of a matrix, relative to its centre.
pub type Shape = [Cell; 4];

/// Reads a 5x5 matrix, top row first, at compile time. Anything but `.` is filled.
pub const fn matrix(rows: [&str; 5]) -> Shape {
    let mut shape = [Cell::new(0, 0); 4];
    let (mut found, mut index) = (0, 0);
    while index < 25 {
        let (row, column) = (index / 5, index % 5);
        if rows[row].as_bytes()[column] != b'.' {
            shape[found] = Cell::new(column as i8 - 2, 2 - row as i8);
            found += 1;
        }
        index += 1;
    }
    assert!(found == 4, "a piece has four cells");
    shape
}

pub const fn turned([a, b, c, d]: Shape, to: Orientation) -> Shape {
    [a.turned(to), b.turned(to), c.turned(to), d.turned(to)]
}

/// A piece somewhere on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    pub kind: PieceKind,
    pub orientation: Orientation,
    pub centre: Cell,
    pub(super) shape: Shape,
}

impl Piece {
    pub fn cells(self) -> [Cell; 4] {
        self.shape.map(|cell| cell + self.centre)
    }

    /// Equal for two pieces that cover the same cells, however they are turned.
    pub fn sorted_cells(self) -> [Cell; 4] {
        let mut cells = self.cells();
        cells.sort_unstable();
        cells
    }

    pub fn moved(self, x: i8, y: i8) -> Self {
        Self { centre: self.centre + Cell::new(x, y), ..self }
    }

    /// The lower left and upper right corners of the smallest box around the cells.
    pub fn bounds(self) -> (Cell, Cell) {
        let cells = self.cells();
        let corner = |pick: fn(i8, i8) -> i8| {
            cells.iter().fold(cells[0], |corner, cell| Cell::new(pick(corner.x, cell.x), pick(corner.y, cell.y)))
        };
        (corner(i8::min), corner(i8::max))
    }

    pub fn bottom(self) -> i8 {
        self.bounds().0.y
    }

    pub fn top(self) -> i8 {
        self.bounds().1.y
    }
}

/// The cells that a piece is to fill. They may lie apart, where rows are to clear between them first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    pub kind: PieceKind,
    pub cells: [Cell; 4],
}
