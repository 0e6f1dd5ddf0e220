//! The list of a player's locks, kept outside the game so that a game stays cheap to clone.

use super::{Event, Lock};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ledger {
    locks: Vec<Lock>,
    /// The locks from here on are undone, and wait for a redo.
    standing: usize,
}

impl Ledger {
    pub fn note(&mut self, event: &Event) {
        match event {
            Event::Locked(lock) => {
                self.locks.truncate(self.standing);
                self.locks.push(*lock);
                self.standing += 1;
            }
            Event::Undone => self.standing = self.standing.saturating_sub(1),
            Event::Redone => self.standing = self.locks.len().min(self.standing + 1),
            _ => {}
        }
    }

    pub fn locks(&self) -> &[Lock] {
        &self.locks[..self.standing]
    }
}
