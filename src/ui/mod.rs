//! Themes, texts, layouts and widgets: what the screens are drawn with.
//!
//! Layouts are in units of which a block is 32, whatever size a block has in the window.

mod blocks;
mod camera;
pub mod chart;
pub mod hints;
pub mod menu;
mod painter;
pub mod play;
mod texts;
mod theme;

pub use blocks::Tile;
pub use camera::Camera;
pub use hints::Hint;
pub use menu::Row;
pub use painter::{Align, Frame, Ink, Kit, Painter, Size, Viewport};
pub use texts::{Texts, date};
pub use theme::{Theme, Themes};

/// The side of a block, in layout units and in pixels at the natural size.
pub const BLOCK: i32 = 32;

/// A layout's size in blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub columns: i32,
    pub rows: i32,
}

impl Extent {
    /// The menus, and Classic.
    pub const NARROW: Self = Self { columns: 18, rows: 26 };

    pub fn area(self) -> crate::gfx::Rect {
        crate::gfx::Rect::new(0, 0, self.columns * BLOCK, self.rows * BLOCK)
    }

    /// The largest whole block size at which the layout fits.
    pub fn block_size_in(self, width: i32, height: i32) -> i32 {
        (width / self.columns).min(height / self.rows).max(1)
    }
}
