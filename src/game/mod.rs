//! The engine: pure, deterministic, and free of floats and clocks.
//!
//! A [`Game`] is its [`Setup`] plus a log of timed [`Entry`] values. Nothing else reaches it.

mod board;
mod bout;
mod dealer;
pub mod dial;
mod event;
pub mod finesse;
pub mod garbage;
mod handling;
mod key;
mod ledger;
mod log;
pub mod modes;
mod pace;
mod piece;
mod player;
mod random;
pub mod rotation;
pub mod rules;
mod scoring;
mod script;
mod session;
mod setup;
#[cfg(test)]
pub mod tests;
mod ticked;
mod time;
mod timed;
mod undo;
mod well;

use std::sync::Arc;

pub use board::{Block, Board, HEIGHT, RowSet, WIDTH};
pub use bout::{Bout, Terms};
pub use event::{Ending, Event, Lock};
pub use handling::{Handling, SoftDrop};
pub use key::{Key, KeySet};
pub use ledger::Ledger;
pub use log::{Change, Edit, Entry};
pub use modes::Mode;
pub use piece::{Cell, Kind, Location, Orientation, Piece, Turn};
pub use player::Player;
pub use random::Random;
pub use rules::Rules;
pub use scoring::{Chain, Clear, Spin};
pub use script::Step;
pub use session::Session;
pub use setup::{Choice, Setup};
pub use time::Micros;
pub use well::Well;

/// One player's game, or a match between two.
#[derive(Clone)]
pub struct Game {
    setup: Arc<Setup>,
    now: Micros,
    players: Vec<Player>,
    bout: Option<Bout>,
}

impl Game {
    /// The game at the start of its countdown, or with its first piece dealt if it has none.
    pub fn new(setup: Setup) -> Self {
        let now = -setup.countdown;
        let players = (0..setup.sides()).map(|side| Player::new(&setup, side, 0, Micros::ZERO)).collect();
        let bout = setup.terms.as_ref().map(|_| Bout::default());
        let mut game = Self { setup: Arc::new(setup), now, players, bout };
        game.advance_to(now);
        game
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The log's time, which runs on after the game's own clock has stopped.
    pub fn now(&self) -> Micros {
        self.now
    }

    pub fn players(&self) -> &[Player] {
        &self.players
    }

    /// The only player, or the left one in a match.
    pub fn player(&self) -> &Player {
        &self.players[0]
    }

    pub fn bout(&self) -> Option<&Bout> {
        self.bout.as_ref()
    }

    pub fn ended_at(&self) -> Option<Micros> {
        match &self.bout {
            Some(bout) => bout.ended_at(),
            None => self.player().ended_at(),
        }
    }

    pub fn is_over(&self) -> bool {
        self.ended_at().is_some()
    }

    /// Time since the first piece appeared; it stops when the game ends.
    pub fn clock(&self) -> Micros {
        self.ended_at().unwrap_or(self.now)
    }

    /// The countdown's 3, 2 or 1, and otherwise 0.
    pub fn count(&self) -> i64 {
        let wait = self.player().starts_at() - self.now;
        if wait > Micros::ZERO { (wait.0 * 3 - 1) / self.setup.countdown.0 + 1 } else { 0 }
    }

    /// When something next happens without a key being touched.
    pub fn deadline(&self) -> Option<Micros> {
        match &self.bout {
            Some(bout) => bout.deadline(&self.players),
            None => self.player().deadline(),
        }
    }

    /// Does everything that is due up to and including `time`. How time is sliced never changes the result.
    pub fn advance_to(&mut self, time: Micros) {
        while let Some(due) = self.deadline().filter(|&due| due <= time) {
            self.now = due;
            if let Some(bout) = &mut self.bout {
                bout.referee(due, &mut self.players, &self.setup);
            }
            if !self.is_between_rounds() {
                for player in self.players.iter_mut().filter(|player| player.deadline() == Some(due)) {
                    player.step(due);
                }
            }
        }
        self.now = self.now.max(time);
    }

    /// Advances to the entry's time, then applies it.
    pub fn apply(&mut self, entry: &Entry) {
        self.advance_to(entry.at);
        let (now, idle) = (self.now, self.is_between_rounds());
        let is_over = self.is_over();
        let Some(player) = self.players.get_mut(entry.side) else { return };
        match &entry.change {
            Change::Press(key) if self.setup.has_key(*key) => player.press(*key, now, idle),
            Change::Release(key) => player.release(*key, now, idle),
            Change::Edit(edit) if self.setup.mode.is_sandbox() => player.edit(edit, now),
            Change::Forfeit if !is_over => {
                player.forfeit(now);
                if let Some(bout) = self.bout.as_mut().filter(|_| idle) {
                    bout.concede(entry.side, now, self.setup.goal);
                }
            }
            Change::Press(_) | Change::Edit(_) | Change::Forfeit | Change::Mark => {}
        }
    }

    /// What has happened since the last call, with the side that it happened to.
    pub fn take_events(&mut self) -> impl Iterator<Item = (usize, Event)> {
        let sides = self.players.iter_mut().enumerate();
        sides.flat_map(|(side, player)| player.take_events().map(move |event| (side, event)))
    }

    fn is_between_rounds(&self) -> bool {
        self.bout.as_ref().is_some_and(|bout| bout.verdict().is_some())
    }
}
