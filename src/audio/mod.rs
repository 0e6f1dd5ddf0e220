//! A small chip synthesiser and its mixer. It makes samples; playing them is the platform's job.

mod mixer;
mod score;
#[cfg(test)]
mod tests;
mod voice;

pub use mixer::Mixer;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    /// An effect of `assets/sounds.txt`, by name.
    Effect(&'static str),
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
