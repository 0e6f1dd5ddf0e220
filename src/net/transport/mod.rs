//! Carries packets between clients and a hub, as QUIC datagrams. Each link and each server has a thread, and none
//! exists before it is opened.

mod code;
mod destination;
mod discovery;
mod endpoint;
mod keys;
mod link;
mod listen;
mod network;
mod pipe;
mod relay;
mod server;
mod switchboard;
#[cfg(test)]
mod test_server;

pub use destination::{DEFAULT_PORT, Destination};
pub use discovery::{FoundRoom, RoomFinder};
pub use keys::read_or_make_key;
pub use link::Link;
pub use listen::{Hosting, Invitation};
pub use network::{Network, random};
pub use pipe::LinkEvent;
pub use relay::parse_relay;
pub use server::{Server, ServerEvent};
#[cfg(test)]
pub use test_server::TestServer;
