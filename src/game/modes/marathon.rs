use super::*;

pub static MARATHON: Mode = Mode {
    id: "marathon",
    name: "Marathon",
    help: "Score all you can while the speed rises.",
    start: Start::Empty,
    goal: Goal::Score,
    goals: &[],
    speed: Speed::ByRules,
    format: Format::Casual,
};
