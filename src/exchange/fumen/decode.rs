//! From a fumen string or link to its pages.

use anyhow::{Context, Result, bail, ensure};

use super::comment::{self, Quiz};
use super::format::*;
use super::page::Page;
use crate::game::rotation::SRS;
use crate::game::{Board, Piece};
use crate::util::text::quote;

pub fn decode(text: &str) -> Result<Vec<Page>> {
    ensure!(text.len() <= LONGEST_TEXT, "the fumen is too long; the limit is {} MB", LONGEST_TEXT >> 20);
    let digits = digits(text)?;
    let mut reader = PageReader { digits: &digits, field: [0; CELLS], unchanged: 0, comment: String::new() };
    let mut pages = Vec::new();
    while pages.is_empty() || !reader.digits.is_empty() {
        ensure!(pages.len() < MOST_PAGES, "the fumen has too many pages; the limit is {MOST_PAGES}");
        pages.push(reader.page().with_context(|| format!("page {} of the fumen {}", pages.len() + 1, quote(text)))?);
    }
    Ok(pages)
}

fn digits(text: &str) -> Result<Vec<u8>> {
    // A link's `&` ends the data, but an escaped one would not; so the cut comes before the unescaping.
    let data = text.split('&').map(comment::unescape).find_map(|part| {
        let start = ["v115@", "m115@", "d115@", "D115@", "V115@", "M115@"]
            .iter()
            .filter_map(|prefix| part.find(prefix))
            .min()?;
        Some(part[start + 5..].to_owned())
    });
    let data = data.with_context(|| format!("{} is not a fumen: it has no \"v115@\"", quote(text)))?;
    let digit = |letter: char| match DIGITS.iter().position(|&digit| char::from(digit) == letter) {
        Some(value) => Ok(value as u8),
        None => bail!("the fumen {} has {letter:?}, which is not one of its digits", quote(text)),
    };
    data.chars()
        // A link's fragment ends the data, and so does the closing quote of what `export` prints.
        .take_while(|letter| !matches!(letter, '#' | '"'))
        .filter(|&letter| letter != '?' && !letter.is_whitespace())
        .map(digit)
        .collect()
}

struct PageReader<'a> {
    digits: &'a [u8],
    field: [u8; CELLS],
    /// Pages still to come that store no field.
    unchanged: usize,
    /// What a page without a comment of its own shows.
    comment: String,
}

impl PageReader<'_> {
    fn number(&mut self, length: usize) -> Result<usize> {
        let digits = self.digits.split_off(..length).context("the data ends too soon")?;
        Ok(digits.iter().rev().fold(0, |number, &digit| number * 64 + usize::from(digit)))
    }

    fn page(&mut self) -> Result<Page> {
        self.read_field()?;
        let action = self.number(3)?;
        let value = action % 8;
        let orientation = ORIENTATIONS[action / 8 % 4];
        let place = action / 32 % CELLS;
        let flags = action / (32 * CELLS);
        let piece = value.checked_sub(1).map(|index| {
            SRS.piece(KINDS[index], orientation, cell_at(place) + centre_offset(KINDS[index], orientation))
        });
        if flags & HAS_COMMENT != 0 {
            self.comment = self.read_comment()?;
        }
        let page = Page { board: self.board(), piece, comment: self.comment.clone() };
        let locks = flags & NO_LOCK == 0;
        if let Some(quiz) = Quiz::parse(&self.comment) {
            let locked = if locks { piece.map(|piece| piece.kind) } else { None };
            self.comment = quiz.after(locked).to_string();
        }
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
        let mut start = 0;
        while start < CELLS {
            let run = self.number(2)?;
            let change = (run / CELLS) as i8 - 8;
            let end = start + run % CELLS + 1;
            for value in self.field.get_mut(start..end).context("a run goes past the last cell")? {
                *value = value
                    .checked_add_signed(change)
                    .filter(|&value| value <= GARBAGE)
                    .context("a cell has no valid colour")?;
            }
            if run == UNCHANGED {
                self.unchanged = self.number(1)?;
            }
            start = end;
        }
        Ok(())
    }

    fn read_comment(&mut self) -> Result<String> {
        let (length, mut text) = (self.number(2)?, String::new());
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
            ensure!(
                piece.cells().into_iter().all(Board::contains) && piece.top() < ROWS as i8,
                "its piece is outside the field"
            );
            board.stamp(piece);
        }
        board.clear_full_rows();
        self.field[..ROWS * 10].copy_from_slice(&values_of(&board)[..ROWS * 10]);
        if flags & RISE != 0 {
            self.field.copy_within(10.., 0);
            self.field[ROWS * 10..].fill(0);
        }
        if flags & MIRROR != 0 {
            self.field[..ROWS * 10].chunks_mut(10).for_each(<[u8]>::reverse);
        }
        Ok(())
    }
}
