//! The rival: a replay that plays beside the game. It keeps step with the game's clock.

use std::sync::Arc;

use crate::game::{Game, Micros};
use crate::replay::Timeline;
use crate::run::Runner;

pub struct Rival(Runner);

impl Rival {
    pub fn new(timeline: &Arc<Timeline>) -> Self {
        Self(Runner::replaying(timeline, timeline.start()))
    }

    pub fn game(&self) -> &Game {
        self.0.game()
    }

    pub fn follow(&mut self, game: &Game) {
        self.0.run_until(game.now());
        self.0.take_events();
    }

    /// In the game's time. None once the replay has run out.
    pub fn next_move(&self) -> Option<Micros> {
        self.0.next_due().filter(|_| !self.0.is_at_time_limit())
    }
}
