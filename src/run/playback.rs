//! The controller that enters one seat's part of a replay's log.

use std::sync::Arc;

use crate::game::{Entry, Micros, Seat, Session};

pub struct Playback {
    log: Arc<Vec<Entry>>,
    seat: Seat,
    /// The seat's next entry, or the log's length.
    next: usize,
}

impl Playback {
    /// Goes on after the log's first `applied` entries.
    pub(super) fn new(log: Arc<Vec<Entry>>, seat: Seat, applied: usize) -> Self {
        let mut playback = Self { log, seat, next: applied };
        playback.skip_other_seats();
        playback
    }

    fn skip_other_seats(&mut self) {
        self.next += self.log[self.next..].iter().take_while(|entry| entry.seat != self.seat).count();
    }

    pub(super) fn deadline(&self) -> Option<Micros> {
        self.log.get(self.next).map(|entry| entry.at)
    }

    pub(super) fn act(&mut self, session: &mut Session) {
        while self.deadline().is_some_and(|due| due <= session.game().now()) {
            session.enter(self.seat, self.log[self.next].change.clone());
            self.next += 1;
            self.skip_other_seats();
        }
    }
}
