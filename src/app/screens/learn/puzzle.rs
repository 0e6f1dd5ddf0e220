//! A puzzle being solved.

use strum::VariantArray;

use super::dispatch::{ExerciseScreen, dispatch};
use super::exercise::{Exercise, ExerciseView};
use super::progress;
use crate::app::context::Context;
use crate::app::cursor::RowAction;
use crate::app::question::Answer;
use crate::app::route::Route;
use crate::app::screen::{Reply, Screen, ScreenEvent, Status};
use crate::audio::Sound;
use crate::bot::Placement;
use crate::game::{Ending, Lock, Micros, Seat, Well};
use crate::learn::search::{self, Dealt, Verdict};
use crate::learn::{PuzzleEntry, Source, course};
use crate::scenery::Place;
use crate::store::Library;
use crate::ui::play::Outline;
use crate::ui::play::brief::{Brief, Tone};
use crate::ui::{MenuRow, Painter, Text, Texts, learn_words, places};
use crate::util::task::{Task, Waker};

/// Time to read a lesson, before its demonstration begins.
const READING_TIME: Micros = Micros::from_ms(2500);

#[derive(Clone, Copy, PartialEq, VariantArray)]
enum Row {
    Restart,
    OtherPieces,
    Hint,
    Solution,
    Skip,
    Settings,
    Leave,
}

/// Why the search is running.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    /// To find a queue of the pattern that can be solved.
    Deal,
    Step,
    Solution,
}

/// What the player has been told, until the next piece.
#[derive(Clone, Copy, PartialEq)]
enum Advice {
    None,
    Hint,
    Step(Placement),
    Note(Text),
}

struct Search {
    purpose: Purpose,
    /// It answers with the seed of the queue that the verdict is about.
    task: Task<Dealt>,
}

pub struct PuzzleScreen {
    entry: PuzzleEntry,
    seed: u64,
    exercise: Exercise,
    has_read_hint: bool,
    advice: Advice,
    search: Option<Search>,
    /// None while the editor's puzzle is tried, which is no progress.
    library: Option<Library>,
    waker: Waker,
}

impl PuzzleScreen {
    pub fn new(entry: PuzzleEntry, library: Option<Library>, waker: Waker, context: &mut Context) -> Self {
        context.course_puzzle = course::named(&entry.id).or(context.course_puzzle);
        let exercise = Exercise::new(&entry.puzzle, 0, context);
        let mut screen =
            Self { entry, seed: 0, exercise, has_read_hint: false, advice: Advice::None, search: None, library, waker };
        let puzzle = screen.entry.puzzle.clone();
        if !puzzle.queue.is_fixed() {
            screen.deal(context);
        } else if !puzzle.words.lesson.is_empty() && !puzzle.solution.is_empty() {
            screen.demonstrate(&puzzle.solution, READING_TIME, context);
        }
        screen
    }

    fn restart(&mut self, context: &Context) {
        self.exercise.restart(&self.entry.puzzle, self.seed, context);
        // A deal that is under way still has to bring its pieces.
        if !matches!(self.search, Some(Search { purpose: Purpose::Deal, .. })) {
            self.drop_advice();
        }
    }

    /// Also cancels the search for it.
    fn drop_advice(&mut self) {
        self.advice = Advice::None;
        self.search = None;
    }

    fn demonstrate(&mut self, solution: &[Placement], wait: Micros, context: &Context) {
        if let Some(exercise) = Exercise::watching(&self.entry.puzzle, self.seed, solution, wait, context.now) {
            self.exercise = exercise;
        }
    }

    fn deal(&mut self, context: &mut Context) {
        self.seed = context.seeds.fresh();
        self.restart(context);
        self.start_search(Purpose::Deal);
    }

    fn start_search(&mut self, purpose: Purpose) {
        let (puzzle, seed, well) = (self.entry.puzzle.clone(), self.seed, self.exercise.well().clone());
        let task = Task::spawn(self.waker.clone(), move |reporter| {
            let solve_from =
                |well: &Well| Dealt { seed, verdict: search::solve_as_meant(&puzzle, well, &reporter.cancel) };
            reporter.send(match purpose {
                Purpose::Deal => search::deal(&puzzle, seed, &reporter.cancel),
                Purpose::Step => solve_from(&well),
                Purpose::Solution => solve_from(&puzzle.start(seed)),
            });
        });
        self.search = Some(Search { purpose, task });
        self.advice = Advice::Note(Text::PuzzleThinking);
    }

    fn on_search_result(&mut self, purpose: Purpose, Dealt { seed, verdict }: Dealt, context: &Context) {
        self.drop_advice();
        if seed != self.seed {
            self.seed = seed;
            self.restart(context);
        }
        let is_untouched = self.exercise.well().stats().pieces == 0 && !self.exercise.well().is_hold_used();
        match (purpose, verdict) {
            (Purpose::Deal, Verdict::Solved(_) | Verdict::Unknown) => {}
            (Purpose::Step, Verdict::Solved(way)) => {
                self.advice = way.first().map_or(Advice::None, |step| Advice::Step(*step))
            }
            (Purpose::Solution, Verdict::Solved(way)) => self.demonstrate(&way, Micros::ZERO, context),
            (Purpose::Step, Verdict::Impossible) if !is_untouched => self.advice = Advice::Note(Text::PuzzleDeadEnd),
            (_, Verdict::Impossible) => self.advice = Advice::Note(Text::PuzzleImpossible),
            (_, Verdict::Unknown) => self.advice = Advice::Note(Text::PuzzleUnknown),
        }
    }

    fn next(&self) -> Option<&'static PuzzleEntry> {
        course::after(&self.entry.id)
    }

    fn rows(&self) -> Vec<Row> {
        let is_offered = |row: &Row| match row {
            Row::OtherPieces => !self.entry.puzzle.queue.is_fixed(),
            Row::Skip => self.next().is_some(),
            _ => true,
        };
        Row::VARIANTS.iter().copied().filter(is_offered).collect()
    }

    /// Where it comes from, and its place there.
    fn heading(&self) -> (Text, String) {
        match self.entry.source {
            Source::Course(chapter) => {
                let number = course::index_in_chapter(chapter, &self.entry.id) + 1;
                (learn_words::chapter(chapter).name, format!("{number}/{}", course::chapter(chapter).len()))
            }
            Source::Daily(date) => (Text::LearnDaily, date.to_string()),
            Source::Own => (Text::ModePuzzle, String::new()),
        }
    }

    fn message(&self, context: &Context) -> (String, Tone) {
        let (texts, well) = (context.texts, self.exercise.well());
        let words = learn_words::of_entry(&self.entry, texts);
        let Some(goal) = well.puzzle_goal() else { return Default::default() };
        match self.advice {
            _ if self.exercise.is_watching() => (words.lesson, Tone::Plain),
            _ if self.exercise.has_ended() => (self.praise(context), Tone::Good),
            _ if well.ending().is_some() => (
                format!("{} {}", learn_words::failure_reason(goal, well, texts), texts.get(Text::PuzzleFailed)),
                Tone::Bad,
            ),
            Advice::Step(step) => (learn_words::placement_advice(well, step, texts), Tone::Advice),
            Advice::Note(note) => (texts.get(note).into(), Tone::Advice),
            Advice::Hint => (words.hint, Tone::Advice),
            Advice::None if words.lesson.is_empty() => {
                (texts.get(learn_words::goal_help(goal.kind)).into(), Tone::Plain)
            }
            Advice::None => (words.lesson, Tone::Plain),
        }
    }

    fn praise(&self, context: &Context) -> String {
        let Source::Course(chapter) = self.entry.source else { return context.texts.get(Text::PuzzleWellDone).into() };
        let all = course::chapter(chapter);
        let solved = all.iter().filter(|entry| context.learning.has_solved(&entry.id)).count();
        if solved == all.len() {
            context.texts.get(Text::PuzzleChapterDone).into()
        } else {
            context.texts.fill(Text::PuzzleSolvedSoFar, &[&solved, &all.len()])
        }
    }

    /// Blocks until the search has its answer.
    #[cfg(test)]
    pub fn wait_for_search(&mut self, context: &Context) {
        if let Some(Search { purpose, task }) = self.search.take() {
            self.on_search_result(purpose, task.wait().unwrap(), context);
        }
    }

    #[cfg(test)]
    pub fn well(&self) -> &crate::game::Well {
        self.exercise.well()
    }
}

impl Row {
    fn name(self) -> Text {
        match self {
            Self::Restart => Text::PauseRestart,
            Self::OtherPieces => Text::PuzzleOtherPieces,
            Self::Hint => Text::ShortHint,
            Self::Solution => Text::PuzzleShowSolution,
            Self::Skip => Text::PuzzleNext,
            Self::Settings => Text::TitleSettings,
            Self::Leave => Text::ShortLeave,
        }
    }
}

impl ExerciseScreen for PuzzleScreen {
    fn exercise(&mut self) -> &mut Exercise {
        &mut self.exercise
    }

    fn on_restart(&mut self, context: &mut Context) {
        self.has_read_hint = false;
        self.restart(context);
    }

    /// The puzzle's own words come first, and then a step at a time.
    fn on_hint(&mut self, context: &mut Context) {
        if self.exercise.well().ending().is_some() {
            self.restart(context);
        }
        if !self.has_read_hint && !self.entry.puzzle.words.hint.is_empty() {
            self.has_read_hint = true;
            self.advice = Advice::Hint;
        } else if self.search.is_none() {
            self.start_search(Purpose::Step);
        }
    }

    fn on_next(&mut self, context: &mut Context) -> Reply {
        let Some(next) = self.next() else { return self.on_leave() };
        context.feedback.play(Sound::MenuPick);
        *self = Self::new(next.clone(), self.library.take(), self.waker.clone(), context);
        Reply::Handled
    }

    /// The editor is told how its puzzle was solved.
    fn on_leave(&self) -> Reply {
        if self.library.is_some() || !self.exercise.has_ended() {
            return Reply::Back;
        }
        let placement = |lock: &Lock| Placement { piece: lock.piece, spin: lock.clear.spin };
        Reply::Answer(Answer::Solution(self.exercise.session().locks(Seat::FIRST).iter().map(placement).collect()))
    }

    fn on_row(&mut self, index: usize, row_action: RowAction, context: &mut Context) -> Reply {
        if row_action != RowAction::Choose {
            return Reply::Handled;
        }
        match self.rows()[index] {
            Row::Settings => return Reply::Open(Route::Settings),
            Row::Leave => return self.on_leave(),
            Row::Skip => return self.on_next(context),
            Row::Restart => self.restart(context),
            Row::OtherPieces => self.deal(context),
            Row::Hint => self.on_hint(context),
            Row::Solution => self.start_search(Purpose::Solution),
        }
        self.exercise.resume();
        Reply::Handled
    }

    fn follow_game(&mut self, context: &mut Context) {
        let has_board_changed = self.exercise.present_events(context);
        if has_board_changed {
            self.drop_advice();
        }
        if !self.exercise.is_playing() || self.exercise.well().ending() != Some(Ending::GoalReached) {
            return;
        }
        self.exercise.end(context.now);
        if let Some(library) = &self.library {
            progress::note_solved(&self.entry.id, library, context);
        }
        context.course_puzzle = self.next().or(context.course_puzzle);
    }
}

impl Screen for PuzzleScreen {
    fn draw(&self, painter: &mut Painter, context: &Context) {
        let (texts, well, goal) = (context.texts, self.exercise.well(), self.entry.puzzle.goal.as_ref());
        let (message, tone) = self.message(context);
        let (heading, number) = self.heading();
        let left = well.known_pieces().len().to_string();
        let flaws = match goal {
            Some(goal) if well.ending() == Some(Ending::OutOfPieces) => goal.flaws(well.board()),
            _ => Vec::new(),
        };
        let shown = ExerciseView {
            brief: Brief {
                title: match self.entry.source {
                    Source::Daily(_) => texts.get(Text::LearnDailyPuzzle).into(),
                    _ => learn_words::of_entry(&self.entry, texts).title,
                },
                goal: goal.map_or(String::new(), |goal| learn_words::goal(goal, texts)),
                message: learn_words::with_keys(&message, context.legend()),
                tone,
            },
            title: (texts.get(heading), &number),
            lead: Some((Text::StatPiecesLeft, &left)),
            marker: if let Advice::Step(step) = self.advice { Some(step.piece) } else { None },
            outline: Outline {
                shape: goal.and_then(|goal| goal.shape.as_ref()).filter(|_| well.ending().is_none()),
                most_rows: goal.and_then(|goal| goal.height),
                flaws: &flaws,
                ..Outline::default()
            },
            banner: self.exercise.has_ended().then_some(Text::PuzzleSolved),
            next: match self.next() {
                Some(next) if next.source == self.entry.source => Text::PuzzleNext,
                Some(_) => Text::PuzzleNextChapter,
                None => Text::HintDone,
            },
            rows: self.rows().into_iter().map(|row| MenuRow::new(row.name())).collect(),
        };
        self.exercise.draw(painter, shown, context);
    }

    fn handle(&mut self, event: ScreenEvent, context: &mut Context) -> Reply {
        if let Some(search) = &self.search
            && let Some(result) = search.task.poll()
        {
            self.on_search_result(search.purpose, result, context);
        }
        let rows = self.rows().len();
        dispatch(self, event, rows, context)
    }

    fn deadline(&self) -> Option<Micros> {
        self.exercise.deadline()
    }

    fn status(&self, context: &Context) -> Status {
        let place =
            if let Source::Course(chapter) = self.entry.source { places::of_chapter(chapter) } else { Place::Sea };
        let title = learn_words::of_entry(&self.entry, Texts::ENGLISH).title;
        let state = if self.exercise.has_ended() { " - Solved" } else { "" };
        self.exercise.status(&format!("{title}{state}"), place, context)
    }
}
