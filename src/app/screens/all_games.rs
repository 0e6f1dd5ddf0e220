//! Picks rules, mode, goal and level.

use std::sync::Arc;

use strum::VariantArray;

use crate::app::context::{Context, Devices};
use crate::app::cursor::{RowAction, cycle};
use crate::app::launch::Launch;
use crate::app::menu::MenuPage;
use crate::app::route::Route;
use crate::app::screen::Reply;
use crate::game::{GameKind, Mode, Rules, SeatSetup, rules};
use crate::input::{Intent, Seating};
use crate::run::Opponent;
use crate::ui::{Hint, Label, Legend, Look, MenuRow, Text, Texts, Wording, words};
use crate::util::text::printable;

#[derive(Clone, Copy, VariantArray)]
pub enum GameOption {
    Rules,
    /// One of the rule sets that share an entry.
    Variant,
    Mode,
    Opponent,
    Goal,
    Level,
    Handicap,
    Start,
}

#[derive(Clone, PartialEq)]
struct OpponentChoice {
    opponent: Opponent,
    /// Only for a person.
    seating: Option<Seating>,
}

pub struct AllGamesPage(Launch);

impl AllGamesPage {
    pub fn new(mut launch: Launch, devices: &Devices) -> Self {
        let is_human = launch.opponent == Opponent::Human;
        launch.seating = is_human.then(|| launch.seating.unwrap_or(Seating::for_two(devices.pads.len())));
        Self(launch)
    }

    /// Keeps the mode where the rules allow it, and the goal and level where they mean the same.
    fn switch(&mut self, rules: Arc<Rules>, mode: Mode) {
        let old = &self.0.kind;
        let mode = if mode.suits(&rules) { mode } else { Mode::default() };
        let mut new = GameKind::new(rules, mode);
        if mode == old.mode && mode.has_own_goals() {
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

    /// Two people have a choice for each way to sit.
    fn step_opponent(&mut self, step: i32) {
        let choices_of = |opponent: Opponent| {
            let for_people = [Seating::SplitKeyboard, Seating::KeyboardAndPad, Seating::TwoPads].map(Some);
            let seatings = if opponent == Opponent::Human { for_people.to_vec() } else { vec![None] };
            seatings.into_iter().map(move |seating| OpponentChoice { opponent: opponent.clone(), seating })
        };
        let offered: Vec<OpponentChoice> = Opponent::offered().into_iter().flat_map(choices_of).collect();
        let current = OpponentChoice { opponent: self.0.opponent.clone(), seating: self.0.seating };
        let next = cycle(&offered, &current, step);
        self.0.opponent = next.opponent;
        self.0.seating = next.seating;
    }

    fn opponent_row(&self, texts: Texts) -> MenuRow {
        let name: Label = match (&self.0.opponent, self.0.seating) {
            (Opponent::Computer(level), _) => texts.fill(Text::OpponentComputer, &[level]).into(),
            (Opponent::Human, Some(Seating::KeyboardAndPad)) => Text::OpponentKeyboardAndPad.into(),
            (Opponent::Human, Some(Seating::TwoPads)) => Text::OpponentTwoPads.into(),
            (Opponent::Human, _) => Text::OpponentSplitKeyboard.into(),
            (Opponent::Bot(command), _) => printable(command, 20).into(),
        };
        let help = match self.0.opponent {
            Opponent::Human => Text::OpponentHelpHuman,
            Opponent::Computer(_) | Opponent::Bot(_) => Text::OpponentHelpComputer,
        };
        MenuRow::new(Text::ChooseOpponent).adjusting(name).with_help(help)
    }
}

/// The menu's entries for rule sets. The members of a family share one.
fn families() -> Vec<&'static [Arc<Rules>]> {
    let are_related = |one: &Arc<Rules>, other: &Arc<Rules>| {
        let family = Look::of(one).family;
        family.is_some() && family == Look::of(other).family
    };
    rules::all().chunk_by(are_related).collect()
}

fn family_of(rules: &Arc<Rules>) -> &'static [Arc<Rules>] {
    let families = families();
    families.iter().find(|family| family.contains(rules)).unwrap_or(&families[0])
}

impl MenuPage for AllGamesPage {
    type Item = GameOption;

    fn heading(&self) -> Text {
        Text::ChooseHeading
    }

    fn items(&self) -> Vec<GameOption> {
        let kind = &self.0.kind;
        let is_offered = |option: &GameOption| match option {
            GameOption::Variant => Look::of(&kind.rules).family.is_some(),
            GameOption::Opponent | GameOption::Handicap => kind.mode.is_match(),
            GameOption::Goal => self.goals().len() > 1,
            GameOption::Rules | GameOption::Mode | GameOption::Level | GameOption::Start => true,
        };
        GameOption::VARIANTS.iter().copied().filter(is_offered).collect()
    }

    fn row(&self, option: GameOption, context: &Context) -> MenuRow {
        let texts = context.texts;
        let GameKind { ref rules, mode, goal, level } = self.0.kind;
        let row = |name: Text, help: Text| MenuRow::new(name).with_help(help);
        let choosing = |name: Text, value: Wording| row(name, value.help).adjusting(value.name);
        let choosing_rules =
            |name: Text| MenuRow::new(name).adjusting(words::rules_name(rules)).with_help(words::rules_help(rules));
        match option {
            GameOption::Rules => match Look::of(rules).family {
                Some(family) => choosing(Text::ChooseRules, family),
                None => choosing_rules(Text::ChooseRules),
            },
            GameOption::Variant => choosing_rules(Text::ChooseVariant),
            GameOption::Mode => choosing(Text::ChooseMode, words::mode(mode)),
            GameOption::Opponent => self.opponent_row(texts),
            GameOption::Goal if mode.is_match() => {
                row(Text::ChooseRounds, Text::ChooseHelpRounds).adjusting(goal.to_string())
            }
            GameOption::Goal if goal == 0 => row(Text::ChooseGoal, Text::ChooseHelpGoal).adjusting(Text::GoalEndless),
            GameOption::Goal => {
                row(Text::ChooseGoal, Text::ChooseHelpGoal).adjusting(texts.fill(Text::GoalLines, &[&goal]))
            }
            GameOption::Level if mode.has_stages() => {
                row(Text::ChooseStage, Text::ChooseHelpStage).adjusting(level.to_string())
            }
            GameOption::Level => row(Text::ChooseLevel, Text::ChooseHelpLevel).adjusting(level.to_string()),
            GameOption::Handicap => {
                row(Text::ChooseHandicap, Text::ChooseHelpHandicap).adjusting(match self.0.handicap {
                    0 => texts.get(Text::ValueNone).into(),
                    rows @ 1.. => texts.fill(Text::HandicapLeft, &[&rows]),
                    rows => texts.fill(Text::HandicapRight, &[&-rows]),
                })
            }
            GameOption::Start => {
                row(Text::ChooseStart, words::mode(mode).help).showing(words::game_kind(&self.0.kind, texts))
            }
        }
    }

    /// Enter starts the game from any row.
    fn act(&mut self, option: GameOption, row_action: RowAction, _context: &mut Context) -> Reply {
        let step = match row_action {
            RowAction::Adjust(step) => step,
            RowAction::Erase => return Reply::Handled,
            RowAction::Choose => return Reply::Open(Route::ChosenGame(Box::new(self.0.clone()))),
        };
        let GameKind { rules, mode, goal, level } = self.0.kind.clone();
        match option {
            GameOption::Rules => self.switch(cycle(&families(), &family_of(&rules), step)[0].clone(), mode),
            GameOption::Variant => self.switch(cycle(family_of(&rules), &rules, step), mode),
            GameOption::Mode => {
                let offered: Vec<Mode> = Mode::VARIANTS.iter().copied().filter(|mode| mode.suits(&rules)).collect();
                self.switch(rules, cycle(&offered, &mode, step));
            }
            GameOption::Opponent => self.step_opponent(step),
            GameOption::Goal => self.0.kind.goal = cycle(&self.goals(), &goal, step),
            GameOption::Level => self.0.kind.level = cycle(&mode.offered_levels(&rules), &level, step),
            GameOption::Handicap => {
                let most = SeatSetup::LARGEST_HANDICAP as i32;
                self.0.handicap = (self.0.handicap + step).clamp(-most, most);
            }
            GameOption::Start => {}
        }
        Reply::Handled
    }

    fn hints(&self, _selected: GameOption, legend: Legend) -> Option<Vec<Hint>> {
        Some(vec![legend.change(), legend.menu_hint(&[Intent::Confirm], Text::ChooseStart), legend.back()])
    }
}
