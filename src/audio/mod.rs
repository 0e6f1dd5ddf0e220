//! A small chip synthesiser and its mixer. It makes samples; playing them is the platform's job.

mod cue;
mod mixer;
mod score;
#[cfg(test)]
mod tests;
mod voice;

pub use cue::{Cue, Music, Sound};
pub use mixer::Mixer;
