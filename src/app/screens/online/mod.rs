//! Online matches: the ways in, and the room with its lobby, its match and its result.

mod connection;
mod lobby;
mod match_view;
mod members;
mod result;
mod room;
mod ways;

pub use room::RoomScreen;
pub use ways::OnlinePage;
