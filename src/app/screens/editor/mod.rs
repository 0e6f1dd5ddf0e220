//! The editor of positions and puzzles.

mod canvas;
mod rows;
mod work;

use std::sync::Arc;

use anyhow::Result;
use strum::VariantArray;

use crate::app::commands::Commands;
use crate::app::confirmation::Confirmation;
use crate::app::context::Context;
use crate::app::cursor::{RowAction, cycle, cycle_index};
use crate::app::feedback::Request;
use crate::app::menu::{Margins, MenuLayout, MenuPage};
use crate::app::question::{Answer, Question};
use crate::app::route::Route;
use crate::app::screen::{Reply, ScreenEvent, Shortcut};
use crate::exchange::fumen::Fumen;
use crate::gfx::Rect;
use crate::input::{Intent, PadButton, Scancode};
use crate::learn::search::Verdict;
use crate::learn::{Entry, Puzzle, Sheet, file};
use crate::store::{Folders, Library, Store, puzzle_path};
use crate::ui::{Align, Hint, Legend, MenuRow, Painter, Text, TextSize, learn_words, listing};
use crate::util::task::{Task, Waker};
use canvas::{Canvas, CanvasLayout};
use rows::{EditorRow, Group};
use work::{Check, Work};

const HISTORY: Commands<Shortcut> =
    Commands(&[(Shortcut::Undo, Scancode::U, PadButton::Lt), (Shortcut::Redo, Scancode::Y, PadButton::Rt)]);

pub struct EditorPage {
    work: Work,
    canvas: Canvas,
    group: Group,
    /// The row whose text is being asked for.
    asked_for: EditorRow,
    replacing: Confirmation,
    /// With the file's name.
    writing: Option<(Task<Result<()>>, String)>,
    library: Library,
    folders: Folders,
}

impl EditorPage {
    pub fn new(puzzle: Option<Arc<Puzzle>>, store: &Store, waker: Waker) -> Self {
        Self {
            work: Work::new(puzzle, store, waker),
            canvas: Canvas::default(),
            group: Group::Board,
            asked_for: EditorRow::Title,
            replacing: Confirmation::default(),
            writing: None,
            library: store.library.clone(),
            folders: store.folders.clone(),
        }
    }

    fn canvas_layout(window: Rect) -> CanvasLayout {
        CanvasLayout::of(MenuLayout::of::<Self>(window).margins.aside)
    }

    /// It says what is missing, if the sheet is no puzzle yet.
    fn puzzle(&self, context: &mut Context) -> Option<Puzzle> {
        let puzzle = self.work.sheet().to_puzzle().ok();
        if puzzle.is_none() {
            context.feedback.toast(context.texts.show(&rows::verdict(&self.work.check).1));
        }
        puzzle
    }

    fn ask_for(&mut self, row: EditorRow) -> Reply {
        let sheet = self.work.sheet();
        self.asked_for = row;
        Reply::Open(match row {
            EditorRow::Hint => Route::Note(Text::ShortHint, sheet.words.hint.clone()),
            EditorRow::Comment => Route::Note(Text::EditorComment, sheet.shown().comment.clone()),
            _ => Route::Name(Text::ReplaysName, sheet.words.title.clone()),
        })
    }

    fn on_answer(&mut self, answer: &Answer, context: &mut Context) {
        match answer {
            Answer::Pattern(pattern) => _ = self.work.edit(|sheet| sheet.queue = pattern.to_string()),
            Answer::Solution(solution) => self.work.accept(solution.clone()),
            Answer::Name(text) => {
                self.work.edit(|sheet| match self.asked_for {
                    EditorRow::Hint => sheet.words.hint.clone_from(text),
                    EditorRow::Comment => sheet.shown_mut().comment.clone_from(text),
                    _ => sheet.words.title.clone_from(text),
                });
                if self.asked_for == EditorRow::Save && !text.is_empty() {
                    self.save(context);
                }
            }
            Answer::Handling(_) | Answer::Queue(_) | Answer::Retried => {}
        }
    }

    /// Only what is known to have a solution, and over another file only after asking.
    fn save(&mut self, context: &mut Context) -> Reply {
        let Some(mut puzzle) = self.puzzle(context) else { return Reply::Handled };
        match &self.work.check {
            Check::Done(Verdict::Solved(solution)) if puzzle.queue.is_fixed() => puzzle.solution.clone_from(solution),
            Check::Position | Check::Done(Verdict::Solved(_)) => {}
            other => {
                context.feedback.toast(context.texts.show(&rows::verdict(other).1));
                return Reply::Handled;
            }
        }
        if puzzle.words.title.is_empty() {
            return self.ask_for(EditorRow::Save);
        }
        let path = puzzle_path(&puzzle.words.title, &self.folders);
        if path.exists() && !self.replacing.is_asking(&context.feedback) {
            self.replacing.ask(Text::EditorConfirmReplace, context);
            return Reply::Handled;
        }
        self.replacing.close(&mut context.feedback);
        let name = path.display().to_string();
        self.writing = Some((self.library.save_text(path, file::write(&puzzle)), name));
        Reply::Handled
    }

    fn follow_writing(&mut self, context: &mut Context) {
        let Some((result, name)) = self.writing.as_ref().and_then(|(task, name)| Some((task.poll()?, name))) else {
            return;
        };
        let message = match result {
            Ok(()) => context.texts.fill(Text::EditorSaved, &[name]),
            Err(error) => context.texts.fill(Text::MakeFailed, &[&format!("{error:#}")]),
        };
        context.feedback.toast(&message);
    }

    fn on_shortcut(&mut self, shortcut: Shortcut, context: &mut Context) {
        self.canvas.end_stroke();
        match shortcut {
            Shortcut::Undo => self.work.undo(),
            Shortcut::Redo => self.work.redo(),
            Shortcut::Copy => {
                if let Some(puzzle) = self.puzzle(context) {
                    context.feedback.request(Request::Copy(file::link(&puzzle)));
                    context.toast(Text::EditorCopied);
                }
            }
        }
    }

    fn on_paste(&mut self, text: &str, context: &mut Context) {
        match Fumen::find(text).and_then(|fumen| Sheet::of_fumen(&fumen)) {
            Ok(pasted) => _ = self.work.edit(|sheet| *sheet = pasted),
            Err(error) => _ = context.feedback.toast(&format!("{error:#}")),
        }
    }

    #[cfg(test)]
    pub fn sheet(&self) -> &Sheet {
        self.work.sheet()
    }

    #[cfg(test)]
    pub fn place_of(cell: crate::game::Cell, window: Rect) -> Rect {
        Self::canvas_layout(window).place_of(cell)
    }

    /// Blocks until the check has its answer.
    #[cfg(test)]
    pub fn wait_for_check(&mut self) {
        if let Check::Running(task) = &self.work.check {
            self.work.check = Check::Done(task.wait().unwrap());
        }
    }
}

impl MenuPage for EditorPage {
    type Item = EditorRow;
    const WIDTH: i32 = 860;
    const HEIGHT: i32 = 604;
    const ABOVE: i32 = 34;
    const ASIDE: i32 = 344;
    const ROWS_HEIGHT: i32 = 294;

    fn heading(&self) -> Text {
        Text::EditorHeading
    }

    fn items(&self, _context: &Context) -> Vec<EditorRow> {
        self.group.rows(self.work.sheet())
    }

    fn row(&self, row: EditorRow, context: &Context) -> MenuRow {
        row.describe(self.group, self.canvas.brush, &self.work, context)
    }

    fn act(&mut self, row: EditorRow, row_action: RowAction, context: &mut Context) -> Reply {
        let (step, is_chosen) = (row_action.step(), row_action == RowAction::Choose);
        match row {
            EditorRow::Group => self.group = cycle(Group::VARIANTS, &self.group, step),
            EditorRow::Colour => self.canvas.step_brush(step),
            EditorRow::Page => self.work.extend(|sheet| sheet.page = cycle_index(sheet.page, sheet.pages.len(), step)),
            EditorRow::Paint if is_chosen => self.canvas.has_keys = true,
            EditorRow::Queue if is_chosen => return Reply::Open(Route::Prompt(Question::Pattern)),
            EditorRow::Title | EditorRow::Hint | EditorRow::Comment if is_chosen => return self.ask_for(row),
            EditorRow::Try if is_chosen => {
                return self
                    .puzzle(context)
                    .map_or(Reply::Handled, |puzzle| Reply::Open(Route::TryPuzzle(Entry::own(puzzle))));
            }
            EditorRow::Save if is_chosen => return self.save(context),
            EditorRow::Copy if is_chosen => self.on_shortcut(Shortcut::Copy, context),
            EditorRow::Paste if is_chosen => context.feedback.request(Request::Paste),
            _ => _ = self.work.edit(|sheet| row.change(sheet, row_action)),
        }
        Reply::Handled
    }

    fn turn_page(&mut self, _selected: EditorRow, step: i32) -> Reply {
        self.group = cycle(Group::VARIANTS, &self.group, step);
        Reply::Handled
    }

    fn hints(&self, selected: EditorRow, legend: Legend) -> Option<Vec<Hint>> {
        use EditorRow::{Colour, Count, Goal, Group, Height, Hold, Page, ShiftColumns, ShiftRows};
        let undo = HISTORY.hint(Shortcut::Undo, Text::ShortUndo, legend);
        if self.canvas.has_keys {
            let hint = |intent: Intent, label: Text| legend.menu_hint(&[intent], label);
            let (paint, colour) =
                (hint(Intent::Confirm, Text::EditorPaint), hint(Intent::PageDown, Text::EditorColour));
            return Some(vec![paint, colour, undo, hint(Intent::Back, Text::HintDone)]);
        }
        let is_adjustable =
            matches!(selected, Group | Colour | ShiftRows | ShiftColumns | Hold | Goal | Count | Height | Page);
        let own = if is_adjustable { legend.change() } else { legend.choose() };
        Some(vec![own, undo, legend.menu_hint(&[Intent::PageDown], Text::MakeNext), legend.back()])
    }

    /// Above the rows, the puzzle in a line.
    fn decorate(&self, painter: &mut Painter, margins: Margins, _selected: Option<EditorRow>, context: &Context) {
        let (sheet, colors, texts) = (self.work.sheet(), painter.colors, context.texts);
        let color = match self.work.check {
            Check::Done(Verdict::Solved(_)) => colors.good,
            Check::NoPieces | Check::Unfinished(_) | Check::Done(_) => colors.bad,
            Check::Position | Check::Running(_) => colors.muted,
        };
        let mut line = { margins.above }.take_top(Painter::LINE).inset(4, 0);
        listing::at_right(painter, &mut line, color, texts.get(rows::verdict(&self.work.check).0));
        let goal = sheet.goal.map(|goal| texts.get(learn_words::goal_kind(goal).name));
        let page = texts.fill(Text::DrillPage, &[&(sheet.page + 1), &sheet.pages.len()]);
        let pieces =
            if sheet.queue.is_empty() { String::new() } else { texts.fill(Text::EditorSummaryPieces, &[&sheet.queue]) };
        let parts: Vec<&str> =
            [page.as_str(), &pieces].into_iter().chain(goal).filter(|part| !part.is_empty()).collect();
        painter.shortened(line, Align::Left, TextSize::BODY, colors.text, &parts.join("   "));
        self.canvas.draw(painter, CanvasLayout::of(margins.aside), &sheet.shown().board);
    }

    fn intercept(&mut self, event: ScreenEvent, context: &mut Context) -> Reply {
        if let Err(error) = self.work.follow(context.now) {
            context.feedback.toast(&context.texts.fill(Text::EditorUnreadable, &[&format!("{error:#}")]));
        }
        self.follow_writing(context);
        match (event, HISTORY.meant_by(event)) {
            (ScreenEvent::Intent(Intent::Back), _) | (ScreenEvent::Press { .. }, _) if self.work.is_loading() => {
                return Reply::Ignored;
            }
            _ if self.work.is_loading() => {}
            (_, Some(shortcut)) | (ScreenEvent::Shortcut(shortcut), _) => self.on_shortcut(shortcut, context),
            (ScreenEvent::Pasted(text), _) => self.on_paste(text, context),
            (ScreenEvent::Answered(answer), _) => self.on_answer(answer, context),
            (ScreenEvent::Intent(intent), _) if self.canvas.has_keys => self.canvas.on_intent(intent, &mut self.work),
            (ScreenEvent::Release { button, .. }, _)
                if matches!(Intent::of(button), Some(Intent::Confirm | Intent::Erase)) =>
            {
                self.canvas.end_stroke();
            }
            (ScreenEvent::Mouse { x, y, action }, _) => {
                let layout = Self::canvas_layout(context.area());
                let was_used = self.canvas.on_mouse(x, y, action, layout, &mut self.work);
                return if was_used { Reply::Handled } else { Reply::Ignored };
            }
            _ => return Reply::Ignored,
        }
        Reply::Handled
    }
}
