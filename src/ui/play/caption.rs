//! The text under the fields. It may come from outside, and be long.

use crate::gfx::Rect;
use crate::ui::{Align, Painter, TextSize};

/// Fewer than fit on the narrowest screen in any font, to allow for the ragged ends of lines.
const COLUMNS: usize = 42;
const MOST_LINES: usize = 12;
const NARROWEST: i32 = 576;
const WIDEST: i32 = 900;

/// Hangul, CJK and the widest Latin letters take two columns.
fn columns_of(letter: char) -> usize {
    if letter >= '\u{1100}' || matches!(letter, 'M' | 'W' | 'm' | 'w' | '@') { 2 } else { 1 }
}

/// An upper bound for the narrowest screen, since a layout is worked out before any text is measured.
pub fn lines_needed(text: &str) -> usize {
    text.chars().map(columns_of).sum::<usize>().div_ceil(COLUMNS).min(MOST_LINES)
}

/// The height of a caption in a window of this width. `lines` is from [`lines_needed`].
pub(super) fn height(lines: usize, width: i32) -> i32 {
    let width = width.clamp(NARROWEST, WIDEST);
    ((lines as i32 * NARROWEST + width - 1) / width).max(1) * Painter::LINE + 4
}

/// The text without line breaks, and ending in `…` if it is more than a caption can hold.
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

/// On a plate at the top of the area.
pub fn draw(painter: &mut Painter, area: Rect, text: &str) {
    let widest = area.width.min(WIDEST) - 32;
    let lines = painter.wrap(text, widest);
    let width = lines.iter().map(|line| painter.text_width(TextSize::BODY, line)).max().unwrap_or(0) + 24;
    let color = painter.colors.accent;
    if area.height < 2 * Painter::LINE {
        let width = if lines.len() > 1 { area.width } else { width };
        let plate = Rect { height: Painter::LINE + 2, ..area.centred(width, area.height) };
        painter.plate(plate);
        painter.label(plate.inset(4, 0), Align::Centre, color, text);
    } else {
        let height = area.height.min(lines.len() as i32 * Painter::LINE + 4);
        painter.plate(Rect { height, ..area.centred(width, area.height) });
        painter.paragraph(area.centred(widest, area.height - 4), Align::Centre, color, text);
    }
}
