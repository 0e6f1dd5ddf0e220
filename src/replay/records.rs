//! The file's inner layer: the header, then a varint an entry. `docs/files.md` describes the format.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::frames::{self, Checksum};
use super::{Decoded, Fault, Header, Replay, Summary};
use crate::game::{Change, Entry, Key, Micros};

/// A record is `delta << CODE_BITS | code`. The delta is in milliseconds, except after `FINE_TIME`.
const CODE_BITS: u32 = 5;
const PRESS: u64 = 0;
const RELEASE: u64 = 10;
const MARK: u64 = 20;
const OTHER_SIDE: u64 = 21;
const FINE_TIME: u64 = 22;
const EDIT: u64 = 23;
const FORFEIT: u64 = 24;
const RESULT: u64 = 25;
const _: () = assert!(Key::ALL.len() as u64 == RELEASE - PRESS, "a further key needs codes of its own");

/// Turns a growing log into bytes to append.
#[derive(Clone)]
pub struct Encoder {
    checksum: Checksum,
    time: Micros,
    side: usize,
}

impl Encoder {
    fn new(header: &Header) -> Self {
        Self { checksum: Checksum::default(), time: -header.setup.countdown, side: 0 }
    }

    /// Also returns the start of the file.
    pub fn begin(header: &Header) -> (Self, Vec<u8>) {
        let (mut encoder, mut payload) = (Self::new(header), Vec::new());
        put_json(&mut payload, &header.stored());
        let bytes = [frames::opening(), encoder.checksum.frame(&payload)].concat();
        (encoder, bytes)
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
        let delta = (entry.at - std::mem::replace(&mut self.time, entry.at)).0 as u64;
        if std::mem::replace(&mut self.side, entry.side) != entry.side {
            put_number(payload, OTHER_SIDE);
        }
        if !delta.is_multiple_of(1000) {
            put_number(payload, (delta % 1000) << CODE_BITS | FINE_TIME);
        }
        let code = match &entry.change {
            Change::Press(key) => PRESS + *key as u64,
            Change::Release(key) => RELEASE + *key as u64,
            Change::Edit(_) => EDIT,
            Change::Forfeit => FORFEIT,
            Change::Mark => MARK,
        };
        put_number(payload, (delta / 1000) << CODE_BITS | code);
        if let Change::Edit(edit) = &entry.change {
            put_json(payload, edit);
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

/// Running out of bytes is [`Fault::CutShort`].
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn number(&mut self) -> Result<u64, Fault> {
        let mut number = 0;
        for shift in (0..42).step_by(7) {
            let byte = self.0.split_off_first().ok_or(Fault::CutShort)?;
            number |= u64::from(byte & 0x7F) << shift;
            if byte & 0x80 == 0 {
                return Ok(number);
            }
        }
        Err(Fault::Damaged("a number is too large".into()))
    }

    fn blob(&mut self) -> Result<&'a [u8], Fault> {
        let length = self.number()?.try_into().unwrap_or(usize::MAX);
        self.0.split_off(..length).ok_or(Fault::CutShort)
    }

    fn json<T: DeserializeOwned>(&mut self) -> Result<T, Fault> {
        Ok(serde_json::from_slice(self.blob()?)?)
    }

    /// Reads one record into the replay.
    fn record(&mut self, state: &mut Encoder, replay: &mut Replay) -> Result<(), Fault> {
        let number = self.number()?;
        let delta = (number >> CODE_BITS) as i64;
        let code = number & ((1 << CODE_BITS) - 1);
        state.time += if code == FINE_TIME { Micros(delta) } else { Micros::from_ms(delta) };
        if state.time > Micros::LONGEST_GAME || replay.result.is_some() {
            return Err(Fault::Damaged("it goes on past its result, or past the limit of 24 hours".into()));
        }
        let change = match code {
            PRESS..RELEASE => Some(Change::Press(Key::ALL[(code - PRESS) as usize])),
            RELEASE..MARK => Some(Change::Release(Key::ALL[(code - RELEASE) as usize])),
            MARK => Some(Change::Mark),
            EDIT => Some(Change::Edit(self.json()?)),
            FORFEIT => Some(Change::Forfeit),
            FINE_TIME | OTHER_SIDE | RESULT => None,
            _ => return Err(Fault::Newer(format!("record type {code}"))),
        };
        state.side ^= usize::from(code == OTHER_SIDE);
        if code == RESULT {
            replay.result = Some(self.json()?);
        }
        replay.log.extend(change.map(|change| Entry { at: state.time, side: state.side, change }));
        Ok(())
    }
}

pub fn decode(file: &[u8]) -> Result<Decoded, Fault> {
    let (payload, seams) = frames::unframe(file)?;
    let mut reader = Reader(&payload);
    let mut replay = Replay { header: Header::parse(reader.blob()?)?, log: Vec::new(), result: None };
    let (mut state, mut whole) = (Encoder::new(&replay.header), None);
    loop {
        if let Ok(index) = seams.binary_search_by_key(&(payload.len() - reader.0.len()), |seam| seam.in_payload) {
            whole =
                Some((seams[index].in_file, replay.log.len(), Encoder { checksum: seams[index].checksum, ..state }));
        }
        match reader.record(&mut state, &mut replay) {
            Ok(()) => {}
            Err(Fault::CutShort) => break,
            Err(fault) => return Err(fault),
        }
    }
    let (whole_length, entries, encoder) = whole.ok_or(Fault::CutShort)?;
    replay.log.truncate(entries);
    Ok(Decoded { replay, whole_length, encoder })
}
