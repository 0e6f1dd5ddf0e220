//! Why a visit to a room ends.

use serde::{Deserialize, Serialize};

/// A breach of the protocol, by either end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum Fault {
    #[error("a message that cannot be read")]
    Unreadable,
    #[error("a message past the size limit")]
    TooLarge,
    #[error("too many packets")]
    TooManyPackets,
    #[error("too many requests")]
    TooManyRequests,
    #[error("too many key presses")]
    TooManyKeys,
    #[error("an entry that is out of order")]
    OutOfOrder,
    #[error("an attack or a top-out that never was")]
    FalseNews,
    #[error("a field that differs from its log")]
    Desync,
    #[error("rules or settings that cannot be played")]
    BadTerms,
    #[error("a match past the limit of its length")]
    TooLong,
    #[error("no greeting")]
    NoGreeting,
}

/// Why the hub lets someone go.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum Parting {
    /// Holds the hub's version. It is the first variant in every version, so that any two can tell who must update.
    #[error("speaks another version of the protocol than {0}")]
    OtherVersion(u32),
    #[error("left")]
    Left,
    #[error("was removed by the host")]
    Removed,
    #[error("was cut for {0}")]
    Cut(Fault),
    #[error("was silent for too long")]
    Silent,
    #[error("found the room full")]
    RoomFull,
    #[error("found the server full")]
    ServerFull,
    #[error("was told that the room has closed")]
    Closed,
}

/// Why a visit has ended, as the client sees it.
#[derive(Clone, Debug, PartialEq)]
pub enum Trouble {
    Parted(Parting),
    NoAnswer,
    Lost,
    BadHost(Fault),
    /// The relay that a code needs cannot be reached.
    NoRelay,
    /// Holds the system's error message.
    CannotConnect(String),
}
