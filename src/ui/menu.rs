//! A list of rows with one selected, and the furniture of a menu screen.

use super::{Align, Hint, Label, Painter, Palette, Text, TextSize, Tile, Wording, hints};
use crate::game::Block;
use crate::gfx::Rect;
use crate::input::Intent;

pub const ROW_HEIGHT: i32 = 40;
const ARROW_WIDTH: i32 = 26;
const LOGO: &str = include_str!("../../assets/logo.txt");

#[derive(Clone, Default)]
pub struct MenuRow {
    pub label: Label,
    pub value: Label,
    /// Left and right change the value.
    pub is_adjustable: bool,
    /// Something is wrong with the value.
    pub is_flagged: bool,
    pub help: Label,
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

    pub fn with_help(self, help: impl Into<Label>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub fn flagged(self) -> Self {
        Self { is_flagged: true, ..self }
    }
}

/// Shows the page of rows that has the selected one; the last page is full too. Only those rows are asked for.
pub fn list(painter: &mut Painter, mut area: Rect, count: usize, selected: usize, row: impl Fn(usize) -> MenuRow) {
    let per_page = (area.height / ROW_HEIGHT).max(1) as usize;
    let page = selected / per_page;
    let pages = count.div_ceil(per_page);
    if pages > 1 {
        let track = area.take_right(14).take_right(6);
        let thumb = (track.height / pages as i32).max(16);
        let top = track.y + ((track.height - thumb) as usize * page / (pages - 1)) as i32;
        painter.fill(track, painter.palette.panel);
        painter.fill(Rect::new(track.x, top, track.width, thumb), painter.palette.muted);
    }
    for index in ((page * per_page).min(count.saturating_sub(per_page))..count).take(per_page) {
        draw_row(painter, area.take_top(ROW_HEIGHT), index, &row(index), index == selected);
    }
}

/// All the rows, in as many columns as the area's height needs.
pub fn columns(painter: &mut Painter, area: Rect, rows: &[MenuRow], selected: usize) {
    const GAP: i32 = 4;
    let per_column = (area.height / ROW_HEIGHT).max(1);
    let pitch = (area.width + GAP) / (rows.len().div_ceil(per_column as usize) as i32).max(1);
    for (row, index) in rows.iter().zip(0..) {
        let place = Rect::new(
            area.x + index / per_column * pitch,
            area.y + index % per_column * ROW_HEIGHT,
            pitch - GAP,
            ROW_HEIGHT,
        );
        draw_row(painter, place, index as usize, row, index as usize == selected);
    }
}

fn draw_row(painter: &mut Painter, area: Rect, index: usize, row: &MenuRow, is_selected: bool) {
    let palette = painter.palette;
    let (text, quiet) =
        if is_selected { (palette.on_accent, palette.on_accent) } else { (palette.text, palette.muted) };
    painter.hotspot(area, Intent::Pick(index));
    if is_selected {
        painter.note_selected_row(row.label.name());
    }
    let back = if is_selected { palette.accent } else { palette.panel };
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
        painter.text(inside.take_right(value_width.max(150)), Align::Centre, TextSize::BODY, text, &value);
        arrow(painter, inside.take_right(ARROW_WIDTH), -1);
    } else if !value.is_empty() {
        let color = if row.is_flagged && !is_selected { palette.bad } else { quiet };
        painter.text(inside.take_right(value_width), Align::Right, TextSize::BODY, color, &value);
    }
    painter.text(inside, Align::Left, TextSize::BODY, text, painter.texts.show(&row.label));
}

pub fn logo(painter: &mut Painter, area: Rect) {
    let columns = LOGO.lines().map(str::len).max().unwrap_or(0);
    let rows = LOGO.lines().count();
    let grid = painter.centred_grid(area, columns as i32, rows as i32, 16);
    for (line, y) in LOGO.lines().zip(0..) {
        for (block, x) in line.chars().zip(0..).filter_map(|(letter, x)| Some((Block::try_from(letter).ok()?, x))) {
            painter.tile(grid.cells(x, y, 1, 1), Tile::Solid(block));
        }
    }
}

/// A message over the top of the screen.
pub fn toast(painter: &mut Painter, text: &str) {
    painter.palette = Palette::of(painter.theme);
    let width = painter.area.width.min(700) - 24;
    let lines = painter.wrap(text, width - 28).len().min(6) as i32;
    // High enough to hide a menu's heading whole.
    let height = (lines * Painter::LINE + 20).max(66);
    let area = Rect::new((painter.area.width - width) / 2, 8, width, height);
    painter.card(area, painter.palette.panel);
    painter.fill({ area }.take_left(6), painter.palette.accent);
    let inside = area.inset(14, (height - lines * Painter::LINE) / 2).moved(2, 0);
    painter.paragraph(inside, Align::Left, painter.palette.text, text);
}

/// In place of rows, from the top of the area down.
pub fn remark(painter: &mut Painter, area: Rect, text: &str) {
    painter.paragraph(Rect { height: 200, ..area }.inset(14, 10), Align::Left, painter.palette.muted, text);
}

/// Starts a menu screen with its heading and hints, and returns the room between them.
pub fn frame(painter: &mut Painter, heading: Text, keys: &[Hint]) -> Rect {
    let mut area = painter.area.inset(24, 12);
    painter.transparent_panel(area);
    let mut top = area.take_top(76);
    painter.text(top, Align::Left, TextSize::HUGE, painter.palette.text, painter.texts.get(heading));
    painter.fill(top.take_bottom(10).take_top(2), painter.theme.colors.border);
    hints::row(painter, area.take_bottom(hints::HEIGHT), keys);
    area
}
