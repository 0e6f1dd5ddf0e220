//! A chart of results: a point for each game, in the order played, and the best so far as a line.

use super::axis::{Axis, Unit};
use super::{Align, Painter, Text, TextSize, words};
use crate::gfx::{Color, Rect};

const STROKE: i32 = 2;
/// Games share a point where they are closer than this, so a frame has few items however many games there are.
const POINT: i32 = 4;
/// Up to this many games have points twice that size.
const FEW_GAMES: usize = 40;
const DAY: u64 = 24 * 60 * 60;

pub struct PlotPoint {
    pub started_unix: i64,
    /// The game's score or time, in the plot's unit.
    pub value: i64,
}

pub struct Plot<'a> {
    pub points: &'a [PlotPoint],
    pub unit: Unit,
    /// Whether the lowest value is the best.
    pub is_race: bool,
    /// The point that has a frame.
    pub marked: Option<usize>,
}

impl Plot<'_> {
    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        let colors = painter.colors;
        painter.fill(area, colors.panel);
        let mut inside = area.inset(10, 4);
        self.draw_legend(painter, inside.take_top(Painter::LINE + 2));
        let dates = inside.take_bottom(Painter::LINE + 6).take_bottom(Painter::LINE);
        inside.take_top(12);
        let axis = self.axis(inside.height / 34);
        let ticks = axis.ticks(inside.height);
        let widest = ticks.iter().map(|(_, label)| painter.text_width(TextSize::BODY, label)).max().unwrap_or(0);
        let labels = inside.take_left(widest + 8);
        if self.points.is_empty() || inside.width < 10 * POINT || inside.height < 4 * POINT {
            return;
        }
        for (height, label) in &ticks {
            let y = inside.bottom() - height;
            painter.fill(Rect::new(inside.x, y, inside.width, STROKE), colors.muted.faded(40));
            painter.label(Rect::new(labels.x, y - 10, widest, 22), Align::Right, colors.muted, label);
        }
        painter.fill(Rect { width: STROKE, ..inside }, colors.muted);
        painter.fill(Rect::new(inside.x, inside.bottom(), inside.width, STROKE), colors.muted);
        let field = inside.inset(12, 0);
        self.draw_dates(painter, field, dates);
        self.draw_points(painter, field, &axis);
        self.draw_best(painter, field, &axis);
        if let Some(index) = self.marked {
            let (x, y) = self.place(index, field, &axis);
            painter.outline(Rect::new(x - 8, y - 8, 18, 18), STROKE, colors.text);
        }
    }

    /// A race that took over three times the usual lies on the top edge, or it would flatten all the others.
    fn axis(&self, most_steps: i32) -> Axis {
        let values = self.points.iter().map(|point| point.value);
        let least = values.clone().min().unwrap_or(0);
        let mut most = values.clone().max().unwrap_or(0);
        let mut sample: Vec<i64> = values.step_by(self.points.len() / 100 + 1).collect();
        sample.sort_unstable();
        if self.is_race
            && let Some(median) = sample.get(sample.len() / 2)
        {
            most = most.min(3 * median);
        }
        let (least, most) = match self.unit {
            Unit::Points | Unit::Hundredths => (0, most),
            // A single game would otherwise lie on the bottom line, between ticks a tenth of a second apart.
            Unit::Milliseconds if least >= most => (most * 9 / 10, most * 11 / 10),
            Unit::Milliseconds => (least, most),
        };
        Axis::spanning(least, most, most_steps.min(6), self.unit)
    }

    fn x_of(&self, index: usize, field: Rect) -> i32 {
        let along = (index * field.width as usize).checked_div(self.points.len() - 1);
        field.x + along.map_or(field.width / 2, |along| along as i32)
    }

    /// Where a game's point lies, rounded to multiples of [`POINT`].
    fn place(&self, index: usize, field: Rect, axis: &Axis) -> (i32, i32) {
        let up = axis.height_of(self.points[index].value, field.height / POINT);
        (field.x + (self.x_of(index, field) - field.x) / POINT * POINT, field.bottom() - up * POINT)
    }

    fn draw_legend(&self, painter: &mut Painter, mut line: Rect) {
        let (colors, texts) = (painter.colors, painter.texts);
        let best = texts.get(Text::RecordsBestSoFar);
        let width = painter.text_width(TextSize::BODY, best);
        painter.label(line.take_right(width), Align::Right, colors.muted, best);
        painter.fill(line.take_right(28).centred(16, POINT), colors.accent);
        painter.fill(line.take_left(16).centred(6, 6), point_color(painter));
        let caption = if self.unit == Unit::Milliseconds { Text::RecordsTimes } else { Text::RecordsScores };
        painter.label(line, Align::Left, colors.muted, texts.get(caption));
    }

    /// The dates of games at even distances, each date only once. Games of a single day get their times too.
    fn draw_dates(&self, painter: &mut Painter, field: Rect, line: Rect) {
        let last = self.points.len() - 1;
        let format = match self.points[0].started_unix.abs_diff(self.points[last].started_unix) {
            ..DAY => "%m-%d %H:%M",
            span if span < 300 * DAY => "%m-%d",
            _ => "%Y-%m",
        };
        let width = painter.text_width(TextSize::BODY, &words::date(0, format)) + 4;
        let gaps = (field.width / (width + 40)).max(1) as usize;
        let mut previous = String::new();
        let mut free_from = line.x;
        for index in (0..=gaps).map(|gap| gap * last / gaps) {
            let x = self.x_of(index, field);
            let date = words::date(self.points[index].started_unix, format);
            let left = (x - width / 2).min(line.right() - width).max(line.x);
            if date != previous && left >= free_from {
                painter.fill(Rect::new(x, field.bottom(), STROKE, 6), painter.colors.muted);
                painter.label(Rect { x: left, width, ..line }, Align::Centre, painter.colors.muted, &date);
                previous = date;
                free_from = left + width + 8;
            }
        }
    }

    /// Points that touch in a column are drawn as one rectangle.
    fn draw_points(&self, painter: &mut Painter, field: Rect, axis: &Axis) {
        let rows = (field.height / POINT + 1) as usize;
        let mut is_taken = vec![false; rows * (field.width / POINT + 1) as usize];
        for index in 0..self.points.len() {
            let (x, y) = self.place(index, field, axis);
            is_taken[((x - field.x) / POINT) as usize * rows + ((field.bottom() - y) / POINT) as usize] = true;
        }
        let grown = if self.points.len() <= FEW_GAMES { -STROKE } else { 0 };
        for (column, x) in is_taken.chunks(rows).zip((field.x..).step_by(POINT as usize)) {
            let mut y = field.bottom() + STROKE;
            for run in column.chunk_by(|one, other| one == other) {
                let height = run.len() as i32 * POINT;
                y -= height;
                if run[0] {
                    painter.fill(Rect::new(x, y, POINT, height).inset(grown, grown), point_color(painter));
                }
            }
        }
    }

    /// Draws the best so far in steps, with a knob on each game that set a record.
    fn draw_best(&self, painter: &mut Painter, field: Rect, axis: &Axis) {
        let color = painter.colors.accent;
        let is_better = |value: i64, best: i64| if self.is_race { value < best } else { value > best };
        let mut best = None;
        let mut corners = Vec::new();
        for (index, point) in self.points.iter().enumerate() {
            if best.is_none_or(|best| is_better(point.value, best)) {
                best = Some(point.value);
                corners.push(self.place(index, field, axis));
            }
        }
        corners.dedup();
        for (index, &(x, y)) in corners.iter().enumerate() {
            let (next_x, next_y) = corners.get(index + 1).copied().unwrap_or((field.right() + 8, y));
            painter.fill(Rect::between(x, y, next_x + STROKE, y + STROKE), color);
            painter.fill(Rect::between(next_x, y.min(next_y), next_x + STROKE, y.max(next_y) + STROKE), color);
            painter.fill(Rect::new(x - STROKE, y - STROKE, 3 * STROKE, 3 * STROKE), color);
        }
    }
}

/// Paler than the line, which in some themes has the same ink.
fn point_color(painter: &Painter) -> Color {
    painter.colors.panel.mixed(painter.colors.muted, 170)
}
