//! Work on another thread, which sends its results back and is cancelled when it is dropped.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

/// Wakes the event loop from another thread. The default wakes nothing.
#[derive(Clone, Default)]
pub struct Waker(Option<Arc<dyn Fn() + Send + Sync>>);

impl Waker {
    pub fn new(wake: impl Fn() + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(wake)))
    }

    pub fn wake(&self) {
        if let Some(wake) = &self.0 {
            wake();
        }
    }
}

/// Long work looks at this now and then, and stops early once it is set. The default is never set.
#[derive(Clone, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    pub fn is_set(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// The working thread's end of a [`Task`].
pub struct Reporter<T> {
    results: Sender<T>,
    waker: Waker,
    pub cancel: Cancel,
}

impl<T> Reporter<T> {
    /// Does nothing if the task has been dropped.
    pub fn send(&self, result: T) {
        let sent = self.results.send(result);
        if sent.is_ok() {
            self.waker.wake();
        }
    }
}

pub struct Task<T> {
    results: Receiver<T>,
    cancel: Cancel,
}

impl<T: Send + 'static> Task<T> {
    /// `waker` is called after each result.
    pub fn spawn(waker: Waker, work: impl FnOnce(Reporter<T>) + Send + 'static) -> Self {
        let (task, reporter) = Self::with_reporter(waker);
        std::thread::spawn(move || work(reporter));
        task
    }

    /// For work that is done on a thread which exists already.
    pub fn with_reporter(waker: Waker) -> (Self, Reporter<T>) {
        let (sender, results) = mpsc::channel();
        let cancel = Cancel::default();
        (Self { results, cancel: cancel.clone() }, Reporter { results: sender, waker, cancel })
    }
}

impl<T> Task<T> {
    /// The next result, if one is ready.
    pub fn poll(&self) -> Option<T> {
        self.results.try_recv().ok()
    }

    /// Blocks until the next result. None once the work has ended.
    pub fn wait(&self) -> Option<T> {
        self.results.recv().ok()
    }

    /// Says whether the work has ended within that time. Its results are dropped.
    pub fn wait_for_end(&self, longest: Duration) -> bool {
        loop {
            if let Err(cause) = self.results.recv_timeout(longest) {
                return cause == RecvTimeoutError::Disconnected;
            }
        }
    }

    /// Cancels the work, waits for it to end, and returns the last of the results that were still unread.
    pub fn finish(&self) -> Option<T> {
        self.cancel();
        std::iter::from_fn(|| self.wait()).last()
    }

    fn cancel(&self) {
        self.cancel.0.store(true, Ordering::Relaxed);
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wait_for(cancel: &Cancel) {
        while !cancel.is_set() {
            std::thread::yield_now();
        }
    }

    #[test]
    fn each_result_wakes_the_loop_once_it_can_be_read() {
        let (wake, woken) = mpsc::channel();
        let task = Task::spawn(Waker::new(move || wake.send(()).unwrap()), |reporter| reporter.send(7));
        woken.recv().unwrap();
        assert_eq!((task.poll(), task.wait()), (Some(7), None));
    }

    #[test]
    fn finishing_cancels_the_work_and_takes_its_last_result() {
        let task = Task::spawn(Waker::default(), |reporter| {
            reporter.send("first");
            wait_for(&reporter.cancel);
            reporter.send("last");
        });
        assert_eq!(task.finish(), Some("last"));
    }

    #[test]
    fn dropping_a_task_cancels_it() {
        let task = Task::spawn(Waker::default(), |reporter| reporter.send(reporter.cancel.clone()));
        let cancel = task.wait().unwrap();
        assert!(!cancel.is_set());
        drop(task);
        assert!(cancel.is_set());
    }
}
