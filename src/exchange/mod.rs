//! Formats that are shared with the outside.

pub mod fumen;
pub mod outcome;
pub mod scenario;
pub mod tbp;
pub mod text;
pub mod toml;
