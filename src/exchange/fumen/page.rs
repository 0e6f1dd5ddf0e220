//! One page of a fumen.

use super::comment::Quiz;
use super::format::ROWS;
use crate::game::rotation::SRS;
use crate::game::{Board, Orientation, Piece, Well};

/// The limit for a queue that is gathered from the pages' pieces.
const LONGEST_QUEUE: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    /// Before the page's own piece is stamped.
    pub board: Board,
    /// In the coordinates of SRS.
    pub piece: Option<Piece>,
    /// Whether the piece locks and full rows clear. If not, the piece is only shown, as on its way down.
    pub locks: bool,
    pub comment: String,
}

impl Page {
    pub fn locked_piece(&self) -> Option<Piece> {
        self.piece.filter(|_| self.locks)
    }

    /// The comment without its quiz.
    pub fn remark(&self) -> String {
        Quiz::parse(&self.comment).map_or(self.comment.clone(), |quiz| quiz.text.unwrap_or_default())
    }

    /// What the next page shows if it has no comment of its own. A quiz moves on by the piece that locks.
    pub(super) fn inherited_comment(&self) -> String {
        match Quiz::parse(&self.comment) {
            Some(quiz) => quiz.after(self.locked_piece().map(|piece| piece.kind)).to_string(),
            None => self.comment.clone(),
        }
    }

    /// The position, with its hold and queue as a quiz.
    pub fn of(well: &Well) -> Self {
        let mut board = well.board().clone();
        board.clear_full_rows();
        Self {
            board,
            piece: None,
            locks: true,
            comment: Quiz { hold: well.held(), queue: well.pieces_in_sight(), text: None }.to_string(),
        }
    }

    /// The page of a lock, given the board as it was before it. Other rules' pieces become the SRS piece on their cells.
    pub fn of_lock(board: Board, locked: Piece) -> Self {
        let (kind, cells) = (locked.kind, locked.sorted_cells());
        let turns = std::iter::once(locked.orientation).chain(Orientation::ALL);
        let mut candidates = turns.flat_map(|turn| cells.map(|centre| SRS.piece(kind, turn, centre)));
        let piece = candidates.find(|piece| piece.sorted_cells() == cells && piece.top() < ROWS as i8);
        Self { board, piece, locks: true, comment: String::new() }
    }
}

/// A page for each piece, with the rows cleared between them.
pub fn pages_of_way(mut board: Board, way: impl IntoIterator<Item = Piece>) -> Vec<Page> {
    let mut pages = Vec::new();
    for piece in way {
        board.clear_full_rows();
        pages.push(Page::of_lock(board.clone(), piece));
        board.stamp(piece);
    }
    if pages.is_empty() { vec![Page { board, piece: None, locks: true, comment: String::new() }] } else { pages }
}

/// The hold and queue to play the first of these pages with: its quiz, or else the pieces that they lock. If they
/// lock none, it is the piece that the first shows.
pub fn starting_queue(pages: &[Page]) -> Quiz {
    let own_quiz = pages.first().and_then(|page| Quiz::parse(&page.comment)).map(|quiz| quiz.after(None));
    own_quiz.unwrap_or_else(|| {
        let mut pieces: Vec<Piece> = pages.iter().filter_map(Page::locked_piece).take(LONGEST_QUEUE).collect();
        if pieces.is_empty() {
            pieces.extend(pages.first().and_then(|page| page.piece));
        }
        Quiz { hold: None, queue: pieces.iter().map(|piece| piece.kind).collect(), text: None }
    })
}
