//! The coach's review: a chart of the game, and its worst few placements.

use crate::app::context::Context;
use crate::app::launch::TakeOver;
use crate::app::route::Route;
use crate::app::screen::{Reply, Screen, ScreenEvent};
use crate::bot::coach::{Grade, NEGLIGIBLE_LOSS, Reason, grade};
use crate::game::{Micros, PieceKind, Seat};
use crate::gfx::{Color, Rect};
use crate::input::Intent;
use crate::replay::{self, PlayedMove, Replay, Timeline};
use crate::ui::play::field;
use crate::ui::{Align, Painter, Text, TextSize, Tile, chart, menu, words};
use crate::util::task::{Task, Waker};

const MISTAKES_SHOWN: usize = 8;
const BARS: usize = 100;
const CELL: i32 = 21;
const CAPTION: i32 = 34;

pub struct Review {
    replay: Replay,
    moves: Vec<PlayedMove>,
    grades: Vec<Grade>,
    grading: Task<Grade>,
    /// The worst moves, worst first, once all are graded.
    mistakes: Vec<usize>,
    shown: usize,
}

impl Review {
    pub fn new(replay: Replay, waker: Waker) -> Self {
        let moves = replay::moves(&replay, Seat::FIRST);
        let to_grade = moves.clone();
        let grading = Task::spawn(waker, move |reporter| {
            for played in &to_grade {
                if reporter.cancel.is_set() {
                    break;
                }
                reporter.send(grade(played));
            }
        });
        Self { replay, moves, grades: Vec::new(), grading, mistakes: Vec::new(), shown: 0 }
    }

    fn is_done(&self) -> bool {
        self.grades.len() == self.moves.len()
    }

    fn mistake(&self) -> Option<usize> {
        self.mistakes.get(self.shown).copied()
    }

    fn draw_chart(&self, painter: &mut Painter, area: Rect) {
        let per_bar = self.moves.len().div_ceil(BARS).max(1);
        let worst = |grades: &[Grade]| grades.iter().map(|grade| grade.loss).max().unwrap_or(0) as f32;
        let mut losses: Vec<f32> = self.grades.chunks(per_bar).map(worst).collect();
        losses.resize(self.moves.len().div_ceil(per_bar), 0.0);
        let good = self.grades.iter().filter(|grade| grade.loss < NEGLIGIBLE_LOSS).count();
        let (text, count) =
            if self.is_done() { (Text::ReviewSummary, good) } else { (Text::ReviewThinking, self.grades.len()) };
        let summary = painter.texts.fill(text, &[&(100 * count).checked_div(self.moves.len()).unwrap_or(100)]);
        chart::bars(
            painter,
            area,
            &losses,
            [painter.texts.get(Text::ReviewLoss), &summary],
            self.mistake().map(|index| index / per_bar),
        );
    }

    fn draw_mistake(&self, painter: &mut Painter, index: usize, mut area: Rect) {
        let (played, grade) = (&self.moves[index], &self.grades[index]);
        let (texts, palette) = (painter.texts, painter.palette);
        let line = area.take_top(36);
        let place = texts.fill(Text::ReviewMistake, &[&(self.shown + 1), &self.mistakes.len()]);
        painter.text(line, Align::Left, TextSize::BODY, palette.muted, &place);
        painter.text(
            line,
            Align::Right,
            TextSize::BODY,
            palette.muted,
            &texts.fill(Text::ReviewPiece, &[&(index + 1)]),
        );
        let reason = texts.get(words::reason(grade.reason.unwrap_or(Reason::Queue)));
        painter.text(area.take_top(32), Align::Centre, TextSize::BODY, palette.accent, reason);

        let top = (played.board.height() as i32).max(grade.played.piece.top().max(grade.best.piece.top()).into());
        let mut boards = area.take_top(CAPTION + (top + 4).clamp(12, 21) * CELL).inset(16, 0);
        let hold = played.dealt.well.held().map_or('-', PieceKind::letter);
        let queue = texts.fill(Text::ReviewQueue, &[&hold, &PieceKind::spell(played.dealt.well.pieces_in_sight())]);
        painter.text(area.take_top(40), Align::Centre, TextSize::BODY, palette.muted, &queue);
        let (mut left, mut right) = (boards.take_left(10 * CELL), boards.take_right(10 * CELL));
        // The captions come first, because a diagram opens a panel of its own.
        let mut caption = |half: &mut Rect, text: Text, color: Color| {
            painter.text(half.take_top(CAPTION).inset(0, 2), Align::Centre, TextSize::BODY, color, texts.get(text));
        };
        caption(&mut left, Text::ReviewPlayed, palette.bad);
        caption(&mut right, Text::ReviewBetter, palette.good);
        field::diagram(painter, left, CELL, &played.board, grade.played.piece, Tile::Plain(palette.bad));
        field::diagram(painter, right, CELL, &played.board, grade.best.piece, Tile::Plain(palette.good));
    }

    /// Plays on from the moment when that piece appeared.
    fn retry(&self, index: usize) -> Reply {
        let timeline = Timeline::open(self.replay.clone());
        let dealt_at = self.moves[index].dealt.at;
        let game = timeline.seek(dealt_at).game;
        // The piece may have been placed in the very instant in which it appeared.
        let is_too_late = game.well(Seat::FIRST).stats().pieces as usize > index || game.is_over();
        let session = timeline.branch(if is_too_late { dealt_at - Micros(1) } else { dealt_at });
        let marker = Some(self.grades[index].best.piece);
        Reply::Open(Route::TakeOver(Box::new(TakeOver { header: self.replay.header.clone(), session, marker })))
    }

    fn collect_grades(&mut self) {
        let was_done = self.is_done();
        self.grades.extend(std::iter::from_fn(|| self.grading.poll()));
        if self.is_done() && !was_done {
            self.mistakes = (0..self.grades.len()).filter(|&index| self.grades[index].reason.is_some()).collect();
            self.mistakes.sort_by_key(|&index| std::cmp::Reverse(self.grades[index].loss));
            self.mistakes.truncate(MISTAKES_SHOWN);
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
        let mut area = menu::frame(painter, Text::ResultReview, &hints);
        self.draw_chart(painter, area.take_top(100));
        if let Some(index) = self.mistake() {
            self.draw_mistake(painter, index, area);
        } else if self.is_done() {
            let praise = context.texts.get(Text::ReviewFlawless);
            painter.text(area.take_top(80), Align::Centre, TextSize::BODY, painter.palette.good, praise);
        }
    }

    fn handle(&mut self, event: ScreenEvent, _context: &mut Context) -> Reply {
        let count = self.mistakes.len().max(1);
        match event {
            ScreenEvent::Intent(Intent::Back) => return Reply::Back,
            ScreenEvent::Intent(Intent::Confirm) => {
                return self.mistake().map_or(Reply::Handled, |index| self.retry(index));
            }
            ScreenEvent::Intent(Intent::Left | Intent::Up) => self.shown = (self.shown + count - 1) % count,
            ScreenEvent::Intent(Intent::Right | Intent::Down) => self.shown = (self.shown + 1) % count,
            ScreenEvent::TimePassed => self.collect_grades(),
            _ => return Reply::Ignored,
        }
        Reply::Handled
    }
}
