//! The list of past games.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use super::record_text::result_of;
use crate::app::context::Context;
use crate::app::cursor::RowAction;
use crate::app::menu::{Margins, MenuPage};
use crate::app::route::Route;
use crate::app::screen::Reply;
use crate::gfx::Rect;
use crate::replay::Replay;
use crate::store::{self, Record, Store};
use crate::ui::{Align, Label, MenuRow, Painter, Text, Texts, words};
use crate::util::text::printable;

struct ListedReplay {
    path: PathBuf,
    /// The file is read only when its row is first shown.
    row: OnceCell<Box<MenuRow>>,
}

/// Newest first.
pub struct ReplaysPage(Vec<ListedReplay>);

impl ReplaysPage {
    pub fn load(store: &Store) -> Self {
        store.catch_up();
        let paths = store.folders.replay_files().into_iter().rev();
        Self(paths.map(|path| ListedReplay { path, row: OnceCell::new() }).collect())
    }
}

fn describe(path: &Path, texts: Texts) -> MenuRow {
    let replay = match store::read_replay(path) {
        Ok(file) => file.replay,
        Err(error) => {
            let name = printable(&path.file_name().unwrap_or_default().to_string_lossy(), 60);
            return MenuRow::new(name).with_help(printable(&error.root_cause().to_string(), 200)).flagged();
        }
    };
    let started = replay.header.started_unix;
    let name = format!("{}  {}", words::date(started, "%m-%d"), words::game_kind(&replay.setup().kind, texts));
    MenuRow::new(name).showing(result(&replay, path)).with_help(words::date(started, "%Y-%m-%d %H:%M"))
}

fn result(replay: &Replay, path: &Path) -> Label {
    let Some(summary) = &replay.result else { return Text::ReplaysUnfinished.into() };
    if let Some(wins) = &summary.wins {
        return words::wins(wins).into();
    }
    let record = Record::new(&replay.header, summary, path);
    if record.is_lost_race() { Text::ReplaysLost.into() } else { result_of(&record).into() }
}

impl MenuPage for ReplaysPage {
    type Item = usize;
    const HEADING: Text = Text::TitleReplays;

    fn items(&self) -> Vec<usize> {
        (0..self.0.len()).collect()
    }

    fn row(&self, index: usize, context: &Context) -> MenuRow {
        let listed = &self.0[index];
        MenuRow::clone(listed.row.get_or_init(|| Box::new(describe(&listed.path, context.texts))))
    }

    fn act(&mut self, index: usize, row_action: RowAction, _context: &mut Context) -> Reply {
        if row_action == RowAction::Choose {
            Reply::Open(Route::ReplayFile(self.0[index].path.clone()))
        } else {
            Reply::Handled
        }
    }

    fn decorate(&self, painter: &mut Painter, margins: Margins, selected: Option<usize>, context: &Context) {
        if selected.is_none() {
            let area = Rect { height: 200, ..margins.above }.inset(14, 10);
            painter.paragraph(area, Align::Left, painter.palette.muted, context.texts.get(Text::ReplaysNone));
        }
    }
}
