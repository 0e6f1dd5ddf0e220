//! The replays that pass a filter, and changes to them. A change shows at once, and is saved meanwhile.

use anyhow::Result;

use super::filter::Filter;
use crate::app::context::Context;
use crate::app::cursor::MenuCursor;
use crate::store::{Catalogue, Library, Reader, StoredReplay};
use crate::ui::Text;
use crate::util::task::Task;

pub struct ReplayList {
    reader: Reader,
    library: Library,
    /// None once the folders have been read.
    reading: Option<Task<Catalogue>>,
    /// The changes that are being saved, oldest first.
    saving: Vec<Task<Result<()>>>,
    replays: Vec<StoredReplay>,
    /// The indices of the replays that pass the filter.
    shown: Vec<usize>,
    pub filters: Vec<Filter>,
    pub filter: Filter,
    pub cursor: MenuCursor,
}

impl ReplayList {
    pub fn new(reader: Reader, library: Library) -> Self {
        Self {
            reading: Some(reader.read(Catalogue::read)),
            reader,
            library,
            saving: Vec::new(),
            replays: Vec::new(),
            shown: Vec::new(),
            filters: Filter::offered(&[]),
            filter: Filter::All,
            cursor: MenuCursor::default(),
        }
    }

    pub fn poll(&mut self, context: &mut Context) {
        if let Some(Catalogue { replays, problems }) = self.reading.as_ref().and_then(Task::poll) {
            self.reading = None;
            self.filters = Filter::offered(&replays);
            self.replays = replays;
            if !self.filters.contains(&self.filter) {
                self.filter = Filter::All;
            }
            self.apply_filter();
            if let Some(problem) = problems.first() {
                context.feedback.queue_warning(problem);
            }
        }
        while let Some(saved) = self.saving.first().and_then(Task::poll) {
            self.saving.remove(0);
            if let Err(error) = saved {
                context.feedback.toast(&context.texts.fill(Text::ReplaysCannotChange, &[&format!("{error:#}")]));
                // The list shows a change that was not made.
                self.reading = Some(self.reader.read(Catalogue::read));
                self.shown.clear();
            }
        }
    }

    pub fn is_reading(&self) -> bool {
        self.reading.is_some()
    }

    pub fn count(&self) -> usize {
        self.shown.len()
    }

    pub fn at(&self, row: usize) -> &StoredReplay {
        &self.replays[self.shown[row]]
    }

    pub fn selected(&self) -> Option<&StoredReplay> {
        self.shown.get(self.cursor.0).map(|&index| &self.replays[index])
    }

    pub fn choose_filter(&mut self, filter: Filter) {
        self.filter = filter;
        self.cursor = MenuCursor::default();
        self.apply_filter();
    }

    fn apply_filter(&mut self) {
        let count = if self.is_reading() { 0 } else { self.replays.len() };
        self.shown = (0..count).filter(|&index| self.filter.admits(&self.replays[index])).collect();
        self.cursor.0 = self.cursor.row(self.shown.len());
    }

    fn change_selected(&mut self, change: impl FnOnce(&mut StoredReplay, &Library) -> Task<Result<()>>) {
        let Some(&index) = self.shown.get(self.cursor.0) else { return };
        self.saving.push(change(&mut self.replays[index], &self.library));
        self.apply_filter();
    }

    pub fn rename(&mut self, name: &str) {
        self.change_selected(|replay, library| {
            replay.labels.name = name.into();
            library.name(&replay.file, name.into())
        });
    }

    pub fn toggle_star(&mut self) {
        self.change_selected(|replay, library| {
            replay.labels.is_starred = !replay.labels.is_starred;
            library.star(&replay.file, replay.labels.is_starred)
        });
    }

    pub fn delete_or_restore(&mut self) {
        self.change_selected(|replay, library| {
            replay.is_deleted = !replay.is_deleted;
            if replay.is_deleted { library.delete(replay.file.clone()) } else { library.restore(replay.file.clone()) }
        });
    }

    pub fn empty_trash(&mut self) {
        let files = self.replays.extract_if(.., |replay| replay.is_deleted).map(|replay| replay.file).collect();
        self.saving.push(self.library.erase_from_trash(files));
        self.apply_filter();
    }
}
