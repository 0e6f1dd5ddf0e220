//! Practice's tools: gravity, painting, the queue, fumen pages and the finesse trainer. They work on the first seat.

use strum::VariantArray;

use super::advice::Advice;
use crate::app::clipboard::{copy_position, shortcut_name};
use crate::app::context::Context;
use crate::app::cursor::{RowAction, cycle};
use crate::app::feedback::Request;
use crate::app::launch::{ToolSettings, Trainer};
use crate::app::question::Question;
use crate::app::route::Route;
use crate::app::screen::{MouseAction, Reply};
use crate::audio::Sound;
use crate::exchange::fumen::{self, Page, Quiz};
use crate::game::finesse::{self, Press};
use crate::game::{Block, Cell, Edit, Game, Key, Lock, PieceKind, Seat};
use crate::input::Action;
use crate::run::Runner;
use crate::ui::{MenuRow, Text, Texts};
use crate::util::text::printable;

const SEAT: Seat = Seat::FIRST;

/// In the menu's order.
#[derive(Clone, Copy, VariantArray)]
pub enum Tool {
    Gravity,
    Trainer,
    Queue,
    Clear,
    Page,
    Paste,
    Copy,
}

#[derive(Default)]
pub struct Practice {
    pages: Vec<Page>,
    page: usize,
    trainer: Trainer,
    /// What the mouse paints until its button is next pressed.
    brush: Option<Block>,
    last_painted: Option<Cell>,
}

/// A level, or none at all.
fn gravity(game: &Game) -> Option<u32> {
    let well = game.well(SEAT);
    (!well.is_weightless()).then(|| well.level())
}

fn step_gravity(step: i32, runner: &mut Runner) {
    let setup = runner.game().setup();
    let levels = setup.mode().offered_levels(setup.rules()).into_iter();
    let offered: Vec<Option<u32>> = [None].into_iter().chain(levels.map(Some)).collect();
    let index = offered.iter().position(|&level| level == gravity(runner.game())).unwrap_or(0);
    let next = index.saturating_add_signed(step as isize).min(offered.len() - 1);
    runner.edit(SEAT, Edit::Gravity(offered[next]));
}

pub fn set_queue(pieces: &[PieceKind], runner: &mut Runner, advice: &mut Advice) {
    *advice = Advice::default();
    runner.edit(SEAT, Edit::Queue { hold: None, pieces: pieces.to_vec() });
}

pub fn caption<'a>(game: &Game, advice: &'a Advice, context: &Context) -> &'a str {
    let text = match &advice.note {
        _ if game.is_over() => Text::PracticeEnded,
        Some(note) => return note,
        None if context.is_using_keyboard() => Text::PracticePaint,
        None => Text::PracticeTools,
    };
    context.texts.get(text)
}

impl Practice {
    pub fn pages(&self) -> &[Page] {
        &self.pages
    }

    pub fn tool_settings(&self, game: &Game) -> ToolSettings {
        ToolSettings { trainer: self.trainer, gravity: gravity(game) }
    }

    pub fn apply_tool_settings(&mut self, tools: ToolSettings, runner: &mut Runner) {
        self.trainer = tools.trainer;
        if tools.gravity != gravity(runner.game()) {
            runner.edit(SEAT, Edit::Gravity(tools.gravity));
        }
    }

    pub fn offered_tools(&self, game: &Game) -> Vec<Tool> {
        let is_offered = |tool: &Tool| match tool {
            Tool::Trainer => game.well(SEAT).counts_finesse(),
            Tool::Page => self.pages.len() > 1,
            _ => true,
        };
        Tool::VARIANTS.iter().copied().filter(is_offered).collect()
    }

    pub fn tool_rows(&self, game: &Game, context: &Context) -> Vec<MenuRow> {
        self.offered_tools(game).into_iter().map(|tool| self.tool_row(tool, game, context)).collect()
    }

    fn tool_row(&self, tool: Tool, game: &Game, context: &Context) -> MenuRow {
        let texts = context.texts;
        let row = |name: Text, help: Text| MenuRow::new(name).with_help(help);
        let shortcut = |letter: char| if context.is_using_keyboard() { shortcut_name(letter) } else { String::new() };
        match tool {
            Tool::Gravity => row(Text::ToolGravity, Text::ToolHelpGravity).adjusting(match gravity(game) {
                Some(level) => texts.fill(Text::ValueLevel, &[&level]),
                None => texts.get(Text::ValueNone).into(),
            }),
            Tool::Trainer => row(Text::ToolTrainer, Text::ToolHelpTrainer).adjusting(match self.trainer {
                Trainer::Off => Text::ValueOff,
                Trainer::Show => Text::TrainerShow,
                Trainer::Retry => Text::TrainerRetry,
            }),
            Tool::Queue => row(Text::ToolQueue, Text::ToolHelpQueue),
            Tool::Clear => row(Text::ToolClear, Text::ToolHelpClear),
            Tool::Page => {
                row(Text::ToolPage, Text::ToolHelpPage).adjusting(format!("{} / {}", self.page + 1, self.pages.len()))
            }
            Tool::Paste => row(Text::ToolPaste, Text::ToolHelpPaste).showing(shortcut('V')),
            Tool::Copy => row(Text::ToolCopy, Text::ToolHelpCopy).showing(shortcut('C')),
        }
    }

    pub fn use_tool(
        &mut self,
        tool: Tool,
        row_action: RowAction,
        runner: &mut Runner,
        advice: &mut Advice,
        context: &mut Context,
    ) -> Reply {
        match tool {
            Tool::Gravity => step_gravity(row_action.step(), runner),
            Tool::Trainer => self.trainer = cycle(Trainer::VARIANTS, &self.trainer, row_action.step()),
            Tool::Page => self.turn_page(row_action.step(), runner, advice, context.texts),
            // The others have no value to adjust.
            _ if row_action != RowAction::Choose => {}
            Tool::Queue => return Reply::Open(Route::Prompt(Question::Queue)),
            Tool::Clear => runner.edit(SEAT, Edit::Board(Box::default())),
            Tool::Paste => context.feedback.request(Request::Paste),
            Tool::Copy => copy_position(runner.game().well(SEAT), context),
        }
        Reply::Handled
    }

    /// `cell` is the one under the pointer. A press on an empty cell paints, and any other erases.
    pub fn paint(&mut self, cell: Option<Cell>, action: MouseAction, runner: &mut Runner) {
        let previous = self.last_painted;
        self.last_painted = if action == MouseAction::Move { None } else { cell };
        let Some(cell) = self.last_painted else { return };
        let is_filled = |runner: &Runner, cell: Cell| runner.game().well(SEAT).board().get(cell).is_some();
        if action != MouseAction::Drag {
            self.brush = (action == MouseAction::Press && !is_filled(runner, cell)).then_some(Block::Garbage);
        }
        // A quick drag skips cells between two events.
        let mut at = if action == MouseAction::Drag { previous.unwrap_or(cell) } else { cell };
        loop {
            at = at + Cell::new((cell.x - at.x).signum(), (cell.y - at.y).signum());
            if is_filled(runner, at) != self.brush.is_some() {
                runner.edit(SEAT, Edit::Cell(at, self.brush));
            }
            if at == cell {
                return;
            }
        }
    }

    pub fn paste(&mut self, text: &str, runner: &mut Runner, advice: &mut Advice, context: &mut Context) {
        match fumen::decode(text) {
            Ok(pages) => self.load_pages(pages, runner, advice, context.texts),
            Err(error) => _ = context.feedback.toast(&format!("{error:#}")),
        }
    }

    pub fn load_pages(&mut self, pages: Vec<Page>, runner: &mut Runner, advice: &mut Advice, texts: Texts) {
        self.pages = pages;
        self.page = 0;
        self.turn_page(0, runner, advice, texts);
    }

    pub fn turn_page(&mut self, step: i32, runner: &mut Runner, advice: &mut Advice, texts: Texts) {
        let Some(last) = self.pages.len().checked_sub(1) else { return };
        self.page = self.page.saturating_add_signed(step as isize).min(last);
        let page = &self.pages[self.page];
        runner.edit(SEAT, Edit::Board(Box::new(page.board.clone())));
        let Quiz { hold, queue, .. } = fumen::starting_queue(&self.pages[self.page..]);
        if !queue.is_empty() {
            runner.edit(SEAT, Edit::Queue { hold, pieces: queue });
        }
        let comment = Quiz::parse(&page.comment).map_or(page.comment.clone(), |quiz| quiz.text.unwrap_or_default());
        let number =
            if last > 0 { texts.fill(Text::PracticePage, &[&(self.page + 1), &(last + 1)]) } else { String::new() };
        let note = format!("{number}  {}", printable(&comment, 100)).trim().to_owned();
        *advice = Advice { marker: page.piece, note: (!note.is_empty()).then_some(note) };
    }

    /// Whether the trainer takes this piece back.
    pub fn must_retry(&self, lock: &Lock) -> bool {
        lock.finesse_faults > 0 && self.trainer == Trainer::Retry
    }

    /// After wasted presses, shows the shortest keys.
    pub fn show_finesse(&self, lock: &Lock, advice: &mut Advice, context: &mut Context) {
        if lock.finesse_faults == 0 || self.trainer == Trainer::Off {
            return;
        }
        let legend = context.legend();
        let label =
            |key: Key| legend.button_for(Action::Game(key)).map_or("?".into(), |button| legend.labels.of(button));
        let describe = |press: &Press| match *press {
            Press::Tap(key) => label(key),
            Press::HoldToWall(key) => context.texts.fill(Text::TrainerHold, &[&label(key)]),
        };
        let presses: Vec<String> =
            finesse::shortest(lock.piece).iter().map(describe).chain([label(Key::Drop)]).collect();
        advice.note = Some(context.texts.fill(Text::TrainerShortest, &[&presses.join(", ")]));
        advice.marker = self.must_retry(lock).then_some(lock.piece);
        context.feedback.play(Sound::Fault);
    }
}
