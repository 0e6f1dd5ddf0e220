//! The menu of all that there is to learn.

use std::sync::Arc;

use anyhow::Result;
use strum::VariantArray;

use super::board_preview::BoardPreview;
use super::rows;
use crate::app::clipboard::{keyboard_shortcut, open_or_say_why};
use crate::app::commands::Commands;
use crate::app::context::Context;
use crate::app::cursor::{RowAction, cycle, cycle_index};
use crate::app::feedback::Request;
use crate::app::menu::{Margins, MenuPage};
use crate::app::question::Answer;
use crate::app::route::Route;
use crate::app::screen::{Reply, ScreenEvent};
use crate::app::screens::menu_rows::tabs;
use crate::exchange::fumen::Fumen;
use crate::input::{Intent, PadButton, Scancode};
use crate::learn::drill::{Drill, openers};
use crate::learn::{Chapter, PuzzleEntry, Source, course, file};
use crate::scenery::Place;
use crate::store::{DrillRecord, KeptMistake, Reader, kept_mistakes, own_puzzles};
use crate::ui::{
    Hint, Legend, MenuRow, Painter, Picture, RowLook, Text, Texts, coach_words, learn_words, places, words,
};
use crate::util::date::today;
use crate::util::task::Task;

/// The daily puzzles on offer: today's, and those of the days before.
const DAYS: usize = 7;
const MOST_WARNINGS: usize = 3;
const EDIT: Commands<()> = Commands(&[((), Scancode::E, PadButton::Y)]);

#[derive(Clone, Copy, PartialEq, VariantArray)]
enum Tab {
    Course,
    Openers,
    Daily,
    Mistakes,
    Own,
}

/// A variant's number is an index into its tab's list.
#[derive(Clone, Copy, PartialEq)]
pub enum LearnItem {
    Tab,
    Chapter,
    Number,
    Start,
    Opener(usize),
    Paste,
    Daily(usize),
    Mistake(usize),
    Own(usize),
    Make,
}

pub struct LearnPage {
    tab: Tab,
    /// Made when their tab is first shown.
    dailies: Vec<PuzzleEntry>,
    /// The player's own puzzles.
    own: Vec<PuzzleEntry>,
    mistakes: Vec<KeptMistake>,
    reading_mistakes: Task<(Vec<KeptMistake>, Vec<String>)>,
    /// The index of the mistake that was last opened.
    last_mistake: usize,
    reader: Reader,
    /// None if the puzzles' folder may have changed since it was read.
    reading_own: Option<Task<(Vec<PuzzleEntry>, Vec<String>)>>,
}

/// The puzzle of the course that was last chosen, or else the first that is unsolved.
fn chosen_puzzle(context: &Context) -> &'static PuzzleEntry {
    context.course_puzzle.unwrap_or_else(|| {
        let unsolved = course::ids().find(|(_, id)| !context.learning.has_solved(id));
        first_unsolved(unsolved.map_or(Chapter::FirstSteps, |(chapter, _)| chapter), context)
    })
}

fn first_unsolved(chapter: Chapter, context: &Context) -> &'static PuzzleEntry {
    let all = course::chapter(chapter);
    all.iter().find(|entry| !context.learning.has_solved(&entry.id)).unwrap_or(&all[0])
}

fn chosen_chapter(context: &Context) -> Chapter {
    if let Source::Course(chapter) = chosen_puzzle(context).source { chapter } else { Chapter::FirstSteps }
}

fn route_of_pasted(text: &str) -> Result<Route> {
    let fumen = Fumen::find(text)?;
    Ok(match file::in_fumen(&fumen) {
        Some(puzzle) => Route::Puzzle(PuzzleEntry::own(puzzle?)),
        None => Route::Drill(Arc::new(Drill::of_fumen(&fumen)?)),
    })
}

/// As in `7 of 10 clean (70%)`.
fn record_text(record: DrillRecord, texts: Texts) -> String {
    match (100 * u64::from(record.clean)).checked_div(record.tries.into()) {
        Some(percent) => texts.fill(Text::DrillRecord, &[&record.clean, &record.tries, &percent]),
        None => texts.get(Text::DrillUntried).into(),
    }
}

impl Tab {
    fn name(self) -> Text {
        match self {
            Self::Course => Text::LearnCourse,
            Self::Openers => Text::LearnOpeners,
            Self::Daily => Text::LearnDaily,
            Self::Mistakes => Text::LearnMistakes,
            Self::Own => Text::LearnOwn,
        }
    }

    fn help(self) -> Text {
        match self {
            Self::Course => Text::LearnHelpCourse,
            Self::Openers => Text::LearnHelpOpeners,
            Self::Daily => Text::LearnHelpDaily,
            Self::Mistakes => Text::LearnHelpMistakes,
            Self::Own => Text::LearnHelpOwn,
        }
    }
}

impl LearnPage {
    pub fn new(reader: Reader) -> Self {
        Self {
            tab: Tab::Course,
            dailies: Vec::new(),
            own: Vec::new(),
            mistakes: Vec::new(),
            reading_mistakes: reader.read(kept_mistakes),
            last_mistake: 0,
            reader,
            reading_own: None,
        }
    }

    fn turn_tab(&mut self, step: i32) {
        self.tab = cycle(Tab::VARIANTS, &self.tab, step);
        if self.tab == Tab::Daily && self.dailies.is_empty() {
            self.dailies = std::iter::successors(Some(today()), |date| date.yesterday().ok())
                .take(DAYS)
                .map(PuzzleEntry::daily)
                .collect();
        }
    }

    /// The puzzle that a row leads to. On the tabs that is the first of the list.
    fn entry(&self, item: LearnItem, context: &Context) -> Option<&PuzzleEntry> {
        match (self.tab, item) {
            (Tab::Course, _) => Some(chosen_puzzle(context)),
            (_, LearnItem::Daily(index)) => self.dailies.get(index),
            (_, LearnItem::Own(index)) => self.own.get(index),
            (Tab::Daily, LearnItem::Tab) => self.dailies.first(),
            (Tab::Own, LearnItem::Tab) => self.own.first(),
            _ => None,
        }
    }

    fn opener(&self, item: LearnItem) -> Option<&'static Arc<Drill>> {
        match (self.tab, item) {
            (_, LearnItem::Opener(index)) => openers::all().get(index),
            (Tab::Openers, LearnItem::Tab) => openers::all().first(),
            _ => None,
        }
    }

    fn mistake_index(&self, item: LearnItem) -> Option<usize> {
        match (self.tab, item) {
            (_, LearnItem::Mistake(index)) => Some(index),
            (Tab::Mistakes, LearnItem::Tab) if !self.mistakes.is_empty() => Some(0),
            _ => None,
        }
    }

    fn open_mistake(&mut self, index: usize) -> Reply {
        self.last_mistake = index;
        let route = self.mistakes.get(index).map(|kept| Route::KeptMistake(Box::new(kept.retry.clone())));
        route.map_or(Reply::Handled, Reply::Open)
    }

    fn open_editor(&mut self, entry: Option<PuzzleEntry>) -> Reply {
        self.reading_own = None;
        Reply::Open(Route::Editor(entry.map(|entry| entry.puzzle)))
    }

    fn poll_files(&mut self, context: &mut Context) {
        let reading = self.reading_own.get_or_insert_with(|| self.reader.read(own_puzzles));
        let mut problems = Vec::new();
        if let Some(read) = reading.poll() {
            (self.own, problems) = read;
        }
        if let Some((mistakes, unreadable)) = self.reading_mistakes.poll() {
            self.mistakes = mistakes;
            problems.extend(unreadable);
        }
        for problem in problems.iter().take(MOST_WARNINGS) {
            context.feedback.queue_warning(problem);
        }
    }
}

impl MenuPage for LearnPage {
    type Item = LearnItem;
    const WIDTH: i32 = 1100;
    const HEIGHT: i32 = 500;
    const ASIDE: i32 = 268;

    fn heading(&self) -> Text {
        Text::TitleLearn
    }

    fn items(&self, _context: &Context) -> Vec<LearnItem> {
        let of_tab: Vec<LearnItem> = match self.tab {
            Tab::Course => vec![LearnItem::Chapter, LearnItem::Number, LearnItem::Start],
            Tab::Openers => (0..openers::all().len()).map(LearnItem::Opener).chain([LearnItem::Paste]).collect(),
            Tab::Daily => (0..self.dailies.len()).map(LearnItem::Daily).collect(),
            Tab::Mistakes => (0..self.mistakes.len()).map(LearnItem::Mistake).collect(),
            Tab::Own => (0..self.own.len()).map(LearnItem::Own).chain([LearnItem::Make]).collect(),
        };
        [vec![LearnItem::Tab], of_tab].concat()
    }

    fn row(&self, item: LearnItem, context: &Context) -> MenuRow {
        let help = self.tab.help();
        match item {
            LearnItem::Tab => {
                MenuRow::explained(Text::SettingGroup, help).choosing(tabs(Tab::VARIANTS, self.tab, Tab::name))
            }
            LearnItem::Chapter => rows::chapters(chosen_chapter(context)),
            LearnItem::Number => rows::numbers(chosen_chapter(context), chosen_puzzle(context), context),
            LearnItem::Start => {
                MenuRow::explained(Text::ChooseStart, learn_words::chapter(chosen_chapter(context)).help)
                    .with_look(RowLook::MainButton)
            }
            LearnItem::Opener(index) => rows::opener(&openers::all()[index], context).with_help(help),
            LearnItem::Paste => {
                MenuRow::explained(Text::ToolPaste, Text::LearnHelpPaste).showing(keyboard_shortcut('V', context))
            }
            LearnItem::Daily(0) => {
                MenuRow { label: Text::LearnToday.into(), ..rows::puzzle(&self.dailies[0], context).with_help(help) }
            }
            LearnItem::Daily(index) => rows::puzzle(&self.dailies[index], context).with_help(help),
            LearnItem::Mistake(index) => rows::mistake(&self.mistakes[index], context).with_help(help),
            LearnItem::Own(index) => rows::puzzle(&self.own[index], context).with_help(help),
            LearnItem::Make => MenuRow::explained(Text::LearnMake, Text::MakeHelpEditor).with_look(RowLook::MainButton),
        }
    }

    /// Enter starts from any row.
    fn act(&mut self, item: LearnItem, row_action: RowAction, context: &mut Context) -> Reply {
        let chapter = chosen_chapter(context);
        match (item, row_action) {
            (LearnItem::Chapter, RowAction::Adjust(step)) => {
                context.course_puzzle = Some(first_unsolved(cycle(Chapter::VARIANTS, &chapter, step), context));
            }
            (LearnItem::Number, RowAction::Adjust(step)) => {
                let all = course::chapter(chapter);
                let index = course::index_in_chapter(chapter, &chosen_puzzle(context).id);
                context.course_puzzle = Some(&all[cycle_index(index, all.len(), step)]);
            }
            (LearnItem::Start, RowAction::Adjust(_)) => {}
            (_, RowAction::Adjust(step)) => self.turn_tab(step),
            (_, RowAction::Erase) => {}
            (LearnItem::Paste, RowAction::Choose) => context.feedback.request(Request::Paste),
            (_, RowAction::Choose) if self.tab == Tab::Mistakes => {
                return self.open_mistake(self.mistake_index(item).unwrap_or(0));
            }
            (_, RowAction::Choose) => {
                if let Some(entry) = self.entry(item, context) {
                    return Reply::Open(Route::Puzzle(entry.clone()));
                }
                if let Some(drill) = self.opener(item) {
                    return Reply::Open(Route::Drill(drill.clone()));
                }
                return self.open_editor(None);
            }
        }
        Reply::Handled
    }

    fn turn_page(&mut self, _selected: LearnItem, step: i32) -> Reply {
        self.turn_tab(step);
        Reply::Handled
    }

    fn place(&self, context: &Context) -> Place {
        if self.tab == Tab::Course { places::of_chapter(chosen_chapter(context)) } else { places::MENU }
    }

    fn hints(&self, selected: LearnItem, legend: Legend) -> Option<Vec<Hint>> {
        let start = legend.menu_hint(&[Intent::Confirm], Text::ChooseStart);
        Some(match selected {
            LearnItem::Own(_) => vec![start, EDIT.hint((), Text::LearnEdit, legend), legend.back()],
            LearnItem::Paste | LearnItem::Make => vec![legend.choose(), legend.back()],
            _ => vec![legend.change(), start, legend.back()],
        })
    }

    fn decorate(&self, painter: &mut Painter, margins: Margins, selected: Option<LearnItem>, context: &Context) {
        let (texts, item) = (context.texts, selected.unwrap_or(LearnItem::Tab));
        if let Some(entry) = self.entry(item, context) {
            let goal = entry.puzzle.goal.as_ref();
            let text = goal.map_or(texts.get(Text::LearnPosition).into(), |goal| learn_words::goal(goal, texts));
            let title = learn_words::of_entry(entry, texts).title;
            let shape = goal.and_then(|goal| goal.shape.as_ref());
            BoardPreview { title, text, board: &entry.puzzle.board, shape }.draw(painter, margins.aside);
        } else if let Some(drill) = self.opener(item) {
            let title = learn_words::of_drill(drill, texts).title;
            let text = record_text(context.learning.drill(&drill.id), texts);
            BoardPreview { title, text, board: &drill.plans[0].first_shape(), shape: None }
                .draw(painter, margins.aside);
        } else if let Some(index) = self.mistake_index(item) {
            let retry = &self.mistakes[index].retry;
            let title = texts.show(&words::rules_name(retry.setup.rules())).into();
            let text = coach_words::retry_goal(retry, texts);
            BoardPreview { title, text, board: &retry.setup.board.clone().unwrap_or_default(), shape: None }
                .draw(painter, margins.aside);
        } else {
            painter.picture(margins.aside, if self.tab == Tab::Own { Picture::EDITOR } else { Picture::OPENERS });
        }
    }

    fn intercept(&mut self, event: ScreenEvent, context: &mut Context) -> Reply {
        self.poll_files(context);
        match event {
            ScreenEvent::Pasted(text) => open_or_say_why(route_of_pasted(text), context),
            ScreenEvent::Answered(Answer::Retried) => self.open_mistake(self.last_mistake + 1),
            _ => Reply::Ignored,
        }
    }

    fn command(&mut self, selected: LearnItem, event: ScreenEvent) -> Reply {
        match selected {
            LearnItem::Own(index) if EDIT.meant_by(event).is_some() => self.open_editor(self.own.get(index).cloned()),
            _ => Reply::Ignored,
        }
    }
}
