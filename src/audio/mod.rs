//! A small synthesiser and its mixer. It makes samples; playing them is the platform's job.
//!
//! `score` and `effect` read text into notes, and a `sequencer` gives each note its `voice`s. A `band` plays a
//! tune's four parts, and the `jukebox` adds an `echo` and fades between tunes. The `mixer` adds the effects and
//! ends in a `limiter`.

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
mod score;
mod sequencer;
#[cfg(test)]
mod tests;
mod tune_file;
mod voice;
mod wave;

pub use cue::{Cue, Music, Sound, Tune};
pub use mixer::Mixer;
