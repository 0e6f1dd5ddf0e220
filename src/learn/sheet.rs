//! What the editor works on. Unlike a puzzle, it need not make sense yet.

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::puzzle::board_page;
use super::{Puzzle, Translations, Words, file};
use crate::bot::solver::Pattern;
use crate::exchange::fumen::{self, Fumen};
use crate::game::{Board, Cell, GoalKind, PieceKind};
use crate::util::text::printable;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SheetPage {
    pub board: Board,
    pub comment: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    version: u32,
    /// At least one. Play starts on the first, and the goal "shape" is the last.
    pub pages: Vec<SheetPage>,
    /// The index of the page on show.
    pub page: usize,
    pub hold: Option<PieceKind>,
    pub forbids_hold: bool,
    /// The text of a [`Pattern`].
    pub queue: String,
    pub goal: Option<GoalKind>,
    /// None is the goal's usual one.
    pub count: Option<u32>,
    pub height: Option<u32>,
    pub words: Words,
    translations: Translations,
}

impl Default for Sheet {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            pages: vec![SheetPage::default()],
            page: 0,
            hold: None,
            forbids_hold: false,
            queue: String::new(),
            goal: None,
            count: None,
            height: None,
            words: Words::default(),
            translations: Translations::new(),
        }
    }
}

impl Sheet {
    const VERSION: u32 = 1;
    pub const MOST_PAGES: usize = 100;

    pub fn from_json(bytes: &[u8]) -> Result<Self> {
        let sheet: Self = serde_json::from_slice(bytes)?;
        ensure!(sheet.version <= Self::VERSION, "it is from a newer version");
        ensure!(sheet.page < sheet.pages.len(), "it lacks the page that it is on");
        Ok(sheet)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("our own types always serialise")
    }

    pub fn of_puzzle(puzzle: &Puzzle) -> Self {
        let drawn = puzzle.pages.as_deref().and_then(|text| Self::of_fumen(&Fumen::find(text).ok()?).ok());
        let mut pages = drawn.unwrap_or_default().pages;
        pages[0].board = puzzle.board.clone();
        let goal = puzzle.goal.as_ref();
        if let Some(shape) = goal.and_then(|goal| goal.shape.as_ref())
            && pages[pages.len() - 1].board != *shape
        {
            pages.push(SheetPage { board: shape.clone(), comment: String::new() });
        }
        Self {
            pages,
            hold: puzzle.hold,
            forbids_hold: puzzle.forbids_hold,
            queue: puzzle.queue.to_string(),
            goal: goal.map(|goal| goal.kind),
            count: goal.map(|goal| goal.count),
            height: goal.and_then(|goal| goal.height),
            words: puzzle.words.clone(),
            translations: puzzle.translations.clone(),
            ..Self::default()
        }
    }

    pub fn of_fumen(fumen: &Fumen) -> Result<Self> {
        if let Some(puzzle) = file::in_fumen(fumen) {
            return Ok(Self::of_puzzle(&puzzle?));
        }
        let count = fumen.pages.len();
        ensure!(count <= Self::MOST_PAGES, "the fumen has {count} pages; the editor's limit is {}", Self::MOST_PAGES);
        let mut pages: Vec<SheetPage> = fumen
            .pages
            .iter()
            .map(|page| SheetPage {
                board: page.board.clone(),
                comment: printable(&page.remark(), Words::LONGEST_TEXT),
            })
            .collect();
        // A page's piece shows on the next page's board, so the last piece needs a page more.
        if let Some(piece) = fumen.pages[count - 1].locked_piece() {
            let mut board = pages[count - 1].board.clone();
            board.stamp(piece);
            pages.push(SheetPage { board, comment: String::new() });
        }
        let height = pages.iter().map(|page| page.board.height()).max().unwrap_or(0);
        ensure!(
            height <= Puzzle::MOST_ROWS,
            "the fumen has {height} rows; the editor's limit is {}",
            Puzzle::MOST_ROWS
        );
        let quiz = fumen::starting_queue(&fumen.pages);
        let queue = PieceKind::spell(quiz.queue.into_iter().take(Puzzle::MOST_PIECES));
        Ok(Self { pages, hold: quiz.hold, queue, ..Self::default() })
    }

    /// The error says what is missing.
    pub fn to_puzzle(&self) -> Result<Puzzle> {
        let first = &self.pages[0];
        ensure!(first.board.full_rows().is_empty(), "the first page has a full row");
        let page = |page: &SheetPage| board_page(&page.board, &page.comment);
        let has_pages = self.pages.len() > 1 || !first.comment.is_empty();
        let mut puzzle = Puzzle {
            words: self.words.clone(),
            translations: self.translations.clone(),
            board: first.board.clone(),
            hold: self.hold,
            forbids_hold: self.forbids_hold,
            queue: self.queue.parse()?,
            pages: has_pages.then(|| fumen::encode(&Vec::from_iter(self.pages.iter().map(page)))),
            ..Puzzle::default()
        };
        if let Some(kind) = self.goal {
            let shape = (kind == GoalKind::Shape).then(|| self.pages[self.pages.len() - 1].board.clone());
            let mut goal = puzzle.usual_goal(kind, shape)?;
            if let Some(count) = self.count
                && kind != GoalKind::Shape
            {
                goal.count = count;
            }
            goal.height = self.height;
            puzzle.goal = Some(goal);
        }
        // The reader checks the rest, so nothing is saved that it would refuse.
        file::read(file::write(&puzzle).as_bytes())
    }

    pub fn shown(&self) -> &SheetPage {
        &self.pages[self.page]
    }

    pub fn shown_mut(&mut self) -> &mut SheetPage {
        &mut self.pages[self.page]
    }

    /// Mirrors every page, the hold and the queue.
    pub fn mirror(&mut self) {
        self.pages.iter_mut().for_each(|page| page.board = page.board.mirrored());
        self.hold = self.hold.map(PieceKind::mirrored);
        if let Ok(pattern) = self.queue.parse::<Pattern>() {
            self.queue = pattern.mirrored().to_string();
        }
    }

    /// Moves the blocks of the page on show. Those that leave the field are lost.
    pub fn shift(&mut self, step: Cell) {
        let mut shifted = Board::default();
        self.shown().board.blocks().for_each(|(cell, block)| shifted.set(cell + step, Some(block)));
        shifted.erase_from(Puzzle::MOST_ROWS);
        self.shown_mut().board = shifted;
    }

    /// Adds a copy of the page on show after it, without its full rows.
    pub fn add_page(&mut self) {
        if self.pages.len() < Self::MOST_PAGES {
            let mut board = self.shown().board.clone();
            board.clear_full_rows();
            self.page += 1;
            self.pages.insert(self.page, SheetPage { board, comment: String::new() });
        }
    }

    pub fn remove_page(&mut self) {
        if self.pages.len() > 1 {
            self.pages.remove(self.page);
            self.page = self.page.saturating_sub(1);
        }
    }
}
