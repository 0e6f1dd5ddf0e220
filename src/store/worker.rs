//! The thread that does the writing, one job after another.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::journal::{self, OpenLog};
use super::volume::Volume;
use super::{Best, Folders, Settings, Waker};

/// The most that a power cut costs.
const SYNC_DELAY: Duration = Duration::from_secs(2);

pub enum Report {
    /// The first write that failed for this kind of cause. Later ones are not reported.
    CannotSave(String),
    Best(Best),
}

type Job = Box<dyn FnOnce(&mut Desk) -> Result<()> + Send>;

/// What jobs work with.
pub struct Desk {
    pub folders: Folders,
    pub volume: Volume,
    pub logs: HashMap<PathBuf, OpenLog>,
    reports: Sender<Report>,
    waker: Waker,
    /// The settings as the file has them, while a change has yet to be saved.
    pub settings_on_disk: Option<Settings>,
    reported: HashSet<Option<io::ErrorKind>>,
}

impl Desk {
    pub fn report(&self, report: Report) {
        if self.reports.send(report).is_ok() {
            (self.waker)();
        }
    }

    fn work(&mut self, jobs: &Receiver<Job>) {
        let mut sync_at: Option<Instant> = None;
        loop {
            let next = match sync_at {
                Some(at) if at <= Instant::now() => Err(RecvTimeoutError::Timeout),
                Some(at) => jobs.recv_timeout(at.saturating_duration_since(Instant::now())),
                None => jobs.recv().map_err(RecvTimeoutError::from),
            };
            let (result, due) = match next {
                Ok(job) => (job(self), sync_at.or(Some(Instant::now() + SYNC_DELAY))),
                Err(RecvTimeoutError::Timeout) => (self.sync(), None),
                Err(RecvTimeoutError::Disconnected) => return,
            };
            sync_at = due;
            if let Err(error) = result
                && self.reported.insert(error.downcast_ref().map(io::Error::kind))
            {
                self.report(Report::CannotSave(format!("{error:#}")));
            }
        }
    }

    fn sync(&mut self) -> Result<()> {
        self.logs.values_mut().try_for_each(|log| log.sync(&self.volume))?;
        journal::file_closed_logs(self)
    }
}

pub struct Worker {
    jobs: Sender<Job>,
    reports: Receiver<Report>,
}

impl Worker {
    pub fn start(folders: Folders, volume: Volume, waker: Waker) -> Self {
        let (jobs, inbox) = mpsc::channel();
        let (outbox, reports) = mpsc::channel();
        let mut desk = Desk {
            folders,
            volume,
            logs: HashMap::new(),
            reports: outbox,
            waker,
            settings_on_disk: None,
            reported: HashSet::new(),
        };
        std::thread::spawn(move || desk.work(&inbox));
        Self { jobs, reports }
    }

    pub fn run(&self, job: impl FnOnce(&mut Desk) -> Result<()> + Send + 'static) {
        self.jobs.send(Box::new(job)).ok();
    }

    pub fn next_report(&self) -> Option<Report> {
        self.reports.try_recv().ok()
    }

    /// Until the jobs so far are done.
    pub fn wait(&self) {
        let (done, finished) = mpsc::channel();
        self.run(move |_| Ok(done.send(())?));
        finished.recv().ok();
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.run(|desk| desk.sync().map(|()| desk.logs.clear()));
        self.wait();
    }
}
