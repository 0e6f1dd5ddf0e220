//! A chart's axis of values, with round ticks.

use crate::game::Micros;

#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Points,
    Milliseconds,
    Hundredths,
}

/// It starts and ends on a tick. It counts in `i128`, since a stored score can be any `i64`.
pub struct Axis {
    unit: Unit,
    low: i128,
    step: i128,
    steps: i128,
}

impl Unit {
    /// The distances that ticks may have, from small to large.
    fn round_steps(self) -> impl Iterator<Item = i128> {
        const SECONDS: [i128; 12] = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800];
        const HOUR_MS: i128 = 3_600_000;
        let (irregular, base) = match self {
            Self::Points | Self::Hundredths => (Vec::new(), 1),
            Self::Milliseconds => ([100, 200, 500].into_iter().chain(SECONDS.map(|s| s * 1000)).collect(), HOUR_MS),
        };
        let decimal = (0..20).flat_map(move |power| [1, 2, 5].map(|digit| digit * base * 10_i128.pow(power)));
        irregular.into_iter().chain(decimal)
    }
}

impl Axis {
    /// The finest axis that takes in both values within `most_steps`. Neither may be negative.
    pub fn spanning(least: i64, most: i64, most_steps: i32, unit: Unit) -> Self {
        let with_step = |step: i128| {
            let low = i128::from(least) / step * step;
            Self { unit, low, step, steps: ((i128::from(most) - low + step - 1) / step).max(1) }
        };
        let mut axes = unit.round_steps().map(with_step);
        axes.find(|axis| axis.steps <= most_steps.max(2).into()).expect("the last step is larger than any value")
    }

    /// How far up an axis of that length a value lies. One beyond an end lies on it.
    pub fn height_of(&self, value: i64, length: i32) -> i32 {
        let share = (value as f64 - self.low as f64) / (self.step * self.steps) as f64;
        (share.clamp(0.0, 1.0) * f64::from(length)).round() as i32
    }

    /// Each tick's height and label, from the lowest.
    pub fn ticks(&self, length: i32) -> Vec<(i32, String)> {
        let tick = |index| ((index * i128::from(length) / self.steps) as i32, self.label(self.low + index * self.step));
        (0..=self.steps).map(tick).collect()
    }

    fn label(&self, value: i128) -> String {
        match self.unit {
            Unit::Milliseconds if self.step < 1000 => format!("{:.1}", Micros::from_ms(value as i64)),
            Unit::Milliseconds => format!("{:.0}", Micros::from_ms(value as i64)),
            Unit::Hundredths => (value as f64 / 100.0).to_string(),
            Unit::Points if value == 0 || self.step < 1000 => value.to_string(),
            Unit::Points if self.step < 1_000_000 => format!("{}k", value / 1000),
            Unit::Points => format!("{}M", value / 1_000_000),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(least: i64, most: i64, unit: Unit) -> String {
        Vec::from_iter(Axis::spanning(least, most, 4, unit).ticks(100).into_iter().map(|(_, label)| label)).join(" ")
    }

    #[test]
    fn ticks_are_round_and_take_in_every_value() {
        assert_eq!(labels(130, 790, Unit::Points), "0 200 400 600 800");
        assert_eq!(labels(61_000, 178_000, Unit::Points), "50k 100k 150k 200k");
        assert_eq!(labels(48_300, 101_000, Unit::Milliseconds), "0:45 1:00 1:15 1:30 1:45");
        assert_eq!(labels(48_310, 48_310, Unit::Milliseconds), "0:48.3 0:48.4");
        assert_eq!(labels(0, i64::MAX, Unit::Points), "0 5000000000000M 10000000000000M");
    }

    #[test]
    fn a_value_lies_between_its_ticks() {
        let axis = Axis::spanning(130, 790, 4, Unit::Points);
        assert_eq!([0, 300, 800, 5000].map(|value| axis.height_of(value, 80)), [0, 30, 80, 80]);
    }
}
