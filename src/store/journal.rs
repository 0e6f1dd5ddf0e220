//! The running game's replay file, as the game sees it: entries go in, and the writer's thread does the rest.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

use super::Folders;
use super::filing::{Filing, Work};
use super::open_log::{OpenLog, VersionPatch};
use super::writer::Writer;
use crate::game::{Seat, Session};
use crate::replay::{self, Encoder, Header, Summary, TooLarge};
use crate::util::names::Named;

/// More than one action of the player's can add. The largest is a pasted fumen, of up to 1 MB.
const SPARE_BYTES: u64 = 1_100_000;
/// The most bytes that a press or a release takes, with its share of a frame.
const LONGEST_KEY_ENTRY: u64 = 8;

pub struct Journal {
    header: Header,
    path: PathBuf,
    writer: Writer,
    encoder: Encoder,
    entries_sent: usize,
    bytes_sent: u64,
    /// What the game had already when it was taken over from a replay.
    inherited: Work,
    /// The seat whose result goes in the history. A spectator has none.
    pub(super) own_seat: Option<Seat>,
}

impl Journal {
    pub(super) fn begin(
        header: &Header,
        session: &Session,
        folders: &Folders,
        writer: Writer,
    ) -> Result<Self, TooLarge> {
        let (encoder, bytes) = Encoder::with_log(header, session.log())?;
        let mut journal = Self {
            header: header.clone(),
            path: folders.unfinished().join(file_name(header)),
            writer,
            encoder,
            entries_sent: session.log().len(),
            bytes_sent: 0,
            inherited: if header.pieces_known { Work::of(session) } else { Work::default() },
            own_seat: Some(Seat::FIRST),
        };
        journal.append(bytes, None);
        Ok(journal)
    }

    /// Goes on with a file that holds all of the session's log.
    pub(super) fn resume(header: Header, session: &Session, log: &OpenLog, encoder: Encoder, writer: Writer) -> Self {
        Self {
            header,
            path: log.path.clone(),
            writer,
            encoder,
            entries_sent: session.log().len(),
            bytes_sent: log.length,
            inherited: Work::default(),
            own_seat: Some(Seat::FIRST),
        }
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the player's next action might take the file past its limit.
    pub fn is_full(&self, session: &Session) -> bool {
        let unsent = (session.log().len() - self.entries_sent) as u64 * LONGEST_KEY_ENTRY;
        self.bytes_sent + unsent + SPARE_BYTES > replay::LARGEST_FILE
    }

    /// Appends the entries that the file does not have yet.
    pub fn extend(&mut self, session: &Session) {
        if session.log().len() == self.entries_sent || session.check_length().is_err() {
            return;
        }
        let (_, version_before) = self.encoder.version_bytes();
        let bytes = self.encoder.entries(&session.log()[self.entries_sent..]);
        self.entries_sent = session.log().len();
        let (offset, version) = self.encoder.version_bytes();
        let patch = (version != version_before).then_some(VersionPatch { offset: offset as u64, version });
        self.append(bytes, patch);
    }

    /// Files the game: in the history too if it is over, and not at all if it had hardly begun.
    pub fn close(mut self, session: &Session) {
        self.extend(session);
        if session.game().is_over() && self.entries_sent == session.log().len() {
            let bytes = self.encoder.result(&Summary::of(session.game()));
            self.append(bytes, None);
        }
        let filing = Filing::of(&self.header, session, &self.path, self.inherited, self.own_seat);
        self.writer.run(move |state| state.close(self.path, filing));
    }

    /// Removes the file, whose game another has in full.
    pub(super) fn discard(self) {
        self.writer.run(move |state| state.close(self.path, Filing::DISCARDED));
    }

    /// Nothing is written past the limit, since the file could then not be read at all.
    fn append(&mut self, bytes: Vec<u8>, patch: Option<VersionPatch>) {
        self.bytes_sent += bytes.len() as u64;
        if self.bytes_sent <= replay::LARGEST_FILE {
            let path = self.path.clone();
            self.writer.run(move |state| state.append(path, &bytes, patch));
        }
    }
}

/// Sorts by time, and is unique among running copies.
fn file_name(header: &Header) -> String {
    static GAMES: AtomicU32 = AtomicU32::new(0);
    let started = jiff::Timestamp::from_second(header.started_unix).unwrap_or_default().strftime("%Y%m%d-%H%M%S");
    let game = GAMES.fetch_add(1, Ordering::Relaxed);
    let (rules, mode) = (header.setup.rules().stored_id(), header.setup.mode().name());
    format!("{started}-{:x}-{game:04}-{rules}-{mode}.{}", std::process::id(), replay::EXTENSION)
}
