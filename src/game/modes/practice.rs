use super::*;

/// Undo, paint the board and choose the pieces.
pub static PRACTICE: Mode = Mode {
    id: "practice",
    start: Start::Empty,
    goal: Goal::Score,
    goals: &[0],
    speed: Speed::Fixed,
    format: Format::Sandbox,
};
