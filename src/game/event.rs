//! What the engine reports, for sounds, effects and figures.

use serde::{Deserialize, Serialize};

use super::{Clear, Micros, Piece, RowSet};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Shifted,
    Turned,
    Held,
    SoftDropped,
    HardDropped {
        landed: Piece,
        rows: i8,
    },
    Locked(Lock),
    /// The full rows are gone and their points are counted, which can be a while after the lock.
    Cleared,
    LevelledUp,
    GarbageRose,
    Undone,
    Redone,
    Ended(Ending),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lock {
    pub at: Micros,
    /// Only in ticked rule sets.
    pub tick: Option<u64>,
    pub piece: Piece,
    pub rows: RowSet,
    pub clear: Clear,
    /// How many of the rows held garbage.
    pub garbage_rows: u32,
    pub finesse_faults: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    GoalReached,
    TimeUp,
    /// A new piece had no room.
    BlockOut,
    /// A piece locked above the field.
    LockOut,
    /// Garbage pushed the stack through the top.
    PushOut,
    /// An outside bot broke the protocol.
    Forfeit,
}

impl Ending {
    pub fn is_finish(self) -> bool {
        matches!(self, Self::GoalReached | Self::TimeUp)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::GoalReached => "goal_reached",
            Self::TimeUp => "time_up",
            Self::BlockOut => "block_out",
            Self::LockOut => "lock_out",
            Self::PushOut => "push_out",
            Self::Forfeit => "forfeit",
        }
    }
}
