//! Settings, history and replays: the only code that writes the player's files.
//!
//! Writing happens on a thread of its own, so the disk never delays a frame, and a failure never stops play.

mod crash;
mod disk;
mod filing;
mod folders;
pub mod history;
mod journal;
mod open_log;
mod replay_file;
mod settings_file;
pub mod standings;
#[cfg(test)]
mod tests;
mod unfinished;
mod writer;

use std::sync::mpsc::{self, Receiver};

pub use crash::CrashReporter;
pub use disk::{write_whole, write_whole_with};
pub use folders::Folders;
pub use history::Record;
pub use journal::Journal;
pub use replay_file::{ReplayFile, read_replay};
pub use settings_file::{LoadedSettings, settings_json};
pub use standings::Best;
pub use unfinished::Unfinished;

use crate::game::{GameKind, Session};
use crate::replay::{Header, Replay, Unstorable};
use crate::settings::Settings;
use crate::util::task::{Task, Waker};
use disk::Disk;
use writer::Writer;

pub struct Store {
    pub folders: Folders,
    pub crash_reporter: CrashReporter,
    writer: Writer,
    failures: Task<anyhow::Error>,
    waker: Waker,
    /// As last read or written, so that a save touches only what the player has changed since.
    saved: Settings,
}

impl Store {
    pub fn new(folders: Folders, saved: Settings, waker: Waker) -> Self {
        Self::on_disk(Disk::default(), folders, saved, waker)
    }

    fn on_disk(disk: Disk, folders: Folders, saved: Settings, waker: Waker) -> Self {
        let (writer, failures) = Writer::start(disk, folders.clone(), waker.clone());
        Self { crash_reporter: CrashReporter::new(&folders), folders, writer, failures, waker, saved }
    }

    /// Does nothing unless they have changed.
    pub fn save_settings(&mut self, settings: &Settings) {
        if *settings != self.saved {
            let before = std::mem::replace(&mut self.saved, settings.clone());
            let after = settings.clone();
            self.writer.run(move |state| state.save_settings(before, &after));
        }
    }

    /// Starts a new game's file. Games that were left unfinished are filed away.
    pub fn begin(&self, header: &Header, session: &Session) -> Result<Journal, Unstorable> {
        let journal = Journal::begin(header, session, &self.folders, self.writer.clone())?;
        self.crash_reporter.note_replay(journal.path());
        self.writer.run(|state| state.file_leftovers(filing::Leftovers::All));
        Ok(journal)
    }

    pub fn resume(&self, unfinished: Unfinished) -> (Replay, Journal) {
        let (replay, journal) = unfinished.resume(self.writer.clone());
        self.crash_reporter.note_replay(journal.path());
        (replay, journal)
    }

    /// Completes the filing of games that ended just as the program died.
    pub fn recover(&self) {
        self.writer.run(|state| state.file_leftovers(filing::Leftovers::Finished));
    }

    /// The best of the games filed so far comes through the channel, if there is one.
    pub fn look_up_best(&self, kind: GameKind) -> Receiver<Best> {
        let (sender, receiver) = mpsc::channel();
        let folders = self.folders.clone();
        let waker = self.waker.clone();
        self.writer.run(move |_| {
            if let Some(best) = standings::best(&folders, &kind) {
                sender.send(best).ok();
                waker.wake();
            }
            Ok(())
        });
        receiver
    }

    /// A write that failed. Of each kind of cause, only the first is reported.
    pub fn next_failure(&self) -> Option<anyhow::Error> {
        self.failures.poll()
    }

    /// Waits until everything so far can be read back.
    pub fn catch_up(&self) {
        self.writer.wait();
    }
}

impl Drop for Store {
    fn drop(&mut self) {
        self.writer.run(|state| state.shut_down());
        self.writer.wait();
    }
}
