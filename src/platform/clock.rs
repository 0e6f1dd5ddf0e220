//! The program's time.

use std::time::{Duration, Instant, SystemTime};

use crate::game::Micros;

/// The two clocks drift apart by less than this between readings, unless the computer has slept.
const DRIFT: Duration = Duration::from_millis(250);

/// Monotonic, but it counts a laptop's sleep, which only the wall clock sees.
pub struct Clock {
    last: (Instant, SystemTime),
    elapsed: Duration,
}

impl Clock {
    pub fn start() -> Self {
        Self { last: (Instant::now(), SystemTime::now()), elapsed: Duration::ZERO }
    }

    pub fn now(&mut self) -> Micros {
        self.read(Instant::now(), SystemTime::now())
    }

    fn read(&mut self, steady: Instant, wall: SystemTime) -> Micros {
        let by_steady = steady - self.last.0;
        let by_wall = wall.duration_since(self.last.1).unwrap_or_default();
        self.elapsed += if by_wall > by_steady + DRIFT { by_wall } else { by_steady };
        self.last = (steady, wall);
        Micros(self.elapsed.as_micros() as i64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sleep_counts_and_a_clock_set_back_does_not() {
        let mut clock = Clock::start();
        let ((steady, wall), second) = (clock.last, Duration::from_secs(1));
        assert_eq!(clock.read(steady + second, wall + 60 * second), Micros::from_ms(60_000));
        assert_eq!(clock.read(steady + 2 * second, wall), Micros::from_ms(61_000));
    }
}
