//! The coach: hints, and the review of a game.
//!
//! The computer's search says how much a placement lost. The coach speaks of it only if the board shows why (`reason`),
//! the player was not building something (`setups`), and keys can play the better way (`plan`).

mod downfall;
mod facts;
mod fewest_keys;
mod finding;
mod grade;
mod hint;
mod plan;
mod reason;
mod record;
mod retry;
mod review;
mod setups;
#[cfg(test)]
mod tests;
mod time_lost;

pub use finding::{Finding, Topic};
pub use hint::hint;
pub use plan::{Feat, Step};
pub use reason::{Fault, Reason};
pub use retry::{Aim, Retry, Standing};
pub use review::Review;
