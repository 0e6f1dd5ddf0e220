//! Reading a replay from the disk, which never changes it.

use std::path::Path;

use anyhow::Result;

use crate::replay::{self, Replay};
use crate::util::io::{open_regular, read_all};

pub struct ReplayFile {
    pub replay: Replay,
    /// Then the replay is as much of it as is whole.
    pub is_cut_short: bool,
}

impl ReplayFile {
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let decoded = Replay::decode(bytes)?;
        Ok(Self { replay: decoded.replay, is_cut_short: decoded.whole_length < bytes.len() })
    }
}

pub fn read_replay(path: &Path) -> Result<ReplayFile> {
    ReplayFile::decode(&read_all(open_regular(path)?, replay::LARGEST_FILE)?)
}
