//! What one datagram holds. Any of them may be lost, repeated or overtaken.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::fault::{Fault, Parting};
use super::limits::LARGEST_PACKET;
use crate::game::{Micros, Seat};
use crate::replay::{Name, Participant};

/// It rises with any change to what is sent, or to how the engine plays an online match.
pub const VERSION: u32 = 1;

/// How often each end sends during a round. QUIC answers each packet with one of its own, so a shorter interval would
/// take over 4 KB a second. Locks and attacks do not wait for it.
pub const PACKET_INTERVAL: Micros = Micros::from_ms(50);

#[derive(Debug, Serialize, Deserialize)]
pub enum ClientPacket {
    /// In every version this comes first, and starts with the version.
    Hello {
        version: u32,
        introduction: Introduction,
        is_returning: bool,
    },
    Data(ClientData),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Introduction {
    /// A secret, by which the hub knows the client again on a new connection.
    pub token: u64,
    pub room: Name,
    pub who: Participant,
    pub is_watching: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ClientData {
    pub segment: Segment,
    pub ping: Option<Ping>,
    /// It counts only if the segment ends where the stream that has been received does.
    pub promise: Option<Promise>,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum HubPacket {
    /// In every version this comes first.
    Parting(Parting),
    Data(HubData),
}

#[derive(Debug, Serialize, Deserialize)]
pub struct HubData {
    pub segment: Segment,
    pub pong: Option<Pong>,
    /// How far each field that is in play has got, in milliseconds. They count as a client's promise does.
    pub promises: Vec<(Seat, i32)>,
}

/// A stretch of the sender's stream of messages.
#[derive(Debug, Serialize, Deserialize)]
pub struct Segment {
    /// How much of the other stream the sender has.
    pub received: u64,
    pub offset: u64,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Ping {
    /// By the client's clock.
    pub sent_at: Micros,
    /// The median of the earlier pings.
    pub round_trip_ms: u16,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Pong {
    pub sent_at: Micros,
    pub hub_time: Micros,
}

/// A seat's word that no entry earlier than `upto_ms` will follow.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Promise {
    pub upto_ms: i32,
    /// The checksum of its field at that time.
    pub checksum: [u8; 4],
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("our own types always serialise")
}

/// All the bytes must be used.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Fault> {
    match postcard::take_from_bytes(bytes) {
        Ok((value, [])) => Ok(value),
        _ => Err(Fault::Unreadable),
    }
}

pub fn decode_packet<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Fault> {
    if bytes.len() > LARGEST_PACKET { Err(Fault::TooLarge) } else { decode(bytes) }
}

/// The version in a hello, even if the rest of it cannot be read.
pub fn version_of_hello(bytes: &[u8]) -> Option<u32> {
    let (version, _) = postcard::take_from_bytes(bytes.strip_prefix(&[0])?).ok()?;
    Some(version)
}
