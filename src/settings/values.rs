//! All the settings together.

use strum::{IntoStaticStr, VariantArray};

use super::Preferences;
use crate::game::{GameKind, Handling};
use crate::input::Bindings;
use crate::replay::OpponentId;

/// How files and flags say that no theme is chosen.
pub const AUTO: &str = "auto";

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
    pub preferences: Preferences,
    /// None gives each rule set its own.
    pub theme: Option<String>,
    pub language: Language,
    pub bindings: Bindings,
    pub last_game: Option<GameKind>,
    pub last_opponent: OpponentId,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            handling: Handling::default(),
            preferences: Preferences::default(),
            theme: None,
            language: Language::Auto,
            bindings: Bindings::default(),
            last_game: None,
            last_opponent: OpponentId::Computer(1),
        }
    }
}
