//! The thread that does the writing, one job after another.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use anyhow::{Error, Result};

use super::disk::Disk;
use super::filing::{Filing, Leftovers};
use super::open_log::{OpenLog, VersionPatch};
use super::{Folders, lock, settings_file};
use crate::settings::Settings;
use crate::util::task::{Reporter, Task, Waker};

/// Files are synced this soon after a write, which is the most that a power cut costs.
const SYNC_DELAY: Duration = Duration::from_secs(2);

type Job = Box<dyn FnOnce(&mut WriterState) -> Result<()> + Send>;

/// Hands jobs to the thread.
#[derive(Clone)]
pub struct Writer(Sender<Job>);

impl Writer {
    /// The task yields the first failure of each kind.
    pub fn start(disk: Disk, folders: Folders, waker: Waker) -> (Self, Task<Error>) {
        let (jobs, inbox) = mpsc::channel();
        let state = WriterState { disk, folders, logs: HashMap::new(), closed: Vec::new(), settings_on_disk: None };
        (Self(jobs), Task::spawn(waker, move |failures| serve(state, &inbox, &failures)))
    }

    pub fn run(&self, job: impl FnOnce(&mut WriterState) -> Result<()> + Send + 'static) {
        self.0.send(Box::new(job)).ok();
    }

    /// Blocks until the jobs so far are done.
    pub fn wait(&self) {
        let (done, finished) = mpsc::channel();
        self.run(move |_| Ok(done.send(())?));
        finished.recv().ok();
    }
}

fn serve(mut state: WriterState, jobs: &Receiver<Job>, failures: &Reporter<Error>) {
    let mut sync_at: Option<Instant> = None;
    let mut reported: HashSet<Option<io::ErrorKind>> = HashSet::new();
    loop {
        let next = match sync_at {
            Some(at) if at <= Instant::now() => Err(RecvTimeoutError::Timeout),
            Some(at) => jobs.recv_timeout(at.saturating_duration_since(Instant::now())),
            None => jobs.recv().map_err(RecvTimeoutError::from),
        };
        let result = match next {
            Ok(job) => {
                sync_at = sync_at.or(Some(Instant::now() + SYNC_DELAY));
                job(&mut state)
            }
            Err(RecvTimeoutError::Timeout) => {
                sync_at = None;
                state.sync()
            }
            Err(RecvTimeoutError::Disconnected) => return,
        };
        if let Err(error) = result {
            let is_first_of_its_kind = reported.insert(error.downcast_ref().map(io::Error::kind));
            if is_first_of_its_kind {
                failures.send(error);
            }
        }
    }
}

/// What jobs work on.
pub struct WriterState {
    pub disk: Disk,
    pub folders: Folders,
    logs: HashMap<PathBuf, OpenLog>,
    /// Games that have ended, oldest first. One that cannot be completed yet is tried again with the next sync.
    closed: Vec<(PathBuf, Filing)>,
    /// The settings as the file has them, while a change has yet to be saved.
    settings_on_disk: Option<Settings>,
}

impl WriterState {
    pub fn save_settings(&mut self, before: Settings, after: &Settings) -> Result<()> {
        let on_disk = self.settings_on_disk.get_or_insert(before);
        settings_file::save(&self.disk, &self.folders, on_disk, after)?;
        self.settings_on_disk = None;
        Ok(())
    }

    pub fn adopt(&mut self, log: OpenLog) {
        self.logs.insert(log.path.clone(), log);
    }

    pub fn append(&mut self, path: PathBuf, bytes: &[u8], patch: Option<VersionPatch>) -> Result<()> {
        let log = self.logs.entry(path.clone()).or_insert_with(|| OpenLog::new(path));
        log.patch = patch.or(log.patch);
        log.append(bytes, &self.disk)
    }

    pub fn close(&mut self, path: PathBuf, filing: Filing) -> Result<()> {
        self.closed.push((path, filing));
        self.file_closed_logs()
    }

    fn file_closed_logs(&mut self) -> Result<()> {
        while let Some((path, filing)) = self.closed.first() {
            if filing.is_kept
                && let Some(log) = self.logs.get_mut(path)
            {
                log.sync(&self.disk)?;
            }
            let (path, filing) = self.closed.remove(0);
            let lock = self.logs.remove(&path).and_then(|log| log.locked);
            filing.carry_out(&path, lock, &self.disk, &self.folders)?;
        }
        Ok(())
    }

    pub fn file_leftovers(&mut self, which: Leftovers) -> Result<()> {
        for path in self.folders.unfinished_files().into_iter().filter(|path| !self.logs.contains_key(path)) {
            let Ok(Some(file)) = lock::claim(&path) else { continue };
            if let Some(filing) = Filing::of_leftover(&path, &file, which, &self.folders) {
                filing.carry_out(&path, Some(file), &self.disk, &self.folders)?;
            }
        }
        Ok(())
    }

    fn sync(&mut self) -> Result<()> {
        self.logs.values_mut().try_for_each(|log| log.sync(&self.disk))?;
        self.file_closed_logs()
    }

    /// Writes what it can, and lets go of every file whether or not that worked.
    pub fn shut_down(&mut self) -> Result<()> {
        let synced = self.sync();
        self.logs.clear();
        self.closed.clear();
        synced
    }
}
