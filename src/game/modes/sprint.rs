use super::*;

pub static SPRINT: Mode = Mode {
    id: "sprint",
    name: "Sprint",
    help: "Clear the lines as fast as you can.",
    start: Start::Empty,
    goal: Goal::Lines,
    goals: &[40, 20, 100],
    speed: Speed::ByRules,
    format: Format::Race,
};
