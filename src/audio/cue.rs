//! What the game asks the mixer for.

// `Sound` has a variant for each line of `assets/sounds.txt`, and `EFFECTS` has the lines.
include!(concat!(env!("OUT_DIR"), "/sounds.rs"));

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Effect(Sound),
    /// The effect, higher by this many steps of a pentatonic scale. It stops climbing after seven.
    RaisedEffect(Sound, u8),
    Music(Music),
    /// From 0 to 100.
    Volumes {
        music: u32,
        effects: u32,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Music {
    /// The tune keeps its place, and goes on from there if the same game plays it again.
    #[default]
    Paused,
    /// `game` tells one game from the next, so that a new game starts its tune from the top.
    /// The menu's tune ignores it.
    Playing { tune: Tune, game: usize, hurried: bool },
}

/// One for the menus, and one for each place.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(test, derive(strum::VariantArray))]
pub enum Tune {
    Menu,
    Falls,
    Lake,
    Tram,
    Shrine,
    Festival,
    Sea,
}
