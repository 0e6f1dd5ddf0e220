//! Best results, lifetime totals and progress.

use super::record_text::result_of;
use crate::app::context::Context;
use crate::app::cursor::RowAction;
use crate::app::menu::{Margins, MenuPage};
use crate::app::route::Route;
use crate::app::screen::{Reply, ScreenEvent};
use crate::game::Micros;
use crate::gfx::Rect;
use crate::store::standings::{self, Rivalry, Series, Standings};
use crate::store::{Folders, Record, Store};
use crate::ui::{Align, MenuRow, Painter, Text, TextSize, Texts, chart, menu, words};
use crate::util::task::Task;

#[derive(Clone, Copy)]
pub enum RecordsItem {
    Series(usize),
    Rivalry(usize),
}

pub struct RecordsPage {
    /// None once the history has been read.
    reading: Option<Task<(Standings, Vec<String>)>>,
    standings: Standings,
    folders: Folders,
}

impl RecordsPage {
    pub fn new(store: &Store) -> Self {
        let reading = Some(store.reader.read(standings::standings));
        Self { reading, standings: Standings::default(), folders: store.folders.clone() }
    }

    fn series_row(series: &Series, texts: Texts) -> MenuRow {
        let best = &series.best;
        let mut name = words::game_kind(&best.kind(), texts);
        if best.rules_version != best.rules.version {
            name = texts.fill(Text::RecordsVersion, &[&name, &best.rules_version]);
        }
        MenuRow::new(name).showing(result_of(best)).with_help(texts.fill(Text::RecordsSetOn, &[&day_of(best)]))
    }

    fn rivalry_row(rivalry: &Rivalry, texts: Texts) -> MenuRow {
        let Rivalry { opponent, won, lost, latest } = rivalry;
        let rounds = words::wins(latest.wins.as_deref().unwrap_or_default());
        MenuRow::new(texts.fill(Text::RecordsAgainst, &[&words::opponent(opponent, texts)]))
            .showing(texts.fill(Text::RecordsWonLost, &[won, lost]))
            .with_help(texts.fill(Text::RecordsLastMatch, &[&rounds, &day_of(latest)]))
    }

    fn draw_totals(&self, painter: &mut Painter, area: Rect) {
        let Standings { games, lines, pieces, ms, .. } = self.standings;
        let colors = painter.colors;
        let totals = [
            (Text::StatGames, games.to_string()),
            (Text::StatLines, lines.to_string()),
            (Text::StatPieces, pieces.to_string()),
            (Text::StatTime, format!("{:.0}", Micros::from_ms(ms as i64))),
        ];
        let mut rest = area;
        for (label, value) in totals {
            let mut tile = rest.take_left(area.width / 4).inset(2, 0).take_top(68);
            painter.fill(tile, colors.panel);
            painter.text(tile.take_top(34), Align::Centre, TextSize::BODY, colors.muted, painter.texts.get(label));
            painter.text(tile.take_top(26), Align::Centre, TextSize::BODY, colors.text, &value);
        }
    }
}

fn day_of(record: &Record) -> String {
    words::date(record.started_unix, "%Y-%m-%d")
}

fn draw_progress(painter: &mut Painter, area: Rect, series: &Series) {
    const GAMES_CHARTED: usize = 100;
    let texts = painter.texts;
    let recent = &series.results[series.results.len().saturating_sub(GAMES_CHARTED)..];
    let best = (0..recent.len()).max_by_key(|&index| recent[index]);
    let heights: Vec<f32> = recent.iter().map(|merit| merit.abs() as f32).collect();
    let caption = texts.get(if recent.first() < Some(&0) { Text::RecordsTimes } else { Text::RecordsScores });
    chart::bars(painter, area, &heights, [caption, &texts.fill(Text::RecordsLast, &[&recent.len()])], best);
}

impl MenuPage for RecordsPage {
    type Item = RecordsItem;
    const ABOVE: i32 = 84;
    const ASIDE: i32 = 300;

    fn heading(&self) -> Text {
        Text::TitleRecords
    }

    fn items(&self) -> Vec<RecordsItem> {
        let series = (0..self.standings.series.len()).map(RecordsItem::Series);
        series.chain((0..self.standings.rivalries.len()).map(RecordsItem::Rivalry)).collect()
    }

    fn row(&self, item: RecordsItem, context: &Context) -> MenuRow {
        match item {
            RecordsItem::Series(index) => Self::series_row(&self.standings.series[index], context.texts),
            RecordsItem::Rivalry(index) => Self::rivalry_row(&self.standings.rivalries[index], context.texts),
        }
    }

    fn act(&mut self, item: RecordsItem, row_action: RowAction, _context: &mut Context) -> Reply {
        let record = match item {
            RecordsItem::Series(index) => &self.standings.series[index].best,
            RecordsItem::Rivalry(index) => &self.standings.rivalries[index].latest,
        };
        let replay = record.replay_path(&self.folders);
        if row_action == RowAction::Choose { Reply::Open(Route::ReplayFile(replay)) } else { Reply::Handled }
    }

    fn decorate(&self, painter: &mut Painter, margins: Margins, selected: Option<RecordsItem>, context: &Context) {
        let Margins { above, aside: below } = margins;
        if self.reading.is_some() {
            return menu::remark(painter, above, context.texts.get(Text::NoticeReading));
        }
        self.draw_totals(painter, above);
        match selected {
            Some(RecordsItem::Series(index)) => {
                draw_progress(painter, below.inset(0, 10), &self.standings.series[index])
            }
            Some(RecordsItem::Rivalry(_)) => {}
            None => menu::remark(painter, above.moved(0, above.height), context.texts.get(Text::RecordsNone)),
        }
    }

    fn intercept(&mut self, _event: ScreenEvent, context: &mut Context) -> Reply {
        if let Some((standings, problems)) = self.reading.as_ref().and_then(Task::poll) {
            self.reading = None;
            self.standings = standings;
            if let Some(problem) = problems.first() {
                context.feedback.queue_warning(problem);
            }
        }
        Reply::Ignored
    }
}
