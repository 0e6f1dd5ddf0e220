//! Reading a replay from the disk, which never changes it.

use std::path::Path;

use anyhow::Result;

use crate::replay::{self, Replay};
use crate::util::io::read_regular;

pub struct ReplayFile {
    pub replay: Replay,
    /// If so, the replay is the part of the file that is whole.
    pub is_cut_short: bool,
}

impl ReplayFile {
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let decoded = Replay::decode(bytes)?;
        Ok(Self { replay: decoded.replay, is_cut_short: decoded.whole_length < bytes.len() })
    }
}

pub fn read_replay(path: &Path) -> Result<ReplayFile> {
    ReplayFile::decode(&read_regular(path, replay::LARGEST_FILE)?)
}
