//! One visit to a room, as a player or a spectator.

mod clock;
mod delayed_field;
mod live_view;
mod own_field;
mod state;

pub use live_view::LiveView;
pub use state::Client;
