//! What it takes to open a room, or to join one.

use std::net::SocketAddr;

use crate::net::Terms;
use crate::net::transport::Destination;
use crate::replay::Name;

#[derive(Clone)]
pub struct RoomPlan {
    pub way: RoomWay,
    /// None is the one in the settings.
    pub name: Option<Name>,
    pub is_watching: bool,
    /// They count only if the player is the one to open the room.
    pub terms: Terms,
}

#[derive(Clone)]
pub enum RoomWay {
    /// With no address it listens on the usual port.
    Host {
        address: Option<SocketAddr>,
        has_code: bool,
    },
    Join {
        destination: Destination,
        room: Name,
    },
}
