//! Every screen but the game itself, a file each.

mod about;
mod bindings;
mod choose;
mod dials;
mod handling;
mod prompt;
mod records;
mod replays;
mod review;
mod settings;
mod title;
mod viewer;

pub use prompt::Prompt;
pub use review::Review;
pub use settings::SettingsPage;
pub use title::Title;
pub use viewer::Viewer;
