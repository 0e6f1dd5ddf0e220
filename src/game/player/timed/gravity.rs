//! How fast a piece falls in a timed rule set.

use crate::game::Micros;
use crate::game::player::level::LevelProgress;
use crate::game::rules::parts::{Interval, TimedGravity};

const NANOS_PER_MICRO: i64 = 1000;
/// 20 rows a frame.
const FASTEST_ROW_NANOS: i64 = 1_000_000_000 / (20 * 60);

pub fn time_per_row(gravity: TimedGravity, level: &LevelProgress) -> Micros {
    Micros(row_nanos(gravity, level) / NANOS_PER_MICRO)
}

fn row_nanos(gravity: TimedGravity, level: &LevelProgress) -> i64 {
    let interval = match gravity {
        TimedGravity::Curve { .. } => return curve_nanos(level.current),
        TimedGravity::Schedule(Interval::Falling { start, per_level, least }) => {
            (start - per_level * i64::from(level.current - 1)).max(least)
        }
        TimedGravity::Schedule(Interval::Cycling { start, per_line, least }) => {
            let fastest = (start - least).0 / per_line.0;
            let head_start = fastest.min(10 * i64::from(level.start - 1));
            start - per_line * ((head_start + i64::from(level.lines)) % (fastest + 1))
        }
    };
    interval.0 * NANOS_PER_MICRO
}

/// (0.8 - 0.007 (level - 1)) ^ (level - 1) seconds.
fn curve_nanos(level: u32) -> i64 {
    let steps = i64::from(level.clamp(1, 20) - 1);
    let picos = (0..steps).fold(1_000_000_000_000, |picos, _| picos * (800 - 7 * steps) / 1000);
    (picos / 1000).max(FASTEST_ROW_NANOS)
}

/// The fraction of a row fallen. It is kept in time at normal speed, so that a change of speed keeps it.
#[derive(Clone)]
pub struct FallTimer {
    /// Both in nanoseconds.
    row: i64,
    fallen: i64,
}

impl Default for FallTimer {
    fn default() -> Self {
        Self { row: i64::MAX, fallen: 0 }
    }
}

impl FallTimer {
    pub fn new(gravity: TimedGravity, level: &LevelProgress) -> Self {
        Self { row: row_nanos(gravity, level), fallen: 0 }
    }

    pub fn run(&mut self, elapsed: Micros, speed: i64) {
        self.fallen += elapsed.0 * NANOS_PER_MICRO * speed;
    }

    /// Takes out the whole rows, and says how many they were.
    pub fn take_whole_rows(&mut self) -> i64 {
        let rows = self.fallen / self.row;
        self.fallen %= self.row;
        rows
    }

    pub fn time_to_next_row(&self, speed: i64) -> Option<Micros> {
        let nanos_per_micro = NANOS_PER_MICRO * speed;
        (speed > 0).then(|| Micros(((self.row - self.fallen - 1) / nanos_per_micro).max(0) + 1))
    }
}
