use super::*;

/// Play for score while the speed rises.
pub static MARATHON: Mode = Mode {
    id: "marathon",
    start: Start::Empty,
    goal: Goal::Score,
    goals: &[],
    speed: Speed::ByRules,
    format: Format::Casual,
};
