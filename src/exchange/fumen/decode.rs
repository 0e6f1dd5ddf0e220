//! From a fumen string or link to its pages.

use anyhow::{Context, Result, anyhow, ensure};

use super::comment;
use super::find::{self, Candidate, Data};
use super::format::*;
use super::markup;
use super::page::Page;
use crate::game::rotation::SRS;
use crate::game::{Board, Piece, WIDTH};
use crate::util::text::quote;

/// A page of text seldom has more, and each can be long.
const MOST_CANDIDATES: usize = 100;

pub struct Fumen {
    /// The prefix and the digits alone.
    pub text: String,
    /// At least one.
    pub pages: Vec<Page>,
}

impl Fumen {
    /// The first in the text that can be read. A link's label is often a shortened copy of the one in its target.
    pub fn find(text: &str) -> Result<Self> {
        ensure!(text.len() <= LONGEST_TEXT, "the fumen is too long; the limit is {} MB", LONGEST_TEXT >> 20);
        let plain = markup::plain(text);
        let mut first_error = None;
        for candidate in find::candidates(&plain).iter().take(MOST_CANDIDATES) {
            match Self::read(candidate, text) {
                Ok(fumen) => return Ok(fumen),
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        Err(first_error.unwrap_or_else(|| anyhow!("{} is not a fumen: it has no \"v115@\"", quote(text))))
    }

    /// Reads the longest run of whole pages that stops at one of the data's possible ends. `pasted` is for messages.
    fn read(candidate: &Candidate, pasted: &str) -> Result<Self> {
        let Data { digits, possible_ends, stopped_at, ends_cleanly } = candidate.data();
        let cells = (candidate.rows()? + 1) * WIDTH;
        let mut reader = PageReader { digits: &digits, cells, field: [0; CELLS], unchanged: 0, comment: String::new() };
        let mut pages = Vec::new();
        let mut longest = None;
        let error = loop {
            ensure!(pages.len() <= MOST_PAGES, "the fumen has too many pages; the limit is {MOST_PAGES}");
            match reader.page() {
                Ok(page) => pages.push(page),
                Err(error) => break error,
            }
            let used = digits.len() - reader.digits.len();
            // A fumen may announce more pages than it has, but if anything follows it then it has been cut.
            let is_whole = reader.unchanged == 0 || (reader.digits.is_empty() && ends_cleanly);
            if is_whole && possible_ends.binary_search(&used).is_ok() {
                longest = Some((pages.len(), used));
            }
        };
        let Some((count, used)) = longest else {
            let cause = match stopped_at {
                Some(letter) if error.is::<EndsTooSoon>() => {
                    anyhow!("{EndsTooSoon}, at {letter:?}, which is not one of its digits")
                }
                _ => error,
            };
            return Err(cause.context(format!("page {} of the fumen {}", pages.len() + 1, quote(pasted))));
        };
        pages.truncate(count);
        Ok(Self { text: format!("v{}@{}", candidate.version, spell(&digits[..used])), pages })
    }
}

#[cfg(test)]
pub fn decode(text: &str) -> Result<Vec<Page>> {
    Ok(Fumen::find(text)?.pages)
}

#[derive(Debug, thiserror::Error)]
#[error("the data ends too soon")]
struct EndsTooSoon;

struct PageReader<'a> {
    digits: &'a [u8],
    /// How many cells this version stores. They are the last of `field`.
    cells: usize,
    field: [u8; CELLS],
    /// Pages still to come that store no field.
    unchanged: usize,
    /// What a page without a comment of its own shows.
    comment: String,
}

impl PageReader<'_> {
    fn number(&mut self, length: usize) -> Result<usize> {
        let digits = self.digits.split_off(..length).ok_or(EndsTooSoon)?;
        Ok(digits.iter().rev().fold(0, |number, &digit| number * 64 + usize::from(digit)))
    }

    fn page(&mut self) -> Result<Page> {
        self.read_field()?;
        let action = self.number(3)?;
        let value = action % 8;
        let orientation = ORIENTATIONS[action / 8 % 4];
        let place = CELLS - self.cells + action / 32 % self.cells;
        let flags = action / (32 * self.cells);
        let piece = value.checked_sub(1).map(|index| {
            SRS.piece(KINDS[index], orientation, cell_at(place) + centre_offset(KINDS[index], orientation))
        });
        if flags & HAS_COMMENT != 0 {
            self.comment = self.read_comment()?;
        }
        let locks = flags & NO_LOCK == 0;
        let page = Page { board: self.board(), piece, locks, comment: self.comment.clone() };
        self.comment = page.inherited_comment();
        if locks {
            self.lock(page.board.clone(), piece, flags)?;
        }
        Ok(page)
    }

    fn read_field(&mut self) -> Result<()> {
        if self.unchanged > 0 {
            self.unchanged -= 1;
            return Ok(());
        }
        let mut start = CELLS - self.cells;
        while start < CELLS {
            let run = self.number(2)?;
            let change = (run / self.cells) as i8 - 8;
            // Published fumens have last runs that go past the field.
            let end = CELLS.min(start + run % self.cells + 1);
            for value in &mut self.field[start..end] {
                *value = value
                    .checked_add_signed(change)
                    .filter(|&value| value <= GARBAGE)
                    .context("a cell has no valid colour")?;
            }
            if change == 0 && run % self.cells == self.cells - 1 {
                self.unchanged = self.number(1)?;
            }
            start = end;
        }
        Ok(())
    }

    fn read_comment(&mut self) -> Result<String> {
        let length = self.number(2)?;
        let mut text = String::new();
        while text.len() < length {
            let group = self.number(5)?;
            text.extend((0..4).map(|place| char::from(32 + (group / 96_usize.pow(place) % 96) as u8)));
        }
        Ok(comment::unescape(&text[..length]))
    }

    fn board(&self) -> Board {
        let mut board = Board::default();
        self.field.iter().enumerate().for_each(|(index, &value)| board.set(cell_at(index), block_of(value)));
        board
    }

    fn lock(&mut self, mut board: Board, piece: Option<Piece>, flags: usize) -> Result<()> {
        if let Some(piece) = piece {
            ensure!(piece.cells().into_iter().all(Board::contains), "its piece is outside the field");
            board.stamp(piece);
            board.erase_from(ROWS);
        }
        board.clear_full_rows();
        self.field[..ROWS * WIDTH].copy_from_slice(&values_of(&board)[..ROWS * WIDTH]);
        if flags & RISE != 0 {
            self.field.copy_within(WIDTH.., 0);
            self.field[ROWS * WIDTH..].fill(0);
        }
        if flags & MIRROR != 0 {
            self.field[..ROWS * WIDTH].chunks_mut(WIDTH).for_each(<[u8]>::reverse);
        }
        Ok(())
    }
}
