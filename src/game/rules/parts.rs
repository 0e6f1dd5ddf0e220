//! The parts that a rule set is made of.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::game::{Micros, Orientation};

/// Every field is ten columns wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FieldSize {
    pub rows: usize,
    /// Rows above the field in which a piece is still seen.
    pub margin: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spawn {
    /// The centre cell; I and O, which are an even number of cells wide, have their own column.
    At { orientation: Orientation, column: i8, even_column: i8, row: i8 },
    /// Just above the field, then down one row if that fits.
    AboveThenDown,
    /// With its top cells in the top row.
    InTopRow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// Levels that a step leaps through stop at the last starting level; plain ones go on.
    pub fn of_stage(&self, stage: u32) -> u32 {
        let level = self.range.start() + self.step * (stage - 1);
        if self.step > 1 { level.min(*self.range.end()) } else { level }
    }
}

/// Pairs of a level and the value that holds from it on, lowest level first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ByLevel(pub Arc<[(u32, u32)]>);

impl ByLevel {
    pub fn at(&self, level: u32) -> u32 {
        self.0.iter().rfind(|&&(from, _)| from <= level).map_or(0, |&(_, value)| value)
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TopOut {
    /// The locked piece's bounding box reaches above the field. Cells up there are dropped.
    BoxAbove,
    /// A piece locks where it overlaps the stack. Cells above the field are dropped.
    LocksOverlapping,
    /// A new piece does not fit, even after an initial turn.
    NoRoom,
    /// A new piece does not fit, or a cell stays above the field after lines are cleared.
    AnyAbove,
    /// A new piece does not fit, or all four cells lock above the field.
    WhollyAbove,
}

impl TopOut {
    /// Whether a new piece that does not fit ends the game.
    pub fn needs_room(self) -> bool {
        matches!(self, Self::NoRoom | Self::AnyAbove | Self::WhollyAbove)
    }

    pub fn drops_cells_above_field(self) -> bool {
        matches!(self, Self::BoxAbove | Self::LocksOverlapping)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Timing {
    /// Keys are read once a tick.
    Ticked(TickedTiming),
    /// A key acts at its own moment.
    Timed(TimedTiming),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TickedTiming {
    pub rate: Rate,
    pub input: TickInput,
    pub gravity: TickGravity,
    pub delay: Delay,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rate {
    /// Ticks in 10,000 seconds.
    Fixed(i64),
    /// Ticks a second at first; each line adds one, and each starting level ten.
    PlusLines(i64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TickInput {
    /// Turn, then shift; both repeat after a tenth of a second.
    RepeatByRate,
    /// Only the last key pressed acts; held, it repeats.
    LastKey { delay: u32, every: u32 },
    /// Shift, then turn. One counter serves both directions, and a blocked shift charges it fully.
    ChargeCounter { delay: u32, every: u32 },
    /// Turn, then shift, which repeats on every tick after `delay`. A held turn applies as a piece appears.
    InitialTurn { delay: u32 },
}

/// How a piece falls, and so when it locks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TickGravity {
    /// `step` eightieths of a row a tick, from `start`. Locks after resting for half a second without a move.
    Glide { start: i32, step: i32 },
    /// A row on every nth tick of the game. Locks on touching down.
    EveryNth { ticks: u64, fewer_per_level: u64, least: u64 },
    /// Ticks a row. Locks when a fall is blocked.
    TicksPerRow { speeds: ByLevel, first_wait: u32 },
    /// 256ths of a row a tick. Locks after resting for `lock` ticks, or at once under Down.
    RowsPerTick { speeds: ByLevel, lock: u32 },
}

/// The ticks between a lock and the next piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delay {
    None,
    /// Half a second after every lock, with or without full rows.
    Flash,
    /// 10 to 18 ticks by the height of the lock; a clear adds five steps, each on a tick divisible by four.
    ByHeight,
    Fixed {
        clear: u32,
        entry: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimedTiming {
    pub repeat: Repeat,
    pub gravity: TimedGravity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat {
    /// One action a press.
    Never,
    /// The player's handling.
    Handling,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimedGravity {
    /// Falls keep to a schedule that no drop moves. Locks when a fall is due and blocked.
    Schedule(Interval),
    /// The guideline's curve, timed from each spawn. Locks after `lock` at rest; a move restarts that, `resets` times.
    Curve { lock: Micros, resets: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interval {
    /// Shorter with each line; instead of going under `least` it starts over.
    Cycling {
        start: Micros,
        per_line: Micros,
        least: Micros,
    },
    Falling {
        start: Micros,
        per_level: Micros,
        least: Micros,
    },
}
