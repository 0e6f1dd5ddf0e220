//! Keeps presses that were meant for a game from choosing in the result that follows it.

use crate::game::Micros;
use crate::input::{Action, Button, Intent};

/// A pad plays with the buttons that choose and leave, so those count only after a rest this long.
const REST: Micros = Micros::from_ms(600);

pub struct SlipGuard {
    until: Micros,
}

impl SlipGuard {
    pub fn until(until: Micros) -> Self {
        Self { until }
    }

    pub fn is_on(&self, now: Micros) -> bool {
        now < self.until
    }

    /// Notes a press that meant `action` in the game, and says whether it is to be ignored.
    pub fn note_press(&mut self, button: Button, action: Action, now: Micros) -> bool {
        let could_choose =
            matches!(button, Button::Pad(_)) || matches!(Intent::of(button), Some(Intent::Confirm | Intent::Back));
        let is_slip = could_choose && matches!(action, Action::Game(_)) && self.is_on(now);
        if is_slip {
            self.until = self.until.max(now + REST);
        }
        is_slip
    }
}
