//! The entries of a game's log: the only way into the engine.

use serde::{Deserialize, Serialize};

use super::{Block, Board, Cell, Key, Micros, PieceKind, Seat};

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

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Press(Key),
    Release(Key),
    Edit(Box<Edit>),
    /// This seat gives the match up.
    Forfeit,
    /// Says only that the clock got this far.
    Mark,
}

/// A change that needs the mode's permission to edit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edit {
    Cell(Cell, Option<Block>),
    Board(Box<Board>),
    /// Deals these next, starting with the active piece.
    Queue {
        hold: Option<PieceKind>,
        pieces: Vec<PieceKind>,
    },
    /// A level's gravity, or none at all.
    Gravity(Option<u32>),
}
