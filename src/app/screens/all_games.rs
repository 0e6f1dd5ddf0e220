//! Picks rules, mode, goal and level.

use std::sync::Arc;

use strum::VariantArray;

use super::menu_rows::chips;
use super::record_text::result_of;
use crate::app::context::Context;
use crate::app::cursor::{RowAction, cycle};
use crate::app::launch::Launch;
use crate::app::menu::MenuPage;
use crate::app::route::Route;
use crate::app::screen::Reply;
use crate::game::{GameKind, GarbageTerms, Mode, Rules, Speed};
use crate::input::Intent;
use crate::ui::{Choice, ChoiceStyle, Choices, Hint, Legend, Look, MenuRow, Picture, RowLook, Text, words};

#[derive(Clone, Copy, PartialEq, VariantArray)]
pub enum GameOption {
    Rules,
    Mode,
    Goal,
    Speed,
    Rate,
    Messiness,
    Level,
    Start,
}

pub struct AllGamesPage {
    launch: Launch,
}

impl AllGamesPage {
    pub fn new(mut launch: Launch) -> Self {
        if launch.kind.mode.is_match() {
            launch.kind = GameKind::new(launch.kind.rules, Mode::Marathon);
        }
        Self { launch }
    }

    /// A match has a page of its own.
    fn modes(&self) -> Vec<Mode> {
        Mode::OFFERED.iter().copied().filter(|&mode| !mode.is_match() && self.launch.kind.rules.suits(mode)).collect()
    }

    /// Keeps the mode, with its terms, unless the new rule set lacks it or has a goal of its own.
    fn switch_rules(&mut self, rules: Arc<Rules>) {
        let old = &self.launch.kind;
        let keeps_mode = rules.suits(old.mode) && rules.goal.mode == Mode::Marathon;
        let mut new = Look::usual_kind(rules.clone(), if keeps_mode { old.mode } else { rules.goal.mode });
        if keeps_mode {
            new.garbage = old.garbage;
            if old.mode != Mode::Marathon && rules.offered_goals(old.mode).contains(&old.goal) {
                new.goal = old.goal;
            }
        }
        self.launch.kind = new;
    }

    /// Keeps the level where it means the same.
    fn switch_mode(&mut self, mode: Mode) {
        let old = &self.launch.kind;
        let new = Look::usual_kind(old.rules.clone(), mode);
        let level = if mode.has_stages() == old.mode.has_stages() { old.level } else { new.level };
        self.launch.kind = GameKind { level, ..new };
    }

    fn goals(&self) -> Vec<u32> {
        let mut goals = self.launch.kind.rules.offered_goals(self.launch.kind.mode);
        goals.sort_unstable();
        goals
    }

    fn levels(&self) -> Vec<u32> {
        self.launch.kind.rules.offered_levels(self.launch.kind.mode)
    }

    fn adjust(&mut self, option: GameOption, step: i32, all_rules: &[Arc<Rules>]) {
        let GameKind { rules, mode, goal, level, speed, garbage } = self.launch.kind.clone();
        match option {
            _ if step == 0 => {}
            GameOption::Rules => self.switch_rules(cycle(all_rules, &rules, step)),
            GameOption::Mode => self.switch_mode(cycle(&self.modes(), &mode, step)),
            GameOption::Goal => self.launch.kind.goal = cycle(&self.goals(), &goal, step),
            GameOption::Speed => self.launch.kind.speed = cycle(&self.speeds(), &speed, step),
            GameOption::Rate => {
                self.launch.kind.garbage.rate = cycle(&GarbageTerms::OFFERED_RATES, &garbage.rate, step)
            }
            GameOption::Messiness => {
                self.launch.kind.garbage.messiness = cycle(&GarbageTerms::OFFERED_MESSINESS, &garbage.messiness, step);
            }
            GameOption::Level => self.launch.kind.level = cycle(&self.levels(), &level, step),
            GameOption::Start => {}
        }
    }

    /// The usual one first.
    fn speeds(&self) -> [Speed; 2] {
        let prefers_steady = Look::of(&self.launch.kind.rules).prefers_steady_races;
        if prefers_steady { [Speed::Steady, Speed::Rising] } else { [Speed::Rising, Speed::Steady] }
    }
}

impl MenuPage for AllGamesPage {
    type Item = GameOption;
    const WIDTH: i32 = 1048;
    const HEIGHT: i32 = 510;

    fn heading(&self) -> Text {
        Text::ChooseHeading
    }

    fn items(&self, _context: &Context) -> Vec<GameOption> {
        let mode = self.launch.kind.mode;
        let is_offered = |option: &GameOption| match option {
            GameOption::Goal => self.goals().len() > 1,
            GameOption::Speed => mode.offers_speed(),
            GameOption::Rate => mode == Mode::Survival,
            GameOption::Messiness => matches!(mode, Mode::Survival | Mode::Backfire),
            _ => true,
        };
        GameOption::VARIANTS.iter().copied().filter(is_offered).collect()
    }

    fn row(&self, option: GameOption, context: &Context) -> MenuRow {
        let texts = context.texts;
        let GameKind { rules, mode, goal, level, speed, garbage } = &self.launch.kind;
        match option {
            GameOption::Rules => {
                let card = |rules: &Arc<Rules>| Choice::pictured(words::rules_name(rules), Picture::of_rules(rules));
                let cards = Choices::of(ChoiceStyle::Cards, context.rules.all(), rules, card);
                MenuRow::new(Text::ChooseRules).with_help(words::rules_help(rules)).choosing(cards)
            }
            GameOption::Mode => {
                let card = |&mode: &Mode| Choice::pictured(words::mode(mode).name, Picture::of_mode(mode));
                let cards = Choices::of(ChoiceStyle::Cards, &self.modes(), mode, card);
                MenuRow::explained(Text::ChooseMode, words::mode(*mode).help).choosing(cards)
            }
            GameOption::Goal => MenuRow::explained(Text::ChooseGoal, Text::ChooseHelpGoal).choosing(chips(
                &self.goals(),
                goal,
                |&goal| words::goal(*mode, goal, texts),
            )),
            GameOption::Speed => {
                let name = |speed: &Speed| {
                    texts.get(if speed.is_rising() { Text::SpeedRising } else { Text::SpeedSteady }).into()
                };
                MenuRow::explained(Text::HintSpeed, Text::ChooseHelpSpeed).choosing(chips(&self.speeds(), speed, name))
            }
            GameOption::Rate => {
                let rates = chips(&GarbageTerms::OFFERED_RATES, &garbage.rate, u32::to_string);
                MenuRow::explained(Text::ChooseRate, Text::ChooseHelpRate).choosing(rates)
            }
            GameOption::Messiness => {
                let percents =
                    chips(&GarbageTerms::OFFERED_MESSINESS, &garbage.messiness, |percent| format!("{percent}%"));
                MenuRow::explained(Text::ChooseMessiness, Text::ChooseHelpMessiness).choosing(percents)
            }
            GameOption::Level => {
                let grid =
                    Choices::of(ChoiceStyle::Grid, &self.levels(), level, |level| Choice::new(level.to_string()));
                let (name, help) = if mode.has_stages() {
                    (Text::ChooseStage, Text::ChooseHelpStage)
                } else {
                    (Text::ChooseLevel, Text::ChooseHelpLevel)
                };
                MenuRow::explained(name, help).choosing(grid)
            }
            GameOption::Start => {
                let best = context.experience.as_ref().and_then(|experience| experience.best(&self.launch.kind, None));
                let note = best.map_or(String::new(), |best| texts.fill(Text::ChooseBest, &[&result_of(best)]));
                let help =
                    format!("{}: {}", words::game_kind(&self.launch.kind, texts), texts.get(words::mode(*mode).help));
                MenuRow::new(Text::ChooseStart).showing(note).with_help(help).with_look(RowLook::MainButton)
            }
        }
    }

    /// Enter starts the game from any row.
    fn act(&mut self, option: GameOption, row_action: RowAction, context: &mut Context) -> Reply {
        match row_action {
            RowAction::Adjust(step) => self.adjust(option, step, context.rules.all()),
            RowAction::Erase => {}
            RowAction::Choose => return Reply::Open(Route::ChosenGame(Box::new(self.launch.clone()))),
        }
        Reply::Handled
    }

    /// In the grid of levels, a line up or down.
    fn turn_page(&mut self, selected: GameOption, step: i32) -> Reply {
        if selected != GameOption::Level {
            return Reply::Ignored;
        }
        self.launch.kind.level =
            cycle(&self.levels(), &self.launch.kind.level, step * ChoiceStyle::GRID_COLUMNS as i32);
        Reply::Handled
    }

    fn hints(&self, selected: GameOption, legend: Legend) -> Option<Vec<Hint>> {
        let mut hints = vec![legend.change(), legend.menu_hint(&[Intent::Confirm], Text::ChooseStart), legend.back()];
        if selected == GameOption::Level {
            hints.insert(1, legend.menu_hint(&[Intent::PageDown], Text::HintLineDown));
        }
        Some(hints)
    }
}
