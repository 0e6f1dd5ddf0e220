//! The thread that reads the player's files for the screens, so that a slow disk never delays a frame.

use std::sync::mpsc::{self, Receiver, Sender};

use super::Folders;
use super::writer::Writer;
use crate::util::task::{Task, Waker};

type Job = Box<dyn FnOnce(&Folders) + Send>;

/// Hands jobs to the thread, which ends with the last clone.
#[derive(Clone)]
pub struct Reader {
    jobs: Sender<Job>,
    waker: Waker,
}

impl Reader {
    pub(super) fn start(folders: Folders, writer: Writer, waker: Waker) -> Self {
        let (jobs, inbox) = mpsc::channel();
        std::thread::spawn(move || serve(&inbox, &folders, &writer));
        Self { jobs, waker }
    }

    /// The job sees all that was saved before this call. It is skipped if the task is dropped before its turn.
    pub fn read<T: Send + 'static>(&self, job: impl FnOnce(&Folders) -> T + Send + 'static) -> Task<T> {
        let (task, reporter) = Task::with_reporter(self.waker.clone());
        let run = move |folders: &Folders| {
            if !reporter.cancel.is_set() {
                reporter.send(job(folders));
            }
        };
        self.jobs.send(Box::new(run)).ok();
        task
    }
}

fn serve(jobs: &Receiver<Job>, folders: &Folders, writer: &Writer) {
    for job in jobs {
        writer.wait();
        job(folders);
    }
}
