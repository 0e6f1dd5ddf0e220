//! All the settings together.

use super::{KeyHints, Preferences, SceneryMode};
use crate::game::{GameKind, Handling, Seat};
use crate::input::Bindings;
use crate::replay::{Name, OpponentId};
use crate::scenery::Place;

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub handling: Handling,
    /// For every person in a match but the first.
    pub other_players_handling: Handling,
    pub preferences: Preferences,
    /// None gives each rule set its own.
    pub theme: Option<String>,
    pub scenery: SceneryMode,
    /// None lets the game choose.
    pub place: Option<Place>,
    pub key_hints: KeyHints,
    /// `en`, `ja` or a file's name. None is the system's.
    pub language: Option<String>,
    pub bindings: Bindings,
    pub last_game: Option<GameKind>,
    pub last_opponent: OpponentId,
    pub online: OnlineSettings,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OnlineSettings {
    pub name: Name,
    /// A URL. None uses the public relays.
    pub relay: Option<String>,
    /// The address and the room that were last typed.
    pub address: String,
    pub room: Name,
}

impl OnlineSettings {
    pub const USUAL_NAME: &str = "Player";
    pub const USUAL_ROOM: &str = "main";
}

impl Default for OnlineSettings {
    fn default() -> Self {
        Self {
            name: Name::from_text("", Self::USUAL_NAME),
            relay: None,
            address: String::new(),
            room: Name::from_text("", Self::USUAL_ROOM),
        }
    }
}

impl Settings {
    pub fn handling_at(&self, seat: Seat) -> Handling {
        if seat == Seat::FIRST { self.handling } else { self.other_players_handling }
    }

    pub fn handling_at_mut(&mut self, seat: Seat) -> &mut Handling {
        if seat == Seat::FIRST { &mut self.handling } else { &mut self.other_players_handling }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            handling: Handling::default(),
            other_players_handling: Handling::default(),
            preferences: Preferences::default(),
            theme: None,
            scenery: SceneryMode::Moving,
            place: None,
            key_hints: KeyHints::Auto,
            language: None,
            bindings: Bindings::default(),
            last_game: None,
            last_opponent: OpponentId::Computer(1),
            online: OnlineSettings::default(),
        }
    }
}
