//! The screens, a file or folder each. `about.rs` is the smallest, and `all_games.rs` the plainest menu.

mod about;
mod all_games;
mod bindings;
mod export;
mod handling;
mod make;
mod naming;
mod play;
mod prompt;
mod record_text;
mod records;
mod replays;
mod review;
mod settings;
mod title;
mod versus;
mod viewer;

pub use about::About;
pub use all_games::AllGamesPage;
pub use bindings::BindingsPage;
pub use export::ExportPage;
pub use handling::HandlingPage;
pub use make::{MakePage, OfferPage};
pub use naming::Naming;
pub use play::{NewGame, PlayScreen};
pub use prompt::Prompt;
pub use records::Records;
pub use replays::Replays;
pub use review::Review;
pub use settings::SettingsPage;
pub use title::Title;
pub use versus::VersusPage;
pub use viewer::Viewer;
