//! The entries of a game's log: the only way into the engine.

use serde::{Deserialize, Serialize};

use super::{Block, Cell, GarbageTerms, Handling, Key, Micros, News, PackedBoard, PieceKind, Seat};

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub at: Micros,
    pub seat: Seat,
    pub change: Change,
}

/// An entry from a time that the game has already left. Applying it later would make another game than its log tells.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("an entry for {} ms came when the game was at {} ms", .at.as_ms(), .now.as_ms())]
pub struct LateEntry {
    pub at: Micros,
    pub now: Micros,
}

/// A game past a limit that keeps its memory in bounds. A day's play reaches neither.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum TooLong {
    #[error("the game is past the limit of {} pieces and undo steps", Self::MOST_PIECES)]
    Pieces,
    #[error("the game is past the limit of {} presses, releases and edits", Self::MOST_ENTRIES)]
    Entries,
}

impl TooLong {
    /// For one seat. Each undo, redo and checkpoint counts as a piece too.
    pub const MOST_PIECES: usize = 500_000;
    pub const MOST_ENTRIES: usize = 4_000_000;
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Press(Key),
    Release(Key),
    Edit(Box<Edit>),
    /// The seat's handling from here on, as when someone else takes it over.
    Handling(Box<Handling>),
    /// This seat gives the match up.
    Forfeit,
    /// Only in an online match.
    News(Box<News>),
    /// Says only that the clock got this far.
    Mark,
}

/// A change that needs the mode's permission to edit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edit {
    Cell(Cell, Option<Block>),
    Board(PackedBoard),
    /// Deals these next, starting with the active piece.
    Queue {
        hold: Option<PieceKind>,
        pieces: Vec<PieceKind>,
    },
    /// A level's gravity, or none at all.
    Gravity(Option<u32>),
    /// The garbage that comes from now on.
    Garbage(GarbageTerms),
    /// The edits that follow are one step, which an undo takes back.
    Checkpoint,
    /// A checkpoint between positions that a restart has carried over from the last game.
    CarriedCheckpoint,
    /// The fumen that positions are taken from. The engine only keeps it, and the page, in step with undo.
    Fumen(String),
    /// That fumen's page, counted from 0.
    Page(usize),
}

impl Edit {
    pub fn is_checkpoint(&self) -> bool {
        matches!(self, Self::Checkpoint | Self::CarriedCheckpoint)
    }
}
