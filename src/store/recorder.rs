//! Keeps the replay of an online match as it grows. It leaves an unfinished game of the player's own alone.

use super::writer::Writer;
use super::{Folders, Journal};
use crate::game::{Seat, Session};
use crate::replay::Header;

/// It writes once so many entries are new, which is about every second.
const BATCH: usize = 30;

pub struct Recorder {
    folders: Folders,
    writer: Writer,
    open: Option<OpenMatch>,
}

struct OpenMatch {
    journal: Journal,
    seats: usize,
    entries: usize,
}

impl Recorder {
    pub(super) fn new(folders: Folders, writer: Writer) -> Self {
        Self { folders, writer, open: None }
    }

    /// A new seat changes the header, so the file is then begun again.
    pub fn extend(&mut self, header: &Header, session: &Session) {
        let (seats, entries) = (header.setup.seats.len(), session.log().len());
        match &mut self.open {
            Some(open) if open.seats == seats && entries < open.entries + BATCH => {}
            Some(open) if open.seats == seats => {
                open.journal.extend(session);
                open.entries = entries;
            }
            _ => {
                let Some(journal) = self.begin(header, session) else { return };
                let outdated = self.open.replace(OpenMatch { journal, seats, entries });
                outdated.into_iter().for_each(|old| old.journal.discard());
            }
        }
    }

    fn begin(&self, header: &Header, session: &Session) -> Option<Journal> {
        Journal::begin(header, session, &self.folders, self.writer.clone()).ok()
    }

    /// Files the match, whether or not it is over. It is written once more in one piece, so that everyone's file has the
    /// same bytes.
    pub fn close(&mut self, header: &Header, session: &Session, own_seat: Option<Seat>) {
        let Some(mut whole) = self.begin(header, session) else { return };
        whole.own_seat = own_seat;
        whole.close(session);
        self.open.take().into_iter().for_each(|old| old.journal.discard());
    }
}
