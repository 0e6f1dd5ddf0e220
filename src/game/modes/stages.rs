use super::*;

pub static STAGES: Mode = Mode {
    id: "stages",
    name: "Stages",
    help: "Ten lines a stage. Each is faster, and starts with more rubble.",
    start: Start::Stages { lines: 10, most_rows: 12 },
    goal: Goal::Score,
    goals: &[0],
    speed: Speed::Fixed,
    format: Format::Casual,
};
