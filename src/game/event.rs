//! What the engine reports, for sounds, effects and statistics.

use serde::{Deserialize, Serialize};

use super::{Arrival, Clear, Micros, Piece, RowSet, Seat};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimedEvent {
    pub at: Micros,
    pub seat: Seat,
    pub event: Event,
}

/// The instant in which a seat acts, and the list that its events go to.
pub struct Moment<'a> {
    pub now: Micros,
    /// Only during a tick of a ticked rule set.
    pub tick: Option<u64>,
    seat: Seat,
    events: Option<&'a mut Vec<TimedEvent>>,
}

impl<'a> Moment<'a> {
    pub(super) fn new(now: Micros, seat: Seat, events: &'a mut Vec<TimedEvent>) -> Self {
        Self { now, tick: None, seat, events: Some(events) }
    }

    /// For a well outside any game: no time passes, and events are dropped.
    pub fn untimed() -> Self {
        Self { now: Micros::ZERO, tick: None, seat: Seat::FIRST, events: None }
    }

    pub(super) fn seat(&self) -> Seat {
        self.seat
    }

    pub(super) fn emit(&mut self, event: Event) {
        if let Some(events) = &mut self.events {
            events.push(TimedEvent { at: self.now, seat: self.seat, event });
        }
    }
}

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
    LevelledUp,
    /// Rows have joined this seat's incoming garbage.
    Attacked {
        by: Seat,
        rows: u32,
    },
    /// In an online match, an attack has left this seat.
    Sent {
        to: Seat,
        arrival: Arrival,
    },
    GarbageRose,
    /// A lock has been taken back.
    Undone,
    Redone,
    /// The board or the queue has been set.
    Edited,
    EditUndone,
    EditRedone,
    Ended(Ending),
    /// It concerns every seat, but is reported once, for the first.
    RoundEnded(Round),
}

/// A round of a match that has been judged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Round {
    /// None is a draw.
    pub winner: Option<Seat>,
    pub started_at: Micros,
    pub ended_at: Micros,
    /// By seat.
    pub scores: [u32; Seat::MOST],
}

impl Event {
    /// Whether an undo or a redo has replaced the position.
    pub fn is_jump(&self) -> bool {
        matches!(self, Self::Undone | Self::Redone | Self::EditUndone | Self::EditRedone)
    }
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
    /// Rows of garbage that it makes, before any are cancelled.
    pub attack: u32,
    /// Rows of the unbroken soft drop that ended in it.
    pub soft_rows: u32,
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
    /// An outside bot broke the protocol, or a seat of an online match left or was cut.
    Forfeit,
    /// A puzzle's last piece did not solve it.
    OutOfPieces,
}

impl Ending {
    pub fn is_top_out(self) -> bool {
        matches!(self, Self::BlockOut | Self::LockOut | Self::PushOut)
    }

    pub fn is_finish(self) -> bool {
        matches!(self, Self::GoalReached | Self::TimeUp)
    }
}
