//! The list of a player's locks, kept outside the game so that a game stays cheap to clone.

use super::{Event, Lock};

/// Holds a `T` for each lock.
#[derive(Clone, Debug, PartialEq)]
pub struct LockHistory<T = Lock> {
    locks: Vec<T>,
    /// The locks from here on are undone, and wait for a redo.
    first_undone: usize,
    /// The count of all locks, including those that were undone and then played over.
    ever_made: usize,
}

impl<T> Default for LockHistory<T> {
    fn default() -> Self {
        Self { locks: Vec::new(), first_undone: 0, ever_made: 0 }
    }
}

impl<T> LockHistory<T> {
    pub fn note(&mut self, event: &Event, describe: impl FnOnce(Lock) -> T) {
        match event {
            Event::Locked(lock) => {
                self.locks.truncate(self.first_undone);
                self.locks.push(describe(*lock));
                self.first_undone += 1;
                self.ever_made += 1;
            }
            Event::Undone => self.first_undone = self.first_undone.saturating_sub(1),
            Event::Redone => self.first_undone = self.locks.len().min(self.first_undone + 1),
            _ => {}
        }
    }

    pub fn ever_made(&self) -> usize {
        self.ever_made
    }

    pub fn locks(&self) -> &[T] {
        &self.locks[..self.first_undone]
    }
}
