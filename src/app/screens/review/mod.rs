//! The coach's review: a chart of the game, and the few things to learn from it.

mod picture;

use std::sync::Arc;

use crate::app::context::Context;
use crate::app::cursor::cycle_index;
use crate::app::question::Answer;
use crate::app::route::Route;
use crate::app::screen::{Reply, Screen, ScreenEvent};
use crate::coach::{Finding, Review, Topic};
use crate::game::{Micros, Seat};
use crate::gfx::Rect;
use crate::input::Intent;
use crate::replay::Timeline;
use crate::store::{KeptMistake, Library};
use crate::ui::{Align, Hint, Legend, Painter, Text, TextSize, menu, words};
use crate::util::task::{Task, Waker};

const MISTAKES_KEPT: usize = 3;
const FIRST_STEP_TIME: Micros = Micros::from_ms(2000);
const STEP_TIME: Micros = Micros::from_ms(900);

/// What the coach's thread sends.
enum CoachProgress {
    Percent(usize),
    Done(Review),
}

/// The player's own seat, and where its worst mistakes are to be kept.
pub struct OwnSeat {
    pub seat: Seat,
    pub library: Library,
}

pub struct ReviewScreen {
    timeline: Arc<Timeline>,
    seat: Seat,
    coach: Task<CoachProgress>,
    percent: usize,
    review: Option<Review>,
    /// The finding on show, and the step of its plan.
    shown: usize,
    step: usize,
    /// The plan plays once by itself, and then rests on its first step.
    next_step_at: Option<Micros>,
    /// None once its mistakes have been kept, or if the game is someone else's.
    own: Option<OwnSeat>,
    waker: Waker,
}

impl ReviewScreen {
    pub fn new(timeline: Arc<Timeline>, seat: Seat, own: Option<OwnSeat>, waker: Waker) -> Self {
        let game = timeline.clone();
        let coach = Task::spawn(waker.clone(), move |reporter| {
            let report = |done: usize, count: usize| {
                let percent = |done: usize| 100 * done / count;
                if percent(done) > percent(done - 1) {
                    reporter.send(CoachProgress::Percent(percent(done)));
                }
            };
            reporter.send(CoachProgress::Done(Review::of(&game, seat, &reporter.cancel, report)));
        });
        Self { timeline, seat, coach, percent: 0, review: None, shown: 0, step: 0, next_step_at: None, own, waker }
    }

    fn findings(&self) -> &[Finding] {
        self.review.as_ref().map_or(&[], |review| &review.findings)
    }

    fn finding(&self) -> Option<&Finding> {
        self.findings().get(self.shown)
    }

    fn has_several_steps(&self) -> bool {
        self.finding().is_some_and(|finding| finding.plan.len() > 1)
    }

    fn seat_count(&self) -> usize {
        self.timeline.replay().setup().seats.len()
    }

    fn cycle_finding(&mut self, by: i32, now: Micros) {
        self.shown = cycle_index(self.shown, self.findings().len().max(1), by);
        self.step = 0;
        self.next_step_at = self.has_several_steps().then_some(now + FIRST_STEP_TIME);
    }

    fn cycle_step(&mut self, by: i32) {
        self.step = cycle_index(self.step, self.finding().map_or(1, |finding| finding.plan.len()), by);
        self.next_step_at = None;
    }

    fn cycle_seat(&mut self, by: i32) {
        let seat = Seat(cycle_index(self.seat.0, self.seat_count(), by));
        *self = Self::new(self.timeline.clone(), seat, self.own.take(), self.waker.clone());
    }

    fn update(&mut self, now: Micros) {
        while let Some(progress) = self.coach.poll() {
            match progress {
                CoachProgress::Percent(percent) => self.percent = percent,
                CoachProgress::Done(review) => {
                    self.review = Some(review);
                    self.cycle_finding(0, now);
                    self.keep_worst();
                }
            }
        }
        if self.next_step_at.is_some_and(|at| at <= now) {
            self.cycle_step(1);
            self.next_step_at = (self.step > 0).then_some(now + STEP_TIME);
        }
    }

    fn keep_worst(&mut self) {
        let Some(OwnSeat { library, .. }) = self.own.take_if(|own| own.seat == self.seat) else { return };
        let played_unix = self.timeline.replay().header.started_unix;
        let worst = self
            .findings()
            .iter()
            .filter(|finding| !matches!(finding.topic, Topic::Outpaced | Topic::Hesitation { .. }));
        let kept = |finding: &Finding| KeptMistake { retry: finding.retry.clone(), played_unix };
        library.keep_mistakes(worst.take(MISTAKES_KEPT).map(kept).collect());
    }

    fn hints(&self, window: Rect, legend: Legend) -> Vec<Hint> {
        let mut hints = Vec::new();
        if self.finding().is_some() {
            hints.push(legend.menu_hint(&[Intent::Left, Intent::Right], Text::ReviewFinding));
            if self.has_several_steps() {
                hints.push(legend.menu_hint(&[Intent::Up, Intent::Down], Text::HintPiece));
            }
            hints.push(legend.menu_hint(&[Intent::Confirm], Text::HintRetry));
        }
        let has_room = !menu::is_narrow(window) || hints.is_empty();
        if self.seat_count() > 1 && has_room {
            hints.push(legend.menu_hint(&[Intent::PageDown], Text::ReviewPlayer));
        }
        hints.push(legend.back());
        hints
    }
}

impl Screen for ReviewScreen {
    fn draw(&self, painter: &mut Painter, context: &Context) {
        let (legend, texts) = (context.legend(), context.texts);
        let header = &self.timeline.replay().header;
        let hints = self.hints(painter.area, legend);
        let area = menu::frame(painter, Text::ResultReview, &hints, 1232, 680);
        let muted = painter.colors.muted;
        if self.seat_count() > 1 {
            // The seat's name stands on the right half of the heading's line.
            let line = Rect { height: 44, ..area }.moved(0, -54).take_right(area.width / 2);
            let name = &words::seat_names(header, texts)[self.seat.0];
            painter.text_with_ellipsis(line, Align::Right, TextSize::BODY, muted, name);
        }
        let Some(review) = &self.review else {
            let thinking = texts.fill(Text::ReviewThinking, &[&self.percent]);
            return painter.label(area.centred(area.width, Painter::LINE), Align::Centre, muted, &thinking);
        };
        picture::ReviewView { review, setup: &header.setup, shown: self.shown, step: self.step, legend }
            .draw(painter, area);
    }

    fn handle(&mut self, event: ScreenEvent, context: &mut Context) -> Reply {
        match event {
            ScreenEvent::Intent(Intent::Back) => return Reply::Back,
            ScreenEvent::Intent(Intent::Confirm) => {
                let route = self.finding().map(|finding| Route::Retry(Box::new(finding.retry.clone())));
                return route.map_or(Reply::Handled, Reply::Open);
            }
            ScreenEvent::Intent(Intent::Left) => self.cycle_finding(-1, context.now),
            ScreenEvent::Intent(Intent::Right) | ScreenEvent::Answered(Answer::Retried) => {
                self.cycle_finding(1, context.now)
            }
            ScreenEvent::Intent(Intent::Up) => self.cycle_step(-1),
            ScreenEvent::Intent(Intent::Down) => self.cycle_step(1),
            ScreenEvent::Intent(Intent::Pick(step)) => self.cycle_step(step as i32 - self.step as i32),
            ScreenEvent::Intent(Intent::PageUp) if self.seat_count() > 1 => self.cycle_seat(-1),
            ScreenEvent::Intent(Intent::PageDown) if self.seat_count() > 1 => self.cycle_seat(1),
            ScreenEvent::TimePassed => self.update(context.now),
            _ => return Reply::Ignored,
        }
        Reply::Handled
    }

    fn deadline(&self) -> Option<Micros> {
        self.next_step_at
    }
}
