//! Bitboards, in as few words as the stack needs.
//!
//! A pair of words holds twelve rows of ten cells: the even rows in one, the odd rows in the other. Within a pair, any
//! displacement is therefore one shift of each word, with nothing to carry from one to the other.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr};

use super::geometry::Form;
use crate::game::{Board, HEIGHT};

pub const ROWS_PER_PAIR: usize = 12;
pub const ALL_WORDS: usize = 2 * HEIGHT.div_ceil(ROWS_PER_PAIR);
const WORD_BITS: u32 = 60;
const WORD: u64 = (1 << WORD_BITS) - 1;
const ROW: u64 = 0x3FF;
/// The first cell of each row.
const FIRST_COLUMN: u64 = WORD / ROW;

/// The word that holds a row, and the bit at which the row starts.
const fn locate(y: usize) -> (usize, u32) {
    (y / ROWS_PER_PAIR * 2 + y % 2, (y % ROWS_PER_PAIR / 2 * 10) as u32)
}

/// The row of a bit in a word.
pub const fn row_of(word: usize, bit: u32) -> usize {
    word / 2 * ROWS_PER_PAIR + bit as usize / 10 * 2 + word % 2
}

#[derive(Clone, Copy, PartialEq)]
pub struct Bits<const W: usize>(pub [u64; W]);

impl<const W: usize> Bits<W> {
    pub const NONE: Self = Self([0; W]);

    /// Every row of the columns from `first` to `last`, which may reach past the walls.
    #[inline(always)]
    pub fn columns(first: i32, last: i32) -> Self {
        Self([(ROW << first.max(0) & ROW >> (9 - last).max(0)) * FIRST_COLUMN; W])
    }

    #[inline(always)]
    pub fn top_rows(count: i32) -> Self {
        let all = Self([WORD; W]);
        all.without(all.shifted(0, -count.max(0)))
    }

    pub fn cell(x: i32, y: i32) -> Self {
        let (home, start) = locate(y as usize);
        Self(from_fn(|word| u64::from(word == home) << (start + x as u32)))
    }

    /// Moves every cell right and up, by at most ten rows. Cells that pass a wall come in at the other, so mask them.
    #[inline(always)]
    pub fn shifted(self, x: i32, y: i32) -> Self {
        let mut moved = Self::NONE;
        for word in 0..W {
            let from = word ^ (y & 1) as usize;
            let by = 10 * ((y + 1 - word as i32 % 2) >> 1) + x;
            let (own, bits) = (self.0[from], by.unsigned_abs());
            moved.0[word] = match by {
                0 => own,
                1.. => (own << bits & WORD) | if from >= 2 { self.0[from - 2] >> (WORD_BITS - bits) } else { 0 },
                _ => own >> bits | if from + 2 < W { self.0[from + 2] << (WORD_BITS - bits) & WORD } else { 0 },
            };
        }
        moved
    }

    /// One column left and one right, for the positions of a piece this wide. Any but the narrowest has none in the
    /// last column, which is where a step through either wall would start or end.
    #[inline(always)]
    pub fn beside(self, width: i32) -> Self {
        let inside = if width > 1 { u64::MAX } else { !FIRST_COLUMN };
        Self(self.0.map(|word| word << 1 & inside | (word & inside) >> 1))
    }

    /// Counts the cells of a map in which none is directly above another, so that the words of a pair never overlap.
    #[inline(always)]
    pub fn count_apart(self) -> u32 {
        self.0.as_chunks().0.iter().map(|[even, odd]| (even | odd).count_ones()).sum()
    }

    /// The cells and all that is under them, in up to two pairs of words.
    #[inline(always)]
    pub fn with_shadow(mut self) -> Self {
        self = self | self.shifted(0, -1);
        self = self | self.shifted(0, -2);
        self = self | self.shifted(0, -4);
        self = self | self.shifted(0, -8);
        if W > 2 { self | self.shifted(0, -8) } else { self }
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & !other.0[word]))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// Calls `visit` with each cell's word and its bit in that word.
    #[inline(always)]
    pub fn for_each(self, mut visit: impl FnMut(usize, u32)) {
        for (index, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                visit(index, word.trailing_zeros());
                word &= word - 1;
            }
        }
    }
}

impl<const W: usize> BitAnd for Bits<W> {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const W: usize> BitOr for Bits<W> {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

/// A board's filled cells.
#[derive(Clone, Copy, Default)]
pub struct BitBoard {
    /// One spare pair, so that stamping needs no test for the top.
    words: [u64; ALL_WORDS + 2],
    pub height: usize,
}

impl BitBoard {
    pub fn of(board: &Board) -> Self {
        let mut rows = [0; HEIGHT];
        board.blocks().for_each(|(cell, _)| rows[cell.y as usize] |= 1 << cell.x);
        Self::from_rows(rows.into_iter())
    }

    /// From the floor up.
    pub fn from_rows(rows: impl Iterator<Item = u64>) -> Self {
        let mut grid = Self::default();
        for (y, row) in rows.enumerate().filter(|&(_, row)| row != 0) {
            grid.words[locate(y).0] |= row << locate(y).1;
            grid.height = y + 1;
        }
        grid
    }

    /// The lowest `W` words. All of them include the solid rows above the board.
    #[inline(always)]
    pub fn window<const W: usize>(&self) -> Bits<W> {
        const CEILING: u64 = WORD & WORD << locate(HEIGHT).1;
        Bits(from_fn(|word| self.words[word] | if word >= ALL_WORDS - 2 { CEILING } else { 0 }))
    }

    /// Stamps a piece at a word and bit of the lowest `W` words. True if a row that it lies in, or near, is full.
    #[inline(always)]
    pub fn stamp<const W: usize>(&mut self, form: &Form, word: usize, bit: u32) -> bool {
        let (pair, mut full) = (word % W / 2 * 2, 0);
        for (word, mask) in (pair..).zip(form.masks[word % 2]) {
            self.words[word] |= mask << bit & WORD;
            self.words[word + 2] |= mask >> (WORD_BITS - bit);
            full |= full_rows(self.words[word]) | full_rows(self.words[word + 2]);
        }
        self.height = self.height.max(row_of(word, bit) + form.height as usize);
        full != 0
    }

    pub fn has_full_row(&self) -> bool {
        self.words.into_iter().any(|word| full_rows(word) != 0)
    }

    #[cold]
    pub fn clear_full_rows(&mut self) {
        let rows = (0..self.height).map(|y| self.words[locate(y).0] >> locate(y).1 & ROW);
        *self = Self::from_rows(rows.filter(|&row| row != ROW));
    }
}

/// Adding 1 to a row's first nine cells carries into the tenth only if all nine are filled.
#[inline(always)]
fn full_rows(word: u64) -> u64 {
    const LAST_COLUMN: u64 = FIRST_COLUMN << 9;
    ((word & !LAST_COLUMN) + FIRST_COLUMN) & word & LAST_COLUMN
}
