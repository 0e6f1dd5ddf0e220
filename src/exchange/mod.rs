//! Formats that are shared with the outside.

pub mod challenge;
pub mod fumen;
mod json;
pub mod outcome;
pub mod scenario;
pub mod streamed;
pub mod tbp;
