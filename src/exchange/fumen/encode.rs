//! From pages to a fumen string. Rows above the 23rd do not fit, and are left out.

use super::comment;
use super::format::*;
use super::page::Page;
use crate::game::{Block, Board, Piece};

pub fn encode(pages: &[Page]) -> String {
    let mut writer = PageWriter::default();
    let mut inherited_board = Board::default();
    let mut inherited_comment = String::new();
    for (index, page) in pages.iter().enumerate() {
        writer.field(&values_of(&inherited_board), &values_of(&page.board));
        let has_comment = page.comment != inherited_comment;
        let flags = [(index == 0, GUIDELINE_COLOURS), (has_comment, HAS_COMMENT), (!page.locks, NO_LOCK)];
        writer.action(page.piece, flags.iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| flag).sum());
        if has_comment {
            writer.comment(&page.comment);
        }
        inherited_board = board_after(page);
        inherited_comment = page.inherited_comment();
    }
    format!("v115@{}", spell(&writer.digits))
}

/// What a reader will take the next page's changes from.
fn board_after(page: &Page) -> Board {
    let mut board = page.board.clone();
    board.erase_from(ROWS);
    if let Some(piece) = page.locked_piece() {
        board.stamp(piece);
    }
    if page.locks {
        board.clear_full_rows();
    }
    board
}

#[derive(Default)]
struct PageWriter {
    digits: Vec<u8>,
    /// The index of the digit that counts the present run of unchanged pages.
    counter: Option<usize>,
}

impl PageWriter {
    fn number(&mut self, number: usize, length: usize) {
        self.digits.extend((0..length).map(|place| (number >> (6 * place) & 63) as u8));
    }

    fn field(&mut self, before: &[u8; CELLS], after: &[u8; CELLS]) {
        match self.counter.take() {
            Some(counter) if before == after && self.digits[counter] < 63 => {
                self.digits[counter] += 1;
                self.counter = Some(counter);
            }
            _ => {
                let changes: Vec<u8> = before.iter().zip(after).map(|(before, after)| 8 + after - before).collect();
                for run in changes.chunk_by(|one, other| one == other) {
                    self.number(usize::from(run[0]) * CELLS + run.len() - 1, 2);
                }
                if before == after {
                    self.counter = Some(self.digits.len());
                    self.number(0, 1);
                }
            }
        }
    }

    fn action(&mut self, piece: Option<Piece>, flags: usize) {
        let placement = piece.map_or(0, |piece| {
            let offset = centre_offset(piece.kind, piece.orientation);
            let place = (0..CELLS).position(|index| cell_at(index) + offset == piece.centre).unwrap_or(0);
            let orientation = ORIENTATIONS.iter().position(|&known| known == piece.orientation).unwrap_or(0);
            usize::from(value_of(Some(Block::Piece(piece.kind)))) + 8 * orientation + 32 * place
        });
        self.number(placement + flags * 32 * CELLS, 3);
    }

    fn comment(&mut self, text: &str) {
        let mut escaped = Vec::new();
        for letter in text.chars().map(|letter| comment::escape(&letter.to_string())) {
            if escaped.len() + letter.len() >= 64 * 64 {
                break;
            }
            escaped.extend(letter.bytes());
        }
        self.number(escaped.len(), 2);
        for group in escaped.chunks(4) {
            self.number(group.iter().rev().fold(0, |number, &letter| number * 96 + usize::from(letter - 32)), 5);
        }
    }
}
