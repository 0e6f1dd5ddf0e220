//! Reading a replay from the disk, which never changes it.

use std::path::Path;

use anyhow::{Context, Result};

use crate::replay::{self, Replay};
use crate::util::io::read_limited;

pub struct ReplayFile {
    pub replay: Replay,
    /// Then the replay is as much of it as is whole.
    pub is_cut_short: bool,
}

pub fn read_replay(path: &Path) -> Result<ReplayFile> {
    let bytes = read_limited(path, replay::LARGEST_FILE)?;
    let decoded = Replay::decode(&bytes).with_context(|| path.display().to_string())?;
    Ok(ReplayFile { replay: decoded.replay, is_cut_short: decoded.whole_length < bytes.len() })
}
