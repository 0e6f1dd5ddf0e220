//! Ochimono, a retro falling-block game. `docs/architecture.md` is the map.

mod app;
mod audio;
mod bot;
mod cli;
mod coach;
mod exchange;
mod film;
mod game;
mod gfx;
mod input;
mod learn;
mod net;
mod platform;
mod replay;
mod run;
mod scenery;
mod settings;
mod store;
mod ui;
mod util;

/// For `examples/tune.rs`.
pub use bot::tuning::{Training, tune, tune_weights};
pub use cli::run;
