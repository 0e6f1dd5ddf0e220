//! The bot protocol (TBP): one JSON object a line, over a bot's standard input and output.

mod client;
mod messages;
mod process;
mod server;

pub use client::{OutsideBot, Timing};
pub use process::program_name;
pub use server::serve;
