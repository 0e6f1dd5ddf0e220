//! Messages that arrive whole, once and in order, over packets that need not.
//!
//! Each byte goes out in three packets running, so a loss costs one packet's interval and no round trip. If the other
//! end still lacks it, the stream is sent again from there.

use std::collections::VecDeque;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::fault::Fault;
use super::limits::LARGEST_MESSAGE;
use super::packet::{self, Segment};
use crate::game::Micros;

const LONGEST_SEGMENT: u64 = 900;
/// How many further packets carry each byte.
const REPEATS: usize = 2;
/// With no acknowledgement in this time, what was sent is taken for lost.
const RESEND_AFTER: Micros = Micros::from_ms(400);
/// The unacknowledged bytes at which a stream counts as full. It bounds what a slow reader costs.
const WINDOW: usize = 16 << 10;

#[derive(Default)]
pub struct Channel {
    /// The stream from the offset `acknowledged` on.
    outgoing: VecDeque<u8>,
    acknowledged: u64,
    sent: u64,
    /// Where the new bytes of the last packets began, the oldest first.
    recent: [u64; REPEATS],
    waiting_since: Micros,
    received: u64,
    /// Received bytes that have not been decoded yet.
    incoming: VecDeque<u8>,
    owes_acknowledgement: bool,
}

impl Channel {
    pub fn send(&mut self, message: &impl Serialize) {
        // Encoded twice, so that it starts with its length.
        self.outgoing.extend(packet::encode(&packet::encode(message)));
    }

    pub fn has_room(&self) -> bool {
        self.outgoing.len() < WINDOW
    }

    fn end(&self) -> u64 {
        self.acknowledged + self.outgoing.len() as u64
    }

    pub fn has_unsent(&self) -> bool {
        self.sent < self.end()
    }

    /// Whether more is unsent than one packet holds.
    pub fn has_backlog(&self) -> bool {
        self.sent + LONGEST_SEGMENT < self.end()
    }

    pub fn has_unacknowledged(&self) -> bool {
        !self.outgoing.is_empty()
    }

    pub fn owes_acknowledgement(&self) -> bool {
        self.owes_acknowledgement
    }

    /// What the next packet carries. Its bytes count as sent.
    pub fn segment(&mut self, now: Micros) -> Segment {
        if self.sent == self.acknowledged || now - self.waiting_since > RESEND_AFTER {
            self.sent = self.acknowledged;
            self.recent = [self.sent; REPEATS];
            self.waiting_since = now;
        }
        let end = self.end().min(self.sent + LONGEST_SEGMENT);
        let offset = self.recent[0].max(self.acknowledged).max(end.saturating_sub(LONGEST_SEGMENT));
        self.recent.rotate_left(1);
        self.recent[REPEATS - 1] = self.sent;
        self.sent = end;
        self.owes_acknowledgement = false;
        let range = (offset - self.acknowledged) as usize..(end - self.acknowledged) as usize;
        Segment { received: self.received, offset, bytes: self.outgoing.range(range).copied().collect() }
    }

    /// Says whether the stream now ends just where the segment does.
    pub fn receive(&mut self, segment: &Segment, now: Micros) -> Result<bool, Fault> {
        let end = segment.offset.checked_add(segment.bytes.len() as u64).ok_or(Fault::Unreadable)?;
        if segment.received > self.end() {
            return Err(Fault::Unreadable);
        }
        if segment.received > self.acknowledged {
            self.outgoing.drain(..(segment.received - self.acknowledged) as usize);
            self.acknowledged = segment.received;
            self.sent = self.sent.max(self.acknowledged);
            self.waiting_since = now;
        }
        if (segment.offset..end).contains(&self.received) {
            self.incoming.extend(&segment.bytes[(self.received - segment.offset) as usize..]);
            self.received = end;
        }
        self.owes_acknowledgement |= !segment.bytes.is_empty();
        Ok(end == self.received)
    }

    /// None until a whole one has come.
    pub fn next_message<T: DeserializeOwned>(&mut self) -> Result<Option<T>, Fault> {
        let bytes = self.incoming.make_contiguous();
        let (length, rest) = match postcard::take_from_bytes::<u32>(bytes) {
            Ok((length, rest)) => (length as usize, rest),
            Err(postcard::Error::DeserializeUnexpectedEnd) => return Ok(None),
            Err(_) => return Err(Fault::Unreadable),
        };
        if length > LARGEST_MESSAGE {
            return Err(Fault::TooLarge);
        }
        let Some((message, after)) = rest.split_at_checked(length) else { return Ok(None) };
        let message = packet::decode(message)?;
        let used = bytes.len() - after.len();
        self.incoming.drain(..used);
        Ok(Some(message))
    }
}
