//! A position of a review, played again as a puzzle.

use super::exercise::{Command, Exercise, ExerciseView};
use crate::app::context::Context;
use crate::app::cursor::RowAction;
use crate::app::question::Answer;
use crate::app::route::Route;
use crate::app::screen::{Reply, Screen, ScreenEvent, Status};
use crate::coach::{Aim, Fault, Retry, RetryState};
use crate::game::{Cell, Key, Lock, Micros, Seat};
use crate::store::{LearningEvent, Library};
use crate::ui::play::Outline;
use crate::ui::play::brief::{Brief, Tone};
use crate::ui::{MenuRow, Painter, Text, Texts, coach_words, learn_words, places, words};

/// Of the pause menu.
const ROWS: [Text; 4] = [Text::PauseRestart, Text::ShortHint, Text::TitleSettings, Text::ShortLeave];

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
    /// None straight after the review, which has just shown the answer.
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

    fn restart(&mut self, context: &Context) {
        (self.exercise, self.fault) = (exercise_of(&self.retry, context), None);
    }

    /// Words come first, and then the place.
    fn hint(&mut self, context: &Context) {
        if self.state() == RetryState::Missed {
            self.restart(context);
        }
        let has_words = self.retry.reason.is_some() && self.locks().is_empty();
        self.help = if self.help == Help::None && has_words { Help::Words } else { Help::Place };
    }

    fn choose(&mut self, row: Text, context: &Context) -> Reply {
        match row {
            Text::PauseRestart => self.restart(context),
            Text::ShortHint => self.hint(context),
            Text::TitleSettings => return Reply::Open(Route::Settings),
            _ => return Reply::Back,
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
        let id = self.retry.id();
        if let Some(library) = self.library.as_ref().filter(|_| !context.learning.has_solved(&id)) {
            context.learning.note(LearningEvent::Puzzle { id: id.clone() });
            library.note(LearningEvent::Puzzle { id });
        }
    }

    fn find_fault(&self) -> Option<(Fault, Vec<Cell>)> {
        let [only] = self.locks() else { return None };
        self.retry.fault(only).filter(|_| self.retry.aim == Aim::Place && self.state() == RetryState::Missed)
    }

    fn message(&self, texts: Texts) -> (String, Tone) {
        let (retry, well) = (&self.retry, self.exercise.well());
        let advice = match (self.state(), self.help, retry.next_step(self.locks())) {
            (RetryState::Solved, ..) => return (texts.get(Text::PuzzleWellDone).into(), Tone::Good),
            (RetryState::Missed, ..) => {
                let why = match (well.puzzle_goal(), retry.aim) {
                    (Some(goal), _) => learn_words::missed(goal, well, texts),
                    (None, Aim::Keys) if self.locks().iter().any(|lock| retry.is_answer(lock.piece)) => {
                        texts.get(Text::RetryExtraKeys).into()
                    }
                    (None, Aim::Keys) => texts.get(Text::RetryNotThere).into(),
                    (None, _) => self
                        .fault
                        .as_ref()
                        .map_or(texts.get(Text::RetryWorse).into(), |&(fault, _)| coach_words::fault(fault, texts)),
                };
                return (format!("{why} {}", texts.get(Text::PuzzleFailed)), Tone::Bad);
            }
            (_, Help::None, _) => return (texts.get(Text::RetryAbout).into(), Tone::Plain),
            (_, Help::Words, _) => retry.reason.map_or("", |reason| texts.get(coach_words::reason(reason).help)).into(),
            (_, Help::Place, None) => texts.get(Text::RetryOffThePlan).into(),
            (_, Help::Place, Some(step)) if retry.aim == Aim::Keys => {
                coach_words::keys_advice(step.piece, Key::Drop, texts)
            }
            (_, Help::Place, Some(step)) => learn_words::step(well, step, texts),
        };
        (advice, Tone::Advice)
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

impl Screen for RetryScreen {
    fn draw(&self, painter: &mut Painter, context: &Context) {
        let (texts, retry) = (context.texts, &self.retry);
        let (message, tone) = self.message(texts);
        let rules = words::rules_name(retry.setup.rules());
        let left = if retry.aim == Aim::Goal {
            self.exercise.well().known_pieces().len()
        } else {
            self.locks().is_empty().into()
        };
        let left = left.to_string();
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
            next: Some(Text::RetryNext),
            rows: ROWS.map(MenuRow::new).into(),
            outline: Outline { flaws: self.fault.as_ref().map_or(&[], |(_, cells)| cells), ..Outline::default() },
        };
        self.exercise.draw(painter, shown, context);
    }

    fn handle(&mut self, event: ScreenEvent, context: &mut Context) -> Reply {
        match self.exercise.handle(event, ROWS.len(), context) {
            Command::Ignored => return Reply::Ignored,
            Command::GoOn => return Reply::Answer(Answer::Retried),
            Command::Leave => return Reply::Back,
            Command::Row(index, RowAction::Choose) => return self.choose(ROWS[index], context),
            Command::Restart => self.restart(context),
            Command::Hint => self.hint(context),
            Command::None | Command::Row(..) => {}
        }
        self.follow_game(context);
        Reply::Handled
    }

    fn deadline(&self) -> Option<Micros> {
        self.exercise.deadline()
    }

    fn status(&self, context: &Context) -> Status {
        self.exercise.status(if self.exercise.has_ended() { "Retry - Solved" } else { "Retry" }, places::MENU, context)
    }
}
