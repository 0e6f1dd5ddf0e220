//! The pages of the fumen that practice is playing from. The game's log holds its text and the page, so both follow
//! undo, and come back when the game is continued.

use std::sync::Arc;

use crate::exchange::fumen::{self, Fumen, Page, Quiz};
use crate::game::{Board, Edit, Game, PackedBoard, Piece, Seat};
use crate::ui::play::caption;
use crate::ui::{Text, Texts};

#[derive(Default)]
pub struct Pages {
    /// What `pages` was read from.
    text: Option<Arc<str>>,
    pages: Vec<Page>,
    number: usize,
    /// The lines of the longest caption, so that the picture keeps its size as pages turn.
    pub caption_lines: usize,
}

/// The edits that bring in a fumen at its first page.
pub fn edits_to_open(fumen: &Fumen, game: &Game) -> Vec<Edit> {
    [vec![Edit::Fumen(fumen.text.clone())], edits_to_show(&fumen.pages, 0, game)].concat()
}

fn edits_to_show(pages: &[Page], number: usize, game: &Game) -> Vec<Edit> {
    let mut edits = vec![Edit::Page(number), Edit::Board(PackedBoard::of(&pages[number].board))];
    let Quiz { hold, queue, .. } = fumen::starting_queue(&pages[number..]);
    let before = game.player(Seat::FIRST).present_position().unwrap_or_default();
    // What the last page gave does not belong to this one.
    let has_leftovers = before.page.is_some() && (before.hold.is_some() || !before.pieces.is_empty());
    if !queue.is_empty() || has_leftovers {
        edits.push(Edit::Queue { hold, pieces: queue });
    }
    edits
}

impl Pages {
    /// Catches up with the game.
    pub fn follow(&mut self, game: &Game, texts: Texts) {
        let Some(shown) = game.player(Seat::FIRST).fumen_page() else {
            *self = Self::default();
            return;
        };
        if !self.text.as_ref().is_some_and(|text| Arc::ptr_eq(text, &shown.text)) {
            self.text = Some(shown.text.clone());
            self.pages = Fumen::find(&shown.text).map_or(Vec::new(), |fumen| fumen.pages);
            let captions = (0..self.count()).filter_map(|number| self.caption_of(number, texts));
            self.caption_lines = captions.map(|text| caption::lines_needed(&text)).max().unwrap_or(0);
        }
        self.number = shown.number.min(self.count().saturating_sub(1));
    }

    pub fn count(&self) -> usize {
        self.pages.len()
    }

    /// Counted from 0.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The edits that turn so many pages on or back, as far as there are any.
    pub fn edits_to_turn(&self, step: i32, game: &Game) -> Vec<Edit> {
        let number = self.number.saturating_add_signed(step as isize).min(self.count().saturating_sub(1));
        if number == self.number { Vec::new() } else { edits_to_show(&self.pages, number, game) }
    }

    pub fn piece_on(&self, board: &Board) -> Option<Piece> {
        self.pages.get(self.number).filter(|page| page.board == *board)?.piece
    }

    pub fn caption(&self, texts: Texts) -> Option<String> {
        self.caption_of(self.number, texts)
    }

    fn caption_of(&self, number: usize, texts: Texts) -> Option<String> {
        let mut text = self.pages.get(number)?.remark();
        if self.count() > 1 {
            text = format!("{}  {text}", texts.fill(Text::PracticePage, &[&(number + 1), &self.count()]));
        }
        let text = caption::shortened(text.trim());
        if text.is_empty() { None } else { Some(text) }
    }
}
