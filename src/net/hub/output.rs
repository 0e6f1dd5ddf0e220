//! What a hub asks of its transport.

use crate::net::fault::Parting;
use crate::net::packet::{self, HubPacket};

/// The transport gives each connection a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ConnectionId(pub u64);

#[derive(Debug)]
pub enum Output {
    Send(ConnectionId, Vec<u8>),
    /// With a last packet, unless the client has moved to another connection.
    Close(ConnectionId, Option<Vec<u8>>),
    /// A line for the server's log.
    Log(String),
}

impl Output {
    pub(super) fn parting(connection: ConnectionId, parting: Parting) -> Self {
        Self::Close(connection, Some(packet::encode(&HubPacket::Parting(parting))))
    }
}
