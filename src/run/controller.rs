//! What makes a seat's entries.

use super::local::LocalInput;
use super::playback::Playback;
use crate::bot::{BotDriver, ForfeitCause};
use crate::game::{Handling, Micros, Seat, Session};

/// Each kind is a type in a file of its own, with a variant here. It enters changes for its own seat at the game's
/// present time. Only the runner advances the game.
pub enum Controller {
    /// A person at this machine.
    Local(LocalInput),
    Bot(Box<BotDriver>),
    /// A replay's log.
    Playback(Playback),
    /// Nobody: the seat has forfeited, or the game is over.
    Vacant,
}

impl Controller {
    /// The handling that its seat needs. None leaves that to the player's settings.
    pub fn handling(&self) -> Option<Handling> {
        match self {
            Self::Bot(_) => Some(BotDriver::HANDLING),
            Self::Local(_) | Self::Playback(_) | Self::Vacant => None,
        }
    }

    pub(super) fn is_ready(&self) -> bool {
        match self {
            Self::Bot(driver) => driver.is_ready(),
            Self::Local(_) | Self::Playback(_) | Self::Vacant => true,
        }
    }

    /// When it next acts by itself, in the game's time, which is negative during a countdown.
    pub(super) fn deadline(&self) -> Option<Micros> {
        match self {
            Self::Bot(driver) => driver.deadline(),
            Self::Playback(playback) => playback.deadline(),
            Self::Local(_) | Self::Vacant => None,
        }
    }

    /// Does what is due now, with [`Session::tap`] or [`Session::set_key`]. It is called at its deadline and whenever
    /// the game has moved on, and again until the deadline is later or None. An error forfeits the seat.
    pub(super) fn act(&mut self, seat: Seat, session: &mut Session) -> Result<(), ForfeitCause> {
        match self {
            Self::Bot(driver) => driver.act(seat, session)?,
            Self::Playback(playback) => playback.act(session),
            Self::Local(_) | Self::Vacant => {}
        }
        Ok(())
    }

    /// The clock has started.
    pub(super) fn start(&mut self, seat: Seat, session: &mut Session) {
        match self {
            Self::Local(input) => input.press_held(seat, session),
            Self::Bot(_) | Self::Playback(_) | Self::Vacant => {}
        }
    }

    /// The clock has stopped. Whoever plays lets go, so that no key can stick.
    pub(super) fn stop(&mut self, seat: Seat, session: &mut Session) {
        match self {
            Self::Local(input) => {
                *input = LocalInput::default();
                session.release_keys_of(seat);
            }
            Self::Bot(driver) => driver.let_go(seat, session),
            Self::Playback(_) | Self::Vacant => {}
        }
    }
}
