//! Finds the game that an earlier run of the program left.

use super::open_log::{self, OpenLog};
use super::writer::Writer;
use super::{Folders, Journal};
use crate::replay::{Decoded, Encoder, Replay};

/// A game that can be continued. It stays locked for as long as this lives.
pub struct Unfinished {
    pub replay: Replay,
    encoder: Encoder,
    log: OpenLog,
}

impl Unfinished {
    /// The newest game that no running copy has, and why any others cannot be read.
    pub fn claim(folders: &Folders) -> (Option<Self>, Vec<String>) {
        let mut problems = Vec::new();
        for path in folders.unfinished_files().into_iter().rev() {
            let Some(file) = open_log::lock(&path) else { continue };
            match open_log::read(&file) {
                Ok(decoded) if decoded.replay.result.is_some() => {}
                Ok(Decoded { replay, whole_length, encoder }) => {
                    let log = OpenLog::existing(path, file, whole_length as u64);
                    return (Some(Self { replay, encoder, log }), problems);
                }
                Err(_) if open_log::is_empty(&file) => {}
                Err(error) => problems.push(format!("{}: {error:#}", path.display())),
            }
        }
        (None, problems)
    }

    pub(super) fn resume(self, writer: Writer) -> (Replay, Journal) {
        let Self { replay, encoder, log } = self;
        let path = log.path.clone();
        writer.run(|state| {
            state.adopt(log);
            Ok(())
        });
        let journal = Journal::resume(&replay, path, encoder, writer);
        (replay, journal)
    }
}
