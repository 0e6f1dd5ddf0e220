//! What a menu understands, from a key, a pad or the mouse.

use super::{Button, Device, PadButton, Scancode};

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
    /// A click on a tab or another of the screen's own buttons, by the number that the screen gave it.
    Button(usize),
    /// A click on a scroll bar, which moves the cursor down by so many rows.
    Scroll(i32),
}

impl Intent {
    /// Menu keys cannot be rebound, so that no setting locks a player out.
    pub fn of(button: Button) -> Option<Self> {
        Some(match button {
            Button::Key(key) => match key {
                Scancode::Up => Self::Up,
                Scancode::Down => Self::Down,
                Scancode::Left => Self::Left,
                Scancode::Right => Self::Right,
                Scancode::PageUp => Self::PageUp,
                Scancode::PageDown => Self::PageDown,
                Scancode::Enter | Scancode::NumEnter => Self::Confirm,
                Scancode::Esc => Self::Back,
                Scancode::Backspace | Scancode::Delete => Self::Erase,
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

    /// -1 for PageUp, and 1 for PageDown.
    pub fn page_step(self) -> Option<i32> {
        match self {
            Self::PageUp => Some(-1),
            Self::PageDown => Some(1),
            _ => None,
        }
    }

    pub fn repeats(self) -> bool {
        !matches!(self, Self::Confirm | Self::Back)
    }
}
