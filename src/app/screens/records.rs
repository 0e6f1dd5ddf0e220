//! Best results, lifetime totals and progress.

use super::Viewer;
use crate::app::page::{Page, Verb};
use crate::app::{Context, Step};
use crate::game::Micros;
use crate::gfx::Rect;
use crate::store::standings::{self, Standings};
use crate::ui::play::result_of;
use crate::ui::{Align, Painter, Row, Size, chart, date};

pub struct Records(Standings);

impl Records {
    pub fn load(context: &mut Context) -> Self {
        context.store.catch_up();
        let (standings, problems) = standings::standings(&context.store.folders);
        if let Some(problem) = problems.first() {
            context.notify(problem);
        }
        Self(standings)
    }
}

impl Page for Records {
    type Entry = usize;
    const HEADING: &str = "title.records";
    const MARGINS: (i32, i32) = (84, 200);
    const HELP_LINES: i32 = 2;

    fn entries(&self, _context: &Context) -> Vec<usize> {
        (0..self.0.series.len()).collect()
    }

    fn row(&self, index: usize, context: &Context) -> Row {
        let (series, texts) = (&self.0.series[index], &context.texts);
        let help = texts.fill("records.set_on", &[&date(series.best.started_unix, "%Y-%m-%d")]);
        Row::new(texts.choice(series.best.choice())).showing(result_of(&series.best)).helped(help)
    }

    fn act(&mut self, index: usize, verb: Verb, context: &mut Context) -> Step {
        let replay = self.0.series[index].best.replay_path(&context.store.folders);
        if verb == Verb::Choose { Viewer::open(&replay, context) } else { Step::Stay }
    }

    fn decorate(&self, painter: &mut Painter, above: Rect, below: Rect, selected: Option<usize>, context: &Context) {
        const GAMES_CHARTED: usize = 100;
        let Standings { games, lines, pieces, ms, .. } = &self.0;
        let texts = &context.texts;
        let ink = painter.ink;
        let time = format!("{:.0}", Micros::from_ms(*ms as i64));
        let totals = [
            ("stat.games", games.to_string()),
            ("stat.lines", lines.to_string()),
            ("stat.pieces", pieces.to_string()),
            ("stat.time", time),
        ];
        let mut line = above;
        for (label, value) in totals {
            let mut area = line.take_left(above.width / 4).inset(2, 0).take_top(68);
            painter.fill(area, ink.panel);
            painter.text(area.take_top(34), Align::Centre, Size::BODY, ink.muted, texts.get(label));
            painter.text(area.take_top(26), Align::Centre, Size::BODY, ink.text, &value);
        }
        let Some(series) = selected.map(|index| &self.0.series[index]) else {
            painter.paragraph(
                above.moved(0, above.height).inset(14, 0),
                Align::Left,
                ink.muted,
                texts.get("records.none"),
            );
            return;
        };
        let recent = &series.results[series.results.len().saturating_sub(GAMES_CHARTED)..];
        let best = (0..recent.len()).max_by_key(|&index| recent[index]);
        let heights: Vec<f32> = recent.iter().map(|merit| merit.abs() as f32).collect();
        let caption = texts.get(if recent.first() < Some(&0) { "records.times" } else { "records.scores" });
        chart::bars(
            painter,
            below.inset(0, 10),
            &heights,
            [caption, &texts.fill("records.last", &[&recent.len()])],
            best,
        );
    }
}
