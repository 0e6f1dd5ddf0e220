//! The list of past games.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use super::Viewer;
use crate::app::page::{Page, Verb};
use crate::app::{Context, Step};
use crate::exchange::text::printable;
use crate::gfx::Rect;
use crate::store::{self, Record};
use crate::ui::play::result_of;
use crate::ui::{Align, Painter, Row, Texts, date};

/// Newest first. A file is read only when its row is first shown.
pub struct Replays(Vec<(PathBuf, OnceCell<Box<Row>>)>);

impl Replays {
    pub fn load(context: &Context) -> Self {
        context.store.catch_up();
        Self(context.store.folders.replay_files().into_iter().rev().map(|path| (path, OnceCell::new())).collect())
    }
}

fn describe(path: &Path, texts: &Texts) -> Row {
    let name = printable(&path.file_name().unwrap_or_default().to_string_lossy(), 60);
    let replay = match store::read_replay(path) {
        Ok((replay, _)) => replay,
        Err(error) => {
            return Row { flagged: true, ..Row::new(name).helped(printable(&error.root_cause().to_string(), 200)) };
        }
    };
    let result = match &replay.result {
        None => texts.get("replays.unfinished").into(),
        Some(summary) => match (summary.wins, Record::new(&replay.header, summary, path)) {
            (Some([left, right]), _) => format!("{left} - {right}"),
            (None, record) if record.is_lost_race() => texts.get("replays.lost").into(),
            (None, record) => result_of(&record),
        },
    };
    let help = date(replay.header.started_unix, "%Y-%m-%d %H:%M");
    Row::new(format!("{}  {}", date(replay.header.started_unix, "%m-%d"), texts.choice(replay.header.setup.choice())))
        .showing(result)
        .helped(help)
}

impl Page for Replays {
    type Entry = usize;
    const HEADING: &str = "title.replays";

    fn entries(&self, _context: &Context) -> Vec<usize> {
        (0..self.0.len()).collect()
    }

    fn row(&self, index: usize, context: &Context) -> Row {
        let (path, row) = &self.0[index];
        Row::clone(row.get_or_init(|| Box::new(describe(path, &context.texts))))
    }

    fn act(&mut self, index: usize, verb: Verb, context: &mut Context) -> Step {
        if verb == Verb::Choose { Viewer::open(&self.0[index].0, context) } else { Step::Stay }
    }

    fn decorate(&self, painter: &mut Painter, above: Rect, _below: Rect, selected: Option<usize>, context: &Context) {
        if selected.is_none() {
            painter.paragraph(
                Rect { height: 200, ..above }.inset(14, 10),
                Align::Left,
                painter.ink.muted,
                context.texts.get("replays.none"),
            );
        }
    }
}
