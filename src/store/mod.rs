//! Settings, history and replays: the only code that writes the player's files.
//!
//! Writing happens on a thread of its own, so the disk never delays a frame, and a failure never stops play.

mod crash;
mod folders;
pub mod history;
mod journal;
mod settings;
mod settings_file;
pub mod standings;
#[cfg(test)]
mod tests;
mod volume;
mod worker;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};

pub use folders::Folders;
pub use history::Record;
pub use journal::{Journal, Unfinished};
pub use settings::{AUTO, LANGUAGES, Preferences, Settings};
pub use settings_file::Loaded;
pub use standings::Best;
pub use volume::{write_whole, write_whole_with};
pub use worker::Report;

use crate::exchange::text::read_limited;
use crate::game::Choice;
use crate::replay::{self, Replay};
use volume::Volume;
use worker::Worker;

/// Wakes the event loop from another thread.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

pub struct Store {
    pub folders: Folders,
    worker: Worker,
    /// As last read or written, so that a save touches only what the player has changed since.
    saved: Settings,
    playing: crash::Playing,
}

impl Store {
    pub fn new(folders: Folders, saved: Settings, waker: Waker) -> Self {
        Self {
            worker: Worker::start(folders.clone(), Volume::default(), waker),
            folders,
            saved,
            playing: Default::default(),
        }
    }

    pub fn save_settings(&mut self, settings: &Settings) {
        if *settings != self.saved {
            let before = std::mem::replace(&mut self.saved, settings.clone());
            let after = settings.clone();
            self.worker.run(move |desk| {
                let before = desk.settings_on_disk.take().unwrap_or(before);
                settings_file::save(desk, &before, &after).inspect_err(|_| desk.settings_on_disk = Some(before))
            });
        }
    }

    /// The answer comes as a [`Report::Best`], if there is a best.
    pub fn look_up_best(&self, choice: Choice) {
        self.worker.run(move |desk| {
            if let Some(best) = standings::best(&desk.folders, choice) {
                desk.report(Report::Best(best));
            }
            Ok(())
        });
    }

    pub fn next_report(&self) -> Option<Report> {
        self.worker.next_report()
    }

    /// Waits until everything so far can be read back.
    pub fn catch_up(&self) {
        self.worker.wait();
    }
}

/// Also says whether the file was cut short. It is never changed.
pub fn read_replay(path: &Path) -> Result<(Replay, bool)> {
    let bytes = read_limited(path, replay::LARGEST_FILE)?;
    let decoded = Replay::decode(&bytes).with_context(|| path.display().to_string())?;
    Ok((decoded.replay, decoded.whole_length < bytes.len()))
}
