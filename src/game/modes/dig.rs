use super::*;

/// Dig down through garbage as fast as possible. Ten rows at a time leave room to play in every rule set.
pub static DIG: Mode = Mode {
    id: "dig",
    start: Start::Cheese { showing: 10 },
    goal: Goal::GarbageRows,
    goals: &[18, 10, 100],
    speed: Speed::ByRules,
    format: Format::Race,
};
