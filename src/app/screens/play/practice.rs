//! Practice's tools: gravity, garbage, painting, the queue, fumen pages, the finesse trainer and the perfect-clear
//! finder. They work on the first seat.

use strum::VariantArray;

use super::advice::Advice;
use super::finder::Finder;
use super::pages::{self, Pages};
use crate::app::clipboard::shortcut_if_any;
use crate::app::context::Context;
use crate::app::cursor::{RowAction, cycle};
use crate::app::feedback::Request;
use crate::app::launch::{PracticeSettings, Trainer};
use crate::app::question::Question;
use crate::app::route::Route;
use crate::app::screen::{MouseAction, Reply};
use crate::audio::Sound;
use crate::bot::solver::forecast::can_forecast;
use crate::exchange::fumen::Fumen;
use crate::game::finesse::{self, Press};
use crate::game::{
    Block, Cell, Edit, EditedPosition, Game, GarbageTerms, Key, Lock, PackedBoard, Piece, PieceKind, Rules, Seat,
};
use crate::input::Action;
use crate::run::Runner;
use crate::ui::{MenuRow, Text};
use crate::util::task::Waker;

const SEAT: Seat = Seat::FIRST;

/// In the menu's order.
#[derive(Clone, Copy, VariantArray)]
pub enum Tool {
    Gravity,
    Trainer,
    Finder,
    Garbage,
    Backfire,
    Messiness,
    Queue,
    Clear,
    Page,
    Paste,
}

pub struct Practice {
    pub pages: Pages,
    /// Only in rules that it knows.
    pub finder: Option<Finder>,
    trainer: Trainer,
    /// What the mouse paints until its button is next pressed.
    brush: Option<Block>,
    last_painted: Option<Cell>,
    /// A stroke of the mouse is one step for undo.
    has_stroke_begun: bool,
}

/// A level, or none at all.
fn gravity(game: &Game) -> Option<u32> {
    let well = game.well(SEAT);
    (!well.is_weightless()).then(|| well.level())
}

fn step_gravity(step: i32, runner: &mut Runner) {
    let setup = runner.game().setup();
    let levels = setup.rules().offered_levels(setup.mode()).into_iter();
    let offered: Vec<Option<u32>> = [None].into_iter().chain(levels.map(Some)).collect();
    let index = offered.iter().position(|&level| level == gravity(runner.game())).unwrap_or(0);
    let next = index.saturating_add_signed(step as isize).min(offered.len() - 1);
    runner.edit(SEAT, [Edit::Gravity(offered[next])]);
}

/// As one step, which the player can undo.
fn edit(edits: Vec<Edit>, runner: &mut Runner) {
    if !edits.is_empty() {
        runner.edit(SEAT, [Edit::Checkpoint].into_iter().chain(edits));
    }
}

pub fn set_queue(pieces: &[PieceKind], runner: &mut Runner) {
    edit(vec![Edit::Queue { hold: None, pieces: pieces.to_vec() }], runner);
}

pub fn paste(fumen: &Fumen, runner: &mut Runner) {
    edit(pages::opening(fumen, runner.game()), runner);
}

/// As the game's start, which cannot be undone.
pub fn start_from(fumen: &Fumen, runner: &mut Runner) {
    runner.edit(SEAT, pages::opening(fumen, runner.game()));
}

/// Sets up each position as a step of undo, the oldest first.
fn return_to(positions: &[EditedPosition], runner: &mut Runner) {
    let text_of = |position: &EditedPosition| position.page.as_ref().map(|page| page.text.clone());
    let mut edits = Vec::new();
    let mut previous = &EditedPosition::default();
    for position in positions.iter().rev() {
        if !edits.is_empty() {
            edits.push(Edit::CarriedCheckpoint);
        }
        if let Some(page) = &position.page {
            edits.extend((text_of(position) != text_of(previous)).then(|| Edit::Fumen(page.text.to_string())));
            edits.push(Edit::Page(page.number));
        }
        edits.push(Edit::Board(position.board.clone()));
        if (position.hold, &position.pieces) != (previous.hold, &previous.pieces) {
            edits.push(Edit::Queue { hold: position.hold, pieces: position.pieces.clone() });
        }
        previous = position;
    }
    runner.edit(SEAT, edits);
}

impl Practice {
    pub fn new(rules: &Rules, waker: Waker) -> Self {
        Self {
            pages: Pages::default(),
            finder: can_forecast(rules).then(|| Finder::new(waker)),
            trainer: Trainer::default(),
            brush: None,
            last_painted: None,
            has_stroke_begun: false,
        }
    }

    fn finds_clears(&self) -> bool {
        self.finder.as_ref().is_some_and(|finder| finder.is_on)
    }

    fn set_finding(&mut self, is_on: bool) {
        self.finder.iter_mut().for_each(|finder| finder.is_on = is_on);
    }

    pub fn caption(&self, game: &Game, advice: &Advice, context: &Context) -> String {
        let note = advice.note.clone().or_else(|| self.pages.caption(context.texts));
        let text = match note {
            // A tall page may leave no room for a piece, and is still to be read.
            Some(note) if !game.is_over() || game.player(SEAT).is_at_edited_position() => return note,
            _ if game.is_over() => Text::PracticeEnded,
            _ if game.player(SEAT).is_at_edited_position() => Text::PracticeEdited,
            _ if context.is_using_keyboard() => Text::PracticePaint,
            _ => Text::PracticeTools,
        };
        context.texts.get(text).into()
    }

    /// The page's own piece, while the board is the page's.
    pub fn marker(&self, game: &Game) -> Option<Piece> {
        self.pages.piece_on(game.well(SEAT).board()).filter(|_| game.player(SEAT).is_at_edited_position())
    }

    pub fn settings(&self, game: &Game, positions: Vec<EditedPosition>) -> PracticeSettings {
        PracticeSettings {
            positions,
            trainer: self.trainer,
            finds_clears: self.finds_clears(),
            gravity: gravity(game),
            garbage: game.well(SEAT).garbage_terms(),
        }
    }

    pub fn apply_settings(&mut self, settings: PracticeSettings, runner: &mut Runner) {
        self.trainer = settings.trainer;
        self.set_finding(settings.finds_clears);
        if settings.gravity != gravity(runner.game()) {
            runner.edit(SEAT, [Edit::Gravity(settings.gravity)]);
        }
        if settings.garbage != runner.game().well(SEAT).garbage_terms() {
            runner.edit(SEAT, [Edit::Garbage(settings.garbage)]);
        }
        return_to(&settings.positions, runner);
    }

    pub fn offered_tools(&self, game: &Game) -> Vec<Tool> {
        let terms = game.well(SEAT).garbage_terms();
        let is_offered = |tool: &Tool| match tool {
            Tool::Trainer => game.well(SEAT).counts_finesse(),
            Tool::Finder => self.finder.is_some(),
            Tool::Backfire => game.setup().rules().attack.is_some(),
            Tool::Messiness => terms.rate > 0 || terms.backfire,
            Tool::Page => self.pages.count() > 1,
            _ => true,
        };
        Tool::VARIANTS.iter().copied().filter(is_offered).collect()
    }

    pub fn tool_rows(&self, game: &Game, context: &Context) -> Vec<MenuRow> {
        self.offered_tools(game).into_iter().map(|tool| self.tool_row(tool, game, context)).collect()
    }

    fn tool_row(&self, tool: Tool, game: &Game, context: &Context) -> MenuRow {
        let texts = context.texts;
        let terms = game.well(SEAT).garbage_terms();
        let row = |name: Text, help: Text| MenuRow::new(name).with_help(help);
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
            Tool::Finder => row(Text::AimPerfect, Text::ToolHelpFinder).adjusting(if self.finds_clears() {
                Text::ValueOn
            } else {
                Text::ValueOff
            }),
            Tool::Garbage => row(Text::ToolGarbage, Text::ChooseHelpRate).adjusting(match terms.rate {
                0 => texts.get(Text::ValueNone).into(),
                rate => texts.fill(Text::ValueRate, &[&rate]),
            }),
            Tool::Backfire => row(Text::ModeBackfire, Text::ToolHelpBackfire).adjusting(if terms.backfire {
                Text::ValueOn
            } else {
                Text::ValueOff
            }),
            Tool::Messiness => {
                row(Text::ChooseMessiness, Text::ChooseHelpMessiness).adjusting(format!("{}%", terms.messiness))
            }
            Tool::Queue => row(Text::ToolQueue, Text::ToolHelpQueue),
            Tool::Clear => row(Text::ToolClear, Text::ToolHelpClear),
            Tool::Page => row(Text::ToolPage, Text::ToolHelpPage).adjusting(format!(
                "{} / {}",
                self.pages.number() + 1,
                self.pages.count()
            )),
            Tool::Paste => row(Text::ToolPaste, Text::ToolHelpPaste).showing(shortcut_if_any('V', context)),
        }
    }

    pub fn use_tool(&mut self, tool: Tool, row_action: RowAction, runner: &mut Runner, context: &mut Context) -> Reply {
        let (terms, step) = (runner.game().well(SEAT).garbage_terms(), row_action.step());
        let rates = [&[0][..], &GarbageTerms::OFFERED_RATES].concat();
        let mut set_garbage = |terms: GarbageTerms| runner.edit(SEAT, [Edit::Garbage(terms)]);
        match tool {
            _ if step == 0 => {}
            Tool::Garbage => set_garbage(GarbageTerms { rate: cycle(&rates, &terms.rate, step), ..terms }),
            Tool::Backfire => set_garbage(GarbageTerms { backfire: !terms.backfire, ..terms }),
            Tool::Messiness => {
                set_garbage(GarbageTerms {
                    messiness: cycle(&GarbageTerms::OFFERED_MESSINESS, &terms.messiness, step),
                    ..terms
                });
            }
            Tool::Gravity => step_gravity(step, runner),
            Tool::Trainer => self.trainer = cycle(Trainer::VARIANTS, &self.trainer, step),
            Tool::Finder => self.set_finding(!self.finds_clears()),
            Tool::Page => self.turn_page(step, runner),
            // The others have no value to adjust.
            _ if row_action != RowAction::Choose => {}
            Tool::Queue => return Reply::Open(Route::Prompt(Question::Queue)),
            Tool::Clear => edit(vec![Edit::Board(PackedBoard::default())], runner),
            Tool::Paste => context.feedback.request(Request::Paste),
        }
        Reply::Handled
    }

    /// `cell` is the one under the pointer. A press on an empty cell paints, and any other erases.
    pub fn paint(&mut self, cell: Option<Cell>, action: MouseAction, runner: &mut Runner) {
        let previous = self.last_painted;
        if matches!(action, MouseAction::Move | MouseAction::Press) {
            self.has_stroke_begun = false;
        }
        self.last_painted = if action == MouseAction::Move { None } else { cell };
        let Some(cell) = self.last_painted else { return };
        let is_filled = |runner: &Runner, cell: Cell| runner.game().well(SEAT).board().get(cell).is_some();
        if action != MouseAction::Drag {
            self.brush = (action == MouseAction::Press && !is_filled(runner, cell)).then_some(Block::Garbage);
        }
        // A quick drag skips cells between two events.
        let from = if action == MouseAction::Drag { previous.unwrap_or(cell) } else { cell };
        for at in from.line_to(cell) {
            if is_filled(runner, at) != self.brush.is_some() {
                let checkpoint = (!self.has_stroke_begun).then_some(Edit::Checkpoint);
                runner.edit(SEAT, checkpoint.into_iter().chain([Edit::Cell(at, self.brush)]));
                self.has_stroke_begun = true;
            }
        }
    }

    pub fn turn_page(&self, step: i32, runner: &mut Runner) {
        edit(self.pages.turning(step, runner.game()), runner);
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
        let label = |key: Key| legend.button_for(Action::Game(key)).map_or("?".into(), |button| legend.label(button));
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
