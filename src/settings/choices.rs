//! Settings that are one of a few words.

use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum SceneryMode {
    Moving,
    Still,
    Off,
}

/// When the keys are listed beside the field.
#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum KeyHints {
    /// Until the player knows the rule set.
    Auto,
    Always,
    Never,
}
