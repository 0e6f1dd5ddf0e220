//! The fields of the player's handling, and its presets.

use serde::Deserialize;
use strum::{IntoStaticStr, VariantArray};

use super::field::{ValueError, bare_number};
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

    /// A file's key names the unit, but a DAS of 6.5 is surely frames.
    fn parse(self, text: &str, handling: &mut Handling) -> Result<(), ValueError> {
        match self.possible_frames(text) {
            Some(frames) if self == Self::DasMs && frames.fract() != 0.0 => Err(ValueError::LooksLikeFrames(frames)),
            _ => self.value(handling).parse(text),
        }
    }
}

impl HandlingField {
    /// A number without a unit, if it is one that games which count frames offer for this field.
    fn possible_frames(self, text: &str) -> Option<f64> {
        let most = match self {
            Self::DasMs | Self::DcdMs | Self::DropGuardMs => 20.0,
            Self::ArrMs => 5.0,
            _ => return None,
        };
        bare_number(text).filter(|&number| number > 0.0 && number <= most)
    }

    /// As [`SettingField::parse`], for text that is typed in a menu, where no key names the unit. Nobody can play with
    /// a DAS of a few milliseconds, so that is frames. Any other small number needs its unit.
    pub fn parse_typed(self, text: &str, handling: &mut Handling) -> Result<(), ValueError> {
        match self.possible_frames(text) {
            Some(frames) if self == Self::DasMs => self.parse(&format!("{frames}f"), handling),
            Some(frames) => Err(ValueError::LooksLikeFrames(frames)),
            None if self == Self::SoftDrop && bare_number(text) == Some(0.0) => self.parse("instant", handling),
            None => self.parse(text, handling),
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
