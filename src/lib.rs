//! Ochimono, a retro falling-block game. `docs/architecture.md` is the map.

mod game;

mod replay;

mod exchange;

mod cli;

pub use cli::main;
