//! A game as a menu or a command line names it.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Mode, Objective, Rules, rules};
use crate::util::names::{Named, UnknownName};
use crate::util::text::quote;

/// Records are kept for each kind.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GameKind {
    pub rules: Arc<Rules>,
    pub mode: Mode,
    /// The number that files and flags give. [`GameKind::objective`] says what it means.
    pub goal: u32,
    /// The starting level, or the starting stage.
    pub level: u32,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum GameKindError {
    #[error("{field} is {}; {cause}", quote(.name))]
    Unknown { field: &'static str, name: String, cause: UnknownName },
    #[error("level is {level}; expected {} to {} in {rules} {}", .range.start(), .range.end(), .mode.name())]
    Level { level: u64, range: RangeInclusive<u32>, rules: String, mode: Mode },
    #[error("goal is {goal}; expected {} to {}", .range.start(), .range.end())]
    Goal { goal: u64, range: RangeInclusive<u32> },
    #[error("mode is \"{}\", which needs the modern rules, not \"{rules}\"", .mode.name())]
    Unsuited { mode: Mode, rules: String },
}

impl GameKind {
    const LARGEST_GOAL: u32 = 1_000_000;

    /// With the usual goal and level.
    pub fn new(rules: Arc<Rules>, mode: Mode) -> Self {
        Self { goal: mode.usual_goal(&rules), level: *mode.levels(&rules).start(), rules, mode }
    }

    /// Fills in what is not given, and checks the rest.
    pub fn resolve(
        rules: Option<&str>,
        mode: Option<&str>,
        goal: Option<u64>,
        level: Option<u64>,
    ) -> Result<Self, GameKindError> {
        let unknown = |field, name: &str, cause| GameKindError::Unknown { field, name: name.into(), cause };
        let mode = match mode {
            Some(name) => Mode::named(name).map_err(|cause| unknown("mode", name, cause))?,
            None => Mode::default(),
        };
        let rules = match rules {
            Some(name) => rules::named(name).map_err(|cause| unknown("rules", name, cause))?,
            None => rules::all().iter().find(|rules| mode.suits(rules)).unwrap_or(&rules::all()[0]).clone(),
        };
        let usual = Self::new(rules, mode);
        let goal = goal.unwrap_or(usual.goal.into());
        // The rule set's lowest level always means the easiest start, although stages count from 1.
        let lowest_level = u64::from(*usual.rules.levels.range.start());
        let level = level.filter(|&level| level != lowest_level).unwrap_or(usual.level.into());
        usual.check_numbers(goal, level)?;
        Ok(Self { goal: goal as u32, level: level as u32, ..usual })
    }

    pub fn check(&self) -> Result<(), GameKindError> {
        self.check_numbers(self.goal.into(), self.level.into())
    }

    fn check_numbers(&self, goal: u64, level: u64) -> Result<(), GameKindError> {
        let Self { ref rules, mode, .. } = *self;
        let is_within = |range: &RangeInclusive<u32>, value| u32::try_from(value).is_ok_and(|n| range.contains(&n));
        let levels = mode.levels(rules);
        if !is_within(&levels, level) {
            return Err(GameKindError::Level { level, range: levels, rules: rules.id.clone(), mode });
        }
        let goals = u32::from(mode.is_match())..=Self::LARGEST_GOAL;
        if !is_within(&goals, goal) {
            return Err(GameKindError::Goal { goal, range: goals });
        }
        if !mode.suits(rules) {
            return Err(GameKindError::Unsuited { mode, rules: rules.id.clone() });
        }
        Ok(())
    }

    pub fn objective(&self) -> Objective {
        self.mode.objective(self.goal)
    }

    /// Whether a shorter time beats a higher score.
    pub fn ranks_by_time(&self) -> bool {
        self.objective().ranks_by_time()
    }
}
