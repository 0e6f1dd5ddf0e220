//! Another seat's field as it is shown: far enough behind to move evenly, and never past what is known of it.

use std::collections::VecDeque;

use crate::game::{Game, Micros, Seat, Setup, TimedEvent};
use crate::net::online_match::{Field, FieldState};

/// The field is shown at least this far behind.
const LEAST_DELAY: Micros = Micros::from_ms(50);
/// The delay is at most this much more than the quickest news takes.
const MOST_BUFFER: Micros = Micros::from_ms(250);
/// About three seconds of packets.
const SAMPLES: usize = 64;
/// The field runs at most a tenth faster or slower to get where it should be. From further behind than this it jumps.
const LONGEST_CATCH_UP: Micros = Micros::from_ms(500);

pub struct DelayedField {
    pub seat: Seat,
    pub game: Game,
    /// How many of the field's entries it has been given.
    applied: usize,
    /// The latest promise.
    upto: Micros,
    /// How old each promise had become when the next one came.
    ages: VecDeque<Micros>,
    /// The game's time when it was last moved.
    followed_at: Micros,
}

impl DelayedField {
    pub fn new(setup: &Setup, seat: Seat, called_at: Micros) -> Self {
        let mut game = Game::new(setup.clone(), &mut Vec::new());
        game.advance_to(called_at, &mut Vec::new());
        Self { seat, game, applied: 0, upto: called_at, ages: VecDeque::new(), followed_at: called_at }
    }

    pub fn has_begun(&self) -> bool {
        self.applied > 0
    }

    pub fn has_ended(&self) -> bool {
        self.game.well(self.seat).ending().is_some()
    }

    fn delay(&self) -> Micros {
        let (Some(&least), Some(&most)) = (self.ages.iter().min(), self.ages.iter().max()) else { return LEAST_DELAY };
        most.min(least + MOST_BUFFER).max(LEAST_DELAY)
    }

    fn note_promise(&mut self, upto: Micros, time: Micros) {
        if upto <= self.upto {
            return;
        }
        if self.ages.len() == SAMPLES {
            self.ages.pop_front();
        }
        self.ages.push_back(time - self.upto);
        self.upto = upto;
    }

    /// Moves the field on, and returns its events stamped `time`. Those that a jump passes over are dropped.
    pub fn follow(&mut self, field: &Field, time: Micros) -> Vec<TimedEvent> {
        self.note_promise(field.upto, time);
        let elapsed = (time - self.followed_at).max(Micros::ZERO);
        self.followed_at += elapsed;
        let at_real_speed = self.game.now() + elapsed;
        let lag = time - self.delay() - at_real_speed;
        let correction = if lag > LONGEST_CATCH_UP { lag } else { lag.clamp(-elapsed / 10, elapsed / 10) };
        let wanted = at_real_speed + correction;
        let shown = if field.state == FieldState::Out { wanted } else { wanted.min(field.upto) };
        let mut events = Vec::new();
        for entry in field.log[self.applied..].iter().take_while(|entry| entry.at <= shown) {
            self.game.apply(entry, &mut events).expect("it is never shown past a promise");
            self.applied += 1;
        }
        // The seat may still leave the match, at any time after its last promise.
        self.game.advance_to(shown.min(field.upto), &mut events);
        events.retain(|timed| timed.seat == self.seat && shown - timed.at < LONGEST_CATCH_UP);
        events.into_iter().map(|timed| TimedEvent { at: time, ..timed }).collect()
    }

    /// When it next changes, in the game's time. None while it waits for news.
    pub fn deadline(&self, field: &Field) -> Option<Micros> {
        if self.has_ended() {
            return None;
        }
        let next_entry = field.log.get(self.applied).map(|entry| entry.at);
        let due = Micros::earliest([next_entry, self.game.deadline()]).filter(|&due| due <= field.upto)?;
        Some(self.followed_at + (due - self.game.now()).max(Micros::from_ms(1)))
    }
}
