//! Layout units, of which a block is 32, and how they map to a window's pixels.

use crate::gfx::{PixelSize, Rect};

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

    pub fn area(self) -> Rect {
        Rect::new(0, 0, self.columns * BLOCK, self.rows * BLOCK)
    }

    pub fn size_at(self, block: i32) -> PixelSize {
        PixelSize { width: self.columns * block, height: self.rows * block }
    }

    /// The largest whole block size at which the layout fits.
    pub fn block_size_in(self, window: PixelSize) -> i32 {
        (window.width / self.columns).min(window.height / self.rows).max(1)
    }
}

/// Where a layout lies in the window.
#[derive(Clone, Copy, Debug)]
pub struct Viewport {
    pub(super) block: i32,
    x: i32,
    y: i32,
}

impl Viewport {
    /// Centres a layout in the window.
    pub fn fit(extent: Extent, window: PixelSize) -> Self {
        let block = extent.block_size_in(window);
        Self { block, x: (window.width - extent.columns * block) / 2, y: (window.height - extent.rows * block) / 2 }
    }

    pub(super) fn scale(self, length: i32) -> i32 {
        (length * self.block).div_euclid(BLOCK)
    }

    /// Lines stay at least a pixel thick.
    pub(super) fn to_pixels(self, area: Rect) -> Rect {
        let (left, top) = (self.scale(area.x), self.scale(area.y));
        let size = |start: i32, end: i32, length: i32| (self.scale(end) - start).max(length.min(1));
        Rect::new(
            self.x + left,
            self.y + top,
            size(left, area.right(), area.width),
            size(top, area.bottom(), area.height),
        )
    }

    pub fn to_layout(self, x: i32, y: i32) -> (i32, i32) {
        (((x - self.x) * BLOCK).div_euclid(self.block), ((y - self.y) * BLOCK).div_euclid(self.block))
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
