//! What practice adds to a game: edits of its position, fumen pages, the finesse trainer and the perfect-clear finder.
//! They work on the first seat.

use super::advice::Advice;
use super::brush::Brush;
use super::finder::Finder;
use super::pages::{self, Pages};
use crate::app::carry_over::{PracticeSettings, Trainer};
use crate::app::context::Context;
use crate::audio::Sound;
use crate::bot::solver::forecast::can_forecast;
use crate::exchange::fumen::Fumen;
use crate::game::finesse::{self, Press};
use crate::game::{Edit, EditedPosition, Game, Key, Lock, PackedBoard, Piece, PieceKind, Rules, Seat};
use crate::input::Action;
use crate::run::Runner;
use crate::ui::Text;
use crate::util::task::Waker;

pub const SEAT: Seat = Seat::FIRST;

pub struct Practice {
    pub pages: Pages,
    /// None in rules that the solver cannot play.
    pub finder: Option<Finder>,
    pub trainer: Trainer,
    pub brush: Brush,
}

/// A level. None is no gravity.
pub fn gravity(game: &Game) -> Option<u32> {
    let well = game.well(SEAT);
    (!well.is_weightless()).then(|| well.level())
}

/// Makes the edits as one step, which the player can undo.
fn edit(edits: Vec<Edit>, runner: &mut Runner) {
    if !edits.is_empty() {
        runner.edit(SEAT, [Edit::Checkpoint].into_iter().chain(edits));
    }
}

pub fn set_queue(pieces: &[PieceKind], runner: &mut Runner) {
    edit(vec![Edit::Queue { hold: None, pieces: pieces.to_vec() }], runner);
}

pub fn clear_board(runner: &mut Runner) {
    edit(vec![Edit::Board(PackedBoard::default())], runner);
}

pub fn paste(fumen: &Fumen, runner: &mut Runner) {
    edit(pages::edits_to_open(fumen, runner.game()), runner);
}

/// Brings the fumen in as the game's start, which cannot be undone.
pub fn start_from(fumen: &Fumen, runner: &mut Runner) {
    runner.edit(SEAT, pages::edits_to_open(fumen, runner.game()));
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
            if text_of(position) != text_of(previous) {
                edits.push(Edit::Fumen(page.text.to_string()));
            }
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
            brush: Brush::default(),
        }
    }

    pub fn finds_clears(&self) -> bool {
        self.finder.as_ref().is_some_and(|finder| finder.is_on)
    }

    pub fn set_finds_clears(&mut self, is_on: bool) {
        if let Some(finder) = &mut self.finder {
            finder.is_on = is_on;
        }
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
        self.set_finds_clears(settings.finds_clears);
        if settings.gravity != gravity(runner.game()) {
            runner.edit(SEAT, [Edit::Gravity(settings.gravity)]);
        }
        if settings.garbage != runner.game().well(SEAT).garbage_terms() {
            runner.edit(SEAT, [Edit::Garbage(settings.garbage)]);
        }
        return_to(&settings.positions, runner);
    }

    pub fn turn_page(&self, step: i32, runner: &mut Runner) {
        edit(self.pages.edits_to_turn(step, runner.game()), runner);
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
