//! What makes a seat's entries.

use super::local::LocalInput;
use super::playback::Playback;
use crate::bot::{BotDriver, ForfeitCause};
use crate::game::{Change, Handling, Micros, Seat, Session};

/// Each kind is a type in a file of its own, with a variant here. It enters changes for its own seat at the game's
/// present time. It never advances the game: [`play_until`] does.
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
    fn act(&mut self, seat: Seat, session: &mut Session) -> Result<(), ForfeitCause> {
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

    /// Whoever plays lets go, so that no key can stick. `field` is None while the seat has none in play.
    pub(super) fn release_keys(&mut self, field: Option<(Seat, &mut Session)>) {
        match self {
            Self::Local(input) => input.release_all(field),
            Self::Bot(driver) => {
                if let Some((seat, session)) = field {
                    driver.let_go(seat, session);
                }
            }
            Self::Playback(_) | Self::Vacant => {}
        }
    }
}

pub(super) fn earliest_deadline(controllers: &[Controller]) -> Option<Micros> {
    controllers.iter().filter_map(Controller::deadline).min()
}

/// Advances the game to `time`, stopping to let the controllers act wherever one is due. They have the seats from
/// `first_seat` on, and `round_up` turns a deadline into the time of its stop. Returns why any bots forfeited.
pub(super) fn play_until(
    time: Micros,
    session: &mut Session,
    controllers: &mut [Controller],
    first_seat: Seat,
    round_up: fn(Micros) -> Micros,
) -> Vec<ForfeitCause> {
    let mut forfeits = Vec::new();
    loop {
        session.advance_to(earliest_deadline(controllers).map_or(time, |due| round_up(due).min(time)));
        for (seat, controller) in (first_seat.0..).map(Seat).zip(&mut *controllers) {
            let result = controller.act(seat, session);
            if let Err(cause) = result {
                *controller = Controller::Vacant;
                session.enter(seat, Change::Forfeit);
                forfeits.push(cause);
            }
        }
        if session.game().now() >= time && earliest_deadline(controllers).is_none_or(|due| due > time) {
            return forfeits;
        }
    }
}
