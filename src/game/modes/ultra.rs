use super::*;

/// The highest score in two minutes.
pub static ULTRA: Mode = Mode {
    id: "ultra",
    start: Start::Empty,
    goal: Goal::Time(ms(120_000)),
    goals: &[0],
    speed: Speed::ByRules,
    format: Format::Race,
};
