//! The parts that a rule set is made of. Those that are about time are in `timing.rs`.

use std::ops::RangeInclusive;

use strum::{IntoStaticStr, VariantArray};

use crate::game::Orientation;

/// Every field is ten columns wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FieldSize {
    pub rows: usize,
    /// Rows above the field in which a piece is still seen.
    pub margin: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spawn {
    /// The centre cell; I and O, which are an even number of cells wide, have their own column. Row 0 is the first
    /// above the field.
    At { orientation: Orientation, column: i8, even_column: i8, row: i8 },
    /// Just above the field, then down one row if that fits.
    AboveThenDown,
    /// With its top cells in the top row.
    InTopRow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Randomizer {
    Uniform,
    /// Shuffled bags of all seven.
    Bag,
    /// Up to `draws` tries at a piece that is not among the last four. Never starts with S, Z or O.
    History {
        draws: u8,
    },
    /// A shift register that steps on every tick.
    Register,
    /// The register's odds, from the seed alone.
    Reroll,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ghost {
    Never,
    Always,
    BelowLevel(u32),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Levels {
    /// The levels at which a game can start.
    pub range: RangeInclusive<u32>,
    /// The levels from one stage, or one menu entry, to the next.
    pub step: u32,
    pub levelling: Levelling,
}

impl Levels {
    /// With a step above 1, stages stop at the highest starting level. With a step of 1 they go on rising.
    pub fn of_stage(&self, stage: u32) -> u32 {
        let level = self.range.start() + self.step * (stage - 1);
        if self.step > 1 { level.min(*self.range.end()) } else { level }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Levelling {
    Never,
    EveryTenLines,
    /// Every ten lines, after a first stretch that is longer the higher the start.
    AfterTransition,
    /// One a piece and one a line, but only a line passes a hundred. The last level ends a marathon.
    ByPieceAndLine {
        last: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spins {
    None,
    /// A T that is turned into a place where three corners around its centre are solid.
    ThreeCorner,
    /// The same, and any piece that is turned into a place where it cannot move is at least a mini.
    Immobile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TopOut {
    /// The locked piece's bounding box reaches above the field. Cells up there are dropped.
    BoxAbove,
    /// A piece locks where it overlaps the stack, or wholly above the field. Cells above the field are dropped.
    LocksOverlapping,
    /// A new piece does not fit, even after an initial turn.
    NoRoom,
    /// A new piece does not fit, or a cell stays above the field after lines are cleared.
    AnyAbove,
    /// A new piece does not fit, or all four cells lock above the field.
    WhollyAbove,
    /// A new piece does not fit. After a clear it is first lifted until it does.
    NoRoomAfterLift,
}

impl TopOut {
    /// Whether a new piece that does not fit ends the game.
    pub fn needs_room(self) -> bool {
        !self.drops_cells_above_field()
    }

    pub fn drops_cells_above_field(self) -> bool {
        matches!(self, Self::BoxAbove | Self::LocksOverlapping)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stack {
    Visible,
    /// A piece's blocks vanish so many milliseconds after it locks.
    Fading(u32),
    Invisible,
}

/// A fault of an earlier version of a rule set, which its stored games still need.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Quirk {
    /// The repeat cut holds the first piece back, and spares a key that is charged just after a spawn.
    EarlyCut,
    /// A piece that a turn lifts off the stack keeps the fraction of a row that it had fallen.
    NoHover,
    /// The fall timer stands still during the first piece's wait.
    LateFirstFall,
    /// Starts above level 19 first rise as early as 19 does.
    ShortTransition,
    /// Rows that gravity drops during a soft drop score too.
    GravityScores,
}

/// The screen and the original's keys that go with a rule set. The engine only carries it; `ui::Look` reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum LookName {
    Plain,
    Classic,
    Modern,
    Nes,
    Cycle,
    Walled,
    Pivot,
}
