use super::*;

pub static ULTRA: Mode = Mode {
    id: "ultra",
    name: "Ultra",
    help: "Score all you can in two minutes.",
    start: Start::Empty,
    goal: Goal::Time(ms(120_000)),
    goals: &[0],
    speed: Speed::ByRules,
    format: Format::Race,
};
