//! Picks rules, mode, goal and level.

use std::sync::Arc;

use strum::VariantArray;

use super::record_text::result_of;
use crate::app::context::Context;
use crate::app::cursor::{RowAction, cycle};
use crate::app::launch::Launch;
use crate::app::menu::MenuPage;
use crate::app::route::Route;
use crate::app::screen::Reply;
use crate::game::{GameKind, Mode, Rules, rules};
use crate::input::Intent;
use crate::ui::{Choice, ChoiceStyle, Choices, Hint, Legend, Look, MenuRow, Picture, RowLook, Text, words};

#[derive(Clone, Copy, PartialEq, VariantArray)]
pub enum GameOption {
    Rules,
    Mode,
    Goal,
    Level,
    Start,
}

pub struct AllGamesPage(Launch);

/// A match has a page of its own.
fn modes() -> Vec<Mode> {
    Mode::VARIANTS.iter().copied().filter(|mode| !mode.is_match()).collect()
}

impl AllGamesPage {
    pub fn new(mut launch: Launch) -> Self {
        if launch.kind.mode.is_match() {
            launch.kind = GameKind::new(launch.kind.rules, Mode::Marathon);
        }
        Self(launch)
    }

    /// Keeps the goal and the level where they mean the same.
    fn switch(&mut self, rules: Arc<Rules>, mode: Mode) {
        let old = &self.0.kind;
        let mut new = GameKind::new(rules, mode);
        if mode == old.mode && (mode.has_own_goals() || new.rules == old.rules) {
            new.goal = old.goal;
        }
        if new.rules == old.rules && mode.has_stages() == old.mode.has_stages() {
            new.level = old.level;
        }
        self.0.kind = new;
    }

    fn goals(&self) -> Vec<u32> {
        let mut goals = self.0.kind.mode.offered_goals(&self.0.kind.rules);
        goals.sort_unstable();
        goals.dedup();
        goals
    }

    fn levels(&self) -> Vec<u32> {
        self.0.kind.mode.offered_levels(&self.0.kind.rules)
    }

    fn adjust(&mut self, option: GameOption, step: i32) {
        let GameKind { rules, mode, goal, level } = self.0.kind.clone();
        match option {
            GameOption::Rules => self.switch(cycle(rules::all(), &rules, step), mode),
            GameOption::Mode => self.switch(rules, cycle(&modes(), &mode, step)),
            GameOption::Goal => self.0.kind.goal = cycle(&self.goals(), &goal, step),
            GameOption::Level => self.0.kind.level = cycle(&self.levels(), &level, step),
            GameOption::Start => {}
        }
    }
}

impl MenuPage for AllGamesPage {
    type Item = GameOption;
    const HEIGHT: i32 = 482;

    fn heading(&self) -> Text {
        Text::ChooseHeading
    }

    fn items(&self) -> Vec<GameOption> {
        let is_offered = |option: &GameOption| *option != GameOption::Goal || self.goals().len() > 1;
        GameOption::VARIANTS.iter().copied().filter(is_offered).collect()
    }

    fn row(&self, option: GameOption, context: &Context) -> MenuRow {
        let texts = context.texts;
        let GameKind { rules, mode, goal, level } = &self.0.kind;
        let row = |name: Text, help: Text| MenuRow::new(name).with_help(help);
        match option {
            GameOption::Rules => {
                let card = |rules: &Arc<Rules>| Choice::pictured(words::rules_name(rules), Look::of(rules).picture);
                let cards = Choices::of(ChoiceStyle::Cards, rules::all(), rules, card);
                MenuRow::new(Text::ChooseRules).with_help(words::rules_help(rules)).choosing(cards)
            }
            GameOption::Mode => {
                let card = |&mode: &Mode| Choice::pictured(words::mode(mode).name, Picture::of_mode(mode));
                row(Text::ChooseMode, words::mode(*mode).help).choosing(Choices::of(
                    ChoiceStyle::Cards,
                    &modes(),
                    mode,
                    card,
                ))
            }
            GameOption::Goal => {
                let chip = |goal: &u32| match goal {
                    0 => Choice::new(Text::GoalEndless),
                    _ => Choice::new(texts.fill(Text::GoalLines, &[goal])),
                };
                row(Text::ChooseGoal, Text::ChooseHelpGoal).choosing(Choices::of(
                    ChoiceStyle::Chips,
                    &self.goals(),
                    goal,
                    chip,
                ))
            }
            GameOption::Level => {
                let grid =
                    Choices::of(ChoiceStyle::Grid, &self.levels(), level, |level| Choice::new(level.to_string()));
                let (name, help) = if mode.has_stages() {
                    (Text::ChooseStage, Text::ChooseHelpStage)
                } else {
                    (Text::ChooseLevel, Text::ChooseHelpLevel)
                };
                row(name, help).choosing(grid)
            }
            GameOption::Start => {
                let best = context.experience.as_ref().and_then(|experience| experience.best(&self.0.kind));
                let note = best.map_or(String::new(), |best| texts.fill(Text::ChooseBest, &[&result_of(best)]));
                let help = format!("{}: {}", words::game_kind(&self.0.kind, texts), texts.get(words::mode(*mode).help));
                MenuRow::new(Text::ChooseStart).showing(note).with_help(help).with_look(RowLook::MainButton)
            }
        }
    }

    /// Enter starts the game from any row.
    fn act(&mut self, option: GameOption, row_action: RowAction, _context: &mut Context) -> Reply {
        match row_action {
            RowAction::Adjust(step) => self.adjust(option, step),
            RowAction::Erase => {}
            RowAction::Choose => return Reply::Open(Route::ChosenGame(Box::new(self.0.clone()))),
        }
        Reply::Handled
    }

    /// In the grid of levels, a line up or down.
    fn turn_page(&mut self, selected: GameOption, step: i32) -> Reply {
        if selected != GameOption::Level {
            return Reply::Ignored;
        }
        self.adjust(selected, step * ChoiceStyle::GRID_COLUMNS as i32);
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
