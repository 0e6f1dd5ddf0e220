//! The list of past games.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use super::record_text::result_of;
use crate::app::context::Context;
use crate::app::cursor::RowAction;
use crate::app::menu::{Margins, MenuPage};
use crate::app::route::Route;
use crate::app::screen::{Reply, ScreenEvent};
use crate::replay::Replay;
use crate::store::{self, Folders, Reader, Record};
use crate::ui::{Label, MenuRow, Painter, Text, Texts, menu, words};
use crate::util::task::Task;
use crate::util::text::printable;

struct ListedReplay {
    path: PathBuf,
    /// The file is read only when its row is first shown.
    reading: OnceCell<Task<MenuRow>>,
    row: OnceCell<Box<MenuRow>>,
}

pub struct ReplaysPage {
    reader: Reader,
    /// None once the folder has been read.
    listing: Option<Task<Vec<PathBuf>>>,
    /// Newest first.
    replays: Vec<ListedReplay>,
}

impl ReplaysPage {
    pub fn new(reader: Reader) -> Self {
        Self { listing: Some(reader.read(Folders::replay_files)), reader, replays: Vec::new() }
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
    let record = Record::of_summary(&replay.header, summary, path);
    if record.is_lost_race() { Text::ReplaysLost.into() } else { result_of(&record).into() }
}

impl MenuPage for ReplaysPage {
    type Item = usize;

    fn heading(&self) -> Text {
        Text::TitleReplays
    }

    fn items(&self) -> Vec<usize> {
        (0..self.replays.len()).collect()
    }

    fn row(&self, index: usize, context: &Context) -> MenuRow {
        let listed = &self.replays[index];
        let reading = listed.reading.get_or_init(|| {
            let (path, texts) = (listed.path.clone(), context.texts);
            self.reader.read(move |_| describe(&path, texts))
        });
        if let Some(row) = reading.poll() {
            listed.row.set(Box::new(row)).ok();
        }
        listed.row.get().map_or_else(MenuRow::default, |row| MenuRow::clone(row))
    }

    fn act(&mut self, index: usize, row_action: RowAction, _context: &mut Context) -> Reply {
        if row_action == RowAction::Choose {
            Reply::Open(Route::ReplayFile(self.replays[index].path.clone()))
        } else {
            Reply::Handled
        }
    }

    fn decorate(&self, painter: &mut Painter, margins: Margins, selected: Option<usize>, context: &Context) {
        if selected.is_none() {
            let text = if self.listing.is_some() { Text::NoticeReading } else { Text::ReplaysNone };
            menu::remark(painter, margins.above, context.texts.get(text));
        }
    }

    fn intercept(&mut self, _event: ScreenEvent, _context: &mut Context) -> Reply {
        if let Some(paths) = self.listing.as_ref().and_then(Task::poll) {
            let listed = |path| ListedReplay { path, reading: OnceCell::new(), row: OnceCell::new() };
            self.listing = None;
            self.replays = paths.into_iter().rev().map(listed).collect();
        }
        Reply::Ignored
    }
}
