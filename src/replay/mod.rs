//! The log as a file, and seeking in it.

mod frames;
mod header;
mod moves;
mod records;
mod rival;
#[cfg(test)]
pub mod tests;
mod timeline;

use std::fmt;

use serde::{Deserialize, Serialize};

pub use header::Header;
pub use moves::Move;
pub use records::Encoder;
pub use rival::Rival;
pub use timeline::Timeline;

use crate::game::dial::quote;
use crate::game::{Ending, Entry, Game, Session};

pub const EXTENSION: &str = "ochi";
pub const LARGEST_FILE: u64 = 16 << 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    pub header: Header,
    pub log: Vec<Entry>,
    /// None in a game that is not finished.
    pub result: Option<Summary>,
}

/// A replay as read from a file.
pub struct Decoded {
    pub replay: Replay,
    /// The bytes that are whole. Any after them are a torn tail.
    pub whole_length: usize,
    /// Goes on where the whole bytes end.
    pub encoder: Encoder,
}

impl Replay {
    /// The session's game so far, with its result if it is over.
    pub fn of(header: Header, session: &Session) -> Self {
        Self {
            header,
            log: session.log().to_vec(),
            result: session.game().is_over().then(|| Summary::of(session.game())),
        }
    }

    pub fn decode(bytes: &[u8]) -> Result<Decoded, Fault> {
        records::decode(bytes)
    }

    pub fn encode(&self) -> Vec<u8> {
        let (mut encoder, mut bytes) = Encoder::begin(&self.header);
        bytes.extend(encoder.entries(&self.log));
        bytes.extend(self.result.iter().flat_map(|result| encoder.result(result)));
        bytes
    }

    pub fn play(&self) -> Session {
        Session::replay(self.header.setup.clone(), self.log.iter().cloned())
    }
}

/// The result that a file states, which playing it again must give.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    pub ms: i64,
    pub score: u64,
    pub lines: u32,
    pub pieces: u32,
    pub ending: Option<Ending>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wins: Option<[u32; 2]>,
    /// Of the final boards' rows.
    pub boards_crc32: u32,
}

impl Summary {
    pub fn of(game: &Game) -> Self {
        let well = game.player().well();
        let tally = game.player().well().tally();
        let rows: String = game.players().iter().flat_map(|player| player.well().board().text()).collect();
        Self {
            ms: game.clock().as_ms(),
            score: tally.score,
            lines: tally.lines,
            pieces: tally.pieces,
            ending: well.ending(),
            wins: game.bout().map(|bout| bout.wins()),
            boards_crc32: crc32fast::hash(rows.as_bytes()),
        }
    }
}

/// Why a file cannot be opened.
#[derive(Clone, Debug, PartialEq)]
pub enum Fault {
    NotAReplay,
    /// It ends before the game's setup does.
    CutShort,
    Damaged(String),
    Newer(String),
}

/// The checksums have held, so JSON that is well formed but not understood is a later version's.
impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        let cause = quote(&error.to_string());
        if error.is_data() { Self::Newer(cause) } else { Self::Damaged(cause) }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotAReplay => write!(out, "not an Ochimono replay, or damaged at its very start"),
            Self::CutShort => write!(out, "the replay is cut short before its game begins"),
            Self::Damaged(cause) => write!(out, "the replay is damaged: {cause}"),
            Self::Newer(what) => {
                write!(out, "the replay is from a newer version of Ochimono ({what}); update to open it")
            }
        }
    }
}

impl std::error::Error for Fault {}
