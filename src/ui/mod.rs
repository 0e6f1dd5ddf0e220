//! Themes, texts, layouts and widgets: what the screens are drawn with. Lengths are in the units of `viewport.rs`.

mod backdrop;
mod blocks;
mod cache;
pub mod chart;
mod choices;
pub mod hints;
pub mod home;
mod languages;
mod look;
pub mod menu;
mod offscreen;
mod painter;
mod pictures;
pub mod places;
pub mod play;
mod texts;
mod theme;
mod viewport;
pub mod words;

pub use backdrop::{SceneryView, Travel};
pub use blocks::{Joins, Tile};
pub use cache::RenderCache;
pub use choices::{Choice, ChoiceStyle, Choices};
pub use hints::{Hint, Legend};
pub use languages::Languages;
pub use look::{Arrangement, Look};
pub use menu::{MenuRow, RowLook};
pub use offscreen::OffscreenRenderer;
pub use painter::{Align, Appearance, Frame, Hotspot, Painter, TextSize};
pub use pictures::{Mood, Picture};
pub use texts::{Label, Text, Texts, Wording};
pub use theme::{BASE_THEME, Colors, Theme, Themes};
pub use viewport::{BLOCK, USUAL_WINDOW, Viewport};
