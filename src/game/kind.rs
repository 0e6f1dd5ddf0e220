//! A game as a menu or a command line names it.

use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;
use std::sync::Arc;

use strum::VariantArray;

use super::mode::LevelRise;
use super::rules::parts::Randomizer;
use super::{GarbageTerms, Mode, Objective, Rules, Speed, rules};
use crate::util::names::{Named, UnknownName, find_named};
use crate::util::text::quote;

/// Records are kept for each kind. Two are equal if they play alike, whatever their rule sets are called.
#[derive(Clone, Debug, Eq)]
pub struct GameKind {
    pub rules: Arc<Rules>,
    pub mode: Mode,
    /// The number that files and flags give. [`GameKind::objective`] says what it means.
    pub goal: u32,
    /// The starting level, or the starting stage.
    pub level: u32,
    pub speed: Speed,
    pub garbage: GarbageTerms,
}

impl PartialEq for GameKind {
    fn eq(&self, other: &Self) -> bool {
        self.choices() == other.choices() && self.rules.plays_like(&other.rules)
    }
}

impl Hash for GameKind {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.choices(), self.rules.randomizer, self.rules.previews, self.rules.field.rows).hash(state);
    }
}

/// What a command line, a scenario or the settings give. None is the usual.
#[derive(Default)]
pub struct KindRequest<'a> {
    pub rules: Option<Arc<Rules>>,
    pub mode: Option<&'a str>,
    pub goal: Option<u64>,
    pub level: Option<u64>,
    pub speed: Option<&'a str>,
    pub garbage_rate: Option<u64>,
    pub messiness: Option<u64>,
    pub backfire: Option<bool>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum GameKindError {
    #[error("{field} is {}; {cause}", quote(.name))]
    Unknown { field: &'static str, name: String, cause: UnknownName },
    #[error("level is {level}; expected {} to {} in {rules} {}", .range.start(), .range.end(), .mode.name())]
    Level { level: u64, range: RangeInclusive<u32>, rules: String, mode: Mode },
    #[error("{field} is {value}; expected {} to {}", .range.start(), .range.end())]
    Number { field: &'static str, value: u64, range: RangeInclusive<u32> },
    #[error("backfire needs rules that have an attack, such as modern, not {}", quote(.rules))]
    NoAttack { rules: String },
    #[error("{field} is for the modes {modes}, not {}", .mode.name())]
    NotInMode { field: &'static str, modes: &'static str, mode: Mode },
}

fn named<T: Named>(field: &'static str, name: Option<&str>, among: &[T]) -> Result<Option<T>, GameKindError> {
    let Some(name) = name else { return Ok(None) };
    let found = find_named(name, among, |value| value.name());
    found.map(|&value| Some(value)).map_err(|cause| GameKindError::Unknown { field, name: name.into(), cause })
}

fn within(field: &'static str, value: u64, range: RangeInclusive<u32>) -> Result<u32, GameKindError> {
    u32::try_from(value).ok().filter(|value| range.contains(value)).ok_or(GameKindError::Number { field, value, range })
}

impl GameKind {
    const LARGEST_GOAL: u32 = 1_000_000;

    /// With all else as usual.
    pub fn new(rules: Arc<Rules>, mode: Mode) -> Self {
        let goal = rules.usual_goal(mode);
        let level = *rules.starting_levels(mode).start();
        Self { rules, mode, goal, level, speed: Speed::Rising, garbage: GarbageTerms::usual(mode) }
    }

    /// Fills in what is not given, and checks the rest.
    pub fn resolve(request: KindRequest) -> Result<Self, GameKindError> {
        let mode = named("mode", request.mode, Mode::OFFERED)?;
        let is_about_attack = matches!(mode, Some(Mode::Versus | Mode::Backfire)) || request.backfire == Some(true);
        let rules = request.rules.unwrap_or_else(if is_about_attack { rules::modern } else { rules::classic });
        let mut kind = Self::new(rules.clone(), mode.unwrap_or(rules.goal.mode));
        // The rule set's lowest level always means the easiest start, although stages count from 1.
        let level = request.level.filter(|&level| level != u64::from(*rules.levels.range.start()));
        kind.level = kind.checked_level(level.unwrap_or(kind.level.into()))?;
        kind.goal = kind.checked_goal(request.goal.unwrap_or(kind.goal.into()))?;
        let speed = named("speed", request.speed, Speed::VARIANTS)?.unwrap_or_default();
        // Where the level is fixed anyway, both speeds must give the same kind, to share their records.
        kind.speed = if kind.mode.level_rise() == LevelRise::Fixed { Speed::Rising } else { speed };
        let usual = kind.garbage;
        kind.garbage = GarbageTerms {
            rate: kind.checked_rate(request.garbage_rate.unwrap_or(usual.rate.into()))?,
            messiness: checked_messiness(request.messiness.unwrap_or(usual.messiness.into()))?,
            backfire: request.backfire.unwrap_or(usual.backfire),
        };
        kind.check()?;
        Ok(kind)
    }

    pub fn check(&self) -> Result<(), GameKindError> {
        let garbage = self.garbage;
        self.checked_level(self.level.into())?;
        self.checked_goal(self.goal.into())?;
        self.checked_rate(garbage.rate.into())?;
        checked_messiness(garbage.messiness.into())?;
        self.check_garbage_suits_mode()?;
        if garbage.backfire && self.rules.attack.is_none() {
            return Err(GameKindError::NoAttack { rules: self.rules.id.clone() });
        }
        Ok(())
    }

    fn check_garbage_suits_mode(&self) -> Result<(), GameKindError> {
        let Self { mode, garbage, .. } = *self;
        if mode.permissions().edit {
            return Ok(());
        }
        let usual = GarbageTerms::usual(mode);
        let refusal = |field, modes| Err(GameKindError::NotInMode { field, modes, mode });
        if garbage.rate > 0 && usual.rate == 0 {
            refusal("garbage_rate", "survival and practice")
        } else if garbage.backfire != usual.backfire {
            refusal("backfire", "backfire, where it is true, and practice")
        } else if garbage.messiness > 0 && usual.is_none() {
            refusal("messiness", "survival, backfire and practice")
        } else {
            Ok(())
        }
    }

    fn checked_level(&self, level: u64) -> Result<u32, GameKindError> {
        let range = self.rules.starting_levels(self.mode);
        let refusal =
            |_| GameKindError::Level { level, range: range.clone(), rules: self.rules.id.clone(), mode: self.mode };
        within("level", level, range.clone()).map_err(refusal)
    }

    fn checked_goal(&self, goal: u64) -> Result<u32, GameKindError> {
        let least = if self.mode.is_match() { 1 } else { 0 };
        within("goal", goal, least..=Self::LARGEST_GOAL)
    }

    fn checked_rate(&self, rate: u64) -> Result<u32, GameKindError> {
        let least = if self.mode == Mode::Survival { 1 } else { 0 };
        within("garbage_rate", rate, least..=*GarbageTerms::RATES.end())
    }

    /// All but the rule set, in the order of the menus.
    pub fn choices(&self) -> (Mode, u32, u32, Speed, GarbageTerms) {
        (self.mode, self.goal, self.level, self.speed, self.garbage)
    }

    pub fn objective(&self) -> Objective {
        self.mode.objective(self.goal)
    }

    /// Whether a shorter time beats a higher score.
    pub fn ranks_by_time(&self) -> bool {
        self.objective().ranks_by_time()
    }

    /// Whether it is a match that the higher score wins.
    pub fn is_score_race(&self) -> bool {
        self.mode.is_match() && self.rules.attack.is_none()
    }

    pub fn level_rise(&self) -> LevelRise {
        match self.speed {
            Speed::Steady => LevelRise::Fixed,
            Speed::Rising if self.is_score_race() => LevelRise::ByRules,
            Speed::Rising => self.mode.level_rise(),
        }
    }

    /// The register's pieces depend on the play, so a match deals by its odds instead, and every seat gets the same.
    pub fn randomizer(&self) -> Randomizer {
        match self.rules.randomizer {
            Randomizer::Register if self.mode.is_match() => Randomizer::Reroll,
            own => own,
        }
    }

    /// Whether one seed always gives the same pieces.
    pub fn has_fixed_pieces(&self) -> bool {
        self.randomizer() != Randomizer::Register
    }
}

fn checked_messiness(messiness: u64) -> Result<u32, GameKindError> {
    within("messiness", messiness, 0..=GarbageTerms::MOST_MESSINESS)
}
