use super::*;

/// Two fields, the same pieces, and garbage for the other side.
pub static VERSUS: Mode = Mode {
    id: "versus",
    start: Start::Empty,
    goal: Goal::Rounds,
    goals: &[2, 1, 3, 5, 7, 10],
    speed: Speed::ByTime(ms(30_000)),
    format: Format::Match,
};
