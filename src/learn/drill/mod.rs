//! Drills: a shape to be built again and again, from pieces that come in another order each time.

mod deal;
mod definition;
pub mod openers;
mod pages;
mod plan;
mod step;

pub use deal::{Deal, Dealer, Side};
pub use definition::Drill;
pub use plan::{Plan, PlanProgress};
