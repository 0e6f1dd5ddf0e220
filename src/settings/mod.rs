//! What the player can set. One table of fields serves a scenario, the settings file and the menus alike.

mod choices;
mod field;
mod handling;
mod preferences;
mod values;

pub use choices::{KeyHints, SceneryMode};
pub use field::{AUTO, MS_PER_FRAME, SettingField, SettingValue, ValueError, parse_switch};
pub use handling::{HandlingField, Preset};
pub use preferences::{PreferenceField, Preferences};
pub use values::{OnlineSettings, Settings};
