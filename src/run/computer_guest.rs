//! A computer that a player has added to a room.

use super::HeadlessVisit;
use crate::util::task::{Task, Waker};

/// It has a thread and a link of its own, and leaves when dropped.
pub struct ComputerGuest {
    task: Option<Task<()>>,
    waker: Waker,
}

impl ComputerGuest {
    pub fn start(mut guest: HeadlessVisit) -> Self {
        let waker = guest.waker.clone();
        let task = Task::spawn(Waker::default(), move |reporter| {
            while !reporter.cancel.is_set() && guest.visit.client.trouble().is_none() {
                guest.answer_roster();
                guest.step();
                guest.visit.client.take_replaced();
            }
        });
        Self { task: Some(task), waker }
    }
}

impl Drop for ComputerGuest {
    fn drop(&mut self) {
        // It is cancelled first, so that it finds that when it wakes.
        self.task = None;
        self.waker.wake();
    }
}
