//! Rule sets as TOML files. `keys.rs` lists every key once, for reading and writing alike.

mod conflicts;
mod keys;
mod kicks;
mod read;
#[cfg(test)]
pub mod tests;
mod values;
mod write;

pub use conflicts::conflict;
pub use read::{Base, LARGEST_FILE, RuleFile, read, read_alone, read_changes};
pub use write::{bare, changes, commented, differences};
