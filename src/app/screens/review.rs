//! The coach's review: a chart of the game, and its worst few placements.

use std::sync::Arc;

use crate::app::context::Context;
use crate::app::launch::TakeOver;
use crate::app::route::Route;
use crate::app::screen::{Reply, Screen, ScreenEvent};
use crate::bot::coach::{Grade, NEGLIGIBLE_LOSS, Reason, grade};
use crate::game::{Micros, PieceKind, Seat};
use crate::gfx::{Color, Rect};
use crate::input::Intent;
use crate::replay::{Moves, PlayedMove, Timeline};
use crate::ui::play::field;
use crate::ui::{Align, Painter, Text, TextSize, Tile, chart, menu, words};
use crate::util::task::{Reporter, Task, Waker};

const MISTAKES_SHOWN: usize = 8;
const BARS: usize = 100;
const CAPTION: i32 = 34;

/// What the grading thread sends, in this order.
enum Finding {
    Count(usize),
    Loss(u32),
    /// The worst moves, worst first.
    Mistakes(Vec<Mistake>),
}

struct Mistake {
    index: usize,
    played: PlayedMove,
    grade: Grade,
}

pub struct Review {
    timeline: Arc<Timeline>,
    grading: Task<Finding>,
    count: usize,
    losses: Vec<u32>,
    /// None until all the moves are graded.
    mistakes: Option<Vec<Mistake>>,
    shown: usize,
}

/// Only the worst moves are kept, since a long game's would not fit in memory.
fn grade_all(timeline: &Timeline, reporter: &Reporter<Finding>) {
    let mut worst: Vec<Mistake> = Vec::new();
    let moves = Moves::of(timeline, Seat::FIRST);
    reporter.send(Finding::Count(moves.len()));
    for (index, played) in moves.enumerate().take_while(|_| !reporter.cancel.is_set()) {
        let grade = grade(&played);
        reporter.send(Finding::Loss(grade.loss));
        if grade.reason.is_some() {
            let rank = worst.partition_point(|mistake| mistake.grade.loss >= grade.loss);
            worst.insert(rank, Mistake { index, played, grade });
            worst.truncate(MISTAKES_SHOWN);
        }
    }
    reporter.send(Finding::Mistakes(worst));
}

impl Review {
    pub fn new(timeline: Arc<Timeline>, waker: Waker) -> Self {
        let to_grade = timeline.clone();
        let grading = Task::spawn(waker, move |reporter| grade_all(&to_grade, &reporter));
        Self { timeline, grading, count: 0, losses: Vec::new(), mistakes: None, shown: 0 }
    }

    fn is_done(&self) -> bool {
        self.mistakes.is_some()
    }

    fn mistake_count(&self) -> usize {
        self.mistakes.as_ref().map_or(0, Vec::len)
    }

    fn mistake(&self) -> Option<&Mistake> {
        self.mistakes.as_ref()?.get(self.shown)
    }

    fn draw_chart(&self, painter: &mut Painter, area: Rect) {
        let per_bar = self.count.div_ceil(BARS).max(1);
        let worst = |losses: &[u32]| losses.iter().copied().max().unwrap_or(0) as f32;
        let mut losses: Vec<f32> = self.losses.chunks(per_bar).map(worst).collect();
        losses.resize(self.count.div_ceil(per_bar), 0.0);
        let good = self.losses.iter().filter(|&&loss| loss < NEGLIGIBLE_LOSS).count();
        let (text, count) =
            if self.is_done() { (Text::ReviewSummary, good) } else { (Text::ReviewThinking, self.losses.len()) };
        let percent = (100 * count).checked_div(self.count).unwrap_or(if self.is_done() { 100 } else { 0 });
        let summary = painter.texts.fill(text, &[&percent]);
        chart::bars(
            painter,
            area,
            &losses,
            [painter.texts.get(Text::ReviewLoss), &summary],
            self.mistake().map(|mistake| mistake.index / per_bar),
        );
    }

    fn draw_mistake(&self, painter: &mut Painter, mistake: &Mistake, mut area: Rect) {
        let Mistake { index, played, grade } = mistake;
        let (texts, colors) = (painter.texts, painter.colors);
        let line = area.take_top(36);
        let place = texts.fill(Text::ReviewMistake, &[&(self.shown + 1), &self.mistake_count()]);
        painter.text(line, Align::Left, TextSize::BODY, colors.muted, &place);
        painter.text(line, Align::Right, TextSize::BODY, colors.muted, &texts.fill(Text::ReviewPiece, &[&(index + 1)]));
        let reason = texts.get(words::reason(grade.reason.unwrap_or(Reason::Queue)));
        painter.text(area.take_top(32), Align::Centre, TextSize::BODY, colors.accent, reason);

        let top = (played.board.height() as i32).max(grade.played.piece.top().max(grade.best.piece.top()).into());
        let rows = (top + 4).clamp(12, 21);
        let cell = ((area.height - CAPTION - 40) / rows).min(area.width / 24).max(2) & !1;
        let boards = area.take_top(CAPTION + rows * cell);
        let hold = played.dealt.well.held().map_or('-', PieceKind::letter);
        let queue = texts.fill(Text::ReviewQueue, &[&hold, &PieceKind::spell(played.dealt.well.pieces_in_sight())]);
        painter.text(area.take_top(40), Align::Centre, TextSize::BODY, colors.muted, &queue);
        let half = |side: i32| boards.centred(10 * cell, boards.height).moved(side * boards.width / 4, 0);
        let (mut left, mut right) = (half(-1), half(1));
        // The captions come first, because a diagram opens a panel of its own.
        let mut caption = |half: &mut Rect, text: Text, color: Color| {
            painter.text(half.take_top(CAPTION).inset(0, 2), Align::Centre, TextSize::BODY, color, texts.get(text));
        };
        caption(&mut left, Text::ReviewPlayed, colors.bad);
        caption(&mut right, Text::ReviewBetter, colors.good);
        field::diagram(painter, left, cell, &played.board, grade.played.piece, Tile::Plain(colors.bad));
        field::diagram(painter, right, cell, &played.board, grade.best.piece, Tile::Plain(colors.good));
    }

    /// Plays on from the moment when that piece appeared.
    fn retry(&self, mistake: &Mistake) -> Reply {
        let timeline = &self.timeline;
        let dealt_at = mistake.played.dealt.at;
        let game = timeline.seek(dealt_at).game;
        // The piece may have been placed in the very instant in which it appeared.
        let is_too_late = game.well(Seat::FIRST).stats().pieces as usize > mistake.index || game.is_over();
        let session = timeline.branch(if is_too_late { dealt_at - Micros(1) } else { dealt_at });
        let marker = Some(mistake.grade.best.piece);
        Reply::Open(Route::TakeOver(Box::new(TakeOver { header: timeline.replay().header.clone(), session, marker })))
    }

    fn collect_grades(&mut self) {
        while let Some(finding) = self.grading.poll() {
            match finding {
                Finding::Count(count) => self.count = count,
                Finding::Loss(loss) => self.losses.push(loss),
                Finding::Mistakes(mistakes) => self.mistakes = Some(mistakes),
            }
        }
    }
}

impl Screen for Review {
    fn draw(&self, painter: &mut Painter, context: &Context) {
        let legend = context.legend();
        let mut hints = Vec::new();
        if self.mistake().is_some() {
            hints.push(legend.menu_hint(&[Intent::Left, Intent::Right], Text::HintMove));
            hints.push(legend.menu_hint(&[Intent::Confirm], Text::HintRetry));
        }
        hints.push(legend.back());
        let mut area = menu::frame(painter, Text::ResultReview, &hints, 640, 660);
        self.draw_chart(painter, area.take_top(100));
        if let Some(mistake) = self.mistake() {
            self.draw_mistake(painter, mistake, area);
        } else if self.is_done() {
            let praise = context.texts.get(Text::ReviewFlawless);
            painter.text(area.take_top(80), Align::Centre, TextSize::BODY, painter.colors.good, praise);
        }
    }

    fn handle(&mut self, event: ScreenEvent, _context: &mut Context) -> Reply {
        let count = self.mistake_count().max(1);
        match event {
            ScreenEvent::Intent(Intent::Back) => return Reply::Back,
            ScreenEvent::Intent(Intent::Confirm) => {
                return self.mistake().map_or(Reply::Handled, |mistake| self.retry(mistake));
            }
            ScreenEvent::Intent(Intent::Left | Intent::Up) => self.shown = (self.shown + count - 1) % count,
            ScreenEvent::Intent(Intent::Right | Intent::Down) => self.shown = (self.shown + 1) % count,
            ScreenEvent::TimePassed => self.collect_grades(),
            _ => return Reply::Ignored,
        }
        Reply::Handled
    }
}
