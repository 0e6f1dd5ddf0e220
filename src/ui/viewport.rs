//! Layout units, and how they map to a window's pixels.
//!
//! Art, frames and type share one grid of dots, each a whole number of pixels. A unit is half a dot, which in the
//! usual window is a pixel.

use crate::gfx::{PixelSize, Rect};

/// The side of a block wherever it fits.
pub const BLOCK: i32 = 32;
/// A dot, in units.
pub const DOT: i32 = 2;
pub const USUAL_WINDOW: PixelSize = PixelSize { width: 1280, height: 800 };

/// Rounds a length or a position down to a multiple of [`DOT`].
pub fn whole_dots(units: i32) -> i32 {
    units.div_euclid(DOT) * DOT
}

#[derive(Clone, Copy, Debug)]
pub struct Viewport {
    /// The whole window, in units.
    pub area: Rect,
    /// The side of a dot, in pixels.
    pub(super) dot: i32,
    /// Whether positions are rounded to whole dots.
    pub(super) snaps: bool,
    /// In units, how far down a screen that is sliding in still is.
    pub(super) slide: i32,
}

impl Viewport {
    /// Dots grow with the window, so that it is about 700 units high. Only a very small one has dots of one pixel.
    pub fn of(window: PixelSize) -> Self {
        let fitting = |columns: i32, rows: i32| (window.width / columns).min(window.height / rows);
        let dot = fitting(288, 332).max(fitting(288, 280).clamp(1, 2));
        Self { area: Rect::new(0, 0, window.width / dot * DOT, window.height / dot * DOT), dot, snaps: false, slide: 0 }
    }

    pub(super) fn scale(self, length: i32) -> i32 {
        self.snap((length * self.dot).div_euclid(DOT))
    }

    pub(super) fn snap(self, pixels: i32) -> i32 {
        if self.snaps { pixels.div_euclid(self.dot) * self.dot } else { pixels }
    }

    /// Lines stay at least a pixel thick.
    pub fn to_pixels(self, area: Rect) -> Rect {
        let area = area.moved(0, self.slide);
        let (left, top) = (self.scale(area.x), self.scale(area.y));
        let size = |start: i32, end: i32, length: i32| (self.scale(end) - start).max(length.min(1));
        Rect::new(left, top, size(left, area.right(), area.width), size(top, area.bottom(), area.height))
    }

    pub fn to_layout(self, x: i32, y: i32) -> (i32, i32) {
        ((x * DOT).div_euclid(self.dot), (y * DOT).div_euclid(self.dot))
    }
}

/// Equal square cells, in pixels.
#[derive(Clone, Copy)]
pub struct CellGrid {
    pub(super) x: i32,
    pub(super) y: i32,
    pub cell: i32,
}

impl CellGrid {
    /// Rows count down from the grid's corner.
    pub fn cells(self, column: i32, row: i32, columns: i32, rows: i32) -> Rect {
        Rect::new(self.x + column * self.cell, self.y + row * self.cell, columns * self.cell, rows * self.cell)
    }
}
