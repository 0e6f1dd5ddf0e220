//! Ochimono, a retro falling-block game. `docs/architecture.md` is the map.

// Each module imports only from those above it. The blank lines keep rustfmt from sorting them.
mod game;

mod cpu;

mod input;

mod replay;

mod bot;

mod exchange;

mod gfx;

mod audio;

mod store;

mod ui;

mod app;

mod platform;

mod cli;

/// For `examples/tune.rs`.
pub use bot::tuning::tune_weights;
pub use cli::run;
