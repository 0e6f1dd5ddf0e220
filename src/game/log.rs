//! The entries of a game's log: the only way into the engine.

use serde::{Deserialize, Serialize};

use super::{Block, Board, Cell, Key, Kind, Micros};

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub at: Micros,
    /// 0, or 1 for the right-hand player of a match.
    pub side: usize,
    pub change: Change,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Press(Key),
    Release(Key),
    Edit(Box<Edit>),
    /// This side gives the match up.
    Forfeit,
    /// Says only that the clock got this far.
    Mark,
}

/// A change that only practice allows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Edit {
    Cell(Cell, Option<Block>),
    Board(Box<Board>),
    /// Deals these next, starting with the active piece.
    Queue {
        hold: Option<Kind>,
        pieces: Vec<Kind>,
    },
    /// A level's gravity, or none at all.
    Gravity(Option<u32>),
}
