use super::*;

/// Clear the lines as fast as possible.
pub static SPRINT: Mode = Mode {
    id: "sprint",
    start: Start::Empty,
    goal: Goal::Lines,
    goals: &[40, 20, 100],
    speed: Speed::ByRules,
    format: Format::Race,
};
