//! Formats that are shared with the outside.

pub mod outcome;
pub mod scenario;
pub mod text;
