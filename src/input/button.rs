//! A key or a gamepad's button, and its name in the settings file.

use strum::{IntoStaticStr, VariantArray};

use super::Scancode;
use crate::util::names::{Named, plain_name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Keyboard,
    /// A pad keeps the lowest free number while it is plugged in.
    Pad(usize),
}

/// Named for their place on an Xbox pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub enum PadButton {
    A,
    B,
    X,
    Y,
    Back,
    Start,
    #[strum(serialize = "LB")]
    Lb,
    #[strum(serialize = "RB")]
    Rb,
    #[strum(serialize = "LT")]
    Lt,
    #[strum(serialize = "RT")]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Key(Scancode),
    Pad(PadButton),
}

impl Button {
    pub const ESC: Self = Self::Key(Scancode::Esc);
    pub const SPACE: Self = Self::Key(Scancode::Space);

    /// Esc, or a pad's Start.
    pub fn escape(device: Device) -> Self {
        if device == Device::Keyboard { Self::ESC } else { Self::Pad(PadButton::Start) }
    }

    pub fn all(device: Device) -> impl Iterator<Item = Self> {
        let keys = Scancode::VARIANTS.iter().copied().map(Self::Key);
        let pad_buttons = PadButton::VARIANTS.iter().copied().map(Self::Pad);
        keys.chain(pad_buttons).filter(move |button| button.is_on(device))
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
        // In a short name, such as `Num-`, a separator is part of the name.
        let is_short = name.trim().len() <= 4;
        let squeezed = if is_short { name.trim().to_lowercase() } else { plain_name(name).replace('_', "") };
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
        Self::all(device).find(|button| button.name().eq_ignore_ascii_case(name))
    }
}
