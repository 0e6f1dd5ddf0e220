//! How held keys behave, in the rule sets that leave it to the player.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// Stored as in a scenario: `"instant"`, or a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SoftDrop {
    Instant,
    #[serde(untagged)]
    Times(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Handling {
    pub das_ms: u32,
    pub arr_ms: u32,
    pub soft_drop: SoftDrop,
    pub dcd_ms: u32,
    pub drop_guard_ms: u32,
    pub initial_rotation: bool,
    pub initial_hold: bool,
    pub srs_plus: bool,
}

impl Handling {
    /// The range of each `_ms` field.
    pub const TIMES: RangeInclusive<u32> = 0..=1000;
    pub const SOFT_DROP_FACTORS: RangeInclusive<u32> = 1..=1000;

    pub const STANDARD: Self = Self {
        das_ms: 167,
        arr_ms: 33,
        soft_drop: SoftDrop::Times(20),
        dcd_ms: 0,
        drop_guard_ms: 100,
        initial_rotation: true,
        initial_hold: true,
        srs_plus: false,
    };

    pub fn is_valid(&self) -> bool {
        let times = [self.das_ms, self.arr_ms, self.dcd_ms, self.drop_guard_ms];
        let is_soft_drop_valid = match self.soft_drop {
            SoftDrop::Instant => true,
            SoftDrop::Times(factor) => Self::SOFT_DROP_FACTORS.contains(&factor),
        };
        is_soft_drop_valid && times.iter().all(|time| Self::TIMES.contains(time))
    }
}

impl Default for Handling {
    fn default() -> Self {
        Self::STANDARD
    }
}
