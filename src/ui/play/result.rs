//! The panel that is shown over a finished game.

use super::layout::{GameLayout, OverlayStyle};
use super::overlay;
use super::stat::{self, Reading, Stat};
use crate::game::{Game, Lock, Micros, Seat, Session};
use crate::gfx::Rect;
use crate::ui::menu::{self, ROW_HEIGHT};
use crate::ui::{Align, Hint, MenuRow, Painter, Text, TextSize, chart, hints};

const WIDTH: i32 = 480;
const LINE: i32 = 28;

pub struct ResultPanel<'a> {
    pub session: &'a Session,
    /// One for each seat.
    pub names: Vec<String>,
    pub heading: String,
    /// In large figures, where there is room.
    pub headline: String,
    pub ending: &'a str,
    pub against_best: String,
    pub is_best: bool,
    pub rows: Vec<MenuRow>,
    pub selected: usize,
    pub hints: Vec<Hint>,
}

/// What the panel has room for.
struct Room {
    stats: fn(&Game) -> Vec<Stat>,
    has_headline: bool,
    chart_height: i32,
    menu_columns: usize,
}

impl Room {
    fn of(layout: &GameLayout) -> Self {
        match layout.overlay {
            OverlayStyle::Card => {
                Self { stats: stat::in_full_result, has_headline: true, chart_height: 108, menu_columns: 1 }
            }
            OverlayStyle::OnScreen => {
                Self { stats: stat::in_brief_result, has_headline: false, chart_height: 64, menu_columns: 2 }
            }
        }
    }
}

impl ResultPanel<'_> {
    /// Of a menu of `count` rows: the one beside `row` in the next column, if there is more than one.
    pub fn row_beside(layout: &GameLayout, row: usize, count: usize) -> usize {
        let per_column = count.div_ceil(Room::of(layout).menu_columns);
        (row + per_column) % count.next_multiple_of(per_column)
    }

    pub fn draw(&self, painter: &mut Painter, layout: &GameLayout) {
        let game = self.session.game();
        let room = Room::of(layout);
        let stats = (room.stats)(game);
        let seats: Vec<Vec<Reading>> = game.seats().map(|seat| stat::read_all(&stats, game, seat, None)).collect();
        let is_solo = seats.len() == 1;
        let table_lines = if is_solo { seats[0].len().div_ceil(2) } else { seats[0].len() + 1 };
        let table_height = table_lines as i32 * LINE;
        let chart_height = if is_solo { room.chart_height } else { 0 };
        let menu_height = self.rows.len().div_ceil(room.menu_columns) as i32 * ROW_HEIGHT;
        let headline = room.has_headline.then_some(&self.headline);
        let headline_height = if headline.is_some() { 60 } else { 0 };
        let height = headline_height + 2 * LINE + table_height + chart_height + menu_height + 66;
        let width = WIDTH * (seats.len() as i32).max(2) / 2;

        let mut area = overlay(painter, layout, &self.heading, width, height);
        let palette = painter.palette;
        if let Some(headline) = headline {
            painter.text(area.take_top(headline_height), Align::Centre, TextSize(42), palette.accent, headline);
        }
        painter.text(area.take_top(LINE), Align::Centre, TextSize::BODY, palette.muted, self.ending);
        let color = if self.is_best { palette.good } else { palette.muted };
        painter.text(area.take_top(LINE), Align::Centre, TextSize::BODY, color, &self.against_best);
        let table = area.take_top(table_height + 12).inset(0, 6);
        match &seats[..] {
            [only] => {
                draw_in_two_columns(painter, table, only);
                draw_pace(painter, area.take_top(chart_height), self.session.locks(Seat::FIRST), game.clock());
            }
            [left, right] => self.draw_face_to_face(painter, table, left, right),
            _ => self.draw_column_each(painter, table, &seats),
        }
        area.take_top(12);
        menu::columns(painter, area.take_top(menu_height), &self.rows, self.selected);
        hints::row(painter, area.take_bottom(hints::HEIGHT + 4), &self.hints);
    }

    /// Each label between the two seats' values.
    fn draw_face_to_face(&self, painter: &mut Painter, mut area: Rect, left: &[Reading], right: &[Reading]) {
        let palette = painter.palette;
        let mut names = area.take_top(LINE);
        painter.text(names.take_left(area.width / 2), Align::Left, TextSize::BODY, palette.accent, &self.names[0]);
        painter.text(names, Align::Right, TextSize::BODY, palette.accent, &self.names[1]);
        for (left, right) in left.iter().zip(right) {
            let mut line = area.take_top(LINE);
            painter.text(line.take_left(area.width / 4), Align::Left, TextSize::BODY, palette.text, &left.value);
            painter.text(line.take_right(area.width / 4), Align::Right, TextSize::BODY, palette.text, &right.value);
            painter.text(line, Align::Centre, TextSize::BODY, palette.muted, painter.texts.get(left.label));
        }
    }

    /// The labels, then a column for each seat.
    fn draw_column_each(&self, painter: &mut Painter, mut area: Rect, seats: &[Vec<Reading>]) {
        let palette = painter.palette;
        let width = area.width / (seats.len() as i32 + 1);
        let mut labels = area.take_left(width).moved(0, LINE);
        for reading in &seats[0] {
            let label = painter.texts.get(reading.label);
            painter.text(labels.take_top(LINE), Align::Left, TextSize::BODY, palette.muted, label);
        }
        for (name, readings) in self.names.iter().zip(seats) {
            let mut column = area.take_left(width);
            painter.text(column.take_top(LINE), Align::Right, TextSize::BODY, palette.accent, name);
            for reading in readings {
                painter.text(column.take_top(LINE), Align::Right, TextSize::BODY, palette.text, &reading.value);
            }
        }
    }
}

fn draw_in_two_columns(painter: &mut Painter, mut area: Rect, readings: &[Reading]) {
    let width = area.width / 2 - 18;
    for pair in readings.chunks(2) {
        let mut line = area.take_top(LINE);
        for (reading, mut cell) in pair.iter().zip([line.take_left(width), line.take_right(width)]) {
            let value = cell.take_right(painter.text_width(TextSize::BODY, &reading.value));
            painter.text(cell, Align::Left, TextSize::BODY, painter.palette.muted, painter.texts.get(reading.label));
            painter.text(value, Align::Right, TextSize::BODY, painter.palette.text, &reading.value);
        }
    }
}

/// Pieces a second, in equal parts of the game.
fn draw_pace(painter: &mut Painter, area: Rect, locks: &[Lock], length: Micros) {
    let mut parts = vec![0.0; (locks.len() / 2).clamp(1, 24)];
    let part_length = length.0.max(1_000_000) / parts.len() as i64 + 1;
    for lock in locks {
        let index = ((lock.at.0 / part_length) as usize).min(parts.len() - 1);
        parts[index] += 1e6 / part_length as f32;
    }
    let peak = painter.texts.fill(Text::ResultPeak, &[&format!("{:.2}", parts.iter().copied().fold(0.0, f32::max))]);
    chart::bars(painter, area, &parts, [painter.texts.get(Text::ResultPace), &peak], None);
}
