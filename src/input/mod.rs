//! Buttons, the actions that they are bound to, who sits where, and the filters that a gamepad needs.

mod bindings;
mod button;
mod controls;
mod intent;
mod labels;
mod pad;
mod scancode;
mod seating;

pub use bindings::{Action, Bindings, Scheme};
pub use button::{Button, Device, PadButton};
pub use controls::{GameControls, NativeControls, SeatAction};
pub use intent::Intent;
pub use labels::{ButtonLabels, KeyLayout, Lettering};
pub use pad::{Axis, PadFilter, PadModel};
pub use scancode::Scancode;
pub use seating::{SeatPads, Seating};
