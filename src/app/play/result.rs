//! The result screen.

use super::{Launch, Phase, Play, Stopwatch};
use crate::app::page::{Cursor, Verb};
use crate::app::screens::{Review, Viewer};
use crate::app::{Context, Step};
use crate::bot::review::can_review;
use crate::game::{Game, Micros, Session};
use crate::input::{Action, Button, Intent};
use crate::replay::{Replay, Summary};
use crate::store::Record;
use crate::ui::play::{self, Effects, result};
use crate::ui::{Painter, Row};

/// Presses that were meant for the game are ignored for this long.
const DEAF: Micros = Micros::from_ms(500);
/// A pad turns pieces with the buttons that choose and leave, so those count only after a rest this long.
const TURNING: Micros = Micros::from_ms(600);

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
    turning_until: Micros,
    cursor: Cursor,
    is_best: bool,
}

impl Outcome {
    pub fn conclude(play: &mut Play, watch: Stopwatch, context: &mut Context) -> Self {
        let best = play.best(context).map(|best| &best.record);
        let is_best = play.session.game().is_over() && play.record().beats(best);
        if is_best {
            context.sound("best");
        }
        play.hands.let_go();
        play.pilot = None;
        play.file(context);
        Self {
            watch,
            deaf_until: Some(context.now + DEAF),
            turning_until: context.now + DEAF,
            cursor: Cursor(0),
            is_best,
        }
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
            Entry::Quit => "short.leave",
        }))
    }

    /// The heading, and the line that says how the game ended.
    fn verdict(&self, context: &Context) -> (String, String) {
        let (game, texts) = (self.session.game(), &context.texts);
        let how =
            |side: usize| game.players()[side].well().ending().map_or("", |ending| texts.of("ending", ending.name()));
        if let Some(bout) = game.bout() {
            let winner = bout.verdict().and_then(|verdict| verdict.winner).unwrap_or(0);
            let name = &play::names(&self.header, texts)[winner];
            return (texts.fill("result.winner", &[name]), how(1 - winner).into());
        }
        let is_finish = game.player().well().ending().is_some_and(|ending| ending.is_finish());
        (texts.get(if is_finish { "game.finished" } else { "game.over" }).into(), how(0).into())
    }

    /// How the game stands to the player's best before it.
    fn standing(&self, is_best: bool, context: &Context) -> String {
        let texts = &context.texts;
        match self.best(context).map(|best| &best.record) {
            _ if self.setup().sides() == 2 => texts.get("result.last_round").into(),
            _ if !self.header.can_set_record() => texts.get("result.no_record").into(),
            Some(best) if is_best => texts.fill("result.better_by", &[&play::gap_between(&self.record(), best)]),
            Some(best) => texts.fill("result.best", &[&play::result_of(best)]),
            None if is_best => texts.get("result.new_best").into(),
            None => String::new(),
        }
    }

    /// What the game was played for.
    fn headline(&self) -> Option<String> {
        let record = self.record();
        match self.session.game().bout().map(|bout| bout.wins()) {
            Some([left, right]) => Some(format!("{left} - {right}")),
            None => (!record.is_lost_race()).then(|| play::result_of(&record)),
        }
    }

    fn record(&self) -> Record {
        Record::new(&self.header, &Summary::of(self.session.game()), "".as_ref())
    }

    pub(super) fn draw_result(&self, outcome: &Outcome, painter: &mut Painter, context: &Context) {
        // The standard screen shows its closing effect first.
        if outcome.deaf_until.is_some() && !self.is_original() {
            return;
        }
        let (heading, ending) = self.verdict(context);
        let hints = [(Intent::Confirm, "hint.choose"), (Intent::Back, "short.leave")];
        let hints = hints.map(|(intent, label)| context.menu_hint(&[intent], label));
        let sheet = result::Sheet {
            session: &self.session,
            names: play::names(&self.header, &context.texts),
            heading,
            headline: self.headline(),
            ending,
            standing: self.standing(outcome.is_best, context),
            is_best: outcome.is_best,
            rows: self.result_entries().into_iter().map(|entry| self.result_row(entry, context)).collect(),
            selected: outcome.cursor.0,
            hints: self.menu_hints("result.new_game", hints, context),
        };
        sheet.draw(painter);
    }

    /// Where Space pauses it is no game key, so it need not wait.
    pub(super) fn press_on_result(
        &mut self,
        outcome: Outcome,
        button: Button,
        action: Action,
        context: &mut Context,
    ) -> Option<Step> {
        let is_also_menu_key = matches!(Intent::of(button), Some(Intent::Confirm | Intent::Back));
        if matches!(action, Action::Game(_)) && is_also_menu_key && context.now < outcome.turning_until {
            self.phase = Phase::Ended(Outcome { turning_until: context.now + TURNING, ..outcome });
            return Some(Step::Stay);
        }
        let restarts = (action == Action::Restart && outcome.deaf_until.is_none())
            || (action == Action::Pause && button == Button::SPACE);
        restarts.then(|| self.restart(self.launch.clone(), context))
    }

    pub(super) fn intent_on_result(&mut self, mut outcome: Outcome, intent: Intent, context: &mut Context) -> Step {
        if outcome.deaf_until.is_some() {
            return Step::Stay;
        }
        let entries = self.result_entries();
        let intent = match intent {
            Intent::Left | Intent::Right => {
                Intent::Point(result::row_beside(outcome.cursor.0, entries.len(), self.setup()))
            }
            _ => intent,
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
