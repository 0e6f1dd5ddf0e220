use super::*;

pub static PRACTICE: Mode = Mode {
    id: "practice",
    name: "Practice",
    help: "Undo, paint the board and choose your pieces. Pause for the tools.",
    start: Start::Empty,
    goal: Goal::Score,
    goals: &[0],
    speed: Speed::Fixed,
    format: Format::Sandbox,
};
