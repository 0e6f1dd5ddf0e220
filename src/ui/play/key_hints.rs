//! The keys that are shown beside a field.

use crate::game::{Key, Seat, Setup};
use crate::input::{Action, Button, GameControls, Scheme};
use crate::ui::{Hint, Legend, Text, words};

/// The hints name buttons of the device that the seat uses. A seat that no person plays has none.
pub fn key_hints(setup: &Setup, controls: &GameControls, seat: Seat, legend: Legend) -> Vec<Hint> {
    let Some(scheme) = controls.scheme_of(seat, legend.device) else { return Vec::new() };
    let button = |action: Action| controls.button_for(action, scheme, legend.bindings);
    let sideways = [Key::Left, Key::Right].into_iter().filter_map(|key| button(Action::Game(key)));
    let mut hints = vec![legend.hint(sideways, Text::ShortMove)];
    for key in controls.keys.iter().filter(|key| key.direction().is_none()) {
        hints.push(legend.hint(button(Action::Game(key)), words::key_hint(key)));
    }
    if controls.offers_hint {
        hints.push(legend.hint(button(Action::Hint), Text::ShortHint));
    }
    if controls.native.pauses_by_space && scheme == Scheme::Keyboard {
        hints.extend(space_and_esc_hints(Text::ShortPause, legend));
    } else {
        hints.push(legend.hint(button(Action::Pause), Text::ShortPause));
        // Practice has no room for it.
        if !setup.mode().is_match() && !setup.mode().permissions().any() {
            hints.push(legend.hint(button(Action::Restart), Text::ShortRestart));
        }
    }
    hints.retain(|hint| !hint.keys.is_empty());
    hints
}

/// `space` says what Space does just now.
pub fn space_and_esc_hints(space: Text, legend: Legend) -> Vec<Hint> {
    vec![legend.hint([Button::SPACE], space), legend.hint([Button::ESC], Text::ShortLeave)]
}
