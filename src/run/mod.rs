//! A game being run, with no picture and no sound: a session, a clock, a controller for each seat, and a recorder.
//!
//! Play, the replay viewer, the handling test and export all go through [`Runner`]. An online match is a [`Visit`].

mod clock;
mod computer_guest;
mod controller;
mod headless_visit;
mod local;
mod opponent;
mod playback;
mod runner;
#[cfg(test)]
mod tests;
mod visit;

pub use clock::PlaybackSpeed;
pub use computer_guest::ComputerGuest;
pub use controller::Controller;
pub use headless_visit::HeadlessVisit;
pub use local::{HeldButton, LocalInput};
pub use opponent::Opponent;
pub use runner::Runner;
pub use visit::Visit;
