//! The computer player: move generation, search, the coach, the perfect-clear solver, and what presses keys for it.

mod brain;
pub mod coach;
mod computer;
mod driver;
pub mod duel;
pub mod movegen;
pub mod path;
mod position;
pub mod sample;
mod search;
pub mod solver;
#[cfg(test)]
mod tests;
mod thread;
pub mod tuning;

pub use brain::{Brain, ForfeitCause};
pub use computer::{Computer, LEVELS};
pub use driver::BotDriver;
pub use position::{Placement, Position, can_oppose, can_play};
pub use search::{Budget, Ranking, Weights, search};
