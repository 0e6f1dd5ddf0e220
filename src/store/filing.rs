//! Moving a game out of `unfinished/`: to the replays and the history, or away if it had hardly begun.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};

use super::disk::{Disk, ignore_not_found};
use super::{Folders, Record, history, lines, open_log};
use crate::game::{Change, Edit, Entry, Seat, Session};
use crate::replay::Header;

/// An unfinished game with fewer pieces than this, and no edits, is not worth keeping.
const FEWEST_PIECES_KEPT: usize = 10;
const ABANDONED_AFTER_SECONDS: u64 = 60;

/// What becomes of a game's file.
pub struct Filing {
    pub is_kept: bool,
    /// Its line for the history, if it is over.
    record: Option<Record>,
}

/// Which of the files that nobody has open are filed.
#[derive(Clone, Copy, PartialEq)]
pub enum Leftovers {
    Finished,
    All,
}

/// What a player has put into a game.
#[derive(Clone, Copy, Default)]
pub struct Work {
    /// The count of the seat that has placed most.
    pieces: usize,
    /// The player's own edits, as opposed to those that bring a restart back to its position.
    edits: usize,
}

impl Work {
    pub fn of(session: &Session) -> Self {
        Self {
            pieces: session.game().seats().map(|seat| session.locks(seat).len()).max().unwrap_or(0),
            edits: session.log().iter().filter(|entry| is_own_edit(entry)).count(),
        }
    }
}

fn is_own_edit(entry: &Entry) -> bool {
    let Change::Edit(edit) = &entry.change else { return false };
    // Release 1 painted without checkpoints.
    matches!(**edit, Edit::Checkpoint | Edit::Cell(..))
}

impl Filing {
    pub const DISCARDED: Self = Self { is_kept: false, record: None };

    /// `inherited` came with the replay that was taken over, which has it already.
    pub fn of(header: &Header, session: &Session, path: &Path, inherited: Work, own_seat: Option<Seat>) -> Self {
        let is_over = session.game().is_over();
        let work = Work::of(session);
        Self {
            is_kept: is_over || work.pieces >= inherited.pieces + FEWEST_PIECES_KEPT || work.edits > inherited.edits,
            record: match own_seat {
                Some(seat) if is_over => Some(Record::at_seat(header, session, path, seat)),
                _ => None,
            },
        }
    }

    /// For a file that no running game has, which is locked for now. None if it stays where it is.
    pub fn of_leftover(path: &Path, file: &File, which: Leftovers, folders: &Folders) -> Option<Self> {
        if open_log::is_empty(file) {
            return is_abandoned(file).then_some(Self::DISCARDED);
        }
        // One that cannot be read moves to the replays as it is.
        let unreadable = (which == Leftovers::All).then_some(Self { is_kept: true, record: None });
        let Ok(decoded) = open_log::read(file) else { return unreadable };
        let replay = decoded.replay;
        // An online match cannot be continued, and its file does not say whose it is.
        let is_online = replay.setup().is_online;
        if replay.result.is_none() && !is_online && which == Leftovers::Finished {
            return None;
        }
        let Ok(session) = replay.play() else { return unreadable };
        // A game can be over although the program died before it could write the result.
        let own_seat = (!is_online).then_some(Seat::FIRST);
        let Self { is_kept, record } = Self::of(&replay.header, &session, path, Work::default(), own_seat);
        let is_new = |record: &Record| history::Games::open(folders).all(|old| old.replay != record.replay);
        Some(Self { is_kept: is_kept || replay.result.is_some(), record: record.filter(is_new) })
    }

    /// The history comes first: after a crash a file that is still here is filed again, but a lost line is not.
    pub fn carry_out(self, path: &Path, lock: Option<File>, disk: &Disk, folders: &Folders) -> Result<()> {
        if let Some(record) = &self.record {
            lines::append(disk, folders, &record.stored())?;
        }
        // Windows moves no file that is open.
        drop(lock);
        let shelved = folders.replays().join(path.file_name().unwrap_or_default());
        let moved = if self.is_kept { disk.rename(path, &shelved) } else { disk.remove(path) };
        ignore_not_found(moved).with_context(|| path.display().to_string())
    }
}

/// An empty file that a kill left, as opposed to one that another copy is about to lock.
fn is_abandoned(file: &File) -> bool {
    let age = file.metadata().and_then(|metadata| metadata.modified()).ok().and_then(|time| time.elapsed().ok());
    age.is_some_and(|age| age.as_secs() > ABANDONED_AFTER_SECONDS)
}
