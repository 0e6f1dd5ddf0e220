//! The file's outer layer: a signature, then checksummed frames, so that a torn tail costs only the last one.

use super::error::ReplayError;

const SIGNATURE: &[u8] = b"OCHIMONO";
pub const VERSION_OFFSET: usize = SIGNATURE.len();
pub const FIRST_VERSION: u8 = 1;
pub const NEWEST_VERSION: u8 = 2;
const CHECKSUM_LENGTH: usize = 4;

/// Each checksum covers all the payload so far, so that a lost or repeated frame shows too.
#[derive(Clone, Copy, Default)]
pub struct Checksum(u32);

impl Checksum {
    fn after(self, payload: &[u8]) -> Self {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.0);
        hasher.update(payload);
        Self(hasher.finalize())
    }

    pub fn frame(&mut self, payload: &[u8]) -> Vec<u8> {
        let mut bytes = Vec::new();
        for part in payload.chunks(u8::MAX.into()) {
            *self = self.after(part);
            bytes.extend(guarded(part.len() as u8));
            bytes.extend(part);
            bytes.extend(self.0.to_le_bytes());
        }
        bytes
    }
}

/// A byte and its complement. Without that, a damaged length would pass for a cut, and a version for a newer one.
pub fn guarded(byte: u8) -> [u8; 2] {
    [byte, !byte]
}

pub fn opening(version: u8) -> Vec<u8> {
    [SIGNATURE, &guarded(version)].concat()
}

/// Where a frame ends.
#[derive(Clone, Copy)]
pub struct FrameBoundary {
    pub in_payload: u32,
    pub in_file: u32,
    pub checksum: Checksum,
}

pub struct Unframed {
    pub version: u8,
    /// The payloads of all the whole frames, joined.
    pub payload: Vec<u8>,
    pub boundaries: Vec<FrameBoundary>,
}

/// The format's version, and the bytes after it.
fn read_opening(file: &[u8]) -> Result<(u8, &[u8]), ReplayError> {
    match file.strip_prefix(SIGNATURE) {
        Some([version, guard, ..]) if *guard != !version || *version == 0 => Err(damaged(VERSION_OFFSET)),
        Some([version @ FIRST_VERSION..=NEWEST_VERSION, _, rest @ ..]) => Ok((*version, rest)),
        Some([version, _, ..]) => Err(ReplayError::Newer(format!("format {version}"))),
        Some(_) => Err(ReplayError::CutShort),
        None if SIGNATURE.starts_with(file) => Err(ReplayError::CutShort),
        None => Err(ReplayError::NotAReplay),
    }
}

pub fn unframe(file: &[u8]) -> Result<Unframed, ReplayError> {
    let (version, mut rest) = read_opening(file)?;
    let mut payload = Vec::new();
    let mut boundaries = Vec::new();
    let mut checksum = Checksum::default();
    while let [length, guard, body @ ..] = rest {
        let start = file.len() - rest.len();
        if [*length, *guard] != guarded(*length) {
            if is_zeroed(&rest[1..], &[]) {
                break;
            }
            return Err(damaged(start));
        }
        let length = usize::from(*length);
        let Some((frame, after)) = body.split_at_checked(length + CHECKSUM_LENGTH) else { break };
        checksum = checksum.after(&frame[..length]);
        if frame[length..] != checksum.0.to_le_bytes() {
            if is_zeroed(&body[length..], &checksum.0.to_le_bytes()) {
                break;
            }
            return Err(damaged(start));
        }
        payload.extend(&frame[..length]);
        rest = after;
        let in_file = (file.len() - rest.len()) as u32;
        boundaries.push(FrameBoundary { in_payload: payload.len() as u32, in_file, checksum });
    }
    Ok(Unframed { version, payload, boundaries })
}

/// Whether the file's tail is a start of `expected` and then only zeros, as a power cut can leave it from any byte on.
fn is_zeroed(tail: &[u8], expected: &[u8]) -> bool {
    let written = tail.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    expected.starts_with(&tail[..written])
}

fn damaged(offset: usize) -> ReplayError {
    ReplayError::Damaged(format!("the check at byte {offset} fails"))
}
