//! Practice's tools: gravity, painting, the queue, fumen pages and the finesse trainer.

use super::Play;
use crate::app::page::{Verb, cycle};
use crate::app::screens::Prompt;
use crate::app::{Context, Mouse, Request, Step};
use crate::bot::review;
use crate::exchange::fumen::{self, Page, Quiz};
use crate::exchange::text::printable;
use crate::game::finesse::{self, Press};
use crate::game::{Block, Cell, Change, Edit, Game, Key, Kind, Lock, Piece};
use crate::input::{Action, Device, Intent};
use crate::ui::{BLOCK, Hint, Row, play};

const LONGEST_QUEUE: usize = 1000;

#[derive(Clone, Copy, Default, PartialEq)]
enum Trainer {
    Off,
    #[default]
    Show,
    Retry,
}

#[derive(Clone, Copy)]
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
    /// Where the mouse last painted.
    stroke: Option<Cell>,
    pub marker: Option<Piece>,
    note: Option<String>,
}

impl Practice {
    pub fn forget_advice(&mut self) {
        (self.marker, self.note) = (None, None);
    }

    pub fn caption<'a>(&'a self, game: &Game, context: &Context) -> Option<&'a str> {
        let key = match &self.note {
            _ if !game.setup().mode.is_sandbox() => return None,
            _ if game.is_over() => "practice.ended",
            Some(note) => return Some(note),
            None if context.device == Device::Keyboard => "practice.paint",
            None => "practice.tools",
        };
        Some(context.texts.get(key))
    }
}

/// The hold and queue of the first page: its quiz, or else the pieces of all the pages.
pub fn queue_of(pages: &[Page]) -> (Option<Kind>, Vec<Kind>) {
    match pages.first().and_then(|page| Quiz::parse(&page.comment)) {
        Some(quiz) => (quiz.hold, quiz.queue),
        None => (None, pages.iter().filter_map(|page| Some(page.piece?.kind)).take(LONGEST_QUEUE).collect()),
    }
}

pub fn copy_position(game: &Game, context: &mut Context) {
    context.request(Request::Copy(fumen::encode(&[Page::of(game.player().well())])));
    context.confirm(context.texts.get("notice.copied"));
}

fn shortcut_name(letter: char) -> String {
    format!("{}+{letter}", if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" })
}

pub fn copy_hint(context: &Context) -> Hint {
    let hint = context.menu_hint(&[Intent::Erase], "hint.copy");
    if context.device == Device::Keyboard { Hint { keys: shortcut_name('C'), ..hint } } else { hint }
}

impl Play {
    pub(super) fn tools(&self) -> Vec<Tool> {
        let tools = [Tool::Gravity, Tool::Trainer, Tool::Queue, Tool::Clear, Tool::Page, Tool::Paste, Tool::Copy];
        let is_offered = |tool: &Tool| match tool {
            Tool::Trainer => self.setup().rules.is_like_modern(),
            Tool::Page => self.practice.pages.len() > 1,
            _ => true,
        };
        tools.into_iter().filter(|tool| self.setup().mode.is_sandbox() && is_offered(tool)).collect()
    }

    fn gravity(&self) -> Option<u32> {
        let well = self.session.game().player().well();
        (!well.is_weightless()).then(|| well.level())
    }

    pub(super) fn tool_row(&self, tool: Tool, context: &Context) -> Row {
        let (texts, practice) = (&context.texts, &self.practice);
        let row = |name: &str| Row::new(texts.of("tool", name)).helped(texts.of("tool.help", name));
        let shortcut =
            |letter: char| if context.device == Device::Keyboard { shortcut_name(letter) } else { String::new() };
        match tool {
            Tool::Gravity => row("gravity").choosing(
                self.gravity().map_or(texts.get("value.none").into(), |level| texts.fill("value.level", &[&level])),
            ),
            Tool::Trainer => row("trainer")
                .choosing(texts.get(["value.off", "trainer.show", "trainer.retry"][practice.trainer as usize])),
            Tool::Queue => row("queue"),
            Tool::Clear => row("clear"),
            Tool::Page => row("page").choosing(format!("{} / {}", practice.page + 1, practice.pages.len())),
            Tool::Paste => row("paste").showing(shortcut('V')),
            Tool::Copy => row("copy").showing(shortcut('C')),
        }
    }

    pub(super) fn use_tool(&mut self, tool: Tool, verb: Verb, context: &mut Context) -> Step {
        match (tool, verb) {
            (Tool::Gravity, _) => {
                let levels = &self.setup().rules.levels;
                let offered = levels.range.clone().step_by(levels.step as usize).take(30).map(Some);
                let offered: Vec<Option<u32>> = [None].into_iter().chain(offered).collect();
                let at = offered.iter().position(|&level| level == self.gravity()).unwrap_or(0);
                let next = offered.get(at.saturating_add_signed(verb.step() as isize)).or(offered.last());
                self.edit(Edit::Gravity(next.copied().flatten()), context);
            }
            (Tool::Trainer, _) => {
                self.practice.trainer =
                    cycle(&[Trainer::Off, Trainer::Show, Trainer::Retry], &self.practice.trainer, verb.step())
            }
            (Tool::Page, _) => self.turn_page(verb.step(), context),
            (_, Verb::Adjust(_) | Verb::Erase) => {}
            (Tool::Queue, _) => {
                let [heading, help] = ["tool.queue", "prompt.queue"].map(|key| context.texts.get(key));
                return Step::open(Prompt::new(heading, help.into(), "IOTSZJL", LONGEST_QUEUE, |_| true));
            }
            (Tool::Clear, _) => self.edit(Edit::Board(Box::default()), context),
            (Tool::Paste, _) => context.request(Request::Paste),
            (Tool::Copy, _) => copy_position(self.session.game(), context),
        }
        Step::Stay
    }

    /// A restart keeps the tools as they were set.
    pub(super) fn keep_tools_of(&mut self, previous: &Self, context: &mut Context) {
        self.practice.trainer = previous.practice.trainer;
        if self.setup().mode.is_sandbox() && self.gravity() != previous.gravity() {
            self.edit(Edit::Gravity(previous.gravity()), context);
        }
    }

    fn edit(&mut self, edit: Edit, context: &mut Context) {
        self.session.enter(0, Change::Edit(Box::new(edit)));
        self.digest(context);
        self.save(context);
    }

    pub(super) fn set_queue(&mut self, letters: &str, context: &mut Context) {
        if let Ok(pieces) = Kind::parse_all(letters) {
            self.practice.forget_advice();
            self.edit(Edit::Queue { hold: None, pieces }, context);
        }
    }

    pub(super) fn paint(&mut self, x: i32, y: i32, mouse: Mouse, context: &mut Context) {
        let field = play::field_area(self.setup());
        if mouse == Mouse::Move || !field.contains(x, y) {
            self.practice.stroke = None;
            return;
        }
        let cell = Cell::new(((x - field.x) / BLOCK) as i8, ((field.bottom() - 1 - y) / BLOCK) as i8);
        let old = self.session.game().player().well().board().get(cell);
        if mouse != Mouse::Drag {
            self.practice.brush = (mouse == Mouse::Press && old.is_none()).then_some(Block::Garbage);
        }
        // A quick drag skips cells between two events.
        let mut at = self.practice.stroke.replace(cell).filter(|_| mouse == Mouse::Drag).unwrap_or(cell);
        loop {
            at = at + Cell::new((cell.x - at.x).signum(), (cell.y - at.y).signum());
            if self.session.game().player().well().board().get(at).is_some() != self.practice.brush.is_some() {
                self.edit(Edit::Cell(at, self.practice.brush), context);
            }
            if at == cell {
                return;
            }
        }
    }

    pub(super) fn paste(&mut self, text: &str, context: &mut Context) {
        match fumen::decode(text) {
            _ if !self.setup().mode.is_sandbox() || self.journal.is_none() => {
                context.confirm(context.texts.get("notice.practice_only"))
            }
            Ok(pages) => {
                self.launch.pages.clone_from(&pages);
                self.load_pages(pages, context);
            }
            Err(error) => context.confirm(format!("{error:#}")),
        }
    }

    pub(super) fn load_pages(&mut self, pages: Vec<Page>, context: &mut Context) {
        (self.practice.pages, self.practice.page) = (pages, 0);
        self.turn_page(0, context);
    }

    pub(super) fn turn_page(&mut self, step: i32, context: &mut Context) {
        let Some(last) = self.practice.pages.len().checked_sub(1) else { return };
        let index = self.practice.page.saturating_add_signed(step as isize).min(last);
        let page = self.practice.pages[index].clone();
        let (hold, pieces) = queue_of(&self.practice.pages[index..]);
        self.edit(Edit::Board(Box::new(page.board)), context);
        if !pieces.is_empty() {
            self.edit(Edit::Queue { hold, pieces }, context);
        }
        let comment = Quiz::parse(&page.comment).map_or(page.comment, |quiz| quiz.text.unwrap_or_default());
        let number =
            if last > 0 { context.texts.fill("practice.page", &[&(index + 1), &(last + 1)]) } else { String::new() };
        let note = format!("{number}  {}", printable(&comment, 100));
        self.practice.note = Some(note.trim().to_owned()).filter(|note| !note.is_empty());
        self.practice.page = index;
        self.practice.marker = page.piece;
    }

    /// After a finesse fault, shows the shortest keys, and perhaps takes the piece back.
    pub(super) fn coach(&mut self, lock: &Lock, context: &mut Context) {
        if lock.finesse_faults == 0 || self.practice.trainer == Trainer::Off {
            return;
        }
        let label =
            |key: Key| context.button_for(Action::Game(key)).map_or("?".into(), |button| context.labels.of(button));
        let describe = |press: &Press| match *press {
            Press::Tap(key) => label(key),
            Press::HoldToWall(key) => context.texts.fill("trainer.hold", &[&label(key)]),
        };
        let presses: Vec<String> =
            finesse::shortest(lock.piece).iter().map(describe).chain([label(Key::Drop)]).collect();
        self.practice.note = Some(context.texts.fill("trainer.shortest", &[&presses.join(", ")]));
        context.sound("fault");
        if self.practice.trainer == Trainer::Retry {
            self.session.tap(0, Key::Undo);
            self.session.take_events();
            self.effects = Default::default();
            self.practice.marker = Some(lock.piece);
        }
    }

    /// Until the next lock.
    pub fn point_out(&mut self, placement: Piece) {
        self.practice.marker = Some(placement);
    }

    pub(super) fn show_hint(&mut self, context: &Context) {
        let well = self.session.game().player().well();
        let Some(best) = review::hint(well) else { return };
        let holds = well.active().is_some_and(|piece| piece.kind != best.piece.kind);
        self.practice.marker = Some(best.piece);
        self.practice.note = Some(context.texts.get(if holds { "practice.hint_hold" } else { "practice.hint" }).into());
    }
}
