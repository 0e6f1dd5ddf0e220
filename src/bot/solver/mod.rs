//! The perfect-clear solver. It is exact.
//!
//! It lists the ways to tile the empty cells (`tiling`), and for each looks for an order in which the pieces can be
//! dealt and steered into place (`order`). Queues that have the same pieces share that work, 64 at a time (`batch`),
//! and a choice of pieces that no unsolved queue has is never tiled (`demand`).

mod batch;
mod cells;
mod demand;
mod field;
pub mod forecast;
mod moves;
mod order;
mod pattern;
mod queue;
#[cfg(test)]
mod tests;
mod tiles;
mod tiling;

pub use field::Field;
pub use moves::Moves;
pub use pattern::Pattern;
pub use queue::{Hold, Queue};
pub use tiling::{Answer, Effort, Problem, Progress};
