//! Online matches. Each seat owns its log, a hub checks the logs by playing them, and everyone gets the same room log.
//!
//! [`Hub`] and [`Client`] are state machines: bytes and time go in, and bytes come out. Only `transport` has sockets
//! and threads. `docs/protocol.md` describes what is sent.

mod channel;
mod client;
mod fault;
mod hub;
pub mod limits;
mod message;
mod online_match;
mod packet;
mod rate_limiter;
mod terms;
#[cfg(test)]
mod tests;
pub mod transport;

pub use client::{Client, LiveView};
pub use fault::{Parting, Trouble};
pub use message::{MemberId, MemberView, Notice, Request, Roster};
pub use online_match::OnlineMatch;
pub use packet::{Introduction, VERSION};
pub use terms::Terms;
