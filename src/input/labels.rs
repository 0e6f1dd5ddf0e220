//! What is printed on the player's own keyboard and pad.

use std::collections::HashMap;

use strum::VariantArray;

use super::{Button, PadButton, Scancode};

/// Whose names a pad's buttons have.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Lettering {
    #[default]
    Xbox,
    PlayStation,
    Switch,
    /// Nintendo's letters, with Select and Start.
    Retro,
}

/// The keyboard, as the system has it set up.
#[derive(Clone, Default)]
pub struct KeyLayout {
    /// What the keys type.
    pub letters: HashMap<Scancode, char>,
    /// Keys that stand in for another, as Caps Lock may for Esc.
    pub remapped: HashMap<Scancode, Scancode>,
}

#[derive(Clone, Default)]
pub struct ButtonLabels {
    pub layout: KeyLayout,
    lacks_latin: bool,
}

impl ButtonLabels {
    /// A key whose letter the fonts lack gets its US name. If that happens in a script other than Latin, every key
    /// does, so as not to mix two scripts.
    pub fn new(mut layout: KeyLayout, can_draw: impl Fn(char) -> bool) -> Self {
        let letter_keys = Scancode::VARIANTS.iter().take_while(|&&key| key != Scancode::Digit1);
        let typed: Vec<char> = letter_keys.filter_map(|key| layout.letters.get(key).copied()).collect();
        let lacks_latin = !typed.is_empty() && !typed.iter().any(char::is_ascii_alphabetic);
        if lacks_latin && !typed.iter().all(|&letter| can_draw(letter)) {
            layout.letters.clear();
        }
        layout.letters.retain(|_, letter| can_draw(*letter));
        Self { layout, lacks_latin }
    }

    /// Whether the key types something in ASCII, such as a shortcut's letter.
    pub fn types_ascii(&self, key: Scancode) -> bool {
        !self.lacks_latin && self.layout.letters.get(&key).is_none_or(char::is_ascii)
    }

    pub fn of(&self, button: Button, lettering: Lettering) -> String {
        match button {
            Button::Key(key) => self.of_key(key),
            Button::Pad(button) => lettering.label(button).into(),
        }
    }

    pub fn of_key(&self, key: Scancode) -> String {
        match (self.layout.letters.get(&key), key) {
            // The capital of ß is SS.
            (Some(letter), _) if letter.to_uppercase().len() > 1 => letter.to_string(),
            (Some(letter), _) => letter.to_uppercase().collect(),
            (None, Scancode::Left) => "←".into(),
            (None, Scancode::Right) => "→".into(),
            (None, Scancode::Up) => "↑".into(),
            (None, Scancode::Down) => "↓".into(),
            (None, _) => Button::Key(key).name().into(),
        }
    }
}

impl Lettering {
    fn label(self, button: PadButton) -> &'static str {
        let [xbox, playstation, switch, retro] = match button {
            PadButton::A => ["A", "×", "B", "B"],
            PadButton::B => ["B", "○", "A", "A"],
            PadButton::X => ["X", "□", "Y", "Y"],
            PadButton::Y => ["Y", "△", "X", "X"],
            PadButton::Back => ["Back", "Share", "-", "Select"],
            PadButton::Start => ["Start", "Options", "+", "Start"],
            PadButton::Lb => ["LB", "L1", "L", "L"],
            PadButton::Rb => ["RB", "R1", "R", "R"],
            PadButton::Lt => ["LT", "L2", "ZL", "L2"],
            PadButton::Rt => ["RT", "R2", "ZR", "R2"],
            PadButton::L3 => ["L3"; 4],
            PadButton::R3 => ["R3"; 4],
            PadButton::Left => ["←"; 4],
            PadButton::Right => ["→"; 4],
            PadButton::Up => ["↑"; 4],
            PadButton::Down => ["↓"; 4],
            PadButton::StickLeft => ["L←"; 4],
            PadButton::StickRight => ["L→"; 4],
            PadButton::StickUp => ["L↑"; 4],
            PadButton::StickDown => ["L↓"; 4],
        };
        match self {
            Self::Xbox => xbox,
            Self::PlayStation => playstation,
            Self::Switch => switch,
            Self::Retro => retro,
        }
    }
}
