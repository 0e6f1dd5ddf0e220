//! The fraction of a row that a piece has fallen, on a clock without ticks.

use crate::game::Micros;
use crate::game::player::row_time::{NANOS_PER_MICRO, NANOS_PER_SECOND};

/// The fraction is kept as time at normal speed, so that it survives a change of speed.
#[derive(Clone)]
pub struct FallTimer {
    /// The nanoseconds that a row takes.
    row: i64,
    /// In nanoseconds. It is negative while the piece hangs.
    fallen: i64,
    /// Without it, only a soft drop runs the timer.
    pub has_gravity: bool,
}

impl FallTimer {
    /// Where there is no gravity, a soft drop is a multiple of a row a second.
    pub fn new(row_nanos: Option<i64>) -> Self {
        Self { row: row_nanos.unwrap_or(NANOS_PER_SECOND), fallen: 0, has_gravity: row_nanos.is_some() }
    }

    pub fn row_time(&self) -> Micros {
        Micros(self.row / NANOS_PER_MICRO)
    }

    /// The next fall takes a whole step, and this much more.
    pub fn restart(&mut self, wait: Micros) {
        self.fallen = -wait.0 * NANOS_PER_MICRO;
    }

    pub fn run(&mut self, elapsed: Micros, speed: i64) {
        self.fallen += elapsed.0 * NANOS_PER_MICRO * speed;
    }

    /// Takes out the whole rows, and says how many they were.
    pub fn take_whole_rows(&mut self) -> i64 {
        let rows = self.fallen.max(0) / self.row;
        self.fallen -= rows * self.row;
        rows
    }

    pub fn time_to_next_row(&self, speed: i64) -> Option<Micros> {
        let nanos_per_micro = NANOS_PER_MICRO * speed;
        (speed > 0).then(|| Micros(((self.row - self.fallen - 1) / nanos_per_micro).max(0) + 1))
    }
}
