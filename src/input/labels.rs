//! What is printed on the player's own keyboard and pad.

use std::collections::HashMap;

use super::{Button, PadButton, Scancode};

#[derive(Clone, Default)]
pub struct Labels {
    pub letters: HashMap<Scancode, char>,
    /// Whether the pad has shapes in place of A, B, X and Y.
    pub has_shapes: bool,
}

impl Labels {
    pub fn of(&self, button: Button) -> String {
        if let Button::Key(key) = button
            && let Some(letter) = self.letters.get(&key)
        {
            return letter.to_uppercase().collect();
        }
        let label = match button {
            Button::Pad(PadButton::A) if self.has_shapes => "×",
            Button::Pad(PadButton::B) if self.has_shapes => "○",
            Button::Pad(PadButton::X) if self.has_shapes => "□",
            Button::Pad(PadButton::Y) if self.has_shapes => "△",
            Button::Key(Scancode::Left) | Button::Pad(PadButton::Left) => "←",
            Button::Key(Scancode::Right) | Button::Pad(PadButton::Right) => "→",
            Button::Key(Scancode::Up) | Button::Pad(PadButton::Up) => "↑",
            Button::Key(Scancode::Down) | Button::Pad(PadButton::Down) => "↓",
            Button::Pad(PadButton::StickLeft) => "L←",
            Button::Pad(PadButton::StickRight) => "L→",
            Button::Pad(PadButton::StickUp) => "L↑",
            Button::Pad(PadButton::StickDown) => "L↓",
            _ => button.name(),
        };
        label.into()
    }
}
