//! The computer player at its ten levels.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::{Brain, Budget, ForfeitCause, Placement, Position, Weights, search};
use crate::game::{Micros, Random};
use crate::util::task::Cancel;

pub const LEVELS: RangeInclusive<u32> = 1..=10;

struct Level {
    /// None uses all the time that it is given.
    budget: Option<Budget>,
    /// How far it misjudges a placement, so that its mistakes are the near misses that a person makes.
    noise: usize,
    /// The time that it takes over a piece, where there is a clock.
    piece_ms: i64,
}

const fn level(width: usize, depth: usize, noise: usize, piece_ms: i64) -> Level {
    Level { budget: Some(Budget::beam(width, depth)), noise, piece_ms }
}

/// Past about 30 positions a wider beam wins no more, so level 9 stays well under that.
const TABLE: [Level; 10] = [
    level(1, 1, 680, 3200),
    level(1, 1, 470, 2300),
    level(1, 1, 310, 1700),
    level(1, 1, 180, 1300),
    level(1, 1, 0, 1000),
    level(2, 2, 0, 800),
    level(3, 3, 0, 640),
    level(6, 4, 0, 510),
    level(12, 5, 0, 400),
    Level { budget: None, noise: 0, piece_ms: 300 },
];

pub struct Computer {
    pub weights: Weights,
    pub budget: Budget,
    noise: usize,
    random: Random,
}

impl Computer {
    /// `level` is one of [`LEVELS`].
    pub fn new(level: u32, time: Duration, seed: u64) -> Self {
        let Level { budget, noise, .. } = TABLE[level as usize - 1];
        Self {
            weights: Weights::tuned(),
            budget: budget.unwrap_or(Budget::timed(time)),
            noise,
            random: Random::new(seed, level.into()),
        }
    }

    pub fn with(weights: Weights, budget: Budget) -> Self {
        Self { weights, budget, noise: 0, random: Random::new(0, 0) }
    }

    pub fn piece_time(level: u32) -> Micros {
        Micros::from_ms(TABLE[level as usize - 1].piece_ms)
    }
}

impl Brain for Computer {
    fn think(&mut self, position: &Position, cancel: &Cancel) -> Result<Vec<Placement>, ForfeitCause> {
        let mut ranking = search(position, &self.weights, self.budget, None, cancel);
        if self.noise > 0 {
            ranking.moves.sort_by_cached_key(|ranked| {
                self.random.below(self.noise) as i32 - self.weights.to_hundredths(ranked.value)
            });
        }
        Ok(ranking.placements())
    }
}
