//! The fall timer and the lock timer of timed rule sets.

use crate::game::Micros;
use crate::game::pace::Pace;
use crate::game::rules::{Interval, TimedGravity};

const NANOS_PER_MICRO: i64 = 1000;
/// 20 rows a frame.
const FASTEST_ROW_NANOS: i64 = 1_000_000_000 / (20 * 60);

impl TimedGravity {
    pub(super) fn interval(self, pace: &Pace) -> Micros {
        Micros(self.row_nanos(pace) / NANOS_PER_MICRO)
    }

    fn row_nanos(self, pace: &Pace) -> i64 {
        let interval = match self {
            Self::Curve { .. } => return curve_nanos(pace.level),
            Self::Schedule(Interval::Falling { start, per_level, least }) => {
                (start - per_level * i64::from(pace.level - 1)).max(least)
            }
            Self::Schedule(Interval::Cycling { start, per_line, least }) => {
                let fastest = (start - least).0 / per_line.0;
                let head_start = fastest.min(10 * i64::from(pace.start - 1));
                start - per_line * ((head_start + i64::from(pace.lines)) % (fastest + 1))
            }
        };
        interval.0 * NANOS_PER_MICRO
    }
}

/// (0.8 - 0.007 (level - 1)) ^ (level - 1) seconds.
fn curve_nanos(level: u32) -> i64 {
    let steps = i64::from(level.clamp(1, 20) - 1);
    let picos = (0..steps).fold(1_000_000_000_000, |picos, _| picos * (800 - 7 * steps) / 1000);
    (picos / 1000).max(FASTEST_ROW_NANOS)
}

/// The fraction of a row fallen. It is kept in time at normal speed, so that a change of speed keeps it.
#[derive(Clone)]
pub struct Fall {
    row: i64,
    fallen: i64,
}

impl Default for Fall {
    fn default() -> Self {
        Self { row: i64::MAX, fallen: 0 }
    }
}

impl Fall {
    pub fn new(gravity: TimedGravity, pace: &Pace) -> Self {
        Self { row: gravity.row_nanos(pace), fallen: 0 }
    }

    pub fn run(&mut self, elapsed: Micros, speed: i64) {
        self.fallen += elapsed.0 * NANOS_PER_MICRO * speed;
    }

    /// Takes out the whole rows, and says how many they were.
    pub fn skip_rows(&mut self) -> i64 {
        let rows = self.fallen / self.row;
        self.fallen %= self.row;
        rows
    }

    pub fn time_to_next_row(&self, speed: i64) -> Option<Micros> {
        let nanos_per_micro = NANOS_PER_MICRO * speed;
        (speed > 0).then(|| Micros(((self.row - self.fallen - 1) / nanos_per_micro).max(0) + 1))
    }
}

/// The lock delay and its resets.
#[derive(Clone, Default)]
pub struct Rest {
    /// Time at rest since the last reset.
    pub time: Micros,
    /// Moves since touching down at the lowest row.
    pub moves: u32,
    lowest: Option<i8>,
    touched: bool,
}

impl Rest {
    pub fn note_position(&mut self, bottom: i8, resting: bool) {
        if self.lowest.is_none_or(|lowest| bottom < lowest) {
            *self = Self { lowest: Some(bottom), ..Self::default() };
        }
        self.touched |= resting;
    }

    pub fn note_move(&mut self) {
        if self.touched {
            self.moves += 1;
            self.time = Micros::ZERO;
        }
    }
}
