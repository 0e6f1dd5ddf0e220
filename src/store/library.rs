//! Changes to what the player has stored: the names and stars of replays, the trash, rule and puzzle files, and
//! what has been learned.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::disk::{Disk, ignore_not_found};
use super::labels::LabelLine;
use super::learning::{LearningEvent, LearningLine};
use super::mistakes::{self, KeptMistake};
use super::writer::Writer;
use super::{Folders, lines};
use crate::util::task::{Task, Waker};
use crate::util::text::with_native_line_ends;

/// Each change is made on the writer's thread. Its task yields whether it worked.
#[derive(Clone)]
pub struct Library {
    writer: Writer,
    waker: Waker,
}

impl Library {
    pub(super) fn new(writer: Writer, waker: Waker) -> Self {
        Self { writer, waker }
    }

    pub fn name(&self, file: &OsStr, name: String) -> Task<Result<()>> {
        let mut line = LabelLine::about(file.to_string_lossy().into());
        line.name = Some(name);
        self.change(move |disk, folders| lines::append(disk, folders, &line))
    }

    pub fn star(&self, file: &OsStr, is_starred: bool) -> Task<Result<()>> {
        let mut line = LabelLine::about(file.to_string_lossy().into());
        line.starred = Some(is_starred);
        self.change(move |disk, folders| lines::append(disk, folders, &line))
    }

    pub fn delete(&self, file: OsString) -> Task<Result<()>> {
        self.change(move |disk, folders| {
            move_without_overwriting(disk, &folders.replays().join(&file), &folders.trash().join(&file))
        })
    }

    pub fn restore(&self, file: OsString) -> Task<Result<()>> {
        self.change(move |disk, folders| {
            move_without_overwriting(disk, &folders.trash().join(&file), &folders.replays().join(&file))
        })
    }

    /// Only the given files are erased, so that what another copy has put in the trash since they were shown stays.
    pub fn erase_from_trash(&self, files: Vec<OsString>) -> Task<Result<()>> {
        self.change(move |disk, folders| {
            for path in files.iter().map(|file| folders.trash().join(file)) {
                ignore_not_found(disk.remove(&path)).with_context(|| path.display().to_string())?;
            }
            Ok(())
        })
    }

    pub fn note(&self, event: LearningEvent) {
        let line = LearningLine::now(event);
        self.writer.run(move |state| lines::append(&state.disk, &state.folders, &line));
    }

    pub fn keep_mistakes(&self, mistakes: Vec<KeptMistake>) {
        self.writer.run(move |state| mistakes::keep(&state.disk, &state.folders, &mistakes));
    }

    pub fn save_text(&self, path: PathBuf, text: String) -> Task<Result<()>> {
        let text = with_native_line_ends(&text);
        self.change(move |disk, _| disk.replace(&path, text.as_bytes()).with_context(|| path.display().to_string()))
    }

    fn change(&self, job: impl FnOnce(&Disk, &Folders) -> Result<()> + Send + 'static) -> Task<Result<()>> {
        let (task, reporter) = Task::with_reporter(self.waker.clone());
        self.writer.run(move |state| {
            let result = job(&state.disk, &state.folders);
            // With nobody left to ask, a failure is reported like that of any other write.
            if reporter.cancel.is_set() {
                return result;
            }
            reporter.send(result);
            Ok(())
        });
        task
    }
}

fn move_without_overwriting(disk: &Disk, from: &Path, to: &Path) -> Result<()> {
    let is_taken = to.symlink_metadata().is_ok();
    // Another copy of the game has been quicker.
    if is_taken && from.symlink_metadata().is_err() {
        return Ok(());
    }
    ensure!(!is_taken, "{} exists already", to.display());
    disk.rename(from, to).with_context(|| from.display().to_string())
}
