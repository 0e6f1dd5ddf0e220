//! What happens between the seats of a match.

mod referee;

pub use referee::Referee;
