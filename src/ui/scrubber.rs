//! A replay's timeline as a bar.

use std::ops::Range;

use super::Painter;
use crate::gfx::Rect;

/// `knob` and `marked` are distances from the bar's left end. The marked stretch is lit, or else all up to the knob.
pub fn draw(painter: &mut Painter, area: Rect, knob: Option<i32>, marked: Option<Range<i32>>) {
    let colors = painter.colors;
    let track = area.centred(area.width, 8);
    painter.fill(track, colors.muted.faded(90));
    let lit = marked.clone().unwrap_or(0..knob.unwrap_or(0));
    painter.fill(Rect { x: track.x + lit.start, width: lit.end - lit.start, ..track }, colors.accent);
    if let Some(marked) = marked {
        // A bracket at each end, open towards the stretch.
        for (stem, serif) in [(marked.start - 4, marked.start - 4), (marked.end, marked.end - 6)] {
            painter.fill(Rect::new(track.x + stem, track.y - 10, 4, 28), colors.accent);
            for y in [track.y - 10, track.y + 14] {
                painter.fill(Rect::new(track.x + serif, y, 10, 4), colors.accent);
            }
        }
    }
    if let Some(knob) = knob {
        painter.fill(Rect::new(track.x + knob - 4, track.y - 6, 8, 20), colors.text);
    }
}
