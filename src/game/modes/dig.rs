use super::*;

pub static DIG: Mode = Mode {
    id: "dig",
    name: "Dig",
    help: "Dig through rows of garbage as fast as you can.",
    // Ten rows at a time leave room to play in every rule set.
    start: Start::Cheese { showing: 10 },
    goal: Goal::GarbageRows,
    goals: &[18, 10, 100],
    speed: Speed::ByRules,
    format: Format::Race,
};
