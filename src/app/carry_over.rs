//! What a restart takes from one game to the next.

use crate::game::{EditedPosition, GarbageTerms};
use crate::input::SeatPads;
use crate::run::LocalInput;

/// What the finesse trainer does after wasted presses.
#[derive(Clone, Copy, Default, PartialEq, strum::VariantArray)]
pub enum Trainer {
    Off,
    #[default]
    Show,
    Retry,
}

/// What practice keeps through a restart.
pub struct PracticeSettings {
    /// The latest first. Play starts from that one, and undo leads to the others.
    pub positions: Vec<EditedPosition>,
    pub trainer: Trainer,
    pub finds_clears: bool,
    /// A level. None is no gravity.
    pub gravity: Option<u32>,
    pub garbage: GarbageTerms,
}

#[derive(Default)]
pub struct CarryOver {
    /// For each seat, the buttons that are down. A held direction charges in the next countdown.
    pub inputs: Vec<LocalInput>,
    pub pads: Option<SeatPads>,
    pub practice: Option<PracticeSettings>,
}
