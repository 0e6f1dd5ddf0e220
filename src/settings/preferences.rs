//! The switches and numbers that do not affect the rules.

use strum::{IntoStaticStr, VariantArray};

use super::{SettingField, SettingValue};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Preferences {
    pub ghost: bool,
    pub grid: bool,
    pub previews: u32,
    pub fullscreen: bool,
    pub patterns: bool,
    pub no_flashing: bool,
    pub rumble: bool,
    pub music: u32,
    pub effects: u32,
    pub muted: bool,
    /// The window's size. 0 until the player resizes it.
    pub width: u32,
    pub height: u32,
    /// The window's place. None until the player moves it.
    pub x: Option<i32>,
    pub y: Option<i32>,
    pub maximized: bool,
}

impl Preferences {
    /// The largest value of `previews`. It shows them all, even where the rules have more.
    pub const ALL_PREVIEWS: u32 = 5;
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            ghost: true,
            grid: true,
            previews: Self::ALL_PREVIEWS,
            fullscreen: false,
            patterns: false,
            no_flashing: false,
            rumble: false,
            music: 60,
            effects: 80,
            muted: false,
            width: 0,
            height: 0,
            x: None,
            y: None,
            maximized: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum PreferenceField {
    Ghost,
    Grid,
    Previews,
    Fullscreen,
    Patterns,
    NoFlashing,
    Rumble,
    Music,
    Effects,
    Muted,
    Width,
    Height,
    X,
    Y,
    Maximized,
}

impl PreferenceField {
    /// Its table in the settings file.
    pub fn table(self) -> &'static str {
        match self {
            Self::Ghost | Self::Grid | Self::Previews | Self::Fullscreen => "display",
            Self::Patterns | Self::NoFlashing | Self::Rumble => "access",
            Self::Music | Self::Effects | Self::Muted => "sound",
            Self::Width | Self::Height | Self::X | Self::Y | Self::Maximized => "window",
        }
    }
}

impl SettingField for PreferenceField {
    type Owner = Preferences;

    fn value(self, preferences: &mut Preferences) -> SettingValue<'_> {
        const LARGEST_WINDOW: u32 = 32_000;
        match self {
            Self::Ghost => SettingValue::Switch(&mut preferences.ghost),
            Self::Grid => SettingValue::Switch(&mut preferences.grid),
            Self::Previews => SettingValue::Count { count: &mut preferences.previews, most: Preferences::ALL_PREVIEWS },
            Self::Fullscreen => SettingValue::Switch(&mut preferences.fullscreen),
            Self::Patterns => SettingValue::Switch(&mut preferences.patterns),
            Self::NoFlashing => SettingValue::Switch(&mut preferences.no_flashing),
            Self::Rumble => SettingValue::Switch(&mut preferences.rumble),
            Self::Music => SettingValue::Percent(&mut preferences.music),
            Self::Effects => SettingValue::Percent(&mut preferences.effects),
            Self::Muted => SettingValue::Switch(&mut preferences.muted),
            Self::Width => SettingValue::Count { count: &mut preferences.width, most: LARGEST_WINDOW },
            Self::Height => SettingValue::Count { count: &mut preferences.height, most: LARGEST_WINDOW },
            Self::X => SettingValue::Coordinate(&mut preferences.x),
            Self::Y => SettingValue::Coordinate(&mut preferences.y),
            Self::Maximized => SettingValue::Switch(&mut preferences.maximized),
        }
    }
}
