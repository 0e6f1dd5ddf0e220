//! Modes: how a game starts, what it is played for, and what the player may do.

mod definition;
mod objective;
mod progress;

pub use definition::{Contest, Mode, Speed};
pub use objective::Objective;
pub use progress::{AfterLock, ModeProgress, Stage};
