//! What the player can set.

use crate::game::dial::{Dial, Scale, dial};
use crate::game::{Choice, Handling};
use crate::input::Bindings;
use crate::replay::Rival;

/// As a theme: the rule set's own. As a language: the system's.
pub const AUTO: &str = "auto";
pub const LANGUAGES: [&str; 3] = [AUTO, "en", "ja"];

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub handling: Handling,
    pub preferences: Preferences,
    pub theme: String,
    pub language: String,
    pub bindings: Bindings,
    pub last_game: Option<Choice>,
    pub last_opponent: Rival,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            handling: Handling::default(),
            preferences: Preferences::default(),
            theme: AUTO.into(),
            language: AUTO.into(),
            bindings: Bindings::default(),
            last_game: None,
            last_opponent: Rival::Computer(1),
        }
    }
}

/// The switches and numbers that do not affect the rules.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Preferences {
    pub ghost: bool,
    pub grid: bool,
    pub previews: u32,
    pub fullscreen: bool,
    pub patterns: bool,
    pub no_flashing: bool,
    pub music: u32,
    pub effects: u32,
    pub muted: bool,
    /// Of the window; 0 until the player resizes it.
    pub width: u32,
    pub height: u32,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            ghost: true,
            grid: true,
            previews: 5,
            fullscreen: false,
            patterns: false,
            no_flashing: false,
            music: 60,
            effects: 80,
            muted: false,
            width: 0,
            height: 0,
        }
    }
}

impl Preferences {
    pub const DISPLAY: &[Dial<Self>] = &[
        dial!(ghost, Switch),
        dial!(grid, Switch),
        dial!(previews, Scale::Count { most: 5 }),
        dial!(fullscreen, Switch),
    ];
    pub const ACCESS: &[Dial<Self>] = &[dial!(patterns, Switch), dial!(no_flashing, Switch)];
    pub const SOUND: &[Dial<Self>] =
        &[dial!(music, Scale::Percent), dial!(effects, Scale::Percent), dial!(muted, Switch)];
    pub const WINDOW: &[Dial<Self>] =
        &[dial!(width, Scale::Count { most: 32_000 }), dial!(height, Scale::Count { most: 32_000 })];
}
