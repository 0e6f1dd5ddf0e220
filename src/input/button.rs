//! Keys by their physical position, and gamepad buttons.

use std::collections::HashMap;

use crate::game::dial::plain_name;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Keyboard,
    /// A pad keeps the lowest free number while it is plugged in.
    Pad(usize),
}

/// A key's USB usage code. Its name is what a US keyboard has in that place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scancode(pub u16);

/// Runs of names, by the code of the first.
const KEY_NAMES: [(u16, &str); 3] = [
    (
        4,
        "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 1 2 3 4 5 6 7 8 9 0 Enter Esc Backspace Tab Space \
         - = [ ] \\ IsoHash ; ' ` , . / CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Print ScrollLock Pause \
         Insert Home PageUp Delete End PageDown Right Left Down Up NumLock Num/ Num* Num- Num+ NumEnter \
         Num1 Num2 Num3 Num4 Num5 Num6 Num7 Num8 Num9 Num0 Num. IsoBackslash Menu",
    ),
    (135, "Ro Kana Yen Henkan Muhenkan"),
    (224, "LCtrl LShift LAlt LCmd RCtrl RShift RAlt RCmd"),
];

impl Scancode {
    pub fn all() -> impl Iterator<Item = (Self, &'static str)> {
        KEY_NAMES.into_iter().flat_map(|(first, names)| (first..).map(Self).zip(names.split(' ')))
    }

    /// Empty for a key that cannot be bound.
    pub fn name(self) -> &'static str {
        Self::all().find(|&(code, _)| code == self).map_or("", |(_, name)| name)
    }
}

/// Named for their place on an Xbox pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadButton {
    A,
    B,
    X,
    Y,
    Back,
    Start,
    Lb,
    Rb,
    Lt,
    Rt,
    L3,
    R3,
    Up,
    Down,
    Left,
    Right,
    StickUp,
    StickDown,
    StickLeft,
    StickRight,
}

impl PadButton {
    pub const ALL: [Self; 20] = {
        use PadButton::*;
        [
            A, B, X, Y, Back, Start, Lb, Rb, Lt, Rt, L3, R3, Up, Down, Left, Right, StickUp, StickDown, StickLeft,
            StickRight,
        ]
    };

    fn name(self) -> &'static str {
        const NAMES: &str =
            "A B X Y Back Start LB RB LT RT L3 R3 Up Down Left Right StickUp StickDown StickLeft StickRight";
        NAMES.split(' ').nth(self as usize).unwrap_or_default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Key(Scancode),
    Pad(PadButton),
}

impl Button {
    pub const ESC: Self = Self::Key(Scancode(41));
    pub const SPACE: Self = Self::Key(Scancode(44));

    pub fn all(device: Device) -> impl Iterator<Item = Self> {
        let keys = Scancode::all().map(|(code, _)| Self::Key(code));
        keys.chain(PadButton::ALL.map(Self::Pad)).filter(move |button| button.is_on(device))
    }

    pub fn is_on(self, device: Device) -> bool {
        matches!(self, Self::Key(_)) == (device == Device::Keyboard)
    }

    /// As the settings file spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Key(key) => key.name(),
            Self::Pad(button) => button.name(),
        }
    }

    pub fn named(name: &str, device: Device) -> Option<Self> {
        let squeezed =
            if name.trim().len() > 4 { plain_name(name).replace('_', "") } else { name.trim().to_lowercase() };
        let name = match squeezed.as_str() {
            "escape" => "esc",
            "return" => "enter",
            "shift" | "leftshift" => "lshift",
            "rightshift" => "rshift",
            "ctrl" | "leftctrl" => "lctrl",
            "rightctrl" => "rctrl",
            "select" => "back",
            name => name,
        };
        match device {
            Device::Keyboard => {
                Scancode::all().find(|(_, known)| known.eq_ignore_ascii_case(name)).map(|(key, _)| Self::Key(key))
            }
            Device::Pad(_) => {
                PadButton::ALL.into_iter().find(|known| known.name().eq_ignore_ascii_case(name)).map(Self::Pad)
            }
        }
    }
}

/// What is printed on the player's own keyboard and pad.
#[derive(Clone, Default)]
pub struct Labels {
    pub letters: HashMap<Scancode, char>,
    /// Whether the pad has shapes in place of A, B, X and Y.
    pub shapes: bool,
}

impl Labels {
    pub fn of(&self, button: Button) -> String {
        if let Button::Key(key) = button
            && let Some(letter) = self.letters.get(&key)
        {
            return letter.to_uppercase().collect();
        }
        let shapes = self.shapes && matches!(button, Button::Pad(_));
        let label = match button.name() {
            "A" if shapes => "×",
            "B" if shapes => "○",
            "X" if shapes => "□",
            "Y" if shapes => "△",
            "Left" => "←",
            "Right" => "→",
            "Up" => "↑",
            "Down" => "↓",
            "StickLeft" => "L←",
            "StickRight" => "L→",
            "StickUp" => "L↑",
            "StickDown" => "L↓",
            name => name,
        };
        label.into()
    }
}
