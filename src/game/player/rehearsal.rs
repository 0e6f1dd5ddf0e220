//! A copy of one seat, to try keys on. It is the engine itself, so what works here works in the game.

use super::{Player, Well};
use crate::game::{Event, Key, Lock, Micros, Moment, Seat, TimedEvent};

/// It stands still once its piece has locked, until [`Rehearsal::deal_next`].
#[derive(Clone)]
pub struct Rehearsal {
    player: Player,
    now: Micros,
    lock: Option<Lock>,
}

impl Rehearsal {
    /// With every key released.
    pub fn of(player: &Player, now: Micros) -> Self {
        let mut rehearsal = Self { player: player.without_history(), now, lock: None };
        rehearsal.release_keys();
        rehearsal
    }

    pub fn well(&self) -> &Well {
        self.player.well()
    }

    pub fn now(&self) -> Micros {
        self.now
    }

    pub fn lock(&self) -> Option<Lock> {
        self.lock
    }

    pub fn is_in_play(&self) -> bool {
        self.lock.is_none() && self.well().active().is_some()
    }

    pub fn tick_period(&self) -> Option<Micros> {
        self.player.tick_period()
    }

    /// The time in which gravity takes a piece one row down. None if there is none.
    pub fn row_time(&self) -> Option<Micros> {
        self.player.row_time(self.now)
    }

    /// When something next happens by itself.
    pub fn deadline(&self) -> Option<Micros> {
        self.player.deadline()
    }

    pub fn set_key(&mut self, key: Key, is_down: bool) {
        if self.well().rules().keys.contains(key) {
            self.act(|player, moment| if is_down { player.press(key, moment) } else { player.release(key, moment) });
        }
    }

    fn release_keys(&mut self) {
        for key in self.player.held_in_order() {
            self.set_key(key, false);
        }
    }

    pub fn advance_to(&mut self, time: Micros) {
        while self.lock.is_none() {
            let Some(due) = self.deadline().filter(|&due| due <= time) else {
                self.now = self.now.max(time);
                return;
            };
            self.now = due;
            self.act(Player::step);
        }
    }

    /// Goes on to the moment when the next piece is in play, or the game ends.
    pub fn deal_next(&mut self) {
        self.release_keys();
        while let (None, Some(due)) = (self.well().active(), self.deadline()) {
            self.now = due;
            self.act(Player::step);
        }
        self.lock = None;
    }

    fn act(&mut self, action: impl FnOnce(&mut Player, &mut Moment)) {
        let mut events = Vec::new();
        action(&mut self.player, &mut Moment::new(self.now, Seat::FIRST, &mut events));
        let locked = |timed: TimedEvent| if let Event::Locked(lock) = timed.event { Some(lock) } else { None };
        self.lock = self.lock.or(events.into_iter().find_map(locked));
    }
}
