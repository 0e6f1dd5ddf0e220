//! Learn: the course, the openers, the daily puzzle and the player's own.

mod board_preview;
mod drill;
mod exercise;
mod page;
mod puzzle;
mod retry;

pub use drill::DrillScreen;
pub use page::LearnPage;
pub use puzzle::PuzzleScreen;
pub use retry::RetryScreen;
