//! Modes. Each is a start position and a goal, as a value in a file of its own.

mod dig;
mod marathon;
mod practice;
mod sprint;
mod stages;
mod ultra;
mod versus;

use std::ops::RangeInclusive;

pub use marathon::MARATHON;
pub use practice::PRACTICE;
pub use sprint::SPRINT;
pub use versus::VERSUS;

use super::time::ms;
use super::{Micros, Rules};

/// In the menu's order. The first is the default.
pub static ALL: &[&Mode] = &[&MARATHON, &SPRINT, &ultra::ULTRA, &dig::DIG, &stages::STAGES, &PRACTICE, &VERSUS];

pub struct Mode {
    pub id: &'static str,
    /// For the menus, in English.
    pub name: &'static str,
    pub help: &'static str,
    pub start: Start,
    pub goal: Goal,
    /// The goals that the menu offers, the usual one first. None means the rule set's marathon.
    pub goals: &'static [u32],
    pub speed: Speed,
    pub format: Format,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Start {
    Empty,
    /// Rows with one hole each, topped up to `showing` until the goal's rows have all come.
    Cheese {
        showing: u32,
    },
    /// A fresh field every `lines` lines, each with one more row of rubble, up to `most_rows`.
    Stages {
        lines: u32,
        most_rows: u32,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    /// Clear the lines with the highest score.
    Score,
    /// Clear the lines in the shortest time.
    Lines,
    /// Clear the rows of garbage in the shortest time.
    GarbageRows,
    /// The highest score in this time.
    Time(Micros),
    Rounds,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Speed {
    ByRules,
    Fixed,
    /// Up a level each time this long has passed.
    ByTime(Micros),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Casual,
    /// Has a countdown, and hides the field while paused.
    Race,
    /// Allows undo and edits, and sets no records.
    Sandbox,
    Match,
}

super::rules::known_by_id!(Mode);

impl Mode {
    pub fn suits(&self, rules: &Rules) -> bool {
        self.format != Format::Match || rules.is_like_modern()
    }

    pub fn is_sandbox(&self) -> bool {
        self.format == Format::Sandbox
    }

    pub fn has_stages(&self) -> bool {
        matches!(self.start, Start::Stages { .. })
    }

    /// Whether its goal is to be reached as fast as possible.
    pub fn is_against_the_clock(&self) -> bool {
        matches!(self.goal, Goal::Lines | Goal::GarbageRows)
    }

    /// The countdown of a game that a person plays.
    pub fn countdown(&self) -> Micros {
        if matches!(self.format, Format::Race | Format::Match) { ms(1500) } else { Micros::ZERO }
    }

    pub fn usual_goal(&self, rules: &Rules) -> u32 {
        self.goals.first().copied().unwrap_or(rules.marathon_lines)
    }

    /// The levels, or stages, at which a game can start.
    pub fn levels(&self, rules: &Rules) -> RangeInclusive<u32> {
        if self.has_stages() { 1..=99 } else { rules.levels.range.clone() }
    }
}
