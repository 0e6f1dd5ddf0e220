//! Best results, lifetime totals and progress.

use super::record_text::result_of;
use crate::app::context::Context;
use crate::app::cursor::RowAction;
use crate::app::feedback::Feedback;
use crate::app::menu::{Margins, MenuPage};
use crate::app::route::Route;
use crate::app::screen::Reply;
use crate::game::Micros;
use crate::gfx::Rect;
use crate::store::standings::{self, Series, Standings};
use crate::store::{Folders, Store};
use crate::ui::{Align, MenuRow, Painter, Text, TextSize, chart, words};

pub struct RecordsPage {
    standings: Standings,
    folders: Folders,
}

impl RecordsPage {
    pub fn load(store: &Store, feedback: &mut Feedback) -> Self {
        store.catch_up();
        let (standings, problems) = standings::standings(&store.folders);
        if let Some(problem) = problems.first() {
            feedback.queue_warning(problem);
        }
        Self { standings, folders: store.folders.clone() }
    }

    fn draw_totals(&self, painter: &mut Painter, area: Rect) {
        let Standings { games, lines, pieces, ms, .. } = self.standings;
        let palette = painter.palette;
        let totals = [
            (Text::StatGames, games.to_string()),
            (Text::StatLines, lines.to_string()),
            (Text::StatPieces, pieces.to_string()),
            (Text::StatTime, format!("{:.0}", Micros::from_ms(ms as i64))),
        ];
        let mut rest = area;
        for (label, value) in totals {
            let mut tile = rest.take_left(area.width / 4).inset(2, 0).take_top(68);
            painter.fill(tile, palette.panel);
            painter.text(tile.take_top(34), Align::Centre, TextSize::BODY, palette.muted, painter.texts.get(label));
            painter.text(tile.take_top(26), Align::Centre, TextSize::BODY, palette.text, &value);
        }
    }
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
    type Item = usize;
    const HEADING: Text = Text::TitleRecords;
    const ABOVE: i32 = 84;
    const BELOW: i32 = 200;
    const HELP_LINES: i32 = 2;

    fn items(&self) -> Vec<usize> {
        (0..self.standings.series.len()).collect()
    }

    fn row(&self, index: usize, context: &Context) -> MenuRow {
        let best = &self.standings.series[index].best;
        let help = context.texts.fill(Text::RecordsSetOn, &[&words::date(best.started_unix, "%Y-%m-%d")]);
        MenuRow::new(words::game_kind(&best.kind(), context.texts)).showing(result_of(best)).with_help(help)
    }

    fn act(&mut self, index: usize, row_action: RowAction, _context: &mut Context) -> Reply {
        let replay = self.standings.series[index].best.replay_path(&self.folders);
        if row_action == RowAction::Choose { Reply::Open(Route::ReplayFile(replay)) } else { Reply::Handled }
    }

    fn decorate(&self, painter: &mut Painter, margins: Margins, selected: Option<usize>, context: &Context) {
        let Margins { above, below } = margins;
        self.draw_totals(painter, above);
        if let Some(index) = selected {
            draw_progress(painter, below.inset(0, 10), &self.standings.series[index]);
        } else {
            let area = above.moved(0, above.height).inset(14, 0);
            painter.paragraph(area, Align::Left, painter.palette.muted, context.texts.get(Text::RecordsNone));
        }
    }
}
