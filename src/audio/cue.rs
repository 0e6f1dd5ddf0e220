//! What the game asks the mixer for.

// `Sound` has a variant for each line of `assets/sounds.txt`, and `EFFECTS` has the lines.
include!(concat!(env!("OUT_DIR"), "/sounds.rs"));

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Effect(Sound),
    Music(Music),
    /// From 0 to 100.
    Volumes {
        music: u32,
        effects: u32,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Music {
    /// The same game's tune goes on from here when it is played again.
    #[default]
    Paused,
    /// `game` tells one game from the next, and picks its tune.
    Playing { game: usize, hurried: bool },
}
