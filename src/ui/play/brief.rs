//! The card beside a puzzle or a drill: what to do, how it is going, and the keys.

use crate::gfx::Rect;
use crate::ui::{Align, Hint, Painter, TextSize, hints};

const MARGIN: i32 = 12;
const KEYS_WIDTH: i32 = 160;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tone {
    #[default]
    Plain,
    Advice,
    Good,
    Bad,
}

#[derive(Default)]
pub struct Brief {
    pub title: String,
    pub goal: String,
    pub message: String,
    pub tone: Tone,
}

/// The room for the game, and the card: beside it, or in an upright window under it.
pub fn split(window: Rect) -> (Rect, Rect) {
    if window.width <= window.height {
        let mut room = window;
        let card = room.take_bottom(312).inset(8, 4);
        return (room, card);
    }
    let mut room = window.centred(window.width.min(1216), window.height);
    let column = room.take_right(if window.width < 1100 { 368 } else { 424 });
    (room, column.inset(8, 0).centred(column.width - 16, window.height.min(496) - 16))
}

/// `footnote` is left out where there is no room for it.
pub fn draw(painter: &mut Painter, card: Rect, brief: &Brief, footnote: &str, keys: &[Hint]) {
    let colors = painter.colors;
    painter.card(card);
    let mut area = card.inset(MARGIN, 6);
    let is_low = card.height < 400;
    let sizes: &[TextSize] = if is_low { &[TextSize::STRONG] } else { &[TextSize::LARGE, TextSize::STRONG] };
    let size = painter.size_that_fits(sizes, &brief.title, area.width);
    let title_line = area.take_top(if is_low { Painter::LINE } else { 44 });
    painter.text_with_ellipsis(title_line, Align::Left, size, colors.text, &brief.title);
    area = painter.paragraph(area, Align::Left, colors.accent, &brief.goal);
    if !is_low {
        painter.fill(area.take_top(18).centred(area.width, 2), colors.border);
    }
    draw_keys(painter, &mut area, keys);
    draw_message(painter, &mut area, brief);
    if area.height >= Painter::LINE + 8 {
        painter.label(area.take_bottom(Painter::LINE + 8).take_top(Painter::LINE), Align::Left, colors.muted, footnote);
    }
}

/// Takes its room from the top of the area.
fn draw_message(painter: &mut Painter, area: &mut Rect, brief: &Brief) {
    let colors = painter.colors;
    let color = match brief.tone {
        Tone::Plain => colors.text,
        Tone::Advice => colors.accent,
        Tone::Good => colors.good,
        Tone::Bad => colors.bad,
    };
    let lines = painter.wrap(&brief.message, area.width);
    // Text from outside may be longer than the room for it.
    let room = (area.height / Painter::LINE).max(1) as usize;
    for (index, line) in lines.iter().enumerate().take(room) {
        let text = if index + 1 == room { lines[index..].join(" ") } else { line.to_string() };
        painter.text_with_ellipsis(area.take_top(Painter::LINE), Align::Left, TextSize::BODY, color, &text);
    }
}

/// Takes its room from the bottom of the area. More than three keys stand in columns.
fn draw_keys(painter: &mut Painter, area: &mut Rect, keys: &[Hint]) {
    let columns = if keys.len() <= 3 { 1 } else { (area.width / KEYS_WIDTH).max(1) as usize };
    let per_column = keys.len().div_ceil(columns).max(1);
    let room = area.take_bottom(per_column as i32 * Painter::LINE);
    for (keys, column) in keys.chunks(per_column).zip(room.columns(columns, 8)) {
        hints::left_aligned_lines(painter, column, keys);
    }
}
