//! Themes, texts, layouts and widgets: what the screens are drawn with.
//!
//! Layouts are in units of which a block is 32, whatever size a block has in the window.

mod blocks;
pub mod chart;
pub mod hints;
mod look;
pub mod menu;
mod offscreen;
mod painter;
mod palette;
pub mod play;
mod texts;
mod theme;
mod viewport;
pub mod words;

pub use blocks::Tile;
pub use hints::{Hint, Legend};
pub use look::{Arrangement, Look};
pub use menu::MenuRow;
pub use offscreen::OffscreenRenderer;
pub use painter::{Align, Frame, Hotspot, Painter, RenderCache, TextSize};
pub use palette::Palette;
pub use texts::{Label, Text, Texts, Wording};
pub use theme::{BASE_THEME, Theme, Themes};
pub use viewport::{BLOCK, Extent, Viewport};
