//! Learn: the course, the openers, the daily puzzle and the player's own.

mod board_preview;
mod dispatch;
mod drill;
mod exercise;
mod page;
mod progress;
mod puzzle;
mod retry;
mod rows;

pub use drill::DrillScreen;
pub use page::LearnPage;
pub use puzzle::PuzzleScreen;
pub use retry::RetryScreen;
