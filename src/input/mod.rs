//! Buttons, the actions that they are bound to, and the filters that a gamepad needs.

mod bindings;
mod button;
mod pad;

pub use bindings::{Action, Bindings, Scheme};
pub use button::{Button, Device, Labels, PadButton, Scancode};
pub use pad::{Axis, PadFilter};

/// What a menu understands, from a key, a pad or the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    Confirm,
    Back,
    Erase,
    /// The pointer is over a row.
    Point(usize),
    /// A click on a row.
    Pick(usize),
    /// A click on one of a row's arrows.
    Nudge(usize, i32),
}

impl Intent {
    /// Menu keys cannot be rebound, so that no setting locks a player out.
    pub fn of(button: Button) -> Option<Self> {
        Some(match button {
            Button::Key(key) => match key.name() {
                "Up" => Self::Up,
                "Down" => Self::Down,
                "Left" => Self::Left,
                "Right" => Self::Right,
                "PageUp" => Self::PageUp,
                "PageDown" => Self::PageDown,
                "Enter" | "NumEnter" => Self::Confirm,
                "Esc" => Self::Back,
                "Backspace" | "Delete" => Self::Erase,
                _ => return None,
            },
            Button::Pad(button) => match button {
                PadButton::Up | PadButton::StickUp => Self::Up,
                PadButton::Down | PadButton::StickDown => Self::Down,
                PadButton::Left | PadButton::StickLeft => Self::Left,
                PadButton::Right | PadButton::StickRight => Self::Right,
                PadButton::Lb => Self::PageUp,
                PadButton::Rb => Self::PageDown,
                PadButton::A | PadButton::Start => Self::Confirm,
                PadButton::B => Self::Back,
                PadButton::X => Self::Erase,
                _ => return None,
            },
        })
    }

    /// The button that a hint shows for this.
    pub fn button(self, device: Device) -> Option<Button> {
        Button::all(device).find(|&button| Self::of(button) == Some(self))
    }

    pub fn repeats(self) -> bool {
        !matches!(self, Self::Confirm | Self::Back)
    }
}
