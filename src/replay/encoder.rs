//! Writing a replay's records.

use serde::Serialize;

use super::error::{LARGEST_FILE, TooLarge};
use super::frames::{self, Checksum};
use super::header::StoredHeader;
use super::records::{
    CODE_BITS, EDIT, FINE_TIME, FORFEIT, HANDLING, MARK, NEWS, OTHER_SEAT, PRESS, RELEASE, RESULT, SEAT, other_seat,
};
use super::{Header, Summary};
use crate::game::{Change, Edit, Entry, Micros, Seat};

/// Turns a growing log into bytes to append.
#[derive(Clone)]
pub struct Encoder {
    checksum: Checksum,
    time: Micros,
    seat: Seat,
    /// The oldest format that holds all the entries so far, so that earlier releases can read as much as possible.
    version: u8,
}

fn version_needed(change: &Change) -> u8 {
    match change {
        Change::Press(_) | Change::Release(_) | Change::Forfeit | Change::Mark => 1,
        Change::Handling(_) | Change::News(_) => 2,
        Change::Edit(edit) => match **edit {
            Edit::Cell(..) | Edit::Board(_) | Edit::Queue { .. } | Edit::Gravity(_) => 1,
            Edit::Checkpoint | Edit::CarriedCheckpoint | Edit::Fumen(_) | Edit::Page(_) | Edit::Garbage(_) => 2,
        },
    }
}

impl Encoder {
    /// Goes on after records that have reached this time and seat.
    pub(super) fn resume(version: u8, checksum: Checksum, time: Micros, seat: Seat) -> Self {
        Self { checksum, time, seat, version }
    }

    /// Where the file states its format, and the bytes that belong there by now. No checksum covers them.
    pub fn version_bytes(&self) -> (usize, [u8; 2]) {
        (frames::VERSION_OFFSET, frames::guarded(self.version))
    }

    /// Also returns the start of the file.
    pub fn begin(header: &Header) -> (Self, Vec<u8>) {
        let stored = StoredHeader::of(header);
        let mut encoder =
            Self::resume(stored.version_needed(), Checksum::default(), -header.setup.countdown, Seat::FIRST);
        let mut payload = Vec::new();
        put_json(&mut payload, &stored);
        let bytes = [frames::opening(encoder.version), encoder.checksum.frame(&payload)].concat();
        (encoder, bytes)
    }

    /// Also returns the file so far, for a game that has begun.
    pub fn with_log(header: &Header, log: &[Entry]) -> Result<(Self, Vec<u8>), TooLarge> {
        let (mut encoder, mut bytes) = Self::begin(header);
        bytes.extend(encoder.entries(log));
        let (offset, version) = encoder.version_bytes();
        bytes[offset..][..version.len()].copy_from_slice(&version);
        if bytes.len() as u64 > LARGEST_FILE { Err(TooLarge) } else { Ok((encoder, bytes)) }
    }

    pub fn entries(&mut self, entries: &[Entry]) -> Vec<u8> {
        // Frames end between entries, so that each whole frame of a cut file can be used.
        const FRAME_TARGET: usize = 200;
        let (mut bytes, mut payload) = (Vec::new(), Vec::new());
        for entry in entries {
            self.put_entry(&mut payload, entry);
            if payload.len() >= FRAME_TARGET {
                bytes.extend(self.checksum.frame(&std::mem::take(&mut payload)));
            }
        }
        bytes.extend(self.checksum.frame(&payload));
        bytes
    }

    pub fn result(&mut self, result: &Summary) -> Vec<u8> {
        let mut payload = Vec::new();
        put_number(&mut payload, RESULT);
        put_json(&mut payload, result);
        self.checksum.frame(&payload)
    }

    fn put_entry(&mut self, payload: &mut Vec<u8>, entry: &Entry) {
        let delta = (entry.at - self.time).0 as u64;
        self.time = entry.at;
        self.version = self.version.max(version_needed(&entry.change));
        if entry.seat == other_seat(self.seat) {
            put_number(payload, OTHER_SEAT);
        } else if entry.seat != self.seat {
            put_number(payload, SEAT);
            put_number(payload, entry.seat.0 as u64);
        }
        self.seat = entry.seat;
        if !delta.is_multiple_of(1000) {
            put_number(payload, (delta % 1000) << CODE_BITS | FINE_TIME);
        }
        let code = match &entry.change {
            Change::Press(key) => PRESS + *key as u64,
            Change::Release(key) => RELEASE + *key as u64,
            Change::Edit(_) => EDIT,
            Change::Handling(_) => HANDLING,
            Change::News(_) => NEWS,
            Change::Forfeit => FORFEIT,
            Change::Mark => MARK,
        };
        put_number(payload, (delta / 1000) << CODE_BITS | code);
        match &entry.change {
            Change::Edit(edit) => put_json(payload, edit),
            Change::Handling(handling) => put_json(payload, handling),
            Change::News(news) => put_json(payload, news),
            _ => {}
        }
    }
}

fn put_number(payload: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        payload.push(number as u8 | 0x80);
        number >>= 7;
    }
    payload.push(number as u8);
}

fn put_json(payload: &mut Vec<u8>, value: &impl Serialize) {
    let json = serde_json::to_vec(value).expect("our own types always serialise");
    put_number(payload, json.len() as u64);
    payload.extend(json);
}
