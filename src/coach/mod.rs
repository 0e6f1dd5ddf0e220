//! The coach: hints, and the review of a game.
//!
//! The computer's search says how much a placement lost. The coach speaks of it only if the board shows why (`comparison`),
//! the player was not building something (`setups`), and keys can play the better way (`plan`).
//!
//! A placement's *loss* is the search's value of the best one, less its own. A *flaw* is anything that the board shows to
//! be wrong, and a *fault* is a flaw that loses enough to be a mistake. Both have the type [`Fault`].

mod comparison;
mod downfall;
mod feat;
mod fewest_keys;
mod finding;
mod grade;
mod graded_move;
mod hint;
mod holes;
mod judge;
mod pick;
mod plan;
mod reason;
mod retry;
mod review;
mod setups;
mod shape;
#[cfg(test)]
mod tests;
mod time_lost;
mod topic;

pub use feat::Feat;
pub use finding::Finding;
pub use hint::hint;
pub use plan::PlanStep;
pub use reason::{Fault, Reason};
pub use retry::{Aim, Retry, RetryState};
pub use review::Review;
pub use topic::Topic;
