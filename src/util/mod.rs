//! Helpers that know nothing of the game.

pub mod date;
pub mod io;
pub mod names;
pub mod processor;
pub mod simd;
pub mod task;
pub mod text;
pub mod toml;
