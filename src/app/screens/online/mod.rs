//! Online matches: the ways in, and the room with its lobby, its match and its result.

mod connection;
mod header;
mod lobby;
mod match_view;
mod members;
mod page;
mod result;
mod room;
mod term;

pub use page::OnlinePage;
pub use room::RoomScreen;
