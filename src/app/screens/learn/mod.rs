//! Learn: the course, the openers, the daily puzzle and the player's own.

mod drill;
mod exercise;
mod glimpse;
mod page;
mod puzzle;

pub use drill::DrillScreen;
pub use page::LearnPage;
pub use puzzle::PuzzleScreen;
