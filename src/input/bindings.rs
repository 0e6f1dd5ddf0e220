//! Which buttons do what.

use super::{Button, Device};
use crate::game::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Game(Key),
    Pause,
    Restart,
    Hint,
    Mute,
    Fullscreen,
}

impl Action {
    pub fn name(self) -> &'static str {
        match self {
            Self::Game(key) => key.name(),
            Self::Pause => "pause",
            Self::Restart => "restart",
            Self::Hint => "hint",
            Self::Mute => "mute",
            Self::Fullscreen => "fullscreen",
        }
    }
}

/// A set of bindings. The two halves are for two players at one keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scheme {
    Keyboard,
    Pad,
    LeftHalf,
    RightHalf,
}

/// Each action's buttons in the four schemes.
#[rustfmt::skip]
const DEFAULTS: [(Action, [&str; 4]); 15] = [
    (Action::Game(Key::Left),  ["Left",            "Left StickLeft",   "A",      "Left"]),
    (Action::Game(Key::Right), ["Right",           "Right StickRight", "D",      "Right"]),
    (Action::Game(Key::Down),  ["Down",            "Down StickDown",   "S",      "Down"]),
    (Action::Game(Key::Drop),  ["Space",           "Up",               "W",      "Up"]),
    (Action::Game(Key::Cw),    ["X Up",            "A",                "G",      "."]),
    (Action::Game(Key::Ccw),   ["Z",               "B",                "F",      ","]),
    (Action::Game(Key::Flip),  ["A",               "Y",                "T",      "L"]),
    (Action::Game(Key::Hold),  ["C LShift RShift", "LB RB",            "Q",      "/"]),
    (Action::Game(Key::Undo),  ["U",               "LT",               "",       ""]),
    (Action::Game(Key::Redo),  ["Y",               "RT",               "",       ""]),
    (Action::Pause,            ["Esc P",           "Start",            "",       ""]),
    (Action::Restart,          ["R",               "Back",             "",       ""]),
    (Action::Hint,             ["H",               "X",                "",       ""]),
    (Action::Mute,             ["M",               "",                 "",       ""]),
    (Action::Fullscreen,       ["F11",             "",                 "",       ""]),
];

impl Scheme {
    pub const ALL: [Self; 4] = [Self::Keyboard, Self::Pad, Self::LeftHalf, Self::RightHalf];

    pub fn of(device: Device) -> Self {
        if device == Device::Keyboard { Self::Keyboard } else { Self::Pad }
    }

    /// Its table in the settings file.
    pub fn name(self) -> &'static str {
        ["keys", "pad", "left_player_keys", "right_player_keys"][self as usize]
    }

    pub fn device(self) -> Device {
        if self == Self::Pad { Device::Pad(0) } else { Device::Keyboard }
    }

    pub fn actions(self) -> impl Iterator<Item = Action> {
        let is_half = matches!(self, Self::LeftHalf | Self::RightHalf);
        DEFAULTS
            .into_iter()
            .filter(move |(_, buttons)| !is_half || !buttons[self as usize].is_empty())
            .map(|(action, _)| action)
    }

    pub fn offers(self, action: Action) -> bool {
        self.actions().any(|own| own == action)
    }

    /// The schemes whose buttons must not clash with this one's.
    fn in_use_with(self) -> &'static [Self] {
        match self {
            Self::Keyboard => &[Self::Keyboard],
            Self::Pad => &[Self::Pad],
            Self::LeftHalf | Self::RightHalf => &[Self::LeftHalf, Self::RightHalf],
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bindings(Vec<(Scheme, Action, Vec<Button>)>);

impl Default for Bindings {
    fn default() -> Self {
        let entry = |scheme: Scheme, (action, names): (Action, [&str; 4])| {
            let buttons = names[scheme as usize].split(' ').filter_map(|name| Button::named(name, scheme.device()));
            (scheme, action, buttons.collect())
        };
        Self(Scheme::ALL.into_iter().flat_map(|scheme| DEFAULTS.map(|default| entry(scheme, default))).collect())
    }
}

impl Bindings {
    pub const MOST_PER_ACTION: usize = 4;

    pub fn buttons(&self, scheme: Scheme, action: Action) -> &[Button] {
        self.0.iter().find(|entry| (entry.0, entry.1) == (scheme, action)).map_or(&[], |entry| &entry.2)
    }

    pub fn set(&mut self, scheme: Scheme, action: Action, buttons: Vec<Button>) {
        if let Some(entry) = self.0.iter_mut().find(|entry| (entry.0, entry.1) == (scheme, action)) {
            entry.2 = buttons;
        }
    }

    /// In the order of precedence, should there be several.
    pub fn actions(&self, scheme: Scheme, button: Button) -> impl Iterator<Item = Action> {
        self.0.iter().filter(move |entry| entry.0 == scheme && entry.2.contains(&button)).map(|entry| entry.1)
    }

    /// A button of this action that is also bound to another one.
    pub fn conflict(&self, scheme: Scheme, action: Action) -> Option<(Button, Action)> {
        let own = self.buttons(scheme, action);
        let others = self
            .0
            .iter()
            .filter(|entry| scheme.in_use_with().contains(&entry.0) && (entry.0, entry.1) != (scheme, action));
        others
            .flat_map(|entry| entry.2.iter().map(|&button| (button, entry.1)))
            .find(|(button, _)| own.contains(button))
    }

    pub fn reset(&mut self, scheme: Scheme) {
        let defaults = Self::default();
        for action in scheme.actions() {
            self.set(scheme, action, defaults.buttons(scheme, action).to_vec());
        }
    }
}
