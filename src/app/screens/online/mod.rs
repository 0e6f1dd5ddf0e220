//! Online matches: the ways in, and the room with its lobby, its match and its result.

mod connection;
mod door_sign;
mod lobby;
mod match_view;
mod members;
mod result;
mod room;
mod term;
mod ways;

pub use room::RoomScreen;
pub use ways::OnlinePage;
