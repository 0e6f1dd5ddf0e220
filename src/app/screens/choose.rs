//! Picks rules, mode, goal and level.

use crate::app::page::{Page, Verb, cycle};
use crate::app::play::{Launch, Opponent, Seating};
use crate::app::{Context, Step};
use crate::game::modes::{self, Format, Goal};
use crate::game::{Choice, Mode, Rules, Terms, rules};
use crate::input::Intent::{Back, Confirm, Left, Right};
use crate::ui::{Hint, Row};

#[derive(Clone, Copy)]
pub enum Entry {
    Rules,
    /// One of the rule sets that share an entry.
    Variant,
    Mode,
    Goal,
    Level,
    Opponent,
    Handicap,
    Start,
}

pub struct Choose(Launch);

impl Choose {
    pub fn new(context: &Context) -> Self {
        let choice = context.settings.last_game.unwrap_or(Choice::new(&rules::MODERN, &modes::MARATHON));
        let mut launch = Launch::usual(choice, context);
        if let Opponent::Human(seating) = &mut launch.opponent {
            seating.get_or_insert(Seating::for_two(context.pads));
        }
        Self(launch)
    }

    /// Keeps the mode where the rules allow it, and the goal and level where they mean the same.
    fn switch(&mut self, rules: &'static Rules, mode: &'static Mode) {
        let old = self.0.choice;
        let mode = if mode.suits(rules) { mode } else { modes::ALL[0] };
        let usual = Choice::new(rules, mode);
        let goal = if mode == old.mode && !mode.goals.is_empty() { old.goal } else { usual.goal };
        let level =
            if rules == old.rules && mode.has_stages() == old.mode.has_stages() { old.level } else { usual.level };
        self.0.choice = Choice { goal, level, ..usual };
    }

    fn goals(&self) -> Vec<u32> {
        let Choice { rules, mode, .. } = self.0.choice;
        let mut goals = if mode.goals.is_empty() { vec![rules.marathon_lines, 0] } else { mode.goals.to_vec() };
        goals.sort_unstable();
        goals.dedup();
        goals
    }

    fn levels(&self) -> Vec<u32> {
        const MOST_OFFERED: usize = 30;
        let Choice { rules, mode, .. } = self.0.choice;
        let step = if mode.has_stages() { 1 } else { rules.levels.step };
        mode.levels(rules).step_by(step as usize).take(MOST_OFFERED).collect()
    }
}

/// The members of a family stand together in `rules::ALL`.
fn family_of(rules: &Rules) -> &'static str {
    rules.look.family.unwrap_or(rules.id)
}

impl Page for Choose {
    type Entry = Entry;
    const HEADING: &str = "title.choose";

    fn entries(&self, _context: &Context) -> Vec<Entry> {
        let choice = self.0.choice;
        let is_match = self.0.choice.mode.format == Format::Match;
        let entries = [
            (Entry::Rules, true),
            (Entry::Variant, choice.rules.look.family.is_some()),
            (Entry::Mode, true),
            (Entry::Opponent, is_match),
            (Entry::Goal, self.goals().len() > 1),
            (Entry::Level, true),
            (Entry::Handicap, is_match),
            (Entry::Start, true),
        ];
        entries.into_iter().filter(|&(_, is_offered)| is_offered).map(|(entry, _)| entry).collect()
    }

    fn row(&self, entry: Entry, context: &Context) -> Row {
        let texts = &context.texts;
        let Choice { rules, mode, goal, level } = self.0.choice;
        let row = |name: &str| Row::new(texts.of("choose", name));
        let named = |row: Row, group: &str, id: &str| {
            row.choosing(texts.of(group, id)).helped(texts.get(&format!("{group}.help.{id}")))
        };
        let valued = |name: &str, value: String| row(name).choosing(value).helped(texts.of("choose.help", name));
        match entry {
            Entry::Rules => named(row("rules"), "rules", family_of(rules)),
            Entry::Variant => named(row("variant"), "rules", rules.id),
            Entry::Mode => named(row("mode"), "mode", mode.id),
            Entry::Goal if mode.goal == Goal::Rounds => valued("rounds", goal.to_string()),
            Entry::Goal if goal == 0 => valued("goal", texts.get("goal.endless").into()),
            Entry::Goal => valued("goal", texts.fill("goal.lines", &[&goal])),
            Entry::Level => valued(if mode.has_stages() { "stage" } else { "level" }, level.to_string()),
            Entry::Opponent => {
                row("opponent").choosing(self.0.opponent.describe(texts)).helped(self.0.opponent.help(texts))
            }
            Entry::Handicap => valued(
                "handicap",
                match self.0.handicap {
                    0 => texts.get("value.none").into(),
                    rows => texts.fill(if rows > 0 { "handicap.left" } else { "handicap.right" }, &[&rows.abs()]),
                },
            ),
            Entry::Start => row("start").showing(texts.choice(self.0.choice)).helped(texts.of("mode.help", mode.id)),
        }
    }

    /// Enter starts the game from any row.
    fn act(&mut self, entry: Entry, verb: Verb, context: &mut Context) -> Step {
        let Choice { rules, mode, goal, level } = self.0.choice;
        let all = rules::ALL.iter().copied();
        let step = match verb {
            Verb::Adjust(step) => step,
            Verb::Erase => return Step::Stay,
            Verb::Choose => return self.0.clone().choose(context),
        };
        match entry {
            Entry::Rules => {
                let mut families: Vec<&str> = all.clone().map(family_of).collect();
                families.dedup();
                let family = cycle(&families, &family_of(rules), step);
                self.switch(all.clone().find(|rules| family_of(rules) == family).unwrap_or(rules), mode);
            }
            Entry::Variant => {
                let family: Vec<_> = all.filter(|other| family_of(other) == family_of(rules)).collect();
                self.switch(cycle(&family, &rules, step), mode);
            }
            Entry::Mode => {
                let offered: Vec<_> = modes::ALL.iter().copied().filter(|mode| mode.suits(rules)).collect();
                self.switch(rules, cycle(&offered, &mode, step));
            }
            Entry::Goal => self.0.choice.goal = cycle(&self.goals(), &goal, step),
            Entry::Level => self.0.choice.level = cycle(&self.levels(), &level, step),
            Entry::Opponent => self.0.opponent = cycle(&Opponent::offered(), &self.0.opponent, step),
            Entry::Handicap => {
                self.0.handicap = (self.0.handicap + step).clamp(-Terms::LARGEST_HANDICAP, Terms::LARGEST_HANDICAP)
            }
            Entry::Start => {}
        }
        Step::Stay
    }

    fn hints(&self, _selected: Entry, context: &Context) -> Option<Vec<Hint>> {
        let hints = [(&[Left, Right][..], "hint.change"), (&[Confirm], "choose.start"), (&[Back], "hint.back")];
        Some(context.menu_hints(&hints))
    }
}
