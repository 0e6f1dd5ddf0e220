//! The engine: pure, deterministic, and free of floats and clocks.
//!
//! A [`Game`] is its [`Setup`] plus a log of timed [`Entry`] values. Nothing else reaches it.

mod engine;
mod event;
mod field;
mod handling;
mod key;
mod kind;
mod lock_history;
mod log;
mod mode;
mod player;
mod random;
pub mod rules;
mod script;
mod seat;
mod session;
mod setup;
#[cfg(test)]
pub mod tests;
mod time;
mod versus;

pub use engine::Game;
pub use event::{Ending, Event, Lock, Moment, Round, TimedEvent};
pub use field::{
    Block, Board, Cell, FULL_ROW, HEIGHT, Location, Orientation, PackedBoard, Piece, PieceKind, RowSet, Target, Turn,
    WIDTH, rotation,
};
pub use handling::{Handling, SoftDrop};
pub use key::{Key, KeySet};
pub use kind::{GameKind, KindRequest};
pub use lock_history::LockHistory;
pub use log::{Change, Edit, Entry, TooLong};
pub use mode::{Contest, GarbageTerms, GoalKind, Mode, Objective, PuzzleGoal, Ranking, Speed};
pub use player::{ClearDelay, EditedPosition, Player, Rehearsal, Well, finesse};
pub use random::Random;
pub use rules::{Chain, Clear, Rules, Spin};
pub use script::ScriptStep;
pub use seat::{Seat, SeatSet, SeatSetup};
pub use session::{LogError, LogProgress, Session};
pub use setup::Setup;
pub use time::Micros;
pub use versus::{Arrival, Audit, FalseNews, News, Owed, Referee, RoundCall};
