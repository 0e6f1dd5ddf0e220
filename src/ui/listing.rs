//! The parts of a screen that lists games: tabs, pages of rows, pictures, and what stands in for an empty list.

use std::ops::Range;

use super::{Align, Mood, Painter, Picture, TextSize, scroll_bar};
use crate::game::{GameKind, Mode};
use crate::gfx::{Color, Rect};
use crate::input::{Intent, Seating};
use crate::replay::OpponentId;

pub const TABS_HEIGHT: i32 = 44;
/// The height of a row with a picture.
pub const ROW_HEIGHT: i32 = 68;

/// A marathon shows its rules, since every rule set has one.
pub fn picture_of(kind: &GameKind) -> Picture {
    if kind.mode == Mode::Marathon { Picture::of_rules(&kind.rules) } else { Picture::of_mode(kind.mode) }
}

pub fn portrait_of(opponent: &OpponentId, mood: Mood) -> Picture {
    match opponent {
        OpponentId::Computer(level) => Picture::Face(*level, mood),
        OpponentId::Human => Picture::Friends(Seating::SplitKeyboard),
        OpponentId::Bot(_) => Picture::Friends(Seating::Pads),
        OpponentId::Online => Picture::Friends(Seating::KeyboardAndPads),
    }
}

/// Takes the width of a text from the right of a line, and writes it there.
pub fn at_right(painter: &mut Painter, line: &mut Rect, color: Color, text: &str) {
    let width = painter.text_width(TextSize::BODY, text) + 12;
    painter.text_with_ellipsis(
        line.take_right(width.min(line.width * 3 / 4)),
        Align::Right,
        TextSize::BODY,
        color,
        text,
    );
}

/// A click on a tab sends [`Intent::Button`]. Tabs that do not fit are reached by an arrow at each end.
pub fn tabs(painter: &mut Painter, mut area: Rect, names: &[String], chosen: usize) {
    let colors = painter.colors;
    let mut area = area.take_top(TABS_HEIGHT - 8);
    let widest = names.iter().map(|name| painter.text_width(TextSize::BODY, name)).max().unwrap_or(0) + 16;
    if widest * names.len() as i32 > area.width {
        let (left, right) = (area.take_left(28), area.take_right(28));
        for (place, sign, intent) in [(left, "◀", Intent::Left), (right, "▶", Intent::Right)] {
            painter.hotspot(place, intent);
            painter.label(place, Align::Centre, colors.text, sign);
        }
    }
    let shown = ((area.width / widest).max(1) as usize).min(names.len());
    let first = chosen.saturating_sub(shown / 2).min(names.len() - shown);
    for (index, place) in (first..).zip(area.columns(shown, 4)) {
        painter.hotspot(place, Intent::Button(index));
        painter.fill(place, colors.panel);
        if index == chosen {
            painter.outline(place, 2, colors.text);
        }
        painter.label(place, Align::Centre, if index == chosen { colors.text } else { colors.muted }, &names[index]);
    }
}

/// The rows of the page that has the selected one. A scroll bar takes its room from the area if there are more pages,
/// and a click above or below its thumb turns one.
pub fn page(painter: &mut Painter, area: &mut Rect, per_page: usize, count: usize, selected: usize) -> Range<usize> {
    let per_page = per_page.max(1);
    let (page, pages) = (selected / per_page, count.div_ceil(per_page));
    let rows = page * per_page..count.min((page + 1) * per_page);
    if pages > 1 {
        let mut bar = area.take_right(16).inset(0, 2);
        let track = Rect { x: bar.right() - 10, width: 10, ..bar };
        let thumb = scroll_bar::draw(painter, track, 24, page, pages);
        let above = bar.take_top(thumb.y - bar.y + thumb.height / 2);
        painter.hotspot(above, Intent::Scroll(-(per_page as i32)));
        painter.hotspot(bar, Intent::Scroll(per_page as i32));
    }
    rows
}

/// The colours of a row's words.
#[derive(Clone, Copy)]
pub struct RowColors {
    pub text: Color,
    pub quiet: Color,
    pub strong: Color,
}

/// Draws a row's background and picture. Returns the room and the colours for its words.
pub fn row(
    painter: &mut Painter,
    area: Rect,
    index: usize,
    is_selected: bool,
    picture: Option<Picture>,
) -> (Rect, RowColors) {
    let colors = painter.colors;
    painter.hotspot(area, Intent::Pick(index));
    let whole = area.inset(0, 2);
    let mut words = whole;
    painter.fill(whole, colors.panel);
    if let Some(picture) = picture {
        painter.picture(words.take_left(84).centred(80, 64), picture);
    }
    if !is_selected {
        return (words.inset(10, 0), RowColors { text: colors.text, quiet: colors.muted, strong: colors.accent });
    }
    painter.fill(words, colors.accent);
    painter.outline(whole, 2, colors.accent);
    (words.inset(10, 0), RowColors { text: colors.on_accent, quiet: colors.on_accent, strong: colors.on_accent })
}

/// In place of rows: a face, and what would fill the list.
pub fn nothing_yet(painter: &mut Painter, area: Rect, text: &str) {
    let mut area = area.centred(area.width.min(480), 250);
    painter.picture(area.take_top(128), Picture::Face(1, Mood::Calm));
    area.take_top(14);
    painter.paragraph(area, Align::Centre, painter.colors.text, text);
}
