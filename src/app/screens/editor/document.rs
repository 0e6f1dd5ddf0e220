//! The sheet that is being edited: its undo history, its check, and its copy on disk.

use std::sync::Arc;

use anyhow::Result;

use crate::bot::Placement;
use crate::game::Micros;
use crate::learn::search::{self, Verdict};
use crate::learn::{Puzzle, PuzzleEntry, Sheet};
use crate::store::{Folders, Library, Store, read_sheet};
use crate::util::task::{Task, Waker};

const MOST_UNDONE: usize = 200;
/// The most work that a crash can cost.
const SAVE_INTERVAL: Micros = Micros::from_ms(2000);

/// Whether the sheet is a puzzle that can be solved.
pub enum Check {
    /// It has a goal, but no queue.
    NoPieces,
    /// It is no puzzle for another reason, which is given.
    Unfinished(String),
    /// It has no goal.
    Position,
    Running(Task<Verdict>),
    Done(Verdict),
}

pub struct Document {
    sheet: Sheet,
    past: Vec<Sheet>,
    future: Vec<Sheet>,
    /// The sheet that was left last time, until it has been read.
    loading: Option<Task<Result<Option<Sheet>>>>,
    /// A puzzle that replaces that sheet once it has been read, as a step that can be undone.
    to_open: Option<Arc<Puzzle>>,
    has_replaced_work: bool,
    pub check: Check,
    /// The id of the puzzle that was checked.
    checked_id: Option<String>,
    /// False if the file could not be read, which is then left alone.
    may_save: bool,
    is_saved: bool,
    saved_at: Micros,
    library: Library,
    folders: Folders,
    waker: Waker,
}

impl Document {
    pub fn new(puzzle: Option<Arc<Puzzle>>, store: &Store, waker: Waker) -> Self {
        Self {
            sheet: Sheet::default(),
            past: Vec::new(),
            future: Vec::new(),
            loading: Some(store.reader.read(read_sheet)),
            to_open: puzzle,
            has_replaced_work: false,
            check: Check::Position,
            checked_id: None,
            may_save: true,
            is_saved: true,
            saved_at: Micros::ZERO,
            library: store.library.clone(),
            folders: store.folders.clone(),
            waker,
        }
    }

    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    pub fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    /// When the work is next to be saved.
    pub fn deadline(&self) -> Option<Micros> {
        (self.may_save && !self.is_saved).then_some(self.saved_at + SAVE_INTERVAL)
    }

    /// Whether a puzzle has just been opened in place of work that was not empty. It says so once.
    pub fn take_has_replaced_work(&mut self) -> bool {
        std::mem::take(&mut self.has_replaced_work)
    }

    /// Takes in what other threads have found, and saves if that is due.
    /// It fails once if the saved sheet cannot be read.
    pub fn update(&mut self, now: Micros) -> Result<()> {
        if let Check::Running(task) = &self.check
            && let Some(verdict) = task.poll()
        {
            self.check = Check::Done(verdict);
        }
        if now >= self.saved_at + SAVE_INTERVAL {
            self.saved_at = now;
            self.save();
        }
        let Some(loaded) = self.loading.as_ref().and_then(Task::poll) else { return Ok(()) };
        self.loading = None;
        self.may_save = loaded.is_ok();
        if let Ok(Some(sheet)) = &loaded {
            self.sheet.clone_from(sheet);
        }
        self.check_again();
        if let Some(puzzle) = self.to_open.take() {
            self.open(&puzzle);
        }
        loaded.map(drop)
    }

    /// The earlier work stays on the disk until this puzzle is changed.
    fn open(&mut self, puzzle: &Puzzle) {
        let had_work = self.sheet != Sheet::default();
        let has_changed = self.edit(|sheet| *sheet = Sheet::of_puzzle(puzzle));
        self.has_replaced_work = had_work && has_changed;
        self.is_saved = true;
        if !puzzle.solution.is_empty() {
            self.accept_solution(puzzle.solution.clone());
        }
    }

    /// Makes a change as one step, which can be undone. Says whether anything changed.
    pub fn edit(&mut self, change: impl FnOnce(&mut Sheet)) -> bool {
        let before = self.sheet.clone();
        self.amend(change);
        let has_changed = self.sheet != before;
        if has_changed {
            self.past.push(before);
            self.past.drain(..self.past.len().saturating_sub(MOST_UNDONE));
            self.future.clear();
        }
        has_changed
    }

    /// Makes a change as a part of the last step.
    pub fn amend(&mut self, change: impl FnOnce(&mut Sheet)) {
        change(&mut self.sheet);
        self.is_saved = false;
        self.check_again();
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.past.pop() {
            self.future.push(self.sheet.clone());
            self.amend(|sheet| *sheet = earlier);
        }
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.future.pop() {
            self.past.push(self.sheet.clone());
            self.amend(|sheet| *sheet = later);
        }
    }

    /// Ends the check with a solution that the player has played, or that came with the puzzle.
    pub fn accept_solution(&mut self, solution: Vec<Placement>) {
        self.check = Check::Done(Verdict::Solved(solution));
    }

    fn check_again(&mut self) {
        self.check = match self.sheet.to_puzzle() {
            Ok(puzzle) if puzzle.goal.is_some() => return self.start_search(PuzzleEntry::own(puzzle)),
            Ok(_) => Check::Position,
            Err(_) if self.sheet.goal.is_some() && self.sheet.queue.is_empty() => Check::NoPieces,
            Err(error) => Check::Unfinished(format!("{error:#}")),
        };
        self.checked_id = None;
    }

    /// The last check stands if what is to be solved is still the same.
    fn start_search(&mut self, PuzzleEntry { id, puzzle, .. }: PuzzleEntry) {
        if self.checked_id.as_ref() == Some(&id) {
            return;
        }
        self.checked_id = Some(id);
        self.check = Check::Running(Task::spawn(self.waker.clone(), move |reporter| {
            let verdict = search::deal(&puzzle, 0, &reporter.cancel).verdict;
            reporter.send(verdict);
        }));
    }

    fn save(&mut self) {
        if self.may_save && !self.is_saved {
            self.is_saved = true;
            self.library.save_text(self.folders.sheet(), self.sheet.to_json());
        }
    }
}

impl Drop for Document {
    fn drop(&mut self) {
        self.save();
    }
}
