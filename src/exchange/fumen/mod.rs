//! Fumen, the text in which players share boards.

mod comment;
mod decode;
mod encode;
mod find;
mod format;
mod markup;
mod page;
#[cfg(test)]
mod tests;

pub use comment::Quiz;
pub use decode::Fumen;
#[cfg(test)]
pub use decode::decode;
pub use encode::encode;
pub use format::{LONGEST_TEXT, MOST_PAGES};
pub use page::{Page, pages_of_way, starting_queue};
