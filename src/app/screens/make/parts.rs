//! The parts of a rule set that Make can change, and the values that it offers for each.

use strum::VariantArray;

use crate::app::context::Draft;
use crate::game::rotation::System;
use crate::game::rules::file::conflict;
use crate::game::rules::parts::{Ghost, Levelling, Randomizer, Spins, Stack, TopOut};
use crate::game::rules::timing::{Clock, Delay, Gravity, Locking, ONE, Repeat};
use crate::game::rules::{self, Attack, UsualGoal};
use crate::game::{Key, Mode, Rules};
use crate::ui::{Label, Text, Texts, Wording, words};
use crate::util::names::Named;

const MOVE_RESET: Locking = Locking::MoveReset { ms: 500, resets: 15 };
/// No part offers more values.
const MOST_VALUES: i32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum Part {
    Height,
    Rotation,
    Randomizer,
    Previews,
    Hold,
    HardDrop,
    HalfTurn,
    Ghost,
    Gravity,
    Levels,
    Lock,
    LockDelay,
    Resets,
    EntryDelay,
    ClearDelay,
    Keys,
    Stack,
    Spins,
    Scoring,
    Attack,
    GarbageCap,
    Messiness,
    TopOut,
    Mode,
    Goal,
}

type Values<T> = Vec<(Label, T)>;

fn called<T>(values: impl IntoIterator<Item = (Text, T)>) -> Values<T> {
    values.into_iter().map(|(text, value)| (text.into(), value)).collect()
}

fn numbered<T: ToString>(values: impl IntoIterator<Item = T>, unit: &str) -> Values<T> {
    values.into_iter().map(|value| ((value.to_string() + unit).into(), value)).collect()
}

/// As each of these built-in rule sets has it.
fn borrowed<T>(ids: &[&str], part: impl Fn(&Rules) -> T) -> Values<T> {
    ids.iter().filter_map(|id| rules::named(id).ok()).map(|rules| (words::rules_name(&rules), part(&rules))).collect()
}

/// Moves one part of a rule set through its values. Each method returns the new value's name.
struct Stepper<'a> {
    rules: &'a mut Rules,
    base: Rules,
    steps: i32,
}

impl Stepper<'_> {
    /// None if the rule set has no such part. The base's own value is always among those offered.
    fn if_present<T: Clone + PartialEq>(
        &mut self,
        place: fn(&mut Rules) -> Option<&mut T>,
        mut values: Values<T>,
    ) -> Option<Label> {
        let own = place(self.rules)?;
        for value in place(&mut self.base).into_iter().chain([&mut own.clone()]) {
            if values.iter().all(|(_, offered)| offered != value) {
                values.insert(0, (Text::PartOwn.into(), value.clone()));
            }
        }
        let index = values.iter().position(|(_, value)| value == own)? as i32 + self.steps;
        let (label, value) = values.swap_remove(index.rem_euclid(values.len() as i32) as usize);
        *own = value;
        Some(label)
    }

    fn number<T: Copy + Ord + ToString>(
        &mut self,
        place: fn(&mut Rules) -> Option<&mut T>,
        offered: &[T],
        unit: &str,
    ) -> Option<Label> {
        let own = [place(self.rules), place(&mut self.base)].into_iter().flatten().map(|value| *value);
        let mut values: Vec<T> = offered.iter().copied().chain(own).collect();
        values.sort_unstable();
        values.dedup();
        self.if_present(place, numbered(values, unit))
    }

    fn key(&mut self, key: Key) -> Option<Label> {
        let is_on = self.rules.keys.contains(key) != (self.steps % 2 != 0);
        self.rules.keys.set(key, is_on);
        Some(if is_on { Text::ValueOn } else { Text::ValueOff }.into())
    }

    /// A kind of lock keeps its numbers while it is the chosen one.
    fn lock(&mut self) -> Option<Label> {
        let mut values = called([
            (Text::PartMoveReset, MOVE_RESET),
            (Text::PartStepReset, Locking::StepReset { ms: 500, down_locks: true }),
            (Text::PartEndlessReset, Locking::HalfSecond),
            (Text::PartOnNextFall, Locking::OnNextFall),
            (Text::PartOnLanding, Locking::OnLanding),
        ]);
        let kind = std::mem::discriminant;
        for own in [self.base.locking, self.rules.locking] {
            values.iter_mut().filter(|(_, value)| kind(value) == kind(&own)).for_each(|(_, value)| *value = own);
        }
        self.base.locking = self.rules.locking;
        self.if_present(|rules| Some(&mut rules.locking), values)
    }

    /// A delay that depends on the lock is one value of its own, before the times.
    fn delay(&mut self, place: fn(&mut Rules) -> Option<&mut u32>) -> Option<Label> {
        let is_special = |rules: &Rules| !matches!(rules.delay, Delay::Fixed { .. });
        if is_special(self.rules) && self.steps != 0 {
            self.rules.delay = Delay::NONE;
            self.steps = 0;
        } else if is_special(&self.base) && self.rules.delay == Delay::NONE && self.steps < 0 {
            self.rules.delay = self.base.delay;
        }
        self.number(place, &[0, 50, 100, 200, 300, 500, 700, 1000], " ms").or(Some(Text::PartOwn.into()))
    }

    /// The two numbers that have rows of their own stay.
    fn attack(&mut self) -> Option<Label> {
        let mut values =
            [called([(Text::ValueNone, None)]), borrowed(&["modern", "league"], |rules| rules.attack)].concat();
        let own = self.rules.attack.map(|attack| attack.garbage);
        for attack in values.iter_mut().map(|(_, attack)| attack).chain([&mut self.base.attack]).flatten() {
            let own = own.unwrap_or(attack.garbage);
            (attack.garbage.most_per_piece, attack.garbage.messiness) = (own.most_per_piece, own.messiness);
        }
        self.if_present(|rules| Some(&mut rules.attack), values)
    }

    fn mode(&mut self) -> Option<Label> {
        let usual = |mode: Mode| match [self.rules.goal, self.base.goal].into_iter().find(|goal| goal.mode == mode) {
            Some(goal) => (words::mode(mode).name, goal),
            None => (words::mode(mode).name, UsualGoal { mode, count: mode.goals()[0] }),
        };
        let values = called(Mode::OFFERED.iter().copied().filter(|mode| !mode.is_match()).map(usual));
        self.base.goal = self.rules.goal;
        self.if_present(|rules| Some(&mut rules.goal), values)
    }

    fn goal(&mut self, texts: Texts) -> Option<Label> {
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

fn gravities() -> Values<Gravity> {
    let fixed = [0, 200, 1000, 5000, ONE, 2 * ONE, 5 * ONE, 20 * ONE];
    let fixed = fixed.map(|speed| (format!("{}G", f64::from(speed) / f64::from(ONE)).into(), Gravity::fixed(speed)));
    let tables = borrowed(&["classic", "modern", "nes", "arcade", "league", "cycle", "walled", "pivot"], |rules| {
        rules.gravity.clone()
    });
    [tables, fixed.into()].concat()
}

fn garbage(rules: &mut Rules) -> Option<&mut rules::GarbageRules> {
    rules.attack.as_mut().map(|Attack { garbage, .. }| garbage)
}

impl Part {
    pub fn wording(self) -> Wording {
        let (name, help) = match self {
            Self::Height => (Text::PartHeight, Text::PartHelpHeight),
            Self::Rotation => (Text::PartRotation, Text::PartHelpRotation),
            Self::Randomizer => (Text::PartRandomizer, Text::PartHelpRandomizer),
            Self::Previews => (Text::SettingPreviews, Text::PartHelpPreviews),
            Self::Hold => (Text::ActionHold, Text::PartHelpHold),
            Self::HardDrop => (Text::ActionDrop, Text::PartHelpHardDrop),
            Self::HalfTurn => (Text::PartHalfTurn, Text::PartHelpHalfTurn),
            Self::Ghost => (Text::SettingGhost, Text::PartHelpGhost),
            Self::Gravity => (Text::ChooseGravity, Text::PartHelpGravity),
            Self::Levels => (Text::PartLevels, Text::PartHelpLevels),
            Self::Lock => (Text::PartLock, Text::PartHelpLock),
            Self::LockDelay => (Text::PartLockDelay, Text::PartHelpLockDelay),
            Self::Resets => (Text::PartResets, Text::PartHelpResets),
            Self::EntryDelay => (Text::PartEntryDelay, Text::PartHelpEntryDelay),
            Self::ClearDelay => (Text::PartClearDelay, Text::PartHelpClearDelay),
            Self::Keys => (Text::PartKeys, Text::PartHelpKeys),
            Self::Stack => (Text::PartStack, Text::PartHelpStack),
            Self::Spins => (Text::PartSpins, Text::PartHelpSpins),
            Self::Scoring => (Text::PartScoring, Text::PartHelpScoring),
            Self::Attack => (Text::PartAttack, Text::PartHelpAttack),
            Self::GarbageCap => (Text::PartGarbageCap, Text::PartHelpGarbageCap),
            Self::Messiness => (Text::ChooseMessiness, Text::ChooseHelpMessiness),
            Self::TopOut => (Text::PartTopOut, Text::PartHelpTopOut),
            Self::Mode => (Text::ChooseMode, Text::PartHelpMode),
            Self::Goal => (Text::ChooseGoal, Text::ChooseHelpGoal),
        };
        Wording::new(name, help)
    }

    /// The name of its value. None if the other parts leave it no effect.
    pub fn value(self, draft: &Draft, texts: Texts) -> Option<Label> {
        self.step(&mut draft.rules.clone(), &draft.base, 0, texts)
    }

    /// Passes over values that the other parts rule out. Says whether another part had to change to allow this one.
    pub fn change(self, draft: &mut Draft, direction: i32, texts: Texts) -> bool {
        for steps in (1..MOST_VALUES).map(|count| count * direction) {
            let mut rules = draft.rules.clone();
            self.step(&mut rules, &draft.base, steps, texts);
            let had_conflict = conflict(&rules).is_some();
            self.make_room(&mut rules);
            if conflict(&rules).is_none() {
                draft.rules = rules;
                return had_conflict;
            }
        }
        false
    }

    /// For the values that players look for, whatever they have started from.
    fn make_room(self, rules: &mut Rules) {
        match (self, rules.clock) {
            _ if conflict(rules).is_none() => {}
            (Self::Gravity, _) => rules.locking = MOVE_RESET,
            (Self::Attack, _) => rules.goal = Rules::default().goal,
            (Self::Keys, Clock::Timed(_)) => {
                if rules.gravity.needs_ticks() {
                    rules.gravity = Gravity::Guideline;
                }
                if rules.randomizer == Randomizer::Register {
                    rules.randomizer = Randomizer::Reroll;
                }
            }
            _ => {}
        }
    }

    fn step(self, rules: &mut Rules, base: &Rules, steps: i32, texts: Texts) -> Option<Label> {
        let mut part = Stepper { rules, base: base.clone(), steps };
        match self {
            Self::Height => part.number(|rules| Some(&mut rules.field.rows), &Vec::from_iter(8..=30), ""),
            Self::Rotation => {
                let name = |system: System| match system {
                    System::Box => Text::PartBox.into(),
                    System::Centre => Text::RulesPivot.into(),
                    _ => system.name().to_uppercase().into(),
                };
                let tables = System::VARIANTS.iter().map(|&system| (name(system), system.table().clone()));
                part.if_present(|rules| Some(&mut rules.rotation), tables.collect())
            }
            Self::Randomizer => {
                let plain = called([(Text::PartBag, Randomizer::Bag), (Text::PartUniform, Randomizer::Uniform)]);
                let values = [plain, borrowed(&["arcade", "nes-match", "nes"], |rules| rules.randomizer)].concat();
                part.if_present(|rules| Some(&mut rules.randomizer), values)
            }
            Self::Previews => {
                part.number(|rules| Some(&mut rules.previews), &Vec::from_iter(0..=Rules::MOST_PREVIEWS), "")
            }
            Self::Hold => part.key(Key::Hold),
            Self::HardDrop => part.key(Key::Drop),
            Self::HalfTurn => part.key(Key::Flip),
            Self::Ghost => {
                let values = called([(Text::ValueOff, Ghost::Never), (Text::ValueOn, Ghost::Always)]);
                part.if_present(|rules| Some(&mut rules.ghost), values)
            }
            Self::Gravity => part.if_present(|rules| Some(&mut rules.gravity), gravities()),
            Self::Levels => {
                let plain =
                    called([(Text::ValueNever, Levelling::Never), (Text::PartTenLines, Levelling::EveryTenLines)]);
                let values = [plain, borrowed(&["nes", "arcade"], |rules| rules.levels.levelling)].concat();
                part.if_present(|rules| Some(&mut rules.levels.levelling), values)
            }
            Self::Lock => part.lock(),
            Self::LockDelay => part.number(
                |rules| match &mut rules.locking {
                    Locking::MoveReset { ms, .. } | Locking::StepReset { ms, .. } => Some(ms),
                    _ => None,
                },
                &[100, 150, 200, 250, 300, 400, 500, 750, 1000, 2000, 5000],
                " ms",
            ),
            Self::Resets => part.number(
                |rules| if let Locking::MoveReset { resets, .. } = &mut rules.locking { Some(resets) } else { None },
                &[1, 3, 5, 10, 15, 30, 100, 1000],
                "",
            ),
            Self::EntryDelay => {
                part.delay(
                    |rules| if let Delay::Fixed { entry_ms, .. } = &mut rules.delay { Some(entry_ms) } else { None },
                )
            }
            Self::ClearDelay => {
                part.delay(
                    |rules| if let Delay::Fixed { clear_ms, .. } = &mut rules.delay { Some(clear_ms) } else { None },
                )
            }
            Self::Keys => {
                let timed = called([
                    (Text::PartYourHandling, Clock::Timed(Repeat::Handling)),
                    (Text::PartNoRepeat, Clock::Timed(Repeat::Never)),
                ]);
                let values = [timed, borrowed(&["classic", "nes", "arcade", "walled"], |rules| rules.clock)].concat();
                part.if_present(|rules| Some(&mut rules.clock), values)
            }
            Self::Stack => {
                let fading = [10, 5, 2]
                    .map(|seconds| (texts.fill(Text::PartFading, &[&seconds]).into(), Stack::Fading(seconds * 1000)));
                let [visible, invisible] =
                    [(Text::PartVisible, Stack::Visible), (Text::PartInvisible, Stack::Invisible)];
                part.if_present(
                    |rules| Some(&mut rules.stack),
                    [called([visible]), fading.into(), called([invisible])].concat(),
                )
            }
            Self::Spins => {
                let values = [
                    (Text::ValueNone, Spins::None),
                    (Text::PartTSpins, Spins::ThreeCorner),
                    (Text::PartAllSpins, Spins::Immobile),
                ];
                part.if_present(|rules| Some(&mut rules.spins), called(values))
            }
            Self::Scoring => {
                let values =
                    borrowed(&["classic", "modern", "nes", "nes-match", "arcade", "pivot"], |rules| rules.scoring);
                part.if_present(|rules| Some(&mut rules.scoring), values)
            }
            Self::Attack => part.attack(),
            Self::GarbageCap => {
                part.number(|rules| Some(&mut garbage(rules)?.most_per_piece), &[1, 2, 4, 8, 12, 20, 40], "")
            }
            Self::Messiness => {
                part.number(|rules| Some(&mut garbage(rules)?.messiness), &[0, 10, 25, 50, 75, 100], "%")
            }
            Self::TopOut => {
                let values: Values<TopOut> =
                    borrowed(&["classic", "modern", "nes", "arcade", "league", "pivot"], |rules| rules.top_out);
                part.if_present(|rules| Some(&mut rules.top_out), values)
            }
            Self::Mode => part.mode(),
            Self::Goal => part.goal(texts),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Random;
    use crate::game::rules::file::{bare, read_alone};

    fn draft_of(base: &std::sync::Arc<Rules>) -> Draft {
        Draft { base: base.clone(), rules: Rules::clone(base) }
    }

    #[test]
    fn whatever_is_made_can_be_saved_and_read_again() {
        for (base, seed) in rules::all().iter().zip(0..) {
            let (mut draft, mut random) = (draft_of(base), Random::new(seed, 0));
            for _ in 0..150 {
                let part = random.pick(Part::VARIANTS);
                part.change(&mut draft, random.pick(&[-1, 1]), Texts::ENGLISH);
                assert!(read_alone(&bare(&draft.rules)).unwrap().plays_like(&draft.rules), "{part:?} from {}", base.id);
            }
        }
    }

    #[test]
    fn a_step_back_undoes_a_step() {
        for (base, &part) in rules::all().iter().flat_map(|base| Part::VARIANTS.iter().map(move |part| (base, part))) {
            let mut draft = draft_of(base);
            let has_changed_another = part.change(&mut draft, 1, Texts::ENGLISH);
            let is_offered = part.value(&draft, Texts::ENGLISH).is_some();
            assert!(!is_offered || draft.rules != **base, "{part:?} of {} does not change", base.id);
            part.change(&mut draft, -1, Texts::ENGLISH);
            assert!(has_changed_another || draft.rules == **base, "{part:?} of {}", base.id);
        }
    }
}
