//! The result screen.

use super::{Launch, Phase, Play, Stopwatch};
use crate::app::page::{Cursor, Verb};
use crate::app::screens::{Review, Viewer};
use crate::app::{Context, Step};
use crate::bot::review::can_review;
use crate::game::{Game, Lock, Micros, Session};
use crate::gfx::{Color, Rect};
use crate::input::{Action, Button, Intent};
use crate::replay::{Replay, Summary};
use crate::store::Record;
use crate::ui::menu::{self, ROW_HEIGHT};
use crate::ui::play::{self, Effects};
use crate::ui::{Align, Painter, Row, Size, chart, hints};

/// Presses that were meant for the game are ignored for this long.
const DEAF: Micros = Micros::from_ms(500);

#[derive(Clone, Copy, PartialEq)]
enum Entry {
    NewGame,
    SameSeed,
    Watch,
    Review,
    Quit,
}

#[derive(Clone, Copy)]
pub struct Outcome {
    /// Runs on, for the closing effect.
    watch: Stopwatch,
    /// None once it is listening.
    deaf_until: Option<Micros>,
    cursor: Cursor,
    is_best: bool,
}

impl Outcome {
    pub fn conclude(play: &mut Play, watch: Stopwatch, context: &mut Context) -> Self {
        let (game, best) = (play.session.game(), play.best(context).map(|best| &best.record));
        let is_best = game.is_over() && Record::new(&play.header, &Summary::of(game), "".as_ref()).beats(best);
        if is_best {
            context.sound("best");
        }
        play.hands.let_go();
        play.pilot = None;
        play.file(context);
        Self { watch, deaf_until: Some(context.now + DEAF), cursor: Cursor(0), is_best }
    }

    pub fn update(&mut self, session: &mut Session, now: Micros) {
        if self.deaf_until.is_some() && session.game().is_over() {
            session.advance_to(self.watch.read(now));
        }
        self.deaf_until.take_if(|until| *until <= now);
    }

    pub fn deadline(&self, game: &Game, effects: &Effects) -> Option<Micros> {
        let until = self.deaf_until?;
        Some(effects.deadline(game).filter(|_| game.is_over()).map_or(until, |due| self.watch.when(due).min(until)))
    }
}

/// Pieces a second, in equal parts of the game.
fn pace(locks: &[Lock], length: Micros) -> Vec<f32> {
    let mut parts = vec![0.0; (locks.len() / 2).clamp(1, 24)];
    let part_length = length.0.max(1_000_000) / parts.len() as i64 + 1;
    for lock in locks {
        let index = ((lock.at.0 / part_length) as usize).min(parts.len() - 1);
        parts[index] += 1e6 / part_length as f32;
    }
    parts
}

impl Play {
    fn result_entries(&self) -> Vec<Entry> {
        let review = can_review(self.setup()).then_some(Entry::Review);
        [Entry::NewGame, Entry::SameSeed].into_iter().chain(review).chain([Entry::Watch, Entry::Quit]).collect()
    }

    fn result_row(&self, entry: Entry, context: &Context) -> Row {
        Row::new(context.texts.get(match entry {
            Entry::NewGame if self.setup().sides() == 2 => "result.rematch",
            Entry::NewGame => "result.new_game",
            Entry::SameSeed => "result.same_seed",
            Entry::Watch => "result.watch",
            Entry::Review => "result.review",
            Entry::Quit => "pause.quit",
        }))
    }

    /// The heading, and the line that says how the game ended.
    fn verdict(&self, context: &Context) -> (String, String) {
        let (game, texts) = (self.session.game(), &context.texts);
        let how =
            |side: usize| game.players()[side].well().ending().map_or("", |ending| texts.of("ending", ending.name()));
        if let Some(bout) = game.bout() {
            let (winner, [left, right]) = (bout.verdict().and_then(|verdict| verdict.winner).unwrap_or(0), bout.wins());
            let name = &super::names(&self.header, texts)[winner];
            return (texts.fill("result.winner", &[name]), format!("{left} - {right}   {}", how(1 - winner)));
        }
        let is_finish = game.player().well().ending().is_some_and(|ending| ending.is_finish());
        (texts.get(if is_finish { "game.finished" } else { "game.over" }).into(), how(0).into())
    }

    pub(super) fn draw_result(&self, outcome: &Outcome, painter: &mut Painter, context: &Context) {
        // The standard screen shows its closing effect first.
        if outcome.deaf_until.is_some() && !self.is_original() {
            return;
        }
        let (game, texts, entries) = (self.session.game(), &context.texts, self.result_entries());
        let (figures, (heading, how)) = (play::summary(texts, game), self.verdict(context));
        let (figure_rows, chart_height) = (figures.len().div_ceil(2) as i32, if self.is_original() { 64 } else { 108 });
        // Classic's screen has only its lower half, so there the menu has two columns.
        let menu_rows = if self.is_original() { entries.len().div_ceil(2) } else { entries.len() } as i32;
        let height = 2 * 28 + figure_rows * 28 + chart_height + menu_rows * ROW_HEIGHT + 70;
        let mut area = play::overlay(painter, self.setup(), &heading, height);
        let ink = painter.ink;
        if self.is_original() {
            // So much small text needs a calmer ground than the dimmed stack.
            painter.fill(area, Color::BLACK.faded(190));
            area = area.inset(12, 0);
        }
        painter.text(area.take_top(28), Align::Centre, Size::BODY, ink.muted, &how);
        let (color, best) = match self.best(context) {
            _ if outcome.is_best => (ink.good, texts.get("result.new_best").into()),
            _ if game.bout().is_some() => (ink.muted, texts.get("result.last_round").into()),
            _ if !self.header.can_set_record() => (ink.muted, texts.get("result.no_record").into()),
            Some(best) => (ink.muted, texts.fill("result.best", &[&play::result_of(&best.record)])),
            None => (ink.muted, String::new()),
        };
        painter.text(area.take_top(28), Align::Centre, Size::BODY, color, &best);
        area.take_top(6);
        let table = area.take_top(figure_rows * 28);
        for (figure, index) in figures.iter().zip(0..) {
            let mut cell = Rect::new(
                table.x + index % 2 * (table.width / 2 + 18),
                table.y + index / 2 * 28,
                table.width / 2 - 18,
                28,
            );
            let value = cell.take_right(painter.text_width(Size::BODY, &figure.value));
            painter.text(cell, Align::Left, Size::BODY, ink.muted, figure.label);
            painter.text(value, Align::Right, Size::BODY, ink.text, &figure.value);
        }
        area.take_top(6);
        let pace = pace(self.session.locks(0), game.clock());
        let peak = texts.fill("result.peak", &[&format!("{:.2}", pace.iter().copied().fold(0.0, f32::max))]);
        chart::bars(painter, area.take_top(chart_height), &pace, [texts.get("result.pace"), &peak], None);
        area.take_top(12);
        let rows: Vec<Row> = entries.iter().map(|&entry| self.result_row(entry, context)).collect();
        menu::columns(painter, area.take_top(menu_rows * ROW_HEIGHT), &rows, outcome.cursor.0);
        let usual = || {
            vec![context.menu_hint(&[Intent::Confirm], "hint.choose"), context.menu_hint(&[Intent::Back], "pause.quit")]
        };
        hints::row(
            painter,
            area.take_bottom(hints::HEIGHT + 4),
            &self.original_hints("result.new_game", context).unwrap_or_else(usual),
        );
    }

    /// Space is no game key on Classic's screen, so there it need not wait.
    pub(super) fn press_on_result(
        &mut self,
        outcome: Outcome,
        button: Button,
        action: Action,
        context: &mut Context,
    ) -> Option<Step> {
        let restarts = (action == Action::Restart && outcome.deaf_until.is_none())
            || (action == Action::Pause && button.name() == "Space");
        restarts.then(|| self.restart(self.launch.clone(), context))
    }

    pub(super) fn intent_on_result(&mut self, mut outcome: Outcome, intent: Intent, context: &mut Context) -> Step {
        if outcome.deaf_until.is_some() {
            return Step::Stay;
        }
        let entries = self.result_entries();
        let across = (outcome.cursor.0 + entries.len().div_ceil(2)) % entries.len().next_multiple_of(2);
        let intent = if self.is_original() && matches!(intent, Intent::Left | Intent::Right) {
            Intent::Point(across)
        } else {
            intent
        };
        let verb = outcome.cursor.follow(intent, entries.len(), context);
        self.phase = Phase::Ended(outcome);
        let replay = || Replay::of(self.header.clone(), &self.session);
        match entries[outcome.cursor.0] {
            _ if intent == Intent::Back => Step::Back,
            _ if verb != Some(Verb::Choose) => Step::Stay,
            Entry::NewGame => self.restart(Launch { seed: None, ..self.launch.clone() }, context),
            Entry::SameSeed => self.restart(Launch { seed: Some(self.setup().seed), ..self.launch.clone() }, context),
            Entry::Watch => Step::open(Viewer::new(replay(), context)),
            Entry::Review => Step::open(Review::new(replay(), context)),
            Entry::Quit => Step::Back,
        }
    }
}
