//! Moves one part of a rule set through the values that Make offers for it.

use crate::game::rules::timing::{Delay, Locking};
use crate::game::rules::{self, UsualGoal};
use crate::game::{Key, Mode, Rules};
use crate::ui::{Label, Text, Texts, words};

pub const MOVE_RESET: Locking = Locking::MoveReset { ms: 500, resets: 15 };

/// Finds a part in a rule set. None if the other parts leave it no effect.
type Field<T> = fn(&mut Rules) -> Option<&mut T>;
type Values<T> = Vec<(Label, T)>;

pub fn named<T>(values: impl IntoIterator<Item = (Text, T)>) -> Values<T> {
    values.into_iter().map(|(text, value)| (text.into(), value)).collect()
}

fn numbered<T: ToString>(values: impl IntoIterator<Item = T>, unit: &str) -> Values<T> {
    values.into_iter().map(|value| ((value.to_string() + unit).into(), value)).collect()
}

/// The part as each of these built-in rule sets has it, under that rule set's name.
pub fn as_in<T>(ids: &[&str], part: impl Fn(&Rules) -> T) -> Values<T> {
    ids.iter().filter_map(|id| rules::named(id).ok()).map(|rules| (words::rules_name(&rules), part(&rules))).collect()
}

/// Each method moves one part `steps` values on, and returns the new value's name, or None if there is no such part.
pub struct Stepper<'a> {
    rules: &'a mut Rules,
    /// The rule set that the draft started from. A method overwrites a part here so that it is not offered.
    base: Rules,
    steps: i32,
}

impl<'a> Stepper<'a> {
    pub fn new(rules: &'a mut Rules, base: &Rules, steps: i32) -> Self {
        Self { rules, base: base.clone(), steps }
    }

    /// The present value and the base's are offered too, if `values` lacks them.
    pub fn among<T: Clone + PartialEq>(&mut self, field: Field<T>, mut values: Values<T>) -> Option<Label> {
        let current = field(self.rules)?;
        for value in field(&mut self.base).into_iter().chain([&mut current.clone()]) {
            if values.iter().all(|(_, offered)| offered != value) {
                values.insert(0, (Text::PartOwn.into(), value.clone()));
            }
        }
        let index = values.iter().position(|(_, value)| value == current)? as i32 + self.steps;
        let (label, value) = values.swap_remove(index.rem_euclid(values.len() as i32) as usize);
        *current = value;
        Some(label)
    }

    pub fn number<T: Copy + Ord + ToString>(&mut self, field: Field<T>, offered: &[T], unit: &str) -> Option<Label> {
        let in_use = [field(self.rules), field(&mut self.base)].into_iter().flatten().map(|value| *value);
        let mut values: Vec<T> = offered.iter().copied().chain(in_use).collect();
        values.sort_unstable();
        values.dedup();
        self.among(field, numbered(values, unit))
    }

    pub fn key(&mut self, key: Key) -> Option<Label> {
        let is_on = self.rules.keys.contains(key) != (self.steps % 2 != 0);
        self.rules.keys.set(key, is_on);
        Some(words::on_or_off(is_on).into())
    }

    /// A kind of lock keeps its numbers while it is the chosen one.
    pub fn lock(&mut self) -> Option<Label> {
        let mut values = named([
            (Text::PartMoveReset, MOVE_RESET),
            (Text::PartStepReset, Locking::StepReset { ms: 500, down_locks: true }),
            (Text::PartEndlessReset, Locking::HalfSecond),
            (Text::PartOnNextFall, Locking::OnNextFall),
            (Text::PartOnLanding, Locking::OnLanding),
        ]);
        let kind = std::mem::discriminant;
        for known in [self.base.locking, self.rules.locking] {
            for (_, value) in values.iter_mut().filter(|(_, value)| kind(value) == kind(&known)) {
                *value = known;
            }
        }
        self.base.locking = self.rules.locking;
        self.among(|rules| Some(&mut rules.locking), values)
    }

    /// A delay that is not a fixed time is one value of its own, before the times.
    pub fn delay(&mut self, field: Field<u32>) -> Option<Label> {
        let is_special = |rules: &Rules| !matches!(rules.delay, Delay::Fixed { .. });
        if is_special(self.rules) && self.steps != 0 {
            self.rules.delay = Delay::NONE;
            self.steps = 0;
        } else if is_special(&self.base) && self.rules.delay == Delay::NONE && self.steps < 0 {
            self.rules.delay = self.base.delay;
        }
        self.number(field, &[0, 50, 100, 200, 300, 500, 700, 1000], " ms").or(Some(Text::PartOwn.into()))
    }

    /// The garbage cap and the messiness stay as they are, since they have rows of their own.
    pub fn attack(&mut self) -> Option<Label> {
        let mut values =
            [named([(Text::ValueNone, None)]), as_in(&["modern", "league"], |rules| rules.attack)].concat();
        let current = self.rules.attack.map(|attack| attack.garbage);
        for attack in values.iter_mut().map(|(_, attack)| attack).chain([&mut self.base.attack]).flatten() {
            let current = current.unwrap_or(attack.garbage);
            (attack.garbage.most_per_piece, attack.garbage.messiness) = (current.most_per_piece, current.messiness);
        }
        self.among(|rules| Some(&mut rules.attack), values)
    }

    pub fn mode(&mut self) -> Option<Label> {
        let usual = |mode: Mode| match [self.rules.goal, self.base.goal].into_iter().find(|goal| goal.mode == mode) {
            Some(goal) => (words::mode(mode).name, goal),
            None => (words::mode(mode).name, UsualGoal { mode, count: mode.goals()[0] }),
        };
        let values = named(Mode::OFFERED.iter().copied().filter(|mode| !mode.is_match()).map(usual));
        self.base.goal = self.rules.goal;
        self.among(|rules| Some(&mut rules.goal), values)
    }

    pub fn goal(&mut self, texts: Texts) -> Option<Label> {
        let mode = self.rules.goal.mode;
        let offered: &[u32] = match mode {
            Mode::Marathon => &[0, 50, 100, 150, 200, 300],
            Mode::Sprint | Mode::Dig | Mode::Backfire => &[10, 18, 20, 40, 50, 100, 200, 1000],
            _ => return None,
        };
        self.base.goal = self.rules.goal;
        self.number(|rules| Some(&mut rules.goal.count), offered, "")?;
        Some(words::goal(mode, self.rules.goal.count, texts).into())
    }
}
