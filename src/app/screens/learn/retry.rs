//! A position of a review, played again as a puzzle.

use strum::VariantArray;

use super::dispatch::{ExerciseScreen, dispatch};
use super::exercise::{Exercise, ExerciseView};
use super::progress;
use crate::app::context::Context;
use crate::app::cursor::RowAction;
use crate::app::question::Answer;
use crate::app::route::Route;
use crate::app::screen::{Reply, Screen, ScreenEvent, Status};
use crate::coach::{Aim, Fault, Retry, RetryState};
use crate::game::{Cell, Key, Lock, Micros, Seat};
use crate::store::Library;
use crate::ui::play::Outline;
use crate::ui::play::brief::{Brief, Tone};
use crate::ui::{MenuRow, Painter, Text, Texts, coach_words, learn_words, places, words};

#[derive(Clone, Copy, VariantArray)]
enum Row {
    Restart,
    Hint,
    Settings,
    Leave,
}

impl Row {
    fn name(self) -> Text {
        match self {
            Self::Restart => Text::PauseRestart,
            Self::Hint => Text::ShortHint,
            Self::Settings => Text::TitleSettings,
            Self::Leave => Text::ShortLeave,
        }
    }
}

/// How much the player has asked to be told about this piece.
#[derive(Clone, Copy, PartialEq)]
enum Help {
    None,
    Words,
    Place,
}

pub struct RetryScreen {
    retry: Retry,
    exercise: Exercise,
    help: Help,
    /// What is wrong with a first piece that has missed its place, and the cells to look at.
    fault: Option<(Fault, Vec<Cell>)>,
    /// None straight after the review: that has just shown the answer, so solving it is no progress.
    library: Option<Library>,
}

impl RetryScreen {
    pub fn new(retry: Retry, library: Option<Library>, context: &Context) -> Self {
        Self { exercise: exercise_of(&retry, context), retry, help: Help::None, fault: None, library }
    }

    fn locks(&self) -> &[Lock] {
        self.exercise.session().locks(Seat::FIRST)
    }

    fn state(&self) -> RetryState {
        self.retry.state(self.exercise.well(), self.locks())
    }

    fn find_fault(&self) -> Option<(Fault, Vec<Cell>)> {
        let [only] = self.locks() else { return None };
        let has_missed_place = self.retry.aim == Aim::Place && self.state() == RetryState::Missed;
        if has_missed_place { self.retry.fault(only) } else { None }
    }

    fn message(&self, texts: Texts) -> (String, Tone) {
        match self.state() {
            RetryState::Solved => (texts.get(Text::PuzzleWellDone).into(), Tone::Good),
            RetryState::Missed => (format!("{} {}", self.why_missed(texts), texts.get(Text::PuzzleFailed)), Tone::Bad),
            RetryState::Open => match self.help {
                Help::None => (texts.get(Text::RetryAbout).into(), Tone::Plain),
                Help::Words => {
                    let help = self.retry.reason.map_or("", |reason| texts.get(coach_words::reason(reason).help));
                    (help.into(), Tone::Advice)
                }
                Help::Place => (self.where_to_place(texts), Tone::Advice),
            },
        }
    }

    fn why_missed(&self, texts: Texts) -> String {
        let well = self.exercise.well();
        if let Some(goal) = well.puzzle_goal() {
            return learn_words::failure_reason(goal, well, texts);
        }
        if self.retry.aim == Aim::Keys {
            let is_in_place = self.locks().iter().any(|lock| self.retry.is_answer(lock.piece));
            return texts.get(if is_in_place { Text::RetryExtraKeys } else { Text::RetryNotThere }).into();
        }
        match self.fault {
            Some((fault, _)) => coach_words::fault(fault, texts),
            None => texts.get(Text::RetryWorse).into(),
        }
    }

    fn where_to_place(&self, texts: Texts) -> String {
        match self.retry.next_step(self.locks()) {
            None => texts.get(Text::RetryOffThePlan).into(),
            Some(step) if self.retry.aim == Aim::Keys => coach_words::keys_advice(step.piece, Key::Drop, texts),
            Some(step) => learn_words::placement_advice(self.exercise.well(), step, texts),
        }
    }

    /// Only a goal takes more than one piece.
    fn pieces_left(&self) -> usize {
        if self.retry.aim == Aim::Goal {
            self.exercise.well().known_pieces().len()
        } else {
            usize::from(self.locks().is_empty())
        }
    }

    #[cfg(test)]
    pub fn game(&self) -> &crate::game::Game {
        self.exercise.session().game()
    }

    #[cfg(test)]
    pub fn retry(&self) -> &Retry {
        &self.retry
    }
}

fn exercise_of(retry: &Retry, context: &Context) -> Exercise {
    Exercise::playing(retry.game(context.settings.handling_at(Seat::FIRST)), context.now)
}

impl ExerciseScreen for RetryScreen {
    fn exercise(&mut self) -> &mut Exercise {
        &mut self.exercise
    }

    fn on_restart(&mut self, context: &mut Context) {
        self.exercise = exercise_of(&self.retry, context);
        self.fault = None;
    }

    /// Words come first, and then the place.
    fn on_hint(&mut self, context: &mut Context) {
        if self.state() == RetryState::Missed {
            self.on_restart(context);
        }
        let has_words = self.retry.reason.is_some() && self.locks().is_empty();
        self.help = if self.help == Help::None && has_words { Help::Words } else { Help::Place };
    }

    fn on_next(&mut self, _context: &mut Context) -> Reply {
        Reply::Answer(Answer::Retried)
    }

    fn on_row(&mut self, index: usize, row_action: RowAction, context: &mut Context) -> Reply {
        if row_action != RowAction::Choose {
            return Reply::Handled;
        }
        match Row::VARIANTS[index] {
            Row::Restart => self.on_restart(context),
            Row::Hint => self.on_hint(context),
            Row::Settings => return Reply::Open(Route::Settings),
            Row::Leave => return Reply::Back,
        }
        self.exercise.resume();
        Reply::Handled
    }

    fn follow_game(&mut self, context: &mut Context) {
        let has_board_changed = self.exercise.present_events(context);
        if has_board_changed {
            self.fault = self.find_fault();
            if self.state() == RetryState::Open {
                self.help = Help::None;
            }
        }
        if !self.exercise.is_playing() || self.state() != RetryState::Solved {
            return;
        }
        self.exercise.end(context.now);
        if let Some(library) = &self.library {
            progress::note_solved(&self.retry.id(), library, context);
        }
    }
}

impl Screen for RetryScreen {
    fn draw(&self, painter: &mut Painter, context: &Context) {
        let (texts, retry) = (context.texts, &self.retry);
        let (message, tone) = self.message(texts);
        let rules = words::rules_name(retry.setup.rules());
        let left = self.pieces_left().to_string();
        let shows_place = self.help == Help::Place || retry.aim == Aim::Keys;
        let shown = ExerciseView {
            brief: Brief {
                title: texts.get(coach_words::retry_name(retry)).into(),
                goal: coach_words::retry_goal(retry, texts),
                message: learn_words::with_keys(&message, context.legend()),
                tone,
            },
            title: (texts.get(Text::HintRetry), texts.show(&rules)),
            lead: Some((Text::StatPiecesLeft, &left)),
            marker: retry.next_step(self.locks()).filter(|_| shows_place).map(|step| step.piece),
            banner: self.exercise.has_ended().then_some(Text::PuzzleSolved),
            next: Text::RetryNext,
            rows: Row::VARIANTS.iter().map(|row| MenuRow::new(row.name())).collect(),
            outline: Outline { flaws: self.fault.as_ref().map_or(&[], |(_, cells)| cells), ..Outline::default() },
        };
        self.exercise.draw(painter, shown, context);
    }

    fn handle(&mut self, event: ScreenEvent, context: &mut Context) -> Reply {
        dispatch(self, event, Row::VARIANTS.len(), context)
    }

    fn deadline(&self) -> Option<Micros> {
        self.exercise.deadline()
    }

    fn status(&self, context: &Context) -> Status {
        self.exercise.status(if self.exercise.has_ended() { "Retry - Solved" } else { "Retry" }, places::MENU, context)
    }
}
