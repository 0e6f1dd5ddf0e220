//! A drill being built.

use std::sync::Arc;

use strum::VariantArray;

use super::dispatch::{ExerciseScreen, dispatch};
use super::exercise::{Exercise, ExerciseView};
use super::progress;
use crate::app::context::Context;
use crate::app::cursor::{RowAction, cycle, cycle_index};
use crate::app::route::Route;
use crate::app::screen::{Reply, Screen, ScreenEvent, Status};
use crate::audio::Sound;
use crate::bot::Placement;
use crate::game::{Micros, PieceKind, Seat};
use crate::learn::drill::{Deal, Dealer, Drill, PlanProgress, Side};
use crate::learn::keys;
use crate::scenery::Place;
use crate::store::{DrillRecord, LearningEvent, Library};
use crate::ui::play::Outline;
use crate::ui::play::brief::{Brief, Tone};
use crate::ui::{MenuRow, Painter, Text, Texts, learn_words};

#[derive(Clone, Copy, PartialEq, VariantArray)]
enum Row {
    NewBag,
    SameBag,
    Show,
    Side,
    Page,
    Settings,
    Leave,
}

pub struct DrillScreen {
    drill: Arc<Drill>,
    /// The index of the plan that is played.
    page: usize,
    dealer: Dealer,
    side: Side,
    deal: Deal,
    exercise: Exercise,
    /// Whether this deal has had a wrong piece or any help. The whole outline then shows.
    is_spoiled: bool,
    /// Whether this deal has been counted as a try. A second go at the same pieces is not counted.
    is_counted: bool,
    /// What was wrong with the last piece.
    complaint: Option<Text>,
    /// Where the piece in play goes, after a hint.
    marker: Option<Placement>,
    library: Library,
}

impl DrillScreen {
    pub fn new(drill: Arc<Drill>, library: Library, context: &mut Context) -> Self {
        let dealer = Dealer::new(drill.plans[0].clone());
        // A fumen is first seen as it is drawn.
        let side = if drill.words.title.is_empty() { Side::AsDrawn } else { Side::Either };
        let deal = dealer.deal_buildable(side, &mut context.seeds.0);
        let exercise = Exercise::new(&deal.puzzle, 0, context);
        let mut screen = Self {
            drill,
            page: 0,
            dealer,
            side,
            deal,
            exercise,
            is_spoiled: false,
            is_counted: false,
            complaint: None,
            marker: None,
            library,
        };
        screen.restart(context);
        screen
    }

    /// As in a game, a bag may be unable to build the shape. But never twice running, nor before a first clean try.
    fn deal_again(&mut self, context: &mut Context) {
        if self.deal.can_be_built && context.learning.drill(&self.id()).clean > 0 {
            self.begin(self.dealer.deal_for_play(self.side, &mut context.seeds.0), context);
        } else {
            self.deal_buildable(context);
        }
    }

    fn deal_buildable(&mut self, context: &mut Context) {
        self.begin(self.dealer.deal_buildable(self.side, &mut context.seeds.0), context);
    }

    fn begin(&mut self, deal: Deal, context: &Context) {
        self.deal = deal;
        self.is_spoiled = false;
        self.is_counted = false;
        self.restart(context);
    }

    fn restart(&mut self, context: &Context) {
        self.exercise.restart(&self.deal.puzzle, 0, context);
        self.drop_advice();
        if !self.deal.can_be_built {
            self.exercise.end(context.now);
        }
    }

    fn drop_advice(&mut self) {
        self.complaint = None;
        self.marker = None;
    }

    fn turn_page(&mut self, step: i32, context: &mut Context) {
        self.page = cycle_index(self.page, self.drill.plans.len(), step);
        self.dealer = Dealer::new(self.drill.plans[self.page].clone());
        self.deal_buildable(context);
    }

    /// A bag that cannot build the shape leads to another bag.
    fn leads_to_next_page(&self) -> bool {
        self.drill.plans.len() > 1 && (self.deal.can_be_built || !self.dealer.deals_bags())
    }

    fn id(&self) -> String {
        if self.page == 0 { self.drill.id.clone() } else { format!("{}-{}", self.drill.id, self.page + 1) }
    }

    /// Each deal counts once: as spoiled by its first wrong piece or help, or else as clean when it is built.
    fn count_try(&mut self, context: &mut Context) {
        if !self.is_counted {
            self.is_counted = true;
            progress::note(LearningEvent::Drill { id: self.id(), clean: !self.is_spoiled }, &self.library, context);
        }
    }

    fn spoil(&mut self, context: &mut Context) {
        self.is_spoiled = true;
        self.count_try(context);
    }

    fn progress(&self) -> Option<PlanProgress> {
        self.deal.plan.follow(self.exercise.session().locks(Seat::FIRST))
    }

    fn demonstrate(&mut self, context: &mut Context) {
        let (plan, puzzle) = (&self.deal.plan, &self.deal.puzzle);
        let way = plan.way(PlanProgress::default(), &puzzle.start(0));
        if let Some(exercise) = way.and_then(|way| Exercise::watching(puzzle, 0, &way, Micros::ZERO, context.now)) {
            self.exercise = exercise;
            self.drop_advice();
            self.spoil(context);
        }
    }

    /// What to say of a piece that was not in the shape, once it has been taken back.
    fn misplaced(&self, kind: PieceKind) -> Text {
        let (plan, progress, well) = (&self.deal.plan, self.progress().unwrap_or_default(), self.exercise.well());
        let step = plan.way(progress, well).and_then(|way| way.first().copied()).filter(|step| step.piece.kind == kind);
        let right_move = step.and_then(|step| keys::play(&mut well.clone(), step));
        if right_move.is_some_and(|played| played.needs_soft_drop()) {
            Text::DrillUnderRoof
        } else if plan.outline(progress).iter().any(|target| target.kind == kind) {
            Text::DrillWrongPlace
        } else {
            Text::DrillNoPlace
        }
    }

    /// A piece is taken back unless the rest can still be built.
    fn judge(&mut self, context: &mut Context) {
        let Some(last) = self.exercise.session().locks(Seat::FIRST).last().copied() else { return };
        let (plan, progress) = (&self.deal.plan, self.progress());
        if progress.is_none_or(|progress| plan.way(progress, self.exercise.well()).is_none()) {
            self.exercise.take_back();
            self.complaint = Some(match progress {
                None => self.misplaced(last.piece.kind),
                Some(progress) if plan.step_at(progress).is_none() => Text::DrillNoClear,
                Some(_) => Text::DrillWrongOrder,
            });
            context.feedback.play(Sound::Fault);
            self.spoil(context);
        } else if progress.is_some_and(|progress| plan.is_done(progress)) {
            self.exercise.end(context.now);
            context.feedback.play(Sound::Finish);
            self.count_try(context);
        }
    }

    fn rows(&self) -> Vec<Row> {
        Row::VARIANTS.iter().copied().filter(|&row| row != Row::Page || self.drill.plans.len() > 1).collect()
    }

    fn row(&self, row: Row) -> MenuRow {
        match row {
            Row::NewBag => MenuRow::new(Text::DrillNewBag),
            Row::SameBag => MenuRow::new(Text::ResultSameSeed),
            Row::Show => MenuRow::new(Text::DrillShow),
            Row::Side => MenuRow::new(Text::DrillSide).adjusting(match self.side {
                Side::Either => Text::DrillEither,
                Side::AsDrawn => Text::DrillAsDrawn,
                Side::Mirrored => Text::DrillMirrored,
            }),
            Row::Page => {
                MenuRow::new(Text::ToolPage).adjusting(format!("{} / {}", self.page + 1, self.drill.plans.len()))
            }
            Row::Settings => MenuRow::new(Text::TitleSettings),
            Row::Leave => MenuRow::new(Text::ShortLeave),
        }
    }

    fn title(&self, texts: Texts) -> String {
        let title = learn_words::of_drill(&self.drill, texts).title;
        if title.is_empty() { texts.fill(Text::DrillPage, &[&(self.page + 1), &self.drill.plans.len()]) } else { title }
    }

    fn goal(&self, progress: PlanProgress) -> Text {
        match self.deal.plan.step_at(progress) {
            Some(step) if step.is_spin() => Text::DrillGoalSpin,
            None if !self.deal.plan.is_done(progress) => Text::AimOnePerfect,
            _ => Text::DrillGoal,
        }
    }

    fn message(&self, progress: PlanProgress, texts: Texts) -> (String, Tone) {
        let said = |text: Text, tone: Tone| (texts.get(text).to_owned(), tone);
        let comment = self.deal.plan.step_at(progress).map(|step| step.comment.clone()).filter(|text| !text.is_empty());
        match (self.complaint, self.marker) {
            _ if !self.deal.can_be_built && self.dealer.deals_bags() => said(Text::DrillBadBag, Tone::Advice),
            _ if !self.deal.can_be_built => said(Text::DrillImpossible, Tone::Bad),
            _ if self.exercise.has_ended() => {
                said(if self.is_spoiled { Text::DrillDone } else { Text::DrillClean }, Tone::Good)
            }
            (Some(complaint), _) => said(complaint, Tone::Bad),
            (_, Some(step)) => (learn_words::placement_advice(self.exercise.well(), step, texts), Tone::Advice),
            _ => {
                let lesson = learn_words::of_drill(&self.drill, texts).lesson;
                (comment.unwrap_or(lesson), Tone::Plain)
            }
        }
    }

    #[cfg(test)]
    pub fn way(&self) -> Option<(crate::game::Well, Vec<Placement>)> {
        Some((self.exercise.well().clone(), self.deal.plan.way(self.progress()?, self.exercise.well())?))
    }
}

impl ExerciseScreen for DrillScreen {
    fn exercise(&mut self) -> &mut Exercise {
        &mut self.exercise
    }

    fn on_restart(&mut self, context: &mut Context) {
        if self.deal.can_be_built {
            self.restart(context);
        } else {
            self.deal_again(context);
        }
    }

    fn on_hint(&mut self, context: &mut Context) {
        let way = self.progress().and_then(|progress| self.deal.plan.way(progress, self.exercise.well()));
        self.marker = way.and_then(|way| way.first().copied());
        self.complaint = self.marker.is_none().then_some(Text::DrillWrongHold);
        self.spoil(context);
    }

    fn on_next(&mut self, context: &mut Context) -> Reply {
        if self.leads_to_next_page() {
            self.turn_page(1, context);
        } else {
            self.deal_again(context);
        }
        self.follow_game(context);
        Reply::Handled
    }

    fn on_row(&mut self, index: usize, row_action: RowAction, context: &mut Context) -> Reply {
        let row = self.rows()[index];
        let step = row_action.step();
        match row {
            Row::Side | Row::Page if step != 0 => {
                // The menu stays open over the new pieces.
                let cursor = self.exercise.menu_cursor();
                if row == Row::Side {
                    self.side = cycle(Side::VARIANTS, &self.side, step);
                    self.deal_buildable(context);
                } else {
                    self.turn_page(step, context);
                }
                self.exercise.reopen_menu(cursor);
            }
            _ if row_action != RowAction::Choose => {}
            Row::NewBag => self.deal_again(context),
            Row::SameBag => self.restart(context),
            Row::Show => self.demonstrate(context),
            Row::Settings => return Reply::Open(Route::Settings),
            Row::Leave => return Reply::Back,
            Row::Side | Row::Page => {}
        }
        Reply::Handled
    }

    fn follow_game(&mut self, context: &mut Context) {
        let has_board_changed = self.exercise.present_events(context);
        if has_board_changed {
            self.drop_advice();
            if self.exercise.is_playing() {
                self.judge(context);
            }
        }
    }
}

impl Screen for DrillScreen {
    fn draw(&self, painter: &mut Painter, context: &Context) {
        let (texts, plan, progress) = (context.texts, &self.deal.plan, self.progress().unwrap_or_default());
        let record = context.learning.drill(&self.id());
        let (message, tone) = self.message(progress, texts);
        let placed = format!("{}/{}", self.exercise.well().stats().pieces, plan.pieces());
        let faded = if self.is_spoiled { 0 } else { 100 * record.skill / DrillRecord::MOST_SKILL };
        let shown = ExerciseView {
            brief: Brief {
                title: self.title(texts),
                goal: texts.get(self.goal(progress)).into(),
                message: learn_words::with_keys(&message, context.legend()),
                tone,
            },
            title: (texts.get(Text::DrillHeading), &texts.fill(Text::DrillTally, &[&record.clean, &record.tries])),
            lead: Some((Text::StatPieces, &placed)),
            marker: self.marker.map(|step| step.piece),
            outline: Outline { pieces: &plan.outline(progress), faded, ..Outline::default() },
            banner: (self.exercise.has_ended() && self.deal.can_be_built).then_some(Text::DrillBuilt),
            next: if self.leads_to_next_page() { Text::DrillNextPage } else { Text::DrillNewBag },
            rows: self.rows().into_iter().map(|row| self.row(row)).collect(),
        };
        self.exercise.draw(painter, shown, context);
    }

    fn handle(&mut self, event: ScreenEvent, context: &mut Context) -> Reply {
        let rows = self.rows().len();
        dispatch(self, event, rows, context)
    }

    fn deadline(&self) -> Option<Micros> {
        self.exercise.deadline()
    }

    fn status(&self, context: &Context) -> Status {
        let state = if self.exercise.has_ended() && self.deal.can_be_built { " - Built" } else { "" };
        self.exercise.status(&format!("{}{state}", self.title(Texts::ENGLISH)), Place::Tram, context)
    }
}
