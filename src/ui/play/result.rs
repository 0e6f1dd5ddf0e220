//! The sheet that is shown over a finished game.

use super::figures::{self, Figure};
use super::{is_original, overlay};
use crate::game::{Lock, Micros, Session, Setup};
use crate::gfx::Rect;
use crate::ui::menu::{self, ROW_HEIGHT};
use crate::ui::{Align, Hint, Painter, Row, Size, chart, hints};

const WIDTH: i32 = 480;
const LINE: i32 = 28;

pub struct Sheet<'a> {
    pub session: &'a Session,
    pub names: [String; 2],
    pub heading: String,
    /// In large figures, where there is room.
    pub headline: Option<String>,
    pub ending: String,
    pub standing: String,
    pub is_best: bool,
    pub rows: Vec<Row>,
    pub selected: usize,
    pub hints: Vec<Hint>,
}

/// Classic's screen has only its lower half for the sheet, so there the menu has two columns.
fn rows_per_column(count: usize, setup: &Setup) -> usize {
    if is_original(setup) { count.div_ceil(2) } else { count }
}

/// The menu's row in the other column, if it has two.
pub fn row_beside(row: usize, count: usize, setup: &Setup) -> usize {
    let height = rows_per_column(count, setup);
    (row + height) % count.next_multiple_of(height)
}

impl Sheet<'_> {
    pub fn draw(&self, painter: &mut Painter) {
        let game = self.session.game();
        let setup = game.setup();
        let sides: Vec<_> = (0..setup.sides()).map(|side| figures::summary(painter.texts, game, side)).collect();
        let (table_lines, chart_height) = match &sides[..] {
            [solo] => (solo.len().div_ceil(2), if is_original(setup) { 64 } else { 108 }),
            both => (both[0].len() + 1, 0),
        };
        let table_height = table_lines as i32 * LINE;
        let menu_height = rows_per_column(self.rows.len(), setup) as i32 * ROW_HEIGHT;
        let headline = self.headline.as_ref().filter(|_| !is_original(setup));
        let headline_height = if headline.is_some() { 60 } else { 0 };
        let height = headline_height + 2 * LINE + table_height + chart_height + menu_height + 66;
        let mut area = overlay(painter, setup, &self.heading, WIDTH, height);
        let ink = painter.ink;
        if let Some(headline) = headline {
            painter.text(area.take_top(headline_height), Align::Centre, Size(42), ink.accent, headline);
        }
        painter.text(area.take_top(LINE), Align::Centre, Size::BODY, ink.muted, &self.ending);
        let color = if self.is_best { ink.good } else { ink.muted };
        painter.text(area.take_top(LINE), Align::Centre, Size::BODY, color, &self.standing);
        let table = area.take_top(table_height + 12).inset(0, 6);
        if let [left, right] = &sides[..] {
            self.draw_comparison(painter, table, left, right);
        } else {
            draw_figures(painter, table, &sides[0]);
            draw_pace(painter, area.take_top(chart_height), self.session.locks(0), game.clock());
        }
        area.take_top(12);
        menu::columns(painter, area.take_top(menu_height), &self.rows, self.selected);
        hints::row(painter, area.take_bottom(hints::HEIGHT + 4), &self.hints);
    }

    /// Each label between the two sides' values.
    fn draw_comparison(&self, painter: &mut Painter, mut area: Rect, left: &[Figure], right: &[Figure]) {
        let ink = painter.ink;
        let names = ("", ink.accent, [&self.names[0], &self.names[1]]);
        let figures = left.iter().zip(right).map(|(left, right)| (left.label, ink.text, [&left.value, &right.value]));
        for (label, color, [left, right]) in [names].into_iter().chain(figures) {
            let mut line = area.take_top(LINE);
            let width = if label.is_empty() { line.width / 2 } else { line.width / 4 };
            painter.text(line.take_left(width), Align::Left, Size::BODY, color, left);
            painter.text(line.take_right(width), Align::Right, Size::BODY, color, right);
            painter.text(line, Align::Centre, Size::BODY, ink.muted, label);
        }
    }
}

/// In two columns.
fn draw_figures(painter: &mut Painter, mut area: Rect, figures: &[Figure]) {
    let width = area.width / 2 - 18;
    for pair in figures.chunks(2) {
        let mut line = area.take_top(LINE);
        for (figure, mut cell) in pair.iter().zip([line.take_left(width), line.take_right(width)]) {
            let value = cell.take_right(painter.text_width(Size::BODY, &figure.value));
            painter.text(cell, Align::Left, Size::BODY, painter.ink.muted, figure.label);
            painter.text(value, Align::Right, Size::BODY, painter.ink.text, &figure.value);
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
    let peak = painter.texts.fill("result.peak", &[&format!("{:.2}", parts.iter().copied().fold(0.0, f32::max))]);
    chart::bars(painter, area, &parts, [painter.texts.get("result.pace"), &peak], None);
}
