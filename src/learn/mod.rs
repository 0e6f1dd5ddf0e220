//! Things to learn from: puzzles, the course that they make, and drills.

pub mod course;
mod daily;
pub mod drill;
mod entry;
pub mod file;
pub mod keys;
mod puzzle;
pub mod search;
mod sheet;
#[cfg(test)]
mod tests;
mod words;

pub use entry::{Chapter, PuzzleEntry, Source};
pub use puzzle::Puzzle;
pub use sheet::Sheet;
pub use words::{Translations, Words};
