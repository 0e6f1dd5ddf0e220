//! The coach's review: a chart of the game, and its worst few placements.

use std::sync::mpsc::{self, Receiver};

use crate::app::play::Play;
use crate::app::{Context, Screen, Step};
use crate::bot::review::{Grade, NEGLIGIBLE_LOSS, grade};
use crate::game::{Kind, Micros};
use crate::gfx::Rect;
use crate::input::Intent;
use crate::replay::{Move, Replay, Timeline};
use crate::ui::play::field;
use crate::ui::{Align, Painter, Size, Tile, chart, menu};

const MISTAKES_SHOWN: usize = 8;
const BARS: usize = 100;
const CELL: i32 = 21;
const CAPTION: i32 = 34;

pub struct Review {
    replay: Replay,
    moves: Vec<Move>,
    grades: Vec<Grade>,
    /// From a thread, which stops when this is dropped.
    coming: Receiver<Grade>,
    /// The worst moves, worst first, once all are graded.
    mistakes: Vec<usize>,
    shown: usize,
}

impl Review {
    pub fn new(replay: Replay, context: &Context) -> Self {
        let moves = replay.moves();
        let (graded, coming) = mpsc::channel();
        let wake = context.waker.clone();
        let to_grade = moves.clone();
        std::thread::spawn(move || to_grade.iter().try_for_each(|played| graded.send(grade(played)).map(|()| wake())));
        Self { replay, moves, grades: Vec::new(), coming, mistakes: Vec::new(), shown: 0 }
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
        let (key, count) =
            if self.is_done() { ("review.summary", good) } else { ("review.thinking", self.grades.len()) };
        let summary = painter.texts.fill(key, &[&(100 * count).checked_div(self.moves.len()).unwrap_or(100)]);
        chart::bars(
            painter,
            area,
            &losses,
            [painter.texts.get("review.loss"), &summary],
            self.mistake().map(|index| index / per_bar),
        );
    }

    fn draw_mistake(&self, painter: &mut Painter, index: usize, mut area: Rect) {
        let (played, grade) = (&self.moves[index], &self.grades[index]);
        let (texts, ink) = (painter.texts, painter.ink);
        let line = area.take_top(36);
        let place = texts.fill("review.mistake", &[&(self.shown + 1), &self.mistakes.len()]);
        painter.text(line, Align::Left, Size::BODY, ink.muted, &place);
        painter.text(line, Align::Right, Size::BODY, ink.muted, &texts.fill("review.piece", &[&(index + 1)]));
        let reason = texts.of("reason", grade.reason.unwrap_or("queue"));
        painter.text(area.take_top(32), Align::Centre, Size::BODY, ink.accent, reason);

        let top = (played.board.height() as i32).max(grade.played.piece.top().max(grade.best.piece.top()).into());
        let mut boards = area.take_top(CAPTION + (top + 4).clamp(12, 21) * CELL).inset(16, 0);
        let hold = played.dealt.held().map_or('-', Kind::letter);
        let queue = texts.fill("review.queue", &[&hold, &Kind::spell(played.dealt.queue())]);
        painter.text(area.take_top(40), Align::Centre, Size::BODY, ink.muted, &queue);
        let mut halves = [
            (boards.take_left(10 * CELL), "review.played", ink.bad, grade.played.piece),
            (boards.take_right(10 * CELL), "review.better", ink.good, grade.best.piece),
        ];
        for (half, caption, color, _) in &mut halves {
            painter.text(half.take_top(CAPTION).inset(0, 2), Align::Centre, Size::BODY, *color, texts.get(caption));
        }
        for (half, _, color, piece) in halves {
            field::diagram(painter, half, CELL, &played.board, piece, Tile::Plain(color));
        }
    }

    /// Plays on from the moment when that piece appeared.
    fn retry(&self, index: usize, context: &mut Context) -> Step {
        let mut timeline = Timeline::open(self.replay.clone());
        timeline.seek(self.moves[index].dealt_at);
        // The piece may have been placed in the very instant in which it appeared.
        if timeline.game().player().well().tally().pieces as usize > index || timeline.game().is_over() {
            timeline.seek(self.moves[index].dealt_at - Micros(1));
        }
        let mut play = Play::take_over(&timeline, context);
        play.point_out(self.grades[index].best.piece);
        Step::Play(play)
    }
}

impl Screen for Review {
    fn draw(&self, painter: &mut Painter, context: &Context) {
        let hints = [
            (&[Intent::Left, Intent::Right][..], "hint.move"),
            (&[Intent::Confirm], "hint.retry"),
            (&[Intent::Back], "hint.back"),
        ];
        let offered = if self.mistake().is_some() { &hints[..] } else { &hints[2..] };
        let mut area = menu::frame(painter, context.texts.get("result.review"), &context.menu_hints(offered));
        self.draw_chart(painter, area.take_top(100));
        match self.mistake() {
            Some(index) => self.draw_mistake(painter, index, area),
            None if self.is_done() => painter.text(
                area.take_top(80),
                Align::Centre,
                Size::BODY,
                painter.ink.good,
                context.texts.get("review.flawless"),
            ),
            None => {}
        }
    }

    fn intent(&mut self, intent: Intent, context: &mut Context) -> Step {
        let count = self.mistakes.len().max(1);
        match (intent, self.mistake()) {
            (Intent::Back, _) => return Step::Back,
            (Intent::Confirm, Some(index)) => return self.retry(index, context),
            (Intent::Left | Intent::Up, _) => self.shown = (self.shown + count - 1) % count,
            (Intent::Right | Intent::Down, _) => self.shown = (self.shown + 1) % count,
            _ => {}
        }
        Step::Stay
    }

    fn update(&mut self, _context: &mut Context) -> Step {
        let was_done = self.is_done();
        self.grades.extend(self.coming.try_iter());
        if self.is_done() && !was_done {
            self.mistakes = (0..self.grades.len()).filter(|&index| self.grades[index].reason.is_some()).collect();
            self.mistakes.sort_by_key(|&index| std::cmp::Reverse(self.grades[index].loss));
            self.mistakes.truncate(MISTAKES_SHOWN);
        }
        Step::Stay
    }
}
