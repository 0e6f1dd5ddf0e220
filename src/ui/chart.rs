//! A small bar chart.

use super::{Align, Painter, TextSize};
use crate::gfx::Rect;

/// Values run from 0 to 1. A caption stands above each end. If a bar is `marked`, the others are dimmed.
pub fn bars(painter: &mut Painter, mut area: Rect, values: &[f32], captions: [&str; 2], marked: Option<usize>) {
    let colors = painter.colors;
    let mut line = area.take_top(Painter::LINE + 2);
    let right = line.take_right(painter.text_width(TextSize::BODY, captions[1]));
    painter.label(line, Align::Left, colors.muted, captions[0]);
    painter.label(right, Align::Right, colors.muted, captions[1]);
    painter.fill(area, colors.panel);
    let plot = area.inset(6, 6);
    let pitch = (plot.width / values.len().max(1) as i32).clamp(1, 40);
    let left = plot.x + (plot.width - pitch * values.len() as i32).max(0) / 2;
    for (index, value) in values.iter().enumerate() {
        let height = ((value * plot.height as f32) as i32).max(2);
        let bar = Rect::new(left + index as i32 * pitch, plot.bottom() - height, pitch - (pitch / 4).min(4), height);
        let is_lit = marked.is_none_or(|marked| marked == index);
        painter.fill(bar, if is_lit { colors.accent } else { colors.muted.faded(150) });
    }
}
