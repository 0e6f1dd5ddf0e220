//! Rule sets: values made of independent parts. The engine reads the parts, and never asks which rule set it runs.

mod built_in;
mod clear;
pub mod parts;
mod rule_set;
pub(in crate::game) mod scoring;

pub use built_in::{all, classic, modern, named, of_version};
pub use clear::{Chain, Clear, Spin};
pub use rule_set::Rules;
pub use scoring::{AttackTable, DropPoints, Scoring};
