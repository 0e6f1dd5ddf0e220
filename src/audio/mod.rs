//! A small synthesiser and its mixer. It makes samples; playing them is the platform's job.
//!
//! `score` and `effect` read text into notes, and a `player` gives each note its `voice`s. The `jukebox` adds an `echo`
//! to a tune's four players and fades between tunes. The `mixer` adds the effects and ends in a `limiter`.

mod band;
mod block;
mod cue;
mod echo;
mod effect;
mod harmony;
mod instrument;
mod jukebox;
mod limiter;
mod mixer;
mod phrase;
mod player;
mod score;
mod sheet;
#[cfg(test)]
mod tests;
mod voice;
mod wave;

pub use cue::{Cue, Music, Sound, Tune};
pub use mixer::Mixer;
