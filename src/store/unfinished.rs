//! Finds the game that an earlier run of the program left.

use std::fs::File;
use std::path::PathBuf;

use anyhow::Result;

use super::open_log::{self, OpenLog};
use super::writer::Writer;
use super::{Folders, Journal, lock};
use crate::game::{Session, TooLong};
use crate::replay::{Decoded, Encoder, Replay};

/// A game that can be continued. It stays locked for as long as this lives.
pub struct Unfinished {
    pub replay: Replay,
    encoder: Encoder,
    log: OpenLog,
}

/// What `unfinished/` has to offer.
#[derive(Default)]
pub struct Claim {
    /// The newest game that no running copy has.
    pub game: Option<Unfinished>,
    pub is_any_open_elsewhere: bool,
    /// Why files cannot be read.
    pub problems: Vec<String>,
}

impl Unfinished {
    pub fn claim(folders: &Folders) -> Claim {
        let mut claim = Claim::default();
        for path in folders.unfinished_files().into_iter().rev() {
            let read = match lock::claim(&path) {
                Ok(Some(file)) => Self::read(path.clone(), file),
                Ok(None) => {
                    claim.is_any_open_elsewhere = true;
                    continue;
                }
                Err(error) => Err(error),
            };
            match read {
                Ok(Some(game)) => return Claim { game: Some(game), ..claim },
                Ok(None) => {}
                Err(error) => claim.problems.push(format!("{}: {error:#}", path.display())),
            }
        }
        claim
    }

    /// None if the file is empty, or its game has a result or was online.
    fn read(path: PathBuf, file: File) -> Result<Option<Self>> {
        if open_log::is_empty(&file) {
            return Ok(None);
        }
        let Decoded { replay, whole_length, encoder } = open_log::read(&file)?;
        if replay.result.is_some() || replay.setup().is_online {
            return Ok(None);
        }
        let log = OpenLog::existing(path, file, whole_length as u64);
        Ok(Some(Self { replay, encoder, log }))
    }

    pub(super) fn resume(self, writer: Writer) -> Result<(Session, Journal), TooLong> {
        let Self { replay, encoder, log } = self;
        let session = replay.play()?;
        let journal = Journal::resume(replay.header, &session, &log, encoder, writer.clone());
        writer.run(|state| {
            state.adopt(log);
            Ok(())
        });
        Ok((session, journal))
    }
}
