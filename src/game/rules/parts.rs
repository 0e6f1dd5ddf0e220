//! The parts that a rule set is made of.

use std::ops::RangeInclusive;

use crate::game::{Key, Micros, Orientation};

/// Every field is ten columns wide.
#[derive(Clone, Copy)]
pub struct Field {
    pub rows: usize,
    /// Rows above the field in which a piece is still seen.
    pub margin: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Spawn {
    /// The centre cell; I and O, which are an even number of cells wide, have their own column.
    At { orientation: Orientation, column: i8, even_column: i8, row: i8 },
    /// Just above the field, then down one row if that fits.
    AboveThenDown,
    /// With its top cells in the top row.
    InTopRow,
}

#[derive(Clone, Copy)]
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

#[derive(Clone, Copy)]
pub enum Ghost {
    Never,
    Always,
    BelowLevel(u32),
}

pub struct Levels {
    /// The levels at which a game can start.
    pub range: RangeInclusive<u32>,
    /// The levels from one stage, or one menu entry, to the next.
    pub step: u32,
    pub levelling: Levelling,
}

#[derive(Clone, Copy, Debug)]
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

#[derive(Clone, Copy, PartialEq)]
pub enum Scoring {
    PerLine(u64),
    LinesSquared(u64),
    /// Spins, combos, back-to-back, drop points, attack and finesse.
    Guideline,
    /// Points by lines, times the level after the clear plus one, plus the last soft drop's rows.
    Table {
        points: [u64; 5],
        most: u64,
    },
    LevelAndCombo,
}

#[derive(Clone, Copy, PartialEq)]
pub enum TopOut {
    /// The locked piece's bounding box reaches above the field. Cells up there are dropped.
    BoxAbove,
    /// A piece locks where it overlaps the stack. Cells above the field are dropped.
    LocksOverlapping,
    /// A new piece does not fit.
    NoRoom,
    /// A new piece does not fit, or a cell stays above the field after lines are cleared.
    AnyAbove,
    /// A new piece does not fit, or all four cells lock above the field.
    WhollyAbove,
}

#[derive(Clone, Copy)]
pub enum Clock {
    /// Keys are read once a tick.
    Ticked(TickedClock),
    /// A key acts at its own moment.
    Timed(TimedClock),
}

#[derive(Clone, Copy)]
pub struct TickedClock {
    pub rate: Rate,
    pub input: TickInput,
    pub gravity: TickGravity,
    pub delay: Delay,
}

#[derive(Clone, Copy)]
pub enum Rate {
    /// Ticks in 10,000 seconds.
    Fixed(i64),
    /// Ticks a second at first; each line adds one, and each starting level ten.
    PlusLines(i64),
}

#[derive(Clone, Copy)]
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
#[derive(Clone, Copy)]
pub enum TickGravity {
    /// `step` eightieths of a row a tick, from `start`. Locks after resting for half a second without a move.
    Glide { start: i32, step: i32 },
    /// A row on every nth tick of the game. Locks on touching down.
    EveryNth { ticks: u64, fewer_per_level: u64, least: u64 },
    /// Ticks a row, from each listed level on. Locks when a fall is blocked.
    TicksPerRow { from_level: &'static [(u32, u32)], first_wait: u32 },
    /// 256ths of a row a tick, from each listed level on. Locks after resting for `lock` ticks, or at once under Down.
    RowsPerTick { from_level: &'static [(u32, u32)], lock: u32 },
}

/// The ticks between a lock and the next piece.
#[derive(Clone, Copy)]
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

#[derive(Clone, Copy)]
pub struct TimedClock {
    pub repeat: Repeat,
    pub gravity: TimedGravity,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Repeat {
    /// One action a press.
    Never,
    /// The player's handling.
    Handling,
}

#[derive(Clone, Copy)]
pub enum TimedGravity {
    /// Falls keep to a schedule that no drop moves. Locks when a fall is due and blocked.
    Schedule(Interval),
    /// The guideline's curve, timed from each spawn. Locks after `lock` at rest; a move restarts that, `resets` times.
    Curve { lock: Micros, resets: u32 },
}

#[derive(Clone, Copy)]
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

/// How a rule set is shown and controlled. The engine never reads this.
pub struct Look {
    pub theme: &'static str,
    pub screen: Screen,
    /// Keys of the original, by name, which work beside the player's own.
    pub own_keys: &'static [(&'static str, Key)],
    pub pause: Pause,
    /// The menu entry that it shares with others, if any.
    pub family: Option<&'static str>,
}

impl Look {
    pub const USUAL: Self =
        Self { theme: "midnight", screen: Screen::Standard, own_keys: &[], pause: Pause::WithLeadIn, family: None };
    pub const SMALL: Self = Self { family: Some("small"), ..Self::USUAL };
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pause {
    /// Play picks up a moment after the field is shown again.
    WithLeadIn,
    /// As in the reference game: Space pauses, resumes and restarts at once, and Esc leaves.
    BySpace,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Screen {
    /// The reference game's screen.
    Original,
    Standard,
    /// Standard, with the drought and the four-line rate.
    Drought,
    /// Standard, inside walls and a floor of blocks.
    Walled,
    /// Standard, with blocks that fill 8/10 of their cell.
    Spaced,
}
