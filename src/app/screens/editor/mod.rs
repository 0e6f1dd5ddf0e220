//! The editor of positions and puzzles.

mod canvas;
mod document;
mod rows;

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
use crate::game::Micros;
use crate::gfx::Rect;
use crate::input::{Intent, PadButton, Scancode};
use crate::learn::search::Verdict;
use crate::learn::{Puzzle, PuzzleEntry, Sheet, Words, file};
use crate::store::{Folders, LONGEST_NAME, Library, Store, puzzle_path};
use crate::ui::{Align, Hint, Legend, MenuRow, Painter, Text, TextSize, Texts, learn_words, listing};
use crate::util::task::{Task, Waker};
use canvas::{Canvas, CanvasLayout};
use document::{Check, Document};
use rows::{EditorRow, Group};

const HISTORY: Commands<Shortcut> =
    Commands(&[(Shortcut::Undo, Scancode::U, PadButton::Lt), (Shortcut::Redo, Scancode::Y, PadButton::Rt)]);

/// A puzzle's file that is being saved.
struct Writing {
    task: Task<Result<()>>,
    path: String,
}

pub struct EditorPage {
    document: Document,
    canvas: Canvas,
    group: Group,
    /// The row whose text is being asked for. Save asks for a missing title, and then saves.
    asked_for: EditorRow,
    replacing: Confirmation,
    writing: Option<Writing>,
    library: Library,
    folders: Folders,
}

impl EditorPage {
    pub fn new(puzzle: Option<Arc<Puzzle>>, store: &Store, waker: Waker) -> Self {
        Self {
            document: Document::new(puzzle, store, waker),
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

    fn puzzle_or_say_why(&self, context: &mut Context) -> Option<Puzzle> {
        let puzzle = self.document.sheet().to_puzzle().ok();
        if puzzle.is_none() {
            self.explain_check(context);
        }
        puzzle
    }

    fn explain_check(&self, context: &mut Context) {
        context.feedback.toast(context.texts.show(&rows::check_help(&self.document.check)));
    }

    fn ask_for(&mut self, row: EditorRow) -> Reply {
        let sheet = self.document.sheet();
        self.asked_for = row;
        let (heading, text, longest) = match row {
            EditorRow::Hint => (Text::ShortHint, &sheet.words.hint, Words::LONGEST_TEXT),
            EditorRow::Comment => (Text::EditorComment, &sheet.shown().comment, Words::LONGEST_TEXT),
            _ => (Text::ReplaysName, &sheet.words.title, LONGEST_NAME),
        };
        Reply::Open(Route::TextEntry { heading, text: text.clone(), longest })
    }

    fn on_answer(&mut self, answer: &Answer, context: &mut Context) {
        match answer {
            Answer::Pattern(pattern) => _ = self.document.edit(|sheet| sheet.queue = pattern.to_string()),
            Answer::Solution(solution) => self.document.accept_solution(solution.clone()),
            Answer::Text(text) => {
                self.document.edit(|sheet| match self.asked_for {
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

    /// A puzzle is saved only if it is known to have a solution, and over another file only after asking.
    fn save(&mut self, context: &mut Context) -> Reply {
        let Some(mut puzzle) = self.puzzle_or_say_why(context) else { return Reply::Handled };
        match &self.document.check {
            Check::Done(Verdict::Solved(solution)) if puzzle.queue.is_fixed() => puzzle.solution.clone_from(solution),
            Check::Position | Check::Done(Verdict::Solved(_)) => {}
            _ => {
                self.explain_check(context);
                return Reply::Handled;
            }
        }
        if puzzle.words.title.is_empty() {
            return self.ask_for(EditorRow::Save);
        }
        let path = puzzle_path(&puzzle.words.title, &self.folders);
        let is_agreed = self.replacing.confirm_twice_if(path.exists(), Text::EditorConfirmReplace, context);
        if !is_agreed {
            return Reply::Handled;
        }
        let task = self.library.save_text(path.clone(), file::write(&puzzle));
        self.writing = Some(Writing { task, path: path.display().to_string() });
        Reply::Handled
    }

    fn poll_writing(&mut self, context: &mut Context) {
        let Some(Writing { task, path }) = &self.writing else { return };
        let Some(result) = task.poll() else { return };
        let message = match result {
            Ok(()) => context.texts.fill(Text::EditorSaved, &[path]),
            Err(error) => context.texts.fill(Text::MakeFailed, &[&format!("{error:#}")]),
        };
        context.feedback.toast(&message);
    }

    fn on_shortcut(&mut self, shortcut: Shortcut, context: &mut Context) {
        self.canvas.end_stroke();
        match shortcut {
            Shortcut::Undo => self.document.undo(),
            Shortcut::Redo => self.document.redo(),
            Shortcut::Copy => {
                if let Some(puzzle) = self.puzzle_or_say_why(context) {
                    context.feedback.request(Request::Copy(file::link(&puzzle)));
                    context.toast(Text::EditorCopied);
                }
            }
        }
    }

    fn on_paste(&mut self, text: &str, context: &mut Context) {
        match Fumen::find(text).and_then(|fumen| Sheet::of_fumen(&fumen)) {
            Ok(pasted) => _ = self.document.edit(|sheet| *sheet = pasted),
            Err(error) => context.feedback.toast_error(&error),
        }
    }

    /// The puzzle in a line, and the state of its check.
    fn draw_summary(&self, painter: &mut Painter, mut area: Rect, texts: Texts) {
        let (sheet, check, colors) = (self.document.sheet(), &self.document.check, painter.colors);
        let color = match check {
            Check::Done(Verdict::Solved(_)) => colors.good,
            Check::NoPieces | Check::Unfinished(_) | Check::Done(_) => colors.bad,
            Check::Position | Check::Running(_) => colors.muted,
        };
        let mut line = area.take_top(Painter::LINE).inset(4, 0);
        listing::at_right(painter, &mut line, color, texts.get(rows::check_name(check)));
        let mut parts = vec![texts.fill(Text::DrillPage, &[&(sheet.page + 1), &sheet.pages.len()])];
        if !sheet.queue.is_empty() {
            parts.push(texts.fill(Text::EditorSummaryPieces, &[&sheet.queue]));
        }
        if let Some(goal) = sheet.goal {
            parts.push(texts.get(learn_words::goal_kind(goal).name).into());
        }
        painter.text_with_ellipsis(line, Align::Left, TextSize::BODY, colors.text, &parts.join("   "));
    }

    #[cfg(test)]
    pub fn sheet(&self) -> &Sheet {
        self.document.sheet()
    }

    #[cfg(test)]
    pub fn place_of(cell: crate::game::Cell, window: Rect) -> Rect {
        Self::canvas_layout(window).place_of(cell)
    }

    /// Blocks until the check has its answer.
    #[cfg(test)]
    pub fn wait_for_check(&mut self) {
        if let Check::Running(task) = &self.document.check {
            self.document.check = Check::Done(task.wait().unwrap());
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
        self.group.rows(self.document.sheet())
    }

    fn row(&self, row: EditorRow, context: &Context) -> MenuRow {
        row.describe(self.group, self.canvas.brush, &self.document, context)
    }

    fn act(&mut self, row: EditorRow, row_action: RowAction, context: &mut Context) -> Reply {
        let (step, is_chosen) = (row_action.step(), row_action == RowAction::Choose);
        match row {
            EditorRow::Group => self.group = cycle(Group::VARIANTS, &self.group, step),
            EditorRow::Colour => self.canvas.step_brush(step),
            EditorRow::Page => {
                self.document.amend(|sheet| sheet.page = cycle_index(sheet.page, sheet.pages.len(), step))
            }
            EditorRow::Paint if is_chosen => self.canvas.has_focus = true,
            EditorRow::Queue if is_chosen => return Reply::Open(Route::Prompt(Question::Pattern)),
            EditorRow::Title | EditorRow::Hint | EditorRow::Comment if is_chosen => return self.ask_for(row),
            EditorRow::Try if is_chosen => {
                if let Some(puzzle) = self.puzzle_or_say_why(context) {
                    return Reply::Open(Route::TryPuzzle(PuzzleEntry::own(puzzle)));
                }
            }
            EditorRow::Save if is_chosen => return self.save(context),
            EditorRow::Copy if is_chosen => self.on_shortcut(Shortcut::Copy, context),
            EditorRow::Paste if is_chosen => context.feedback.request(Request::Paste),
            _ => _ = self.document.edit(|sheet| row.change(sheet, row_action)),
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
        if self.canvas.has_focus {
            let hint = |intent: Intent, label: Text| legend.menu_hint(&[intent], label);
            let (paint, colour) =
                (hint(Intent::Confirm, Text::EditorPaint), hint(Intent::PageDown, Text::EditorColour));
            return Some(vec![paint, colour, undo, hint(Intent::Back, Text::HintDone)]);
        }
        let is_adjustable =
            matches!(selected, Group | Colour | ShiftRows | ShiftColumns | Hold | Goal | Count | Height | Page);
        let first = if is_adjustable { legend.change() } else { legend.choose() };
        Some(vec![first, undo, legend.menu_hint(&[Intent::PageDown], Text::MakeNext), legend.back()])
    }

    fn decorate(&self, painter: &mut Painter, margins: Margins, _selected: Option<EditorRow>, context: &Context) {
        self.draw_summary(painter, margins.above, context.texts);
        self.canvas.draw(painter, CanvasLayout::of(margins.aside), &self.document.sheet().shown().board);
    }

    fn deadline(&self) -> Option<Micros> {
        self.document.deadline()
    }

    fn intercept(&mut self, event: ScreenEvent, context: &mut Context) -> Reply {
        if let Err(error) = self.document.update(context.now) {
            context.feedback.toast(&context.texts.fill(Text::EditorUnreadable, &[&format!("{error:#}")]));
        }
        let has_replaced_work = self.document.take_has_replaced_work();
        if has_replaced_work {
            context.toast(Text::EditorDisplaced);
        }
        self.poll_writing(context);
        if self.document.is_loading() {
            // Only leaving works meanwhile. A press is passed on, since it may come again as Back.
            let may_leave = matches!(event, ScreenEvent::Intent(Intent::Back) | ScreenEvent::Press { .. });
            return if may_leave { Reply::Ignored } else { Reply::Handled };
        }
        match HISTORY.meant_by(event).map_or(event, ScreenEvent::Shortcut) {
            ScreenEvent::Shortcut(shortcut) => self.on_shortcut(shortcut, context),
            ScreenEvent::Pasted(text) => self.on_paste(text, context),
            ScreenEvent::Answered(answer) => self.on_answer(answer, context),
            ScreenEvent::Intent(intent) if self.canvas.has_focus => self.canvas.on_intent(intent, &mut self.document),
            ScreenEvent::Release { button, .. }
                if matches!(Intent::of(button), Some(Intent::Confirm | Intent::Erase)) =>
            {
                self.canvas.end_stroke();
            }
            ScreenEvent::Mouse { x, y, action } => {
                let layout = Self::canvas_layout(context.area());
                let was_used = self.canvas.on_mouse(x, y, action, layout, &mut self.document);
                return if was_used { Reply::Handled } else { Reply::Ignored };
            }
            _ => return Reply::Ignored,
        }
        Reply::Handled
    }
}
