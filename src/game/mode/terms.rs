//! What can be chosen within a mode, besides its goal and its level.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::Mode;
use crate::game::Micros;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Speed {
    /// As the rule set and the mode say.
    #[default]
    Rising,
    /// The starting level stays.
    Steady,
}

impl Speed {
    pub fn is_rising(&self) -> bool {
        *self == Self::Rising
    }
}

/// The garbage that comes in a game without an opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GarbageTerms {
    /// Rows a minute that rise by the clock.
    pub rate: u32,
    /// The chance, in percent, that the hole moves from one row to the next.
    pub messiness: u32,
    /// Whether the player's own attack returns.
    pub backfire: bool,
}

impl GarbageTerms {
    pub const RATES: RangeInclusive<u32> = 1..=600;
    pub const MOST_MESSINESS: u32 = 100;
    pub const OFFERED_RATES: [u32; 6] = [10, 20, 30, 45, 60, 90];
    pub const OFFERED_MESSINESS: [u32; 5] = [0, 25, 50, 75, 100];

    pub fn usual(mode: Mode) -> Self {
        match mode {
            Mode::Survival => Self { rate: 20, messiness: 50, backfire: false },
            Mode::Backfire => Self { backfire: true, ..Self::default() },
            _ => Self::default(),
        }
    }

    pub fn is_none(&self) -> bool {
        *self == Self::default()
    }

    /// The time between two rows that rise by the clock.
    pub fn interval(self) -> Option<Micros> {
        (self.rate > 0).then(|| Micros::from_ms(60_000) / self.rate.min(*Self::RATES.end()).into())
    }
}
