//! The one integer timeline.

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub};
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A moment or a duration. A game's time 0 is when its first piece appears, so a countdown is negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Micros(pub i64);

impl Micros {
    pub const ZERO: Self = Self(0);
    /// No game, scenario or replay is longer than this.
    pub const LONGEST_GAME: Self = Self::from_ms(24 * 60 * 60 * 1000);

    pub const fn from_ms(milliseconds: i64) -> Self {
        Self(milliseconds * 1000)
    }

    /// Whole milliseconds, rounded down.
    pub const fn as_ms(self) -> i64 {
        self.0.div_euclid(1000)
    }

    pub const fn floor_ms(self) -> Self {
        Self::from_ms(self.as_ms())
    }

    pub const fn ceil_ms(self) -> Self {
        Self(self.0 + 999).floor_ms()
    }

    /// The first multiple of `period` that is later than this.
    pub const fn next_multiple(self, period: Self) -> Self {
        Self((self.0.div_euclid(period.0) + 1) * period.0)
    }

    /// The earliest of the times that are set.
    pub fn earliest(times: impl IntoIterator<Item = Option<Self>>) -> Option<Self> {
        times.into_iter().flatten().min()
    }
}

/// `1:05.250`; a precision gives fewer decimals, as in `{:.1}`.
impl fmt::Display for Micros {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let total = self.as_ms().max(0);
        let hours = total / 3_600_000;
        let minutes = total / 60_000 % 60;
        let seconds = total / 1000 % 60;
        match hours {
            0 => write!(out, "{minutes}:{seconds:02}")?,
            _ => write!(out, "{hours}:{minutes:02}:{seconds:02}")?,
        }
        match out.precision().unwrap_or(3).min(3) {
            0 => Ok(()),
            digits => write!(out, ".{:0digits$}", total % 1000 / 10_i64.pow(3 - digits as u32)),
        }
    }
}

impl Add for Micros {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl AddAssign for Micros {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl Sub for Micros {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Neg for Micros {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Mul<i64> for Micros {
    type Output = Self;
    fn mul(self, times: i64) -> Self {
        Self(self.0 * times)
    }
}

impl Div<i64> for Micros {
    type Output = Self;
    fn div(self, parts: i64) -> Self {
        Self(self.0 / parts)
    }
}

/// What is negative becomes no time.
impl From<Micros> for Duration {
    fn from(time: Micros) -> Self {
        Self::from_micros(time.0.max(0) as u64)
    }
}

impl From<Duration> for Micros {
    fn from(duration: Duration) -> Self {
        Self(duration.as_micros() as i64)
    }
}
