//! The text under the fields. It may come from outside, and be long.

use crate::gfx::Rect;
use crate::ui::{Align, Painter, TextSize};

/// Fewer than fit on the narrowest screen in any font, to allow for the ragged ends of lines.
const COLUMNS: usize = 42;
const MOST_LINES: usize = 12;

fn columns_of(letter: char) -> usize {
    if letter >= '\u{1100}' || matches!(letter, 'M' | 'W' | 'm' | 'w' | '@') { 2 } else { 1 }
}

/// At most. A layout is worked out before any text is measured.
pub fn lines_needed(text: &str) -> usize {
    text.chars().map(columns_of).sum::<usize>().div_ceil(COLUMNS).min(MOST_LINES)
}

/// On one line, and ending in `…` if it is more than a caption can hold.
pub fn shortened(text: &str) -> String {
    let mut shortened = String::new();
    let mut columns = 0;
    for letter in text.chars() {
        columns += columns_of(letter);
        if columns > COLUMNS * MOST_LINES {
            shortened.push('…');
            break;
        }
        shortened.push(if letter.is_control() { ' ' } else { letter });
    }
    shortened
}

/// In the middle of the area.
pub fn draw(painter: &mut Painter, area: Rect, text: &str) {
    painter.transparent_panel(area);
    let color = painter.palette.accent;
    let inside = area.inset(8, 0);
    let height = painter.wrap(text, inside.width).len() as i32 * Painter::LINE;
    if area.height < 2 * Painter::LINE {
        painter.text(inside, Align::Centre, TextSize::BODY, color, text);
    } else {
        painter.paragraph(inside.inset(0, (area.height - height).max(0) / 2), Align::Centre, color, text);
    }
}
