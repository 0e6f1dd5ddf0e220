//! The fields of the player's handling, and its presets.

use serde::Deserialize;
use strum::{IntoStaticStr, VariantArray};

use super::{SettingField, SettingValue};
use crate::game::{Handling, SoftDrop};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum HandlingField {
    DasMs,
    ArrMs,
    SoftDrop,
    DcdMs,
    DropGuardMs,
    InitialRotation,
    InitialHold,
    SrsPlus,
}

impl SettingField for HandlingField {
    type Owner = Handling;

    fn value(self, handling: &mut Handling) -> SettingValue<'_> {
        match self {
            Self::DasMs => SettingValue::Milliseconds(&mut handling.das_ms),
            Self::ArrMs => SettingValue::Milliseconds(&mut handling.arr_ms),
            Self::SoftDrop => SettingValue::SoftDrop(&mut handling.soft_drop),
            Self::DcdMs => SettingValue::Milliseconds(&mut handling.dcd_ms),
            Self::DropGuardMs => SettingValue::Milliseconds(&mut handling.drop_guard_ms),
            Self::InitialRotation => SettingValue::Switch(&mut handling.initial_rotation),
            Self::InitialHold => SettingValue::Switch(&mut handling.initial_hold),
            Self::SrsPlus => SettingValue::Switch(&mut handling.srs_plus),
        }
    }
}

#[derive(Clone, Copy, PartialEq, VariantArray)]
pub enum Preset {
    Relaxed,
    Standard,
    Fast,
}

impl Preset {
    /// None if the speeds are the player's own.
    pub fn of(handling: Handling) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|preset| preset.applied_to(handling) == handling)
    }

    /// A preset sets the speeds, and leaves the drop guard and the switches alone.
    pub fn applied_to(self, own: Handling) -> Handling {
        let Handling { das_ms, arr_ms, soft_drop, dcd_ms, .. } = match self {
            Self::Relaxed => Handling { das_ms: 250, arr_ms: 67, soft_drop: SoftDrop::Times(10), ..Handling::STANDARD },
            Self::Standard => Handling::STANDARD,
            Self::Fast => Handling { das_ms: 100, arr_ms: 0, soft_drop: SoftDrop::Instant, ..Handling::STANDARD },
        };
        Handling { das_ms, arr_ms, soft_drop, dcd_ms, ..own }
    }
}
