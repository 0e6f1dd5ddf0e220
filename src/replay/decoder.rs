//! Reading a replay's records, as far as they are whole.

use serde::de::DeserializeOwned;
use strum::VariantArray;

use super::error::ReplayError;
use super::frames::{self, Unframed};
use super::records::{
    CODE_BITS, EDIT, FINE_TIME, FORFEIT, HANDLING, MARK, NEWS, OTHER_SEAT, PRESS, RELEASE, RESULT, SEAT, other_seat,
};
use super::{Encoder, Header, Summary};
use crate::game::{Change, Entry, Handling, Key, Micros, News, Seat, TooLong};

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

    fn seat(&mut self, seat_count: usize) -> Result<Seat, ReplayError> {
        let number = self.number()?;
        let seat = Seat::all(seat_count).find(|seat| seat.0 as u64 == number);
        seat.ok_or(ReplayError::damaged("it names a seat that the game lacks"))
    }

    fn handling(&mut self) -> Result<Box<Handling>, ReplayError> {
        let handling: Box<Handling> = self.json()?;
        if handling.is_valid() { Ok(handling) } else { Err(ReplayError::damaged("handling is out of range")) }
    }

    fn news(&mut self) -> Result<Box<News>, ReplayError> {
        let news: Box<News> = self.json()?;
        if news.is_in_range() { Ok(news) } else { Err(ReplayError::damaged("an attack or a round is out of range")) }
    }
}

/// What the records so far have said.
struct Decoder {
    seat_count: usize,
    time: Micros,
    seat: Seat,
    log: Vec<Entry>,
    result: Option<Summary>,
}

impl Decoder {
    fn read_record(&mut self, reader: &mut RecordReader) -> Result<(), ReplayError> {
        let number = reader.number()?;
        let delta = (number >> CODE_BITS) as i64;
        let code = number & ((1 << CODE_BITS) - 1);
        self.time += if code == FINE_TIME { Micros(delta) } else { Micros::from_ms(delta) };
        if self.time > Micros::LONGEST_GAME || self.result.is_some() {
            return Err(ReplayError::Damaged("it goes on past its result, or past the limit of 24 hours".into()));
        }
        match code {
            PRESS..RELEASE => self.push(Change::Press(Key::VARIANTS[(code - PRESS) as usize])),
            RELEASE..MARK => self.push(Change::Release(Key::VARIANTS[(code - RELEASE) as usize])),
            MARK => self.push(Change::Mark),
            EDIT => self.push(Change::Edit(reader.json()?)),
            HANDLING => self.push(Change::Handling(reader.handling()?)),
            NEWS => self.push(Change::News(reader.news()?)),
            FORFEIT => self.push(Change::Forfeit),
            FINE_TIME => {}
            OTHER_SEAT => self.seat = other_seat(self.seat),
            SEAT => self.seat = reader.seat(self.seat_count)?,
            RESULT => self.result = Some(reader.json()?),
            _ => return Err(ReplayError::Newer(format!("record type {code}"))),
        }
        if self.log.len() > TooLong::MOST_ENTRIES { Err(TooLong::Entries.into()) } else { Ok(()) }
    }

    fn push(&mut self, change: Change) {
        self.log.push(Entry { at: self.time, seat: self.seat, change });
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

/// A point at which a frame and a record end together.
struct WholePart {
    bytes: usize,
    entries: usize,
    encoder: Encoder,
}

pub fn decode(file: &[u8]) -> Result<Contents, ReplayError> {
    let Unframed { version, payload, boundaries } = frames::unframe(file)?;
    let mut reader = RecordReader(&payload);
    let header = Header::parse(reader.blob()?, version)?;
    let mut decoder = Decoder {
        seat_count: header.setup.seats.len(),
        time: -header.setup.countdown,
        seat: Seat::FIRST,
        log: Vec::new(),
        result: None,
    };
    let mut whole = None;
    loop {
        let position = (payload.len() - reader.0.len()) as u32;
        if let Ok(index) = boundaries.binary_search_by_key(&position, |boundary| boundary.in_payload) {
            let boundary = boundaries[index];
            let encoder = Encoder::resume(version, boundary.checksum, decoder.time, decoder.seat);
            whole = Some(WholePart { bytes: boundary.in_file as usize, entries: decoder.log.len(), encoder });
        }
        match decoder.read_record(&mut reader) {
            Ok(()) => {}
            Err(ReplayError::CutShort) => break,
            Err(error) => return Err(error),
        }
    }
    let whole = whole.ok_or(ReplayError::CutShort)?;
    decoder.log.truncate(whole.entries);
    Ok(Contents { header, log: decoder.log, result: decoder.result, whole_length: whole.bytes, encoder: whole.encoder })
}
