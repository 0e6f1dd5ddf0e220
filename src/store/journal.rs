//! The running game's replay file, as the game sees it: entries go in, and the writer's thread does the rest.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

use super::Folders;
use super::filing::{Filing, pieces_placed};
use super::writer::Writer;
use crate::game::Session;
use crate::replay::{self, Encoder, Header, Replay, Summary, Unstorable};
use crate::util::names::Named;

pub struct Journal {
    header: Header,
    path: PathBuf,
    writer: Writer,
    encoder: Encoder,
    entries_sent: usize,
    /// From the replay that was taken over.
    pieces_inherited: usize,
}

impl Journal {
    pub(super) fn begin(
        header: &Header,
        session: &Session,
        folders: &Folders,
        writer: Writer,
    ) -> Result<Self, Unstorable> {
        let (encoder, opening) = Encoder::begin(header)?;
        let mut journal = Self {
            header: header.clone(),
            path: folders.unfinished().join(file_name(header)),
            writer,
            encoder,
            entries_sent: 0,
            pieces_inherited: if header.pieces_known { pieces_placed(session) } else { 0 },
        };
        journal.append(opening);
        journal.extend(session);
        Ok(journal)
    }

    /// Goes on with a file that holds all of `replay`.
    pub(super) fn resume(replay: &Replay, path: PathBuf, encoder: Encoder, writer: Writer) -> Self {
        let entries_sent = replay.log().len();
        Self { header: replay.header.clone(), path, writer, encoder, entries_sent, pieces_inherited: 0 }
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Appends the entries that the file does not have yet.
    pub fn extend(&mut self, session: &Session) {
        let bytes = self.encoder.entries(&session.log()[self.entries_sent..]);
        self.entries_sent = session.log().len();
        if !bytes.is_empty() {
            self.append(bytes);
        }
    }

    /// Files the game: in the history too if it is over, and not at all if it had hardly begun.
    pub fn close(mut self, session: &Session) {
        self.extend(session);
        if session.game().is_over() {
            let bytes = self.encoder.result(&Summary::of(session.game()));
            self.append(bytes);
        }
        let filing = Filing::of(&self.header, session, &self.path, self.pieces_inherited);
        self.writer.run(move |state| state.close(self.path, filing));
    }

    fn append(&self, bytes: Vec<u8>) {
        let path = self.path.clone();
        self.writer.run(move |state| state.append(path, &bytes));
    }
}

/// Sorts by time, and is unique among running copies.
fn file_name(header: &Header) -> String {
    static GAMES: AtomicU32 = AtomicU32::new(0);
    let started = jiff::Timestamp::from_second(header.started_unix).unwrap_or_default().strftime("%Y%m%d-%H%M%S");
    let game = GAMES.fetch_add(1, Ordering::Relaxed);
    let (rules, mode) = (&header.setup.rules().id, header.setup.mode().name());
    format!("{started}-{:x}-{game:04}-{rules}-{mode}.{}", std::process::id(), replay::EXTENSION)
}
