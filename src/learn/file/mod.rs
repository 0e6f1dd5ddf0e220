//! A puzzle as a small TOML file, and as a fumen.

mod link;
mod read;
pub(super) mod values;
mod write;

pub use link::{in_fumen, link};
pub use read::read;
pub use write::{placement_text, write};

pub const EXTENSION: &str = "puzzle";
pub const LARGEST_FILE: u64 = 256 << 10;
const VERSION: u64 = 1;
/// In a fumen's comment the keys are in a table of this name, so that they fit on one line.
const TABLE: &str = "puzzle";
