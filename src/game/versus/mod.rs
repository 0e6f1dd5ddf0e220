//! What happens between the seats of a match.

mod audit;
mod news;
mod online;
mod referee;

pub use audit::{Audit, FalseNews, Owed};
pub use news::{Arrival, News, RoundCall};
pub(super) use online::OnlineRound;
pub use referee::Referee;
