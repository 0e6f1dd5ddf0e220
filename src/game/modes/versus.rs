use super::*;

pub static VERSUS: Mode = Mode {
    id: "versus",
    name: "Versus",
    help: "Clear lines to send garbage. Play the computer or a friend.",
    start: Start::Empty,
    goal: Goal::Rounds,
    goals: &[2, 1, 3, 5, 7, 10],
    speed: Speed::ByTime(ms(30_000)),
    format: Format::Match,
};
