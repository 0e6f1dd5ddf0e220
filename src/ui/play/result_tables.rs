//! The details of a result: a race's splits, a match's rounds, or any other game's pace.

use super::GameView;
use super::stat::seconds;
use crate::game::{GameKind, Lock, Micros, Mode, Round, Session};
use crate::gfx::{Color, Rect};
use crate::input::Intent;
use crate::ui::axis::{Axis, Unit};
use crate::ui::{Align, Painter, Text, TextSize, words};

const LINE: i32 = Painter::LINE;
/// The width of the column that has each round's number and length.
const ROUND_WIDTH: i32 = 96;
const STAR_WIDTH: i32 = 20;

/// Cells of equal width.
fn draw_cells(painter: &mut Painter, area: Rect, align: Align, cells: &[(String, Color)]) {
    for ((text, color), place) in cells.iter().zip(area.columns(cells.len(), 0)) {
        painter.label(place, align, *color, text);
    }
}

/// The time at each quarter or fifth of the goal, and how it stands to the best game's.
pub fn draw_splits(painter: &mut Painter, mut area: Rect, own: &[Micros], best: &[Micros], kind: &GameKind) {
    let (colors, texts) = (painter.colors, painter.texts);
    let goal = kind.goal as usize;
    let first = if kind.mode == Mode::Backfire { Text::StatSent } else { Text::StatLines };
    let step = goal.div_ceil(if goal.is_multiple_of(4) && goal != 100 { 4 } else { 5 });
    let third = if best.is_empty() { Text::StatLap } else { Text::StatVersusBest };
    let heads = [first, Text::StatTime, third].map(|text| (texts.get(text).to_owned(), colors.muted));
    draw_cells(painter, area.take_top(LINE), Align::Right, &heads);
    painter.fill(area.take_top(6).take_top(2), colors.border);
    let mut last = Micros::ZERO;
    for lines in (1..=goal.div_ceil(step)).map(|part| (part * step).min(goal)).take((area.height / LINE) as usize) {
        let Some(&at) = own.get(lines - 1) else { break };
        // Times are shown cut to hundredths, and the laps must add up to them.
        let shown = |time: Micros| Micros::from_ms(time.as_ms() / 10 * 10);
        let comparison = match best.get(lines - 1) {
            Some(&best) => (format!("{:+.2}", seconds(at - best)), if at <= best { colors.good } else { colors.bad }),
            None => (format!("{:.2}", seconds(shown(at) - shown(last))), colors.text),
        };
        let cells = [(lines.to_string(), colors.text), (format!("{at:.2}"), colors.text), comparison];
        draw_cells(painter, area.take_top(LINE), Align::Right, &cells);
        last = at;
    }
}

/// Attack, attack a minute, and pieces a second.
pub(super) fn round_figures(locks: &[Lock], round: Round) -> [String; 3] {
    let from = locks.partition_point(|lock| lock.at < round.started_at);
    let own = &locks[from..locks.partition_point(|lock| lock.at <= round.ended_at).max(from)];
    let attack: u32 = own.iter().map(|lock| lock.attack).sum();
    let length = seconds(round.ended_at - round.started_at).max(1.0);
    [
        attack.to_string(),
        format!("{:.1}", f64::from(attack) * 60.0 / length),
        format!("{:.2}", own.len() as f64 / length),
    ]
}

/// A line for each round, with every seat's figures and a star for the winner.
pub fn draw_rounds(painter: &mut Painter, mut area: Rect, session: &Session, view: &GameView, page: i32) {
    let mut head = area.take_top(2 * LINE);
    let per_page = (area.height / LINE).max(1) as usize;
    let pages = session.rounds().len().div_ceil(per_page).max(1);
    let page = page.rem_euclid(pages as i32) as usize;
    let mut corner = head.take_left(ROUND_WIDTH);
    let pager = corner.take_top(LINE);
    if pages > 1 {
        painter.hotspot(pager, Intent::PageDown);
        painter.label(pager, Align::Left, painter.colors.muted, &format!("{}/{pages} ▶", page + 1));
    }
    painter.label(corner, Align::Left, painter.colors.muted, painter.texts.get(Text::StatRound));
    let labels = figure_labels(session, view);
    draw_seat_heads(painter, head, view, labels);
    for index in (0..session.rounds().len()).skip(page * per_page).take(per_page) {
        draw_round(painter, area.take_top(LINE), session, view, index, labels.len());
    }
}

/// What each seat's column shows of a round.
fn figure_labels(session: &Session, view: &GameView) -> &'static [Text] {
    if session.game().setup().kind.is_score_race() {
        &[Text::StatScore]
    } else if view.seats.len() > 2 {
        &[Text::StatSent]
    } else {
        &[Text::StatSent, Text::StatAttackRateShort, Text::StatSpeedShort]
    }
}

/// Each seat's name, over the labels of its figures.
fn draw_seat_heads(painter: &mut Painter, area: Rect, view: &GameView, labels: &[Text]) {
    let colors = painter.colors;
    let labels = Vec::from_iter(labels.iter().map(|&text| (painter.texts.get(text).to_owned(), colors.muted)));
    for (seat, mut column) in view.seats_in_order().zip(area.columns(view.seats.len(), 8)) {
        let name = &view.seats[seat.0].name;
        let size = painter.size_that_fits(&[TextSize::STRONG], name, column.width);
        painter.text_with_ellipsis(column.take_top(LINE), Align::Centre, size, colors.accent, name);
        column.take_left(STAR_WIDTH);
        draw_cells(painter, column, Align::Centre, &labels);
    }
}

fn draw_round(painter: &mut Painter, mut line: Rect, session: &Session, view: &GameView, index: usize, figures: usize) {
    let colors = painter.colors;
    let round = session.rounds()[index];
    let title = line.take_left(ROUND_WIDTH);
    painter.label(title, Align::Left, colors.text, &(index + 1).to_string());
    painter.label(title.inset(8, 0), Align::Right, colors.muted, &format!("{:.0}", round.ended_at - round.started_at));
    for (seat, mut place) in view.seats_in_order().zip(line.columns(view.seats.len(), 8)) {
        let (star, color) = if round.winner == Some(seat) { ("★", colors.text) } else { ("", colors.muted) };
        painter.fill(place.inset(0, 2), colors.panel);
        painter.label(place.take_left(STAR_WIDTH).moved(4, 0), Align::Left, colors.accent, star);
        let mut cells = round_figures(session.locks(seat), round).map(|text| (text, color));
        if session.game().setup().kind.is_score_race() {
            cells[0].0 = words::grouped(round.scores[seat.0].into());
        }
        draw_cells(painter, place, Align::Centre, &cells[..figures]);
    }
}

/// Hundredths of a piece a second, in equal parts of the game.
pub(super) fn pace(locks: &[Lock], length: Micros) -> Vec<i64> {
    let mut counts = vec![0; (locks.len() / 4).clamp(1, 24)];
    let part_length = length.0.max(1_000_000) / counts.len() as i64 + 1;
    for lock in locks {
        let index = ((lock.at.0 / part_length) as usize).min(counts.len() - 1);
        counts[index] += 1;
    }
    counts.into_iter().map(|count| (count * 100_000_000 + part_length / 2) / part_length).collect()
}

/// A bar chart of the pace over the game's time.
pub fn draw_pace(painter: &mut Painter, area: Rect, locks: &[Lock], length: Micros) {
    let colors = painter.colors;
    let parts = pace(locks, length);
    painter.fill(area, colors.panel);
    let mut plot = area.inset(10, 2);
    painter.label(plot.take_top(LINE), Align::Left, colors.muted, painter.texts.get(Text::ResultPace));
    let times = plot.take_bottom(LINE);
    plot.take_top(10);
    let axis = Axis::spanning(0, parts.iter().copied().max().unwrap_or(0), plot.height / 28, Unit::Hundredths);
    let labels = plot.take_left(48);
    for (height, label) in axis.ticks(plot.height) {
        let y = plot.bottom() - height;
        painter.fill(Rect::new(plot.x, y, plot.width, 2), colors.muted.faded(if height == 0 { 255 } else { 40 }));
        painter.label(Rect::new(labels.x, y - 10, labels.width - 8, 22), Align::Right, colors.muted, &label);
    }
    let edge = |index: usize| plot.x + plot.width * index as i32 / parts.len() as i32;
    for (index, &value) in parts.iter().enumerate() {
        let top = plot.bottom() - axis.height_of(value, plot.height);
        let bar = Rect::between(edge(index), top, edge(index + 1), plot.bottom());
        painter.fill(bar, colors.accent.faded(60));
        painter.fill(Rect { height: 4, ..bar }.moved(0, -2), colors.accent);
    }
    let times = Rect { x: plot.x, width: plot.width, ..times }.moved(0, 2);
    for (align, time) in [(Align::Left, Micros::ZERO), (Align::Centre, length / 2), (Align::Right, length)] {
        painter.label(times, align, colors.muted, &format!("{time:.0}"));
    }
}
