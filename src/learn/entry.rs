//! A puzzle together with where it comes from.

use std::sync::Arc;

use jiff::civil::Date;
use strum::{IntoStaticStr, VariantArray};

use super::{Puzzle, daily, file};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Chapter {
    FirstSteps,
    Stacking,
    Digging,
    Tucks,
    TSpins,
    Combos,
    PerfectClears,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Course(Chapter),
    Daily(Date),
    /// A file or a link.
    Own,
}

#[derive(Clone)]
pub struct PuzzleEntry {
    /// Progress is stored by it, so it never changes.
    pub id: String,
    pub source: Source,
    pub puzzle: Arc<Puzzle>,
}

impl PuzzleEntry {
    pub fn daily(date: Date) -> Self {
        Self { id: format!("daily-{date}"), source: Source::Daily(date), puzzle: Arc::new(daily::puzzle(date)) }
    }

    /// Its id follows from what is to be solved, whatever the file or the puzzle is called.
    pub fn own(puzzle: Puzzle) -> Self {
        let Puzzle { board, hold, forbids_hold, queue, goal, .. } = puzzle.clone();
        let bare = file::write(&Puzzle { board, hold, forbids_hold, queue, goal, ..Puzzle::default() });
        Self {
            id: format!("own-{:08x}", crc32fast::hash(bare.as_bytes())),
            source: Source::Own,
            puzzle: Arc::new(puzzle),
        }
    }
}
