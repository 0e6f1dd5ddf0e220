use super::*;

/// Each stage is faster than the last, and starts with more rubble.
pub static STAGES: Mode = Mode {
    id: "stages",
    start: Start::Stages { lines: 10, most_rows: 12 },
    goal: Goal::Score,
    goals: &[0],
    speed: Speed::Fixed,
    format: Format::Casual,
};
