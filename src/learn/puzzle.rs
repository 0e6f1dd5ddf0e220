//! A puzzle, and the game that it is played as.

use std::sync::{Arc, LazyLock};

use anyhow::{Result, ensure};

use super::{Translations, Words};
use crate::bot::Placement;
use crate::bot::solver::Pattern;
use crate::exchange::fumen::{Fumen, Page, Quiz};
use crate::game::{
    Board, Game, GameKind, GoalKind, Handling, Key, Mode, PieceKind, PuzzleGoal, Random, Rules, Seat, Setup, Well,
    rules,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Puzzle {
    pub words: Words,
    pub translations: Translations,
    pub board: Board,
    pub hold: Option<PieceKind>,
    pub forbids_hold: bool,
    pub queue: Pattern,
    /// Without one it is only a position, to practise from.
    pub goal: Option<PuzzleGoal>,
    /// Empty if none is known. With a pattern it may not fit the pieces that are dealt.
    pub solution: Vec<Placement>,
    /// A fumen, where the editor had several pages or a comment.
    pub pages: Option<String>,
}

impl Puzzle {
    /// The highest board above which a piece can still enter.
    pub const MOST_ROWS: usize = 18;
    pub const MOST_PIECES: usize = 40;

    /// The number of pieces, with the held one.
    pub fn pieces(&self) -> usize {
        self.queue.length() + usize::from(self.hold.is_some())
    }

    /// A goal with the count that a file need not give. The board's own blocks are added to `shape`.
    pub fn usual_goal(&self, kind: GoalKind, mut shape: Option<Board>) -> Result<PuzzleGoal> {
        ensure!(self.queue.length() > 0, "a goal needs a queue of pieces");
        if let Some(shape) = &mut shape {
            self.board.blocks().for_each(|(cell, block)| shape.set(cell, Some(block)));
        }
        let added = shape.as_ref().map_or(0, |shape| shape.blocks().count() - self.board.blocks().count());
        let count = match kind {
            GoalKind::Garbage => self.board.garbage_rows().len(),
            GoalKind::Combo | GoalKind::NoHoles => self.pieces() as u32,
            GoalKind::Shape => added as u32 / 4,
            _ => 1,
        };
        ensure!(kind != GoalKind::Garbage || count > 0, "the board has no garbage");
        ensure!(count > 0 && added.is_multiple_of(4), "it needs a shape that adds whole pieces to the board");
        Ok(PuzzleGoal { shape, ..PuzzleGoal::new(kind, count) })
    }

    /// Its pages, or else its board. The first has the hold and a fixed queue as a quiz.
    pub fn to_pages(&self) -> Vec<Page> {
        let mut pages = match self.pages.as_deref().map(Fumen::find) {
            Some(Ok(fumen)) => fumen.pages,
            _ => vec![board_page(&self.board, &self.words.title)],
        };
        let queue = if self.queue.is_fixed() { self.queue.draw(&mut Random::new(0, 0)) } else { Vec::new() };
        let text = Some(pages[0].remark()).filter(|text| !text.is_empty());
        pages[0].comment = Quiz { hold: self.hold, queue, text }.to_string();
        pages
    }

    /// The field at the start, with its first piece in play.
    pub fn start(&self, seed: u64) -> Well {
        Game::new(self.setup(seed, Handling::STANDARD), &mut Vec::new()).well(Seat::FIRST).clone()
    }

    /// The seed picks one of a pattern's queues.
    pub fn setup(&self, seed: u64, handling: Handling) -> Setup {
        let mut setup = Setup::new(GameKind::new(rules_with_hold(!self.forbids_hold), Mode::Puzzle), seed);
        // An answer must be right or wrong for everybody.
        setup.seats[0].handling = Handling { srs_plus: false, ..handling };
        setup.board = Some(self.board.clone());
        setup.hold = self.hold;
        setup.pieces = self.queue.draw(&mut Random::new(seed, 0)).into();
        setup.puzzle_goal = self.goal.clone().map(Arc::new);
        setup
    }
}

/// A fumen's page that only shows a board.
pub(super) fn board_page(board: &Board, comment: &str) -> Page {
    Page { board: board.clone(), piece: None, locks: false, comment: comment.into() }
}

/// Modern, with every preview.
fn rules_with_hold(has_hold: bool) -> Arc<Rules> {
    static BOTH: LazyLock<[Arc<Rules>; 2]> = LazyLock::new(|| {
        [false, true].map(|has_hold| {
            let mut rules = Rules::clone(&rules::modern());
            rules.id = Rules::CUSTOM.into();
            rules.is_built_in = false;
            rules.previews = Rules::MOST_PREVIEWS;
            rules.keys.set(Key::Hold, has_hold);
            Arc::new(rules)
        })
    });
    BOTH[usize::from(has_hold)].clone()
}
