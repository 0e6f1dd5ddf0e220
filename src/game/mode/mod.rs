//! Modes: how a game starts, what it is played for, and what the player may do.

mod definition;
mod objective;
mod progress;
mod puzzle_goal;
mod terms;

pub use definition::{Contest, LevelRise, Mode};
pub use objective::{Objective, Ranking};
pub use progress::{AfterLock, ModeProgress, Stage};
pub use puzzle_goal::{GoalKind, PuzzleGoal};
pub use terms::{GarbageTerms, Speed};
