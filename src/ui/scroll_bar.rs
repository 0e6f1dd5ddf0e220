//! The bar beside a list that has more than one page.

use super::Painter;
use crate::gfx::Rect;

/// Draws the track and the thumb, and returns the thumb. There must be at least two pages.
pub fn draw(painter: &mut Painter, track: Rect, shortest_thumb: i32, page: usize, pages: usize) -> Rect {
    let height = (track.height / pages as i32).max(shortest_thumb);
    let offset = (track.height - height).max(0) as usize * page / (pages - 1);
    let thumb = Rect { y: track.y + offset as i32, height, ..track };
    painter.fill(track, painter.colors.panel);
    painter.fill(thumb, painter.colors.muted);
    thumb
}
