//! The parts of a menu screen: its card, its pages of rows, buttons and messages.

use std::ops::Range;

pub use super::menu_row::ROW_HEIGHT;
use super::{Align, Hint, MenuRow, Painter, RowLook, Text, TextSize, hints, scroll_bar};
use crate::gfx::Rect;

/// In a window narrower than this, what would stand side by side goes one under the other.
const NARROW: i32 = 720;
/// The parts of a menu's card around its rows.
const HEADING: i32 = 60;
const FOOT: i32 = hints::HEIGHT + 12;
const SIDE: i32 = 16;

/// Draws the page that has the selected row.
pub fn rows(painter: &mut Painter, mut area: Rect, rows: &[MenuRow], selected: usize) {
    if rows.iter().all(|row| row.height(area.width) == ROW_HEIGHT) {
        return equal_rows(painter, area, rows, selected);
    }
    let pages = split_into_pages(rows, area);
    let page = pages.iter().position(|page| page.contains(&selected)).unwrap_or(0);
    // The bar lies in the margin, since narrower rows could have other heights.
    draw_scroll_bar(painter, &mut area.inset(-10, 0), page, pages.len());
    for index in pages[page].clone() {
        rows[index].draw(painter, area.take_top(rows[index].height(area.width)), index, index == selected);
    }
}

/// With rows of one height, the last page is full too.
fn equal_rows(painter: &mut Painter, mut area: Rect, rows: &[MenuRow], selected: usize) {
    let per_page = (area.height / ROW_HEIGHT).max(1) as usize;
    let page = selected / per_page;
    draw_scroll_bar(painter, &mut area, page, rows.len().div_ceil(per_page));
    let first = (page * per_page).min(rows.len().saturating_sub(per_page));
    for (index, row) in rows.iter().enumerate().skip(first).take(per_page) {
        row.draw(painter, area.take_top(ROW_HEIGHT), index, index == selected);
    }
}

/// The indices of each page's rows.
fn split_into_pages(rows: &[MenuRow], area: Rect) -> Vec<Range<usize>> {
    let mut pages = Vec::new();
    let mut first = 0;
    let mut used = 0;
    for (index, row) in rows.iter().enumerate() {
        let height = row.height(area.width);
        if used > 0 && used + height > area.height {
            pages.push(first..index);
            first = index;
            used = 0;
        }
        used += height;
    }
    pages.push(first..rows.len());
    pages
}

/// It takes its room from the area, unless there is only one page.
fn draw_scroll_bar(painter: &mut Painter, area: &mut Rect, page: usize, pages: usize) {
    if pages > 1 {
        scroll_bar::draw(painter, area.take_right(14).take_right(6), 16, page, pages);
    }
}

/// The first button has a line to itself, and the others share the next.
pub fn buttons(painter: &mut Painter, mut area: Rect, labels: &[Text], selected: usize) {
    const GAP: i32 = 4;
    let Some((&main, others)) = labels.split_first() else { return };
    MenuRow::new(main).with_look(RowLook::MainButton).draw(painter, area.take_top(ROW_HEIGHT), 0, selected == 0);
    // Each has the width of its words, and an equal share of what is left.
    let widths: Vec<i32> =
        others.iter().map(|&label| painter.text_width(TextSize::BODY, painter.texts.get(label))).collect();
    let share = (area.width + GAP - widths.iter().sum::<i32>()) / (widths.len() as i32).max(1);
    for ((&label, width), index) in others.iter().zip(widths).zip(1..) {
        let place = area.take_left(width + share - GAP);
        area.take_left(GAP);
        MenuRow::new(label).with_look(RowLook::Button).draw(painter, place, index, index == selected);
    }
}

/// A message at the top of the screen, or at its foot during play, where it hides no new piece.
pub fn toast(painter: &mut Painter, text: &str, is_playing: bool) {
    let width = (painter.text_width(TextSize::BODY, text) + 32).min(painter.area.width.min(700) - 24);
    let lines = painter.wrap(text, width - 28).len().min(6) as i32;
    let height = lines * Painter::LINE + 24;
    let top = if is_playing { painter.area.height - height - 4 } else { 8 };
    let area = Rect::new((painter.area.width - width) / 2, top, width, height);
    painter.accent_card(area);
    painter.fill(area.inset(2, 2), painter.colors.panel);
    let inside = area.inset(14, (height - lines * Painter::LINE) / 2).moved(2, 0);
    painter.paragraph(inside, Align::Left, painter.colors.text, text);
}

/// A paragraph in place of rows, from the top of the area down.
pub fn remark(painter: &mut Painter, area: Rect, text: &str) {
    painter.paragraph(Rect { height: 200, ..area }.inset(14, 10), Align::Left, painter.colors.muted, text);
}

pub fn is_narrow(window: Rect) -> bool {
    window.width < NARROW
}

/// The card of [`frame`].
fn frame_card(window: Rect, width: i32, height: i32) -> Rect {
    let room = window.inset(8, 8);
    let height = if is_narrow(window) { height + 260 } else { height };
    room.centred(room.width.min(width + 2 * SIDE), room.height.min(height + HEADING + FOOT))
}

/// What [`frame`] returns.
pub fn frame_room(window: Rect, width: i32, height: i32) -> Rect {
    let mut area = frame_card(window, width, height).inset(SIDE, 0);
    area.take_top(HEADING);
    area.take_bottom(FOOT);
    area
}

/// Starts a menu screen: a card with a heading and hints. Returns the room between them, which is `width` by `height`
/// if the window allows. A narrow window gives what height it has instead.
pub fn frame(painter: &mut Painter, heading: Text, keys: &[Hint], width: i32, height: i32) -> Rect {
    let card = frame_card(painter.area, width, height);
    painter.card(card);
    let mut area = card.inset(SIDE, 0);
    let mut top = area.take_top(HEADING);
    let rule = top.take_bottom(8).take_top(2);
    painter.text(top.moved(0, 2), Align::Left, TextSize::HUGE, painter.colors.text, painter.texts.get(heading));
    painter.fill(rule, painter.colors.border);
    hints::row(painter, area.take_bottom(FOOT).inset(0, 6), keys);
    area
}
