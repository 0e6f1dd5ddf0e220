//! The computer player: move generation, search, the perfect-clear solver, and what presses keys for it.
//!
//! - What it sees: a `position`, with its `model` of the rules.
//! - Where a piece can go: `routes` tries real keys (`strokes`, `hands`), and `path` does so without a clock. The
//!   searches use faster guesses: `movegen` for rules like Modern, and `drops` for the others.
//! - What chooses: a `brain`. Ours is the `computer`, which ranks placements with `search` or `score`.
//! - What plays: `driver` in a running game, `autoplay` alone, and `duel` without keys.

pub mod autoplay;
mod brain;
mod computer;
mod driver;
mod drops;
pub mod duel;
mod hands;
mod model;
pub mod movegen;
pub mod path;
mod placement;
mod position;
mod ranking;
mod routes;
pub mod sample;
mod score;
mod search;
pub mod solver;
mod stack;
mod strokes;
#[cfg(test)]
mod tests;
mod thread;
pub mod tuning;

pub use brain::{Brain, ForfeitCause};
pub use computer::{Computer, LEVELS, Pace, rank};
pub use driver::BotDriver;
pub use hands::Hands;
pub use model::{Style, is_like_modern};
pub use placement::Placement;
pub use position::Position;
pub use ranking::{Budget, Ranking};
pub use routes::{Route, Routes};
pub use search::{find_slot, first_moves};
pub use stack::Stack;
