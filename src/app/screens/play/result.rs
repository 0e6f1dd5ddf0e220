//! The menu over a finished game.

use super::finished::FinishedGame;
use crate::app::context::Context;
use crate::app::cursor::{MenuCursor, RowAction};
use crate::app::feedback::Feedback;
use crate::app::slip_guard::SlipGuard;
use crate::audio::Sound;
use crate::exchange::challenge::Challenge;
use crate::game::{Micros, Seat};
use crate::input::{Action, Button, Intent};
use crate::store::standings;
use crate::ui::play::{self, Effects, GameLayout, GameView, ResultPanel};
use crate::ui::{Legend, Painter, Text, words};

/// Presses that were meant for the game are ignored for this long, while the closing effect runs.
const RESULT_INPUT_DELAY: Micros = Micros::from_ms(500);

#[derive(Clone, Copy, PartialEq)]
pub enum ResultChoice {
    Stay,
    /// As it was started: with the same pieces only if its seed was given.
    Restart,
    NewGame,
    /// A match against this level of the computer.
    NextOpponent(u32),
    SamePieces,
    /// Copies the game's challenge code.
    Challenge,
    Review,
    Watch,
    Leave,
}

pub struct ResultMenu {
    rows: Vec<(Text, ResultChoice)>,
    cursor: MenuCursor,
    /// Which page of a match's rounds is on show.
    page: i32,
    is_best: bool,
    /// There is nothing to see then, so the restart key need not wait.
    is_lost_race: bool,
    code: Option<String>,
    updated_at: Micros,
    /// None once it takes input.
    ignores_input_until: Option<Micros>,
    slip_guard: SlipGuard,
}

/// The likeliest choice comes first.
fn rows_for(finished: FinishedGame) -> Vec<(Text, ResultChoice)> {
    let setup = &finished.header.setup;
    let has_given_pieces = finished.has_rival || finished.header.is_challenge;
    let mut rows = Vec::new();
    if let Some(level) = finished.next_opponent() {
        rows.push((Text::ResultNextOpponent, ResultChoice::NextOpponent(level)));
    }
    if has_given_pieces {
        rows.push((Text::ResultTryAgain, ResultChoice::SamePieces));
    }
    let again = if setup.mode().is_match() { Text::ResultRematch } else { Text::ResultNewGame };
    rows.push((again, ResultChoice::NewGame));
    if !has_given_pieces && setup.kind.has_fixed_pieces() {
        rows.push((Text::ResultSameSeed, ResultChoice::SamePieces));
    }
    if Challenge::of(setup).is_some() {
        rows.push((Text::ResultChallenge, ResultChoice::Challenge));
    }
    rows.extend([
        (Text::ResultReview, ResultChoice::Review),
        (Text::ResultWatch, ResultChoice::Watch),
        (Text::ShortLeave, ResultChoice::Leave),
    ]);
    rows
}

impl ResultMenu {
    pub fn new(finished: FinishedGame, context: &mut Context) -> Self {
        let is_best = finished.session.game().is_over() && finished.is_best();
        if is_best {
            context.feedback.play(Sound::Best);
        }
        Self {
            rows: rows_for(finished),
            cursor: MenuCursor::default(),
            page: 0,
            is_best,
            is_lost_race: finished.is_lost_race(),
            code: Challenge::of(&finished.header.setup).map(|challenge| challenge.code()),
            updated_at: context.now,
            ignores_input_until: Some(context.now + RESULT_INPUT_DELAY),
            slip_guard: SlipGuard::until(context.now + RESULT_INPUT_DELAY),
        }
    }

    fn takes_input(&self) -> bool {
        self.ignores_input_until.is_none()
    }

    /// The game has stopped, so the effects run on by the program's clock.
    pub fn update(&mut self, now: Micros, effects: &mut Effects) {
        effects.advance(now - self.updated_at);
        self.updated_at = now;
        self.ignores_input_until = self.ignores_input_until.filter(|&until| until > now);
    }

    pub fn deadline(&self, effects: &Effects) -> Option<Micros> {
        Micros::earliest([self.ignores_input_until, effects.time_to_next_frame().map(|wait| self.updated_at + wait)])
    }

    /// For a button that meant `action` in the game. None leaves it to the menu.
    pub fn on_press(&mut self, button: Button, action: Action, now: Micros) -> Option<ResultChoice> {
        let is_slip = self.slip_guard.note_press(button, action, now);
        match action {
            _ if is_slip => Some(ResultChoice::Stay),
            Action::Restart if self.takes_input() || (self.is_lost_race && matches!(button, Button::Key(_))) => {
                Some(ResultChoice::Restart)
            }
            // Where Space pauses it is no game key, so it need not wait.
            Action::Pause if button == Button::SPACE => Some(ResultChoice::Restart),
            _ => None,
        }
    }

    pub fn on_intent(&mut self, intent: Intent, feedback: &mut Feedback) -> ResultChoice {
        if !self.takes_input() {
            return ResultChoice::Stay;
        }
        if intent == Intent::Back {
            return ResultChoice::Leave;
        }
        if let Some(step) = intent.page_step() {
            self.page += step;
            return ResultChoice::Stay;
        }
        let row_action = self.cursor.follow_among_buttons(intent, self.rows.len(), feedback);
        let (_, choice) = self.rows[self.cursor.0];
        if row_action == Some(RowAction::Choose) { choice } else { ResultChoice::Stay }
    }

    pub fn draw(
        &self,
        painter: &mut Painter,
        layout: &GameLayout,
        finished: FinishedGame,
        view: &GameView,
        shows_space: bool,
        legend: Legend,
    ) {
        if layout.is_original_look(painter.theme) {
            // Classic's original puts its result over the field at once.
            play::draw(painter, layout, &GameView { has_overlay: true, ..*view });
        } else if !self.takes_input() {
            // The closing effect is seen first.
            return play::draw(painter, layout, &GameView { has_overlay: false, ..*view });
        }
        let texts = painter.texts;
        let hints = if shows_space {
            play::space_and_esc_hints(Text::ResultNewGame, legend)
        } else {
            vec![legend.choose(), legend.menu_hint(&[Intent::Back], Text::ShortLeave)]
        };
        let panel = ResultPanel {
            session: finished.session,
            heading: finished.heading(texts),
            is_victory: finished.is_victory(),
            headline: finished.headline(texts),
            ending: finished.ending_to_explain().map_or("", |ending| texts.get(words::ending(ending))),
            against_best: finished.against_best(self.is_best, texts),
            is_best: self.is_best || finished.beaten_level().is_some(),
            splits: standings::splits(finished.session.locks(Seat::FIRST), finished.header.setup.kind.objective()),
            best_splits: finished.best.map_or(&[], |best| &best.splits),
            code: self.code.as_deref(),
            page: self.page,
            buttons: self.rows.iter().map(|&(name, _)| name).collect(),
            selected: self.cursor.0,
            hints,
        };
        panel.draw(painter, layout, view);
    }
}
