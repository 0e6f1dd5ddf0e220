//! The parts of a rule set that Make can change, and the values that it offers for each.

use strum::VariantArray;

use super::stepper::{MOVE_RESET, Stepper, as_in, named};
use crate::app::context::Draft;
use crate::game::rotation::System;
use crate::game::rules::file::conflict;
use crate::game::rules::parts::{Ghost, Levelling, Randomizer, Spins, Stack};
use crate::game::rules::timing::{Clock, Delay, Gravity, Locking, ONE, Repeat};
use crate::game::rules::{self, Attack};
use crate::game::{Key, Rules};
use crate::ui::{Label, Text, Texts, Wording};
use crate::util::names::Named;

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

fn gravities() -> Vec<(Label, Gravity)> {
    let fixed = [0, 200, 1000, 5000, ONE, 2 * ONE, 5 * ONE, 20 * ONE];
    let fixed = fixed.map(|speed| (format!("{}G", f64::from(speed) / f64::from(ONE)).into(), Gravity::fixed(speed)));
    let tables = as_in(&["classic", "modern", "nes", "arcade", "league", "cycle", "walled", "pivot"], |rules| {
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
            self.resolve_conflict(&mut rules);
            if conflict(&rules).is_none() {
                draft.rules = rules;
                return had_conflict;
            }
        }
        false
    }

    /// Changes the parts that stand in this one's way, for the values that players want with any base.
    fn resolve_conflict(self, rules: &mut Rules) {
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

    /// Moves this part so many values on, whatever conflict that makes. Returns the new value's name.
    fn step(self, rules: &mut Rules, base: &Rules, steps: i32, texts: Texts) -> Option<Label> {
        let mut stepper = Stepper::new(rules, base, steps);
        match self {
            Self::Height => stepper.number(|rules| Some(&mut rules.field.rows), &Vec::from_iter(8..=30), ""),
            Self::Rotation => {
                let name = |system: System| match system {
                    System::Box => Text::PartBox.into(),
                    System::Centre => Text::RulesPivot.into(),
                    _ => system.name().to_uppercase().into(),
                };
                let tables = System::VARIANTS.iter().map(|&system| (name(system), system.table().clone()));
                stepper.among(|rules| Some(&mut rules.rotation), tables.collect())
            }
            Self::Randomizer => {
                let plain = named([(Text::PartBag, Randomizer::Bag), (Text::PartUniform, Randomizer::Uniform)]);
                let values = [plain, as_in(&["arcade", "nes-match", "nes"], |rules| rules.randomizer)].concat();
                stepper.among(|rules| Some(&mut rules.randomizer), values)
            }
            Self::Previews => {
                stepper.number(|rules| Some(&mut rules.previews), &Vec::from_iter(0..=Rules::MOST_PREVIEWS), "")
            }
            Self::Hold => stepper.key(Key::Hold),
            Self::HardDrop => stepper.key(Key::Drop),
            Self::HalfTurn => stepper.key(Key::Flip),
            Self::Ghost => {
                let values = named([(Text::ValueOff, Ghost::Never), (Text::ValueOn, Ghost::Always)]);
                stepper.among(|rules| Some(&mut rules.ghost), values)
            }
            Self::Gravity => stepper.among(|rules| Some(&mut rules.gravity), gravities()),
            Self::Levels => {
                let plain =
                    named([(Text::ValueNever, Levelling::Never), (Text::PartTenLines, Levelling::EveryTenLines)]);
                let values = [plain, as_in(&["nes", "arcade"], |rules| rules.levels.levelling)].concat();
                stepper.among(|rules| Some(&mut rules.levels.levelling), values)
            }
            Self::Lock => stepper.lock(),
            Self::LockDelay => stepper.number(
                |rules| match &mut rules.locking {
                    Locking::MoveReset { ms, .. } | Locking::StepReset { ms, .. } => Some(ms),
                    _ => None,
                },
                &[100, 150, 200, 250, 300, 400, 500, 750, 1000, 2000, 5000],
                " ms",
            ),
            Self::Resets => stepper.number(
                |rules| if let Locking::MoveReset { resets, .. } = &mut rules.locking { Some(resets) } else { None },
                &[1, 3, 5, 10, 15, 30, 100, 1000],
                "",
            ),
            Self::EntryDelay => stepper.delay(|rules| match &mut rules.delay {
                Delay::Fixed { entry_ms, .. } => Some(entry_ms),
                _ => None,
            }),
            Self::ClearDelay => stepper.delay(|rules| match &mut rules.delay {
                Delay::Fixed { clear_ms, .. } => Some(clear_ms),
                _ => None,
            }),
            Self::Keys => {
                let timed = named([
                    (Text::PartYourHandling, Clock::Timed(Repeat::Handling)),
                    (Text::PartNoRepeat, Clock::Timed(Repeat::Never)),
                ]);
                let values = [timed, as_in(&["classic", "nes", "arcade", "walled"], |rules| rules.clock)].concat();
                stepper.among(|rules| Some(&mut rules.clock), values)
            }
            Self::Stack => {
                let fading = [10, 5, 2]
                    .map(|seconds| (texts.fill(Text::PartFading, &[&seconds]).into(), Stack::Fading(seconds * 1000)));
                let visible = named([(Text::PartVisible, Stack::Visible)]);
                let invisible = named([(Text::PartInvisible, Stack::Invisible)]);
                stepper.among(|rules| Some(&mut rules.stack), [visible, fading.into(), invisible].concat())
            }
            Self::Spins => {
                let values = [
                    (Text::ValueNone, Spins::None),
                    (Text::PartTSpins, Spins::ThreeCorner),
                    (Text::PartAllSpins, Spins::Immobile),
                ];
                stepper.among(|rules| Some(&mut rules.spins), named(values))
            }
            Self::Scoring => {
                let values =
                    as_in(&["classic", "modern", "nes", "nes-match", "arcade", "pivot"], |rules| rules.scoring);
                stepper.among(|rules| Some(&mut rules.scoring), values)
            }
            Self::Attack => stepper.attack(),
            Self::GarbageCap => {
                stepper.number(|rules| Some(&mut garbage(rules)?.most_per_piece), &[1, 2, 4, 8, 12, 20, 40], "")
            }
            Self::Messiness => {
                stepper.number(|rules| Some(&mut garbage(rules)?.messiness), &[0, 10, 25, 50, 75, 100], "%")
            }
            Self::TopOut => {
                let values = as_in(&["classic", "modern", "nes", "arcade", "league", "pivot"], |rules| rules.top_out);
                stepper.among(|rules| Some(&mut rules.top_out), values)
            }
            Self::Mode => stepper.mode(),
            Self::Goal => stepper.goal(texts),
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
