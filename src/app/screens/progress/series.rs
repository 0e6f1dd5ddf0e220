//! The kinds of game or the best ten of one, beside that kind's chart and averages.

use crate::app::screens::record_text::{day_of, result_of};
use crate::game::{Micros, Ranking};
use crate::gfx::Rect;
use crate::store::{Record, Series};
use crate::ui::{Align, Painter, Plot, PlotPoint, Text, TextSize, Texts, Unit, listing, menu, whole_dots, words};

const LIST_WIDTH: i32 = 330;
const GAP: i32 = 8;
const AVERAGES_HEIGHT: i32 = 3 * Painter::LINE + 8;

fn name_of(series: &Series, texts: Texts) -> String {
    let best = series.best();
    let name = words::game_kind(&best.kind(), texts);
    if best.is_outdated() { texts.fill(Text::RecordsVersion, &[&name, &best.rules_version]) } else { name }
}

/// Takes the list's room: beside the chart, or in a narrow window `height` above it.
fn take_list(painter: &Painter, area: &mut Rect, height: i32) -> Rect {
    if menu::is_narrow(painter.area) {
        area.take_top(height + GAP).take_top(height)
    } else {
        area.take_left(LIST_WIDTH + GAP).take_left(LIST_WIDTH)
    }
}

pub fn draw_kinds(painter: &mut Painter, mut area: Rect, all: &[Series], selected: usize) {
    let texts = painter.texts;
    let mut list = take_list(painter, &mut area, 3 * listing::ROW_HEIGHT);
    let per_page = (list.height / listing::ROW_HEIGHT).max(1);
    let height = whole_dots(list.height / per_page);
    for index in listing::page(painter, &mut list, per_page as usize, all.len(), selected) {
        let (series, name) = (&all[index], name_of(&all[index], texts));
        let picture = Some(listing::picture_of(&series.best().kind()));
        let (words, inks) = listing::row(painter, list.take_top(height), index, index == selected, picture);
        let mut lines = words.centred(words.width, 2 * Painter::LINE);
        painter.text_with_ellipsis(lines.take_top(Painter::LINE), Align::Left, TextSize::BODY, inks.text, &name);
        painter.text(lines, Align::Left, TextSize::STRONG, inks.strong, &result_of(series.best()));
    }
    painter.note_selected_row(&name_of(&all[selected], texts));
    draw_chart_and_averages(painter, area, &all[selected], None);
}

pub fn help_of_kind(series: &Series) -> Text {
    if series.best().ranking() == Ranking::ShortestTime { Text::RecordsHelpRaces } else { Text::RecordsHelpScores }
}

pub fn draw_best_ten(painter: &mut Painter, mut area: Rect, series: &Series, selected: usize) {
    draw_banner(painter, area.take_top(listing::ROW_HEIGHT), series);
    let mut list = take_list(painter, &mut area, 280);
    let height = whole_dots(list.height / 10);
    for (index, placing) in series.best_ten.iter().enumerate() {
        let (mut line, inks) = listing::row(painter, list.take_top(height), index, index == selected, None);
        painter.label(line.take_left(44).take_left(28), Align::Right, inks.quiet, &(index + 1).to_string());
        listing::at_right(painter, &mut line, inks.quiet, &day_of(&placing.record));
        let ink = if index == 0 { inks.strong } else { inks.text };
        painter.text(line, Align::Left, TextSize::STRONG, ink, &result_of(&placing.record));
    }
    for _ in series.best_ten.len()..10 {
        painter.fill(list.take_top(height).inset(0, 2), painter.colors.panel.faded(110));
    }
    let placing = &series.best_ten[selected];
    painter.note_selected_row(&format!("{} {}", selected + 1, result_of(&placing.record)));
    draw_chart_and_averages(painter, area, series, Some(placing.point));
}

pub fn help_of_game(record: &Record, texts: Texts) -> String {
    let date = words::date(record.started_unix, "%Y-%m-%d %H:%M");
    texts.fill(Text::RecordsSetOn, &[&date, &record.lines, &record.pieces])
}

fn draw_banner(painter: &mut Painter, area: Rect, series: &Series) {
    let (colors, texts) = (painter.colors, painter.texts);
    let mut area = area.inset(0, 2).moved(0, -2);
    let frame = area.take_left(84);
    painter.fill(frame, colors.panel);
    painter.picture(frame, listing::picture_of(&series.best().kind()));
    area.take_left(14);
    let name = name_of(series, texts);
    let size = painter.size_that_fits(&[TextSize::HUGE, TextSize::STRONG], &name, area.width);
    painter.text_with_ellipsis(area.take_top(40), Align::Left, size, colors.accent, &name);
    painter.label(area, Align::Left, colors.muted, &texts.fill(Text::RecordsBestOf, &[&series.games]));
}

fn draw_chart_and_averages(painter: &mut Painter, area: Rect, series: &Series, marked: Option<usize>) {
    let unit = if series.best().ranking() == Ranking::HighestScore { Unit::Points } else { Unit::Milliseconds };
    let mut area = area.inset(0, 2);
    draw_averages(painter, area.take_bottom(AVERAGES_HEIGHT), series, unit);
    area.take_bottom(4);
    // A race's merit is its time with a minus sign.
    let point = |&(started_unix, merit): &(i64, i64)| PlotPoint { started_unix, value: merit.abs() };
    let points: Vec<PlotPoint> = series.points.iter().map(point).collect();
    let is_race = series.best().ranking() == Ranking::ShortestTime;
    Plot { points: &points, unit, is_race, marked }.draw(painter, area);
}

fn draw_averages(painter: &mut Painter, area: Rect, series: &Series, unit: Unit) {
    let (colors, texts) = (painter.colors, painter.texts);
    let shown = |merit: Option<i64>| match (merit, unit) {
        (None, _) => "–".into(),
        (Some(merit), Unit::Milliseconds) => Micros::from_ms(merit.abs()).to_string(),
        (Some(merit), _) => words::grouped(merit.unsigned_abs()),
    };
    for (average, tile) in series.averages.iter().zip(area.columns(2, 4)) {
        painter.fill(tile, colors.panel);
        let mut lines = tile.inset(10, 4);
        let heading = texts.fill(Text::RecordsAverage, &[&average.games]);
        painter.text(lines.take_top(Painter::LINE), Align::Left, TextSize::STRONG, colors.text, &heading);
        for (label, merit, ink) in
            [(Text::RecordsNow, average.current, colors.text), (Text::RecordsBest, average.best, colors.accent)]
        {
            let mut line = lines.take_top(Painter::LINE);
            listing::at_right(painter, &mut line, ink, &shown(merit));
            painter.label(line, Align::Left, colors.muted, texts.get(label));
        }
    }
}
