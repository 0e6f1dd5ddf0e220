//! The log as a file, and seeking in it.

mod decoder;
mod encoder;
mod error;
mod file;
mod frames;
mod header;
mod moves;
mod opponent;
mod participant;
mod records;
mod summary;
#[cfg(test)]
pub mod tests;
mod timeline;

pub use encoder::Encoder;
pub use error::{LARGEST_FILE, TooLarge};
pub use file::{Decoded, EXTENSION, Replay};
pub use header::Header;
pub use moves::{Moves, PlayedMove};
pub use opponent::OpponentId;
pub use participant::{Name, Participant};
pub use summary::Summary;
pub use timeline::{Snapshot, Timeline};
