//! All the settings together.

use strum::{IntoStaticStr, VariantArray};

use super::Preferences;
use crate::game::{GameKind, Handling, Seat};
use crate::input::Bindings;
use crate::replay::OpponentId;

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
pub enum Language {
    /// The system's.
    #[strum(serialize = "auto")]
    Auto,
    #[strum(serialize = "en")]
    English,
    #[strum(serialize = "ja")]
    Japanese,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub handling: Handling,
    /// For the second of two people in a match.
    pub right_player_handling: Handling,
    pub preferences: Preferences,
    /// None gives each rule set its own.
    pub theme: Option<String>,
    pub language: Language,
    pub bindings: Bindings,
    pub last_game: Option<GameKind>,
    pub last_opponent: OpponentId,
}

impl Settings {
    /// Of the person at that seat.
    pub fn handling_at(&self, seat: Seat) -> Handling {
        if seat == Seat::FIRST { self.handling } else { self.right_player_handling }
    }

    pub fn handling_at_mut(&mut self, seat: Seat) -> &mut Handling {
        if seat == Seat::FIRST { &mut self.handling } else { &mut self.right_player_handling }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            handling: Handling::default(),
            right_player_handling: Handling::default(),
            preferences: Preferences::default(),
            theme: None,
            language: Language::Auto,
            bindings: Bindings::default(),
            last_game: None,
            last_opponent: OpponentId::Computer(1),
        }
    }
}
