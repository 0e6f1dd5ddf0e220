//! The modes, and the table that defines them. A mode never changes, because stored games name it: add another.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::Objective;
use crate::game::Micros;

/// In the menu's order. Challenge codes hold a place in it.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Mode {
    #[default]
    Marathon,
    Sprint,
    Ultra,
    Dig,
    Survival,
    Backfire,
    Stages,
    Practice,
    Versus,
    /// Only the given pieces, without gravity. A puzzle or a drill sets it up, so no menu or flag offers it.
    Puzzle,
}

#[derive(Clone, Copy, PartialEq)]
pub enum StartingField {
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
pub enum LevelRise {
    ByRules,
    Fixed,
    /// Up a level each time this long has passed.
    ByTime(Micros),
}

/// What the player is up against. A race and a match have a countdown, and hide the field while paused.
#[derive(Clone, Copy, PartialEq)]
pub enum Contest {
    Casual,
    Race,
    Match,
}

/// Help that a mode allows. A game with any of it sets no record.
#[derive(Clone, Copy, PartialEq)]
pub struct Permissions {
    pub undo: bool,
    pub edit: bool,
    pub hint: bool,
}

impl Permissions {
    const NONE: Self = Self { undo: false, edit: false, hint: false };
    const ALL: Self = Self { undo: true, edit: true, hint: true };

    pub fn any(self) -> bool {
        self != Self::NONE
    }
}

struct Definition {
    start: StartingField,
    level_rise: LevelRise,
    contest: Contest,
    permissions: Permissions,
    /// The goals that the menu offers, the usual one first.
    goals: &'static [u32],
}

const ENDLESS: Definition = Definition {
    start: StartingField::Empty,
    level_rise: LevelRise::ByRules,
    contest: Contest::Casual,
    permissions: Permissions::NONE,
    goals: &[0],
};
const RACE: Definition = Definition { contest: Contest::Race, ..ENDLESS };

impl Mode {
    /// The modes that can be chosen.
    pub const OFFERED: &[Self] = Self::VARIANTS.split_at(Self::Puzzle as usize).0;

    fn definition(self) -> Definition {
        match self {
            Self::Marathon => ENDLESS,
            Self::Sprint => Definition { goals: &[40, 20, 100], ..RACE },
            Self::Ultra | Self::Survival => RACE,
            Self::Backfire => Definition { goals: &[50, 20, 100], ..RACE },
            // Ten rows at a time leave room to play in every rule set.
            Self::Dig => Definition { start: StartingField::Cheese { showing: 10 }, goals: &[18, 10, 100], ..RACE },
            Self::Stages => Definition {
                start: StartingField::Stages { lines: 10, most_rows: 12 },
                level_rise: LevelRise::Fixed,
                ..ENDLESS
            },
            Self::Practice => Definition { level_rise: LevelRise::Fixed, permissions: Permissions::ALL, ..ENDLESS },
            Self::Puzzle => Definition {
                level_rise: LevelRise::Fixed,
                permissions: Permissions { edit: false, ..Permissions::ALL },
                ..ENDLESS
            },
            Self::Versus => Definition {
                level_rise: LevelRise::ByTime(Micros::from_ms(30_000)),
                contest: Contest::Match,
                goals: &[2, 1, 3, 5, 7, 10],
                ..ENDLESS
            },
        }
    }

    /// What the number `goal` means in this mode. Except in a match, 0 is endless.
    pub fn objective(self, goal: u32) -> Objective {
        let limit = (goal > 0).then_some(goal);
        match self {
            Self::Marathon | Self::Stages | Self::Practice | Self::Puzzle => Objective::Score { lines: limit },
            Self::Ultra => Objective::ScoreInTime { time: Micros::from_ms(120_000), lines: limit },
            Self::Sprint => Objective::ClearLines(limit),
            Self::Dig => Objective::ClearGarbage(limit),
            Self::Survival => Objective::Survive { lines: limit },
            Self::Backfire => Objective::SendRows(limit),
            Self::Versus => Objective::WinRounds(goal),
        }
    }

    pub(super) fn starting_field(self) -> StartingField {
        self.definition().start
    }

    pub fn level_rise(self) -> LevelRise {
        self.definition().level_rise
    }

    pub fn contest(self) -> Contest {
        self.definition().contest
    }

    pub fn permissions(self) -> Permissions {
        self.definition().permissions
    }

    pub fn is_match(self) -> bool {
        self.contest() == Contest::Match
    }

    pub fn fewest_seats(self) -> usize {
        if self.is_match() { 2 } else { 1 }
    }

    /// Whether the menus offer a steady speed.
    pub fn offers_speed(self) -> bool {
        matches!(self, Self::Sprint | Self::Dig)
    }

    pub fn has_stages(self) -> bool {
        matches!(self.starting_field(), StartingField::Stages { .. })
    }

    /// The countdown of a game that a person plays.
    pub fn countdown(self) -> Micros {
        if self.contest() == Contest::Casual { Micros::ZERO } else { Micros::from_ms(1500) }
    }

    /// The goals that the menu offers, the usual one first. A rule set can put its own before them.
    pub fn goals(self) -> &'static [u32] {
        self.definition().goals
    }
}
