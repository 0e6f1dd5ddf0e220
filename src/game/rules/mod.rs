//! Rule sets: values made of independent parts. The engine reads the parts, and never asks which rule set it runs.

mod attack;
mod built_in;
mod clear;
pub mod file;
pub mod parts;
mod rule_set;
pub(in crate::game) mod scoring;
pub mod timing;

pub use attack::{Attack, Combo, GarbageRules, Situation, Volley};
pub use built_in::{IDS, all, classic, every_version, in_file, is_built_in, is_outdated, modern, named, of_version};
pub use clear::{Chain, Clear, Spin};
pub use rule_set::{Rules, UsualGoal};
pub use scoring::{DropPoints, Scoring};
