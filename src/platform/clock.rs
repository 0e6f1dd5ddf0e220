//! The program's time.

use std::time::{Duration, Instant, SystemTime};

use crate::game::Micros;

/// The two clocks drift apart by less than this between readings, unless the computer has slept.
const DRIFT: Duration = Duration::from_millis(250);

/// Monotonic, but it counts a laptop's sleep, which only the wall clock sees.
pub struct SystemClock {
    last_steady: Instant,
    last_wall: SystemTime,
    elapsed: Duration,
}

impl SystemClock {
    pub fn start() -> Self {
        Self { last_steady: Instant::now(), last_wall: SystemTime::now(), elapsed: Duration::ZERO }
    }

    pub fn now(&mut self) -> Micros {
        self.read(Instant::now(), SystemTime::now())
    }

    fn read(&mut self, steady: Instant, wall: SystemTime) -> Micros {
        let by_steady = steady - self.last_steady;
        let by_wall = wall.duration_since(self.last_wall).unwrap_or_default();
        self.elapsed += if by_wall > by_steady + DRIFT { by_wall } else { by_steady };
        self.last_steady = steady;
        self.last_wall = wall;
        self.elapsed.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sleep_counts_and_a_clock_set_back_does_not() {
        let mut clock = SystemClock::start();
        let (steady, wall, second) = (clock.last_steady, clock.last_wall, Duration::from_secs(1));
        assert_eq!(clock.read(steady + second, wall + 60 * second), Micros::from_ms(60_000));
        assert_eq!(clock.read(steady + 2 * second, wall), Micros::from_ms(61_000));
    }
}
