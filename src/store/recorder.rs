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
        let seats = header.setup.seats.len();
        let entries = session.log().len();
        if let Some(open) = &mut self.open
            && open.seats == seats
        {
            if entries >= open.entries + BATCH {
                open.journal.extend(session);
                open.entries = entries;
            }
            return;
        }
        let Some(journal) = self.begin(header, session) else { return };
        self.discard_open();
        self.open = Some(OpenMatch { journal, seats, entries });
    }

    fn discard_open(&mut self) {
        if let Some(open) = self.open.take() {
            open.journal.discard();
        }
    }

    fn begin(&self, header: &Header, session: &Session) -> Option<Journal> {
        Journal::begin(header, session, &self.folders, self.writer.clone()).ok()
    }

    /// Files the match, whether or not it is over. It is written once more in one piece, so that everyone's file has
    /// the same bytes.
    pub fn close(&mut self, header: &Header, session: &Session, own_seat: Option<Seat>) {
        let Some(mut whole) = self.begin(header, session) else { return };
        whole.own_seat = own_seat;
        whole.close(session);
        self.discard_open();
    }
}
