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
    /// One way, if it is known. With a pattern it may not fit the pieces that are dealt.
    pub solution: Vec<Placement>,
    /// A fumen, where the editor had several pages or a comment.
    pub pages: Option<String>,
}

impl Puzzle {
    /// A piece can still enter above so many.
    pub const MOST_ROWS: usize = 18;
    pub const MOST_PIECES: usize = 40;

    /// With the held one.
    pub fn pieces(&self) -> usize {
        self.queue.length() + usize::from(self.hold.is_some())
    }

    /// With the count that goes without saying. `shape` has the board in it.
    pub fn usual_goal(&self, kind: GoalKind, shape: Option<Board>) -> Result<PuzzleGoal> {
        ensure!(self.queue.length() > 0, "a goal needs a queue of pieces");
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
        let own = self.pages.as_deref().and_then(|text| Fumen::find(text).ok()).map(|fumen| fumen.pages);
        let lone =
            || vec![Page { board: self.board.clone(), piece: None, locks: false, comment: self.words.title.clone() }];
        let mut pages = own.unwrap_or_else(lone);
        let queue = if self.queue.is_fixed() { self.queue.draw(&mut Random::new(0, 0)) } else { Vec::new() };
        let text = Some(pages[0].remark()).filter(|text| !text.is_empty());
        pages[0].comment = Quiz { hold: self.hold, queue, text }.to_string();
        pages
    }

    /// With its first piece in play.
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

/// Modern, with every preview.
fn rules_with_hold(has_hold: bool) -> Arc<Rules> {
    static BOTH: LazyLock<[Arc<Rules>; 2]> = LazyLock::new(|| {
        [false, true].map(|has_hold| {
            let mut rules = Rules::clone(&rules::modern());
            (rules.id, rules.is_built_in) = (Rules::CUSTOM.into(), false);
            rules.previews = Rules::MOST_PREVIEWS;
            rules.keys.set(Key::Hold, has_hold);
            Arc::new(rules)
        })
    });
    BOTH[usize::from(has_hold)].clone()
}
