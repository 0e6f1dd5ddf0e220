//! The menu over a finished game.

use crate::app::context::Context;
use crate::app::cursor::{MenuCursor, RowAction};
use crate::app::feedback::Feedback;
use crate::app::screens::record_text::{gap_between, result_of};
use crate::audio::Sound;
use crate::bot::LEVELS;
use crate::exchange::challenge::Challenge;
use crate::game::{Ending, Micros, Ranking, Seat, Session};
use crate::input::{Action, Button, Intent};
use crate::replay::{Header, OpponentId};
use crate::store::{Best, Record, standings};
use crate::ui::play::{self, Effects, GameLayout, GameView, ResultPanel};
use crate::ui::{Legend, Painter, Text, Texts, words};

/// Presses that were meant for the game are ignored for this long, while the closing effect runs.
const RESULT_INPUT_DELAY: Micros = Micros::from_ms(500);
/// A pad turns pieces with the buttons that choose and leave, so those count only after a rest this long.
const REST_AFTER_TURNING: Micros = Micros::from_ms(600);

#[derive(Clone, Copy, PartialEq)]
pub enum ResultChoice {
    Stay,
    /// As it was started: with the same pieces only if its seed was given.
    Restart,
    NewGame,
    /// At this level of the computer.
    NextOpponent(u32),
    SamePieces,
    /// Copies its code.
    Challenge,
    Review,
    Watch,
    Leave,
}

#[derive(Clone, Copy)]
pub struct FinishedGame<'a> {
    pub session: &'a Session,
    pub header: &'a Header,
    /// The player's best before it, or the replay that was raced.
    pub best: Option<&'a Best>,
    pub is_race: bool,
}

pub struct ResultMenu {
    rows: Vec<(Text, ResultChoice)>,
    cursor: MenuCursor,
    /// Of a match's rounds.
    page: i32,
    is_best: bool,
    code: Option<String>,
    updated_at: Micros,
    /// None once it takes input.
    ignores_input_until: Option<Micros>,
    ignores_turns_until: Micros,
}

impl ResultMenu {
    pub fn new(finished: FinishedGame, context: &mut Context) -> Self {
        let setup = &finished.header.setup;
        let is_best = finished.session.game().is_over() && finished.is_best();
        if is_best {
            context.feedback.play(Sound::Best);
        }
        let again = if setup.mode().is_match() { Text::ResultRematch } else { Text::ResultNewGame };
        let mut rows = vec![(again, ResultChoice::NewGame)];
        if finished.is_race || finished.header.is_challenge {
            rows.insert(0, (Text::ResultTryAgain, ResultChoice::SamePieces));
        } else if setup.kind.has_fixed_pieces() {
            rows.push((Text::ResultSameSeed, ResultChoice::SamePieces));
        }
        let code = Challenge::of(setup).map(|challenge| challenge.code());
        if code.is_some() {
            rows.push((Text::ResultChallenge, ResultChoice::Challenge));
        }
        if let Some(level) = finished.next_opponent() {
            rows.insert(0, (Text::ResultNextOpponent, ResultChoice::NextOpponent(level)));
        }
        rows.push((Text::ResultReview, ResultChoice::Review));
        rows.extend([(Text::ResultWatch, ResultChoice::Watch), (Text::ShortLeave, ResultChoice::Leave)]);
        Self {
            rows,
            cursor: MenuCursor::default(),
            page: 0,
            is_best,
            code,
            updated_at: context.now,
            ignores_input_until: Some(context.now + RESULT_INPUT_DELAY),
            ignores_turns_until: context.now + RESULT_INPUT_DELAY,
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
        let is_also_menu_key = matches!(Intent::of(button), Some(Intent::Confirm | Intent::Back));
        match action {
            Action::Game(_) if is_also_menu_key && now < self.ignores_turns_until => {
                self.ignores_turns_until = now + REST_AFTER_TURNING;
                Some(ResultChoice::Stay)
            }
            Action::Restart if self.takes_input() => Some(ResultChoice::Restart),
            // Where Space pauses it is no game key, so it need not wait.
            Action::Pause if button == Button::SPACE => Some(ResultChoice::Restart),
            _ => None,
        }
    }

    pub fn on_intent(&mut self, intent: Intent, feedback: &mut Feedback) -> ResultChoice {
        let count = self.rows.len();
        let row_action = match intent {
            _ if !self.takes_input() => None,
            Intent::Back => return ResultChoice::Leave,
            Intent::PageUp | Intent::PageDown => {
                self.page += if intent == Intent::PageUp { -1 } else { 1 };
                None
            }
            _ => self.cursor.follow_among_buttons(intent, count, feedback),
        };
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
        let is_reference = layout.is_reference(painter.theme);
        // The closing effect is seen first.
        if is_reference || !self.takes_input() {
            play::draw(painter, layout, &GameView { has_overlay: is_reference, ..*view });
            if !is_reference {
                return;
            }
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

impl FinishedGame<'_> {
    fn record(&self) -> Record {
        Record::of(self.header, self.session, "".as_ref())
    }

    fn best_record(&self) -> Option<&Record> {
        self.best.map(|best| &best.record)
    }

    fn is_best(&self) -> bool {
        if !self.is_race {
            return self.record().beats(self.best_record());
        }
        !self.header.setup.mode().is_match() && self.record().value() > self.best_record().and_then(Record::value)
    }

    /// The computer's level, if the player has won against it.
    fn beaten_level(&self) -> Option<u32> {
        let Some(OpponentId::Computer(level)) = self.header.opponent else { return None };
        (self.session.game().is_over() && self.winner() == Some(Seat::FIRST)).then_some(level)
    }

    fn next_opponent(&self) -> Option<u32> {
        Some(self.beaten_level()?.saturating_add(1)).filter(|level| LEVELS.contains(level))
    }

    /// None unless it is a match. One that ends in a draw goes to the first seat.
    fn winner(&self) -> Option<Seat> {
        let verdict = self.session.game().referee()?.verdict();
        Some(verdict.and_then(|verdict| verdict.winner).unwrap_or(Seat::FIRST))
    }

    /// How it ended for the first seat that did not win.
    fn ending(&self) -> Option<Ending> {
        let game = self.session.game();
        game.well(game.seats().find(|&seat| Some(seat) != self.winner())?).ending()
    }

    /// The heading says all there is to say of a goal, and of a match that was played out.
    fn ending_to_explain(&self) -> Option<Ending> {
        let is_match = self.header.setup.mode().is_match();
        self.ending().filter(|&ending| if is_match { ending == Ending::Forfeit } else { ending != Ending::GoalReached })
    }

    /// None between people, one of whom has won, and for a game that can only end in a top-out.
    fn is_victory(&self) -> Option<bool> {
        match (self.winner(), &self.header.opponent) {
            (Some(_), None | Some(OpponentId::Human)) => None,
            (Some(winner), Some(_)) => Some(winner == Seat::FIRST),
            (None, _) => self.ending().is_some_and(Ending::is_finish).then_some(true),
        }
    }

    fn heading(&self, texts: Texts) -> String {
        match self.winner() {
            Some(_) if self.is_victory() == Some(true) => texts.get(Text::ResultYouWin).into(),
            Some(_) if self.is_victory() == Some(false) => texts.get(Text::ResultYouLose).into(),
            Some(winner) => texts.fill(Text::ResultWinner, &[&words::seat_names(self.header, texts)[winner.0]]),
            None if self.ending().is_some_and(Ending::is_finish) => texts.get(Text::GameFinished).into(),
            None => texts.get(Text::GameOver).into(),
        }
    }

    /// What the game was played for, or how far a race got.
    fn headline(&self, texts: Texts) -> String {
        if let Some(referee) = self.session.game().referee() {
            return words::wins(&referee.wins());
        }
        let record = self.record();
        if record.is_lost_race() {
            let done = self.session.game().well(Seat::FIRST).progress().rows_done();
            return texts.fill(Text::ResultRowsDone, &[&done, &record.goal]);
        }
        if record.ranking() != Ranking::HighestScore {
            result_of(&record)
        } else {
            texts.fill(Text::ResultPoints, &[&result_of(&record)])
        }
    }

    /// How the game stands to the player's best before it, or who comes next.
    fn against_best(&self, is_best: bool, texts: Texts) -> String {
        if let Some(level) = self.next_opponent() {
            return texts.fill(Text::ResultNextIs, &[&texts.get(words::rival(level).name)]);
        }
        match self.best_record() {
            _ if self.beaten_level().is_some() => texts.get(Text::ResultBeatAll).into(),
            _ if self.header.setup.mode().is_match() => String::new(),
            Some(rival) if self.is_race && rival.is_lost_race() => texts.get(Text::ResultRivalLost).into(),
            Some(rival) if self.is_race && is_best => {
                texts.fill(Text::ResultBeatRival, &[&gap_between(&self.record(), rival)])
            }
            Some(rival) if self.is_race => texts.fill(Text::ResultRival, &[&result_of(rival)]),
            _ if !self.header.can_set_record() && !self.header.is_challenge => texts.get(Text::ResultNoRecord).into(),
            Some(best) if is_best => texts.fill(Text::ResultBetterBy, &[&gap_between(&self.record(), best)]),
            Some(best) => texts.fill(Text::ResultBest, &[&result_of(best)]),
            None if is_best => texts.get(Text::ResultNewBest).into(),
            None => String::new(),
        }
    }
}
