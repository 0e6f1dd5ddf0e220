//! How held keys behave, in the rule sets that leave it to the player.

use serde::{Deserialize, Serialize};

use super::dial::{Dial, Scale, dial};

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

    pub const PRESETS: [(&str, Self); 3] = [
        ("relaxed", Self { das_ms: 250, arr_ms: 67, soft_drop: SoftDrop::Times(10), ..Self::STANDARD }),
        ("standard", Self::STANDARD),
        ("fast", Self { das_ms: 100, arr_ms: 0, soft_drop: SoftDrop::Instant, ..Self::STANDARD }),
    ];

    pub const DIALS: &[Dial<Self>] = &[
        dial!(das_ms, Scale::Milliseconds),
        dial!(arr_ms, Scale::Milliseconds),
        Dial {
            key: "soft_drop",
            scale: Scale::Factor,
            get: |handling| match handling.soft_drop {
                SoftDrop::Times(factor) => factor,
                SoftDrop::Instant => Scale::INSTANT,
            },
            set: |handling, factor| {
                handling.soft_drop = if factor == Scale::INSTANT { SoftDrop::Instant } else { SoftDrop::Times(factor) }
            },
        },
        dial!(dcd_ms, Scale::Milliseconds),
        dial!(drop_guard_ms, Scale::Milliseconds),
        dial!(initial_rotation, Switch),
        dial!(initial_hold, Switch),
        dial!(srs_plus, Switch),
    ];

    /// Whether every value is within its dial's range.
    pub fn is_valid(&self) -> bool {
        Self::DIALS.iter().all(|dial| {
            let value = (dial.get)(self);
            dial.scale.range().contains(&value) || (dial.scale, value) == (Scale::Factor, Scale::INSTANT)
        })
    }
}

impl Default for Handling {
    fn default() -> Self {
        Self::STANDARD
    }
}
