//! Settings, history and replays: the only code that writes the player's files.
//!
//! Writing and reading each have a thread, so the disk never delays a frame, and a failure never stops play.

mod catalogue;
mod crash;
mod disk;
mod experience;
mod exports;
mod filing;
mod folders;
pub mod history;
mod journal;
mod labels;
mod learning;
mod library;
mod lines;
mod lock;
mod mistakes;
mod open_log;
mod puzzles;
mod reader;
mod recorder;
mod replay_file;
mod rule_book;
mod series;
mod settings_file;
mod settings_keys;
pub mod standings;
#[cfg(test)]
mod tests;
mod unfinished;
mod writer;

pub use catalogue::{Catalogue, Description, StoredReplay};
pub use crash::CrashReporter;
pub use disk::{check_folder_of, write_whole, write_whole_with};
pub use experience::{Experience, UsualGame};
pub use exports::write_export;
pub use folders::Folders;
pub use history::Record;
pub use journal::Journal;
pub use labels::LONGEST_NAME;
pub use learning::{DrillRecord, Learning, LearningEvent};
pub use library::Library;
pub use mistakes::{KeptMistake, kept_mistakes};
pub use puzzles::{own_puzzles, puzzle_path, read_puzzle_file, read_sheet};
pub use reader::Reader;
pub use recorder::Recorder;
pub use replay_file::{ReplayFile, read_replay};
pub use rule_book::{RuleBook, read_rule_file};
pub use series::Series;
pub use settings_file::LoadedSettings;
pub use settings_keys::{KnownNames, settings_json};
pub use standings::Best;
pub use unfinished::{Claim, Unfinished};

use crate::game::{GameKind, Session, TooLong};
use crate::replay::{Header, TooLarge};
use crate::settings::Settings;
use crate::util::task::{Task, Waker};
use disk::Disk;
use writer::Writer;

pub struct Store {
    pub folders: Folders,
    pub crash_reporter: CrashReporter,
    pub reader: Reader,
    pub library: Library,
    writer: Writer,
    failures: Task<anyhow::Error>,
    /// As last read or written, so that a save touches only what the player has changed since.
    saved: Settings,
}

impl Store {
    pub fn new(folders: Folders, saved: Settings, waker: Waker) -> Self {
        Self::on_disk(Disk::default(), folders, saved, waker)
    }

    fn on_disk(disk: Disk, folders: Folders, saved: Settings, waker: Waker) -> Self {
        let (writer, failures) = Writer::start(disk, folders.clone(), waker.clone());
        let library = Library::new(writer.clone(), waker.clone());
        let reader = Reader::start(folders.clone(), writer.clone(), waker);
        Self { crash_reporter: CrashReporter::new(&folders), folders, reader, library, writer, failures, saved }
    }

    /// Does nothing unless the settings have changed.
    pub fn save_settings(&mut self, settings: &Settings) {
        if *settings != self.saved {
            let before = std::mem::replace(&mut self.saved, settings.clone());
            let after = settings.clone();
            self.writer.run(move |state| state.save_settings(before, &after));
        }
    }

    /// Starts a new game's file. Games that were left unfinished are filed away.
    pub fn begin(&self, header: &Header, session: &Session) -> Result<Journal, TooLarge> {
        let journal = Journal::begin(header, session, &self.folders, self.writer.clone())?;
        self.crash_reporter.note_replay(journal.path());
        self.writer.run(|state| state.file_leftovers(filing::Leftovers::All));
        Ok(journal)
    }

    pub fn recorder(&self) -> Recorder {
        Recorder::new(self.folders.clone(), self.writer.clone())
    }

    pub fn resume(&self, unfinished: Unfinished) -> Result<(Session, Journal), TooLong> {
        let (session, journal) = unfinished.resume(self.writer.clone())?;
        self.crash_reporter.note_replay(journal.path());
        Ok((session, journal))
    }

    /// Completes the filing of games that ended just as the program died.
    pub fn recover(&self) {
        self.writer.run(|state| state.file_leftovers(filing::Leftovers::Finished));
    }

    /// The best of the games filed so far.
    pub fn look_up_best(&self, kind: GameKind, challenge: Option<u64>) -> Task<Option<Best>> {
        self.reader.read(move |folders| standings::best(folders, &kind, challenge))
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
