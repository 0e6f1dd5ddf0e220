//! A game being run, with no picture and no sound: a session, a clock, a controller for each seat, and a recorder.
//!
//! Play, the replay viewer, the handling test and export all go through [`Runner`].

mod clock;
mod controller;
mod local;
mod opponent;
mod playback;
mod runner;
#[cfg(test)]
mod tests;

pub use clock::PlaybackSpeed;
pub use controller::Controller;
pub use local::{HeldButton, LocalInput};
pub use opponent::Opponent;
pub use runner::Runner;
