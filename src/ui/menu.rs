//! A list of rows with one selected, and the furniture of a menu screen.

use super::{Align, Choices, Hint, Label, Painter, Text, TextSize, Wording, hints};
use crate::gfx::{Color, Rect};
use crate::input::Intent;

pub const ROW_HEIGHT: i32 = 40;
const ARROW_WIDTH: i32 = 26;
/// In a window narrower than this, what would stand side by side goes one under the other.
const NARROW: i32 = 720;
/// The parts of a menu's card around its rows.
const HEADING: i32 = 60;
const FOOT: i32 = hints::HEIGHT + 12;
const SIDE: i32 = 16;

#[derive(Clone, Default)]
pub struct MenuRow {
    pub label: Label,
    pub value: Label,
    /// Left and right change the value.
    pub is_adjustable: bool,
    /// Something is wrong with the value.
    pub is_flagged: bool,
    pub help: Label,
    pub look: RowLook,
}

#[derive(Clone, Default)]
pub enum RowLook {
    #[default]
    Plain,
    /// A bar beside the value.
    Percent(u32),
    /// In place of the value.
    Choices(Choices),
    Button,
    /// The one that a screen is for.
    MainButton,
}

impl MenuRow {
    pub fn new(label: impl Into<Label>) -> Self {
        Self { label: label.into(), ..Self::default() }
    }

    pub fn of(wording: Wording) -> Self {
        Self::new(wording.name).with_help(wording.help)
    }

    pub fn showing(self, value: impl Into<Label>) -> Self {
        Self { value: value.into(), ..self }
    }

    pub fn adjusting(self, value: impl Into<Label>) -> Self {
        Self { is_adjustable: true, ..self.showing(value) }
    }

    pub fn choosing(self, choices: Choices) -> Self {
        Self { is_adjustable: true, look: RowLook::Choices(choices), ..self }
    }

    pub fn with_look(self, look: RowLook) -> Self {
        Self { look, ..self }
    }

    fn height(&self, width: i32) -> i32 {
        match &self.look {
            RowLook::Choices(choices) => choices.height(width),
            RowLook::MainButton => ROW_HEIGHT + 4,
            _ => ROW_HEIGHT,
        }
    }

    pub fn with_help(self, help: impl Into<Label>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub fn flagged(self) -> Self {
        Self { is_flagged: true, ..self }
    }
}

/// For a long list of plain rows. Shows the page that has the selected one; the last page is full too. Only those
/// rows are asked for.
pub fn list(painter: &mut Painter, mut area: Rect, count: usize, selected: usize, row: impl Fn(usize) -> MenuRow) {
    let per_page = (area.height / ROW_HEIGHT).max(1) as usize;
    let page = selected / per_page;
    draw_scroll_bar(painter, &mut area, page, count.div_ceil(per_page));
    for index in ((page * per_page).min(count.saturating_sub(per_page))..count).take(per_page) {
        draw_row(painter, area.take_top(ROW_HEIGHT), index, &row(index), index == selected);
    }
}

/// For rows of any height, a page at a time.
pub fn rows(painter: &mut Painter, mut area: Rect, rows: &[MenuRow], selected: usize) {
    if rows.iter().all(|row| row.height(area.width) == ROW_HEIGHT) {
        return list(painter, area, rows.len(), selected, |index| rows[index].clone());
    }
    let width = area.width;
    let mut pages = vec![Vec::new()];
    let mut used = 0;
    for (index, row) in rows.iter().enumerate() {
        if used > 0 && used + row.height(width) > area.height {
            pages.push(Vec::new());
            used = 0;
        }
        used += row.height(width);
        let last = pages.len() - 1;
        pages[last].push(index);
    }
    let page = pages.iter().position(|page| page.contains(&selected)).unwrap_or(0);
    draw_scroll_bar(painter, &mut { area.inset(-10, 0) }, page, pages.len());
    for &index in &pages[page] {
        draw_row(painter, area.take_top(rows[index].height(width)), index, &rows[index], index == selected);
    }
}

/// It takes its room from the area, unless there is only one page.
fn draw_scroll_bar(painter: &mut Painter, area: &mut Rect, page: usize, pages: usize) {
    if pages > 1 {
        let track = area.take_right(14).take_right(6);
        let thumb = (track.height / pages as i32).max(16);
        let top = track.y + ((track.height - thumb).max(0) as usize * page / (pages - 1)) as i32;
        painter.fill(track, painter.colors.panel);
        painter.fill(Rect::new(track.x, top, track.width, thumb), painter.colors.muted);
    }
}

/// The first has a line to itself, and the others share the next.
pub fn buttons(painter: &mut Painter, mut area: Rect, labels: &[Text], selected: usize) {
    let first = area.take_top(ROW_HEIGHT);
    // Each has the width of its words, and an equal share of what is left.
    let widths: Vec<i32> =
        labels.iter().skip(1).map(|&label| painter.text_width(TextSize::BODY, painter.texts.get(label))).collect();
    let share = (area.width + 4 - widths.iter().sum::<i32>()) / (widths.len() as i32).max(1);
    let others = widths.iter().map(|width| area.take_left(width + share).take_left(width + share - 4));
    let places = [first].into_iter().chain(others);
    for ((index, &label), place) in labels.iter().enumerate().zip(places) {
        let row =
            MenuRow { look: if index == 0 { RowLook::MainButton } else { RowLook::Button }, ..MenuRow::new(label) };
        draw_row(painter, place, index, &row, index == selected);
    }
}

fn draw_button(painter: &mut Painter, area: Rect, row: &MenuRow, is_selected: bool) {
    let (colors, is_main) = (painter.colors, matches!(row.look, RowLook::MainButton));
    let area = area.inset(0, 2);
    painter.fill(area, if is_selected { colors.accent } else { colors.panel });
    if is_main {
        painter.outline(area, 2, colors.accent);
    }
    let (label, ink) = (painter.texts.show(&row.label), if is_selected { colors.on_accent } else { colors.text });
    let size = if is_main { TextSize::STRONG } else { TextSize::BODY };
    painter.text(area.inset(2, 0), Align::Centre, size, ink, label);
    let note = { area.inset(14, 0) }.take_right(area.width * 2 / 5);
    painter.label(note, Align::Right, if is_selected { ink } else { colors.muted }, painter.texts.show(&row.value));
}

/// Ten notches, each of which can be clicked. `row` is its number in the menu.
fn draw_level(painter: &mut Painter, area: Rect, row: usize, percent: u32, color: Color) {
    let lit = percent.div_ceil(10) as i32;
    for (notch, number) in area.columns(10, 4).zip(1..) {
        painter.hotspot(notch.inset(-2, 0), Intent::Nudge(row, number - lit));
        painter.fill(notch.centred(notch.width, 14), if number <= lit { color } else { color.faded(50) });
    }
}

fn draw_row(painter: &mut Painter, area: Rect, index: usize, row: &MenuRow, is_selected: bool) {
    let colors = painter.colors;
    let (text, quiet) = if is_selected { (colors.on_accent, colors.on_accent) } else { (colors.text, colors.muted) };
    if is_selected {
        painter.note_selected_row(row.label.name());
    }
    if let RowLook::Choices(choices) = &row.look {
        return choices.draw(painter, area, index, painter.texts.show(&row.label), is_selected);
    }
    painter.hotspot(area, Intent::Pick(index));
    if matches!(row.look, RowLook::Button | RowLook::MainButton) {
        return draw_button(painter, area, row, is_selected);
    }
    let back = if is_selected { colors.accent } else { colors.panel };
    painter.fill(area.inset(0, 2), back);
    let mut inside = area.inset(14, 0);
    let value = painter.texts.show(&row.value);
    let value = if row.is_flagged { format!("! {value}") } else { value.into() };
    let value_width = painter.text_width(TextSize::BODY, &value).min(inside.width * 2 / 3);
    let arrow = |painter: &mut Painter, area: Rect, step: i32| {
        painter.hotspot(area.inset(-8, 0), Intent::Nudge(index, step));
        painter.text(
            area,
            if step < 0 { Align::Left } else { Align::Right },
            TextSize::BODY,
            quiet,
            if step < 0 { "◀" } else { "▶" },
        );
    };
    if row.is_adjustable {
        arrow(painter, inside.take_right(ARROW_WIDTH), 1);
        // A least width keeps the left arrow under the pointer while the value changes.
        painter.shortened(inside.take_right(value_width.max(150)), Align::Centre, TextSize::BODY, text, &value);
        arrow(painter, inside.take_right(ARROW_WIDTH), -1);
        if let RowLook::Percent(percent) = row.look {
            draw_level(painter, inside.take_right(132).take_left(116), index, percent, text);
        }
    } else if !value.is_empty() {
        let color = if row.is_flagged && !is_selected { colors.bad } else { quiet };
        painter.shortened(inside.take_right(value_width), Align::Right, TextSize::BODY, color, &value);
    }
    match &row.label {
        Label::Text(label) => painter.label(inside, Align::Left, text, painter.texts.get(*label)),
        Label::Literal(label) => painter.shortened(inside, Align::Left, TextSize::BODY, text, label),
    }
}

/// A message at the top of the screen, or at its foot during play, where it hides no new piece.
pub fn toast(painter: &mut Painter, text: &str, is_playing: bool) {
    let width = (painter.text_width(TextSize::BODY, text) + 32).min(painter.area.width.min(700) - 24);
    let lines = painter.wrap(text, width - 28).len().min(6) as i32;
    let height = lines * Painter::LINE + 24;
    let top = if is_playing { painter.area.height - height - 4 } else { 8 };
    let area = Rect::new((painter.area.width - width) / 2, top, width, height);
    painter.card_edged(area, painter.colors.accent, 2);
    painter.fill(area.inset(2, 2), painter.colors.panel);
    let inside = area.inset(14, (height - lines * Painter::LINE) / 2).moved(2, 0);
    painter.paragraph(inside, Align::Left, painter.colors.text, text);
}

/// In place of rows, from the top of the area down.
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
