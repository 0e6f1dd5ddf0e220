//! The computer player at its ten levels.

use std::ops::RangeInclusive;
use std::time::Duration;

use super::brain::{Brain, ForfeitCause};
use super::hands::Hands;
use super::model::Style;
use super::placement::Placement;
use super::position::Position;
use super::ranking::{Budget, Ranking};
use super::score::{self, Network};
use super::search::{Weights, search};
use crate::game::{Micros, Random};
use crate::util::processor::thread_time;
use crate::util::task::Cancel;

pub const LEVELS: RangeInclusive<u32> = 1..=10;

/// How fast a bot plays, where there is a clock.
#[derive(Clone, Copy)]
pub struct Pace {
    /// The least time that it takes over a piece, unless gravity is quicker.
    pub piece_time: Micros,
    pub hands: Hands,
}

struct Level {
    /// With None, the search uses all the time that it is given.
    budget: Option<Budget>,
    /// How far it misjudges a placement, so that its mistakes are the near misses that a person makes.
    noise: usize,
    pace: Pace,
}

const fn pace(piece_ms: i64, taps_per_second: u32) -> Pace {
    Pace { piece_time: Micros::from_ms(piece_ms), hands: Hands::at_rate(taps_per_second) }
}

const fn level(width: usize, depth: usize, noise: usize, pace: Pace) -> Level {
    Level { budget: Some(Budget::beam(width, depth)), noise, pace }
}

/// The beam's width and depth, and the noise; then the milliseconds a piece, and the taps a second.
const LEVEL_TABLE: [Level; 10] = [
    level(1, 1, 680, pace(3200, 4)),
    level(1, 1, 470, pace(2300, 5)),
    level(1, 1, 310, pace(1700, 6)),
    level(1, 1, 180, pace(1300, 8)),
    level(1, 1, 0, pace(1000, 10)),
    level(2, 2, 0, pace(800, 12)),
    level(3, 3, 0, pace(640, 15)),
    level(6, 4, 0, pace(510, 20)),
    level(12, 5, 0, pace(400, 25)),
    Level { budget: None, noise: 0, pace: pace(300, 30) },
];

/// Ranks the placements with the search that suits the position's style. With `forced`, it values only that one.
pub fn rank(position: &Position, budget: Budget, forced: Option<Placement>, cancel: &Cancel) -> Ranking {
    match position.model.style {
        Style::Score => score::search(position, Network::tuned(), budget, forced),
        style => search(position, Weights::of(style), budget, forced, cancel),
    }
}

pub struct Computer {
    budget: Budget,
    noise: usize,
    random: Random,
    time_used: Duration,
}

impl Computer {
    /// `level` is one of [`LEVELS`]. Only the highest has a use for `time`, its processor time for each piece.
    pub fn new(level: u32, time: Duration, seed: u64) -> Self {
        let Level { budget, noise, .. } = LEVEL_TABLE[level as usize - 1];
        Self { noise, random: Random::new(seed, level.into()), ..Self::with(budget.unwrap_or(Budget::timed(time))) }
    }

    /// One that never misjudges a placement on purpose.
    pub fn with(budget: Budget) -> Self {
        Self { budget, noise: 0, random: Random::new(0, 0), time_used: Duration::ZERO }
    }

    pub fn pace(level: u32) -> Pace {
        LEVEL_TABLE[level as usize - 1].pace
    }
}

impl Brain for Computer {
    fn think(&mut self, position: &Position, cancel: &Cancel) -> Result<Vec<Placement>, ForfeitCause> {
        let started = thread_time();
        let mut ranking = rank(position, self.budget, None, cancel);
        // With no hold and no kicks, a near miss is far harder to mend.
        let noise = if position.model.style == Style::Score { self.noise / 2 } else { self.noise };
        if noise > 0 {
            ranking.moves.sort_by_cached_key(|ranked| self.random.below(noise) as i32 - ranked.value);
        }
        self.time_used += thread_time().saturating_sub(started);
        Ok(ranking.placements())
    }

    fn can_forfeit(&self) -> bool {
        false
    }

    fn time_used(&self) -> Duration {
        self.time_used
    }
}
