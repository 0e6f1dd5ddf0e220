//! The file's inner layer: the header, then a varint an entry. `docs/files.md` describes the format.

use serde::Serialize;
use serde::de::DeserializeOwned;
use strum::VariantArray;

use super::error::{LARGEST_FILE, ReplayError, TooLarge};
use super::frames::{self, Checksum};
use super::header::StoredHeader;
use super::{Header, Summary};
use crate::game::{Change, Edit, Entry, Handling, Key, Micros, News, Seat, TooLong};

/// A record is `delta << CODE_BITS | code`. The delta is in milliseconds, except after `FINE_TIME`.
const CODE_BITS: u32 = 5;
const PRESS: u64 = 0;
const RELEASE: u64 = 10;
const MARK: u64 = 20;
const OTHER_SEAT: u64 = 21;
const FINE_TIME: u64 = 22;
const EDIT: u64 = 23;
const FORFEIT: u64 = 24;
const RESULT: u64 = 25;
const HANDLING: u64 = 26;
const SEAT: u64 = 27;
const NEWS: u64 = 28;
const _: () = assert!(Key::VARIANTS.len() as u64 == RELEASE - PRESS, "a further key needs codes of its own");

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
    fn new(header: &Header) -> Self {
        let time = -header.setup.countdown;
        Self { checksum: Checksum::default(), time, seat: Seat::FIRST, version: frames::FIRST_VERSION }
    }

    /// Where the file states its format, and the bytes that belong there by now. No checksum covers them.
    pub fn version_bytes(&self) -> (usize, [u8; 2]) {
        (frames::VERSION_OFFSET, frames::guarded(self.version))
    }

    /// Also returns the start of the file.
    pub fn begin(header: &Header) -> (Self, Vec<u8>) {
        let stored = StoredHeader::of(header);
        let mut encoder = Self { version: stored.version_needed(), ..Self::new(header) };
        let mut payload = Vec::new();
        put_json(&mut payload, &stored);
        let bytes = [frames::opening(encoder.version), encoder.checksum.frame(&payload)].concat();
        (encoder, bytes)
    }

    /// The same, for a game that has begun.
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

fn other_seat(seat: Seat) -> Seat {
    if seat == Seat::FIRST { Seat::SECOND } else { Seat::FIRST }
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

/// Running out of bytes is [`ReplayError::CutShort`].
struct RecordReader<'a>(&'a [u8]);

impl<'a> RecordReader<'a> {
    fn number(&mut self) -> Result<u64, ReplayError> {
        let mut number = 0;
        for shift in (0..42).step_by(7) {
            let byte = self.0.split_off_first().ok_or(ReplayError::CutShort)?;
            number |= u64::from(byte & 0x7F) << shift;
            if byte & 0x80 == 0 {
                return Ok(number);
            }
        }
        Err(ReplayError::Damaged("a number is too large".into()))
    }

    fn blob(&mut self) -> Result<&'a [u8], ReplayError> {
        let length = self.number()?.try_into().unwrap_or(usize::MAX);
        self.0.split_off(..length).ok_or(ReplayError::CutShort)
    }

    fn json<T: DeserializeOwned>(&mut self) -> Result<T, ReplayError> {
        Ok(serde_json::from_slice(self.blob()?)?)
    }

    fn handling(&mut self) -> Result<Box<Handling>, ReplayError> {
        let handling: Box<Handling> = self.json()?;
        if handling.is_valid() { Ok(handling) } else { Err(ReplayError::damaged("handling is out of range")) }
    }

    fn news(&mut self) -> Result<Box<News>, ReplayError> {
        let news: Box<News> = self.json()?;
        if news.is_in_range() { Ok(news) } else { Err(ReplayError::damaged("an attack or a round is out of range")) }
    }

    /// Reads one record into `read`. `state` follows the time and the seat as the file's writer did.
    fn record(&mut self, state: &mut Encoder, read: &mut Contents) -> Result<(), ReplayError> {
        let number = self.number()?;
        let delta = (number >> CODE_BITS) as i64;
        let code = number & ((1 << CODE_BITS) - 1);
        state.time += if code == FINE_TIME { Micros(delta) } else { Micros::from_ms(delta) };
        if state.time > Micros::LONGEST_GAME || read.result.is_some() {
            return Err(ReplayError::Damaged("it goes on past its result, or past the limit of 24 hours".into()));
        }
        let change = match code {
            PRESS..RELEASE => Some(Change::Press(Key::VARIANTS[(code - PRESS) as usize])),
            RELEASE..MARK => Some(Change::Release(Key::VARIANTS[(code - RELEASE) as usize])),
            MARK => Some(Change::Mark),
            EDIT => Some(Change::Edit(self.json()?)),
            HANDLING => Some(Change::Handling(self.handling()?)),
            NEWS => Some(Change::News(self.news()?)),
            FORFEIT => Some(Change::Forfeit),
            FINE_TIME | OTHER_SEAT | SEAT | RESULT => None,
            _ => return Err(ReplayError::Newer(format!("record type {code}"))),
        };
        if code == OTHER_SEAT {
            state.seat = other_seat(state.seat);
        }
        if code == SEAT {
            let number = self.number()?;
            let seat = Seat::all(read.header.setup.seats.len()).find(|seat| seat.0 as u64 == number);
            state.seat = seat.ok_or(ReplayError::damaged("it names a seat that the game lacks"))?;
        }
        if code == RESULT {
            read.result = Some(self.json()?);
        }
        read.log.extend(change.map(|change| Entry { at: state.time, seat: state.seat, change }));
        if read.log.len() > TooLong::MOST_ENTRIES { Err(TooLong::Entries.into()) } else { Ok(()) }
    }
}

pub struct Contents {
    pub header: Header,
    pub log: Vec<Entry>,
    pub result: Option<Summary>,
    /// Up to the last point at which a frame and a record end together.
    pub whole_length: usize,
    /// Goes on from that point.
    pub encoder: Encoder,
}

pub fn decode(file: &[u8]) -> Result<Contents, ReplayError> {
    let (payload, boundaries) = frames::unframe(file)?;
    let mut reader = RecordReader(&payload);
    let header = Header::parse(reader.blob()?, file[frames::VERSION_OFFSET])?;
    let mut state = Encoder { version: file[frames::VERSION_OFFSET], ..Encoder::new(&header) };
    let mut read = Contents { header, log: Vec::new(), result: None, whole_length: 0, encoder: state.clone() };
    let mut whole_entries = None;
    loop {
        let position = (payload.len() - reader.0.len()) as u32;
        if let Ok(index) = boundaries.binary_search_by_key(&position, |boundary| boundary.in_payload) {
            read.whole_length = boundaries[index].in_file as usize;
            read.encoder = Encoder { checksum: boundaries[index].checksum, ..state };
            whole_entries = Some(read.log.len());
        }
        match reader.record(&mut state, &mut read) {
            Ok(()) => {}
            Err(ReplayError::CutShort) => break,
            Err(error) => return Err(error),
        }
    }
    read.log.truncate(whole_entries.ok_or(ReplayError::CutShort)?);
    Ok(read)
}
