//! Drills: a shape to be built again and again, from pieces that come in another order each time.

mod deal;
pub mod openers;
mod pages;
mod plan;
mod set;
mod step;

pub use deal::{Deal, Dealer, Side};
pub use plan::{Plan, PlanProgress};
pub use set::Drill;
