//! The parts of a rule set that are about time: its clock, gravity, locking and delays.

use std::sync::Arc;

use crate::game::Micros;

/// Decimal values are whole numbers of this many parts.
pub const ONE: u32 = 10_000;

/// A frame is a sixtieth of a second.
pub const fn frames(count: u32) -> Micros {
    Micros(count as i64 * 1_000_000 / 60)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    /// A key acts at its own moment.
    Timed(Repeat),
    /// Keys are read once a tick.
    Ticked(Rate, TickInput),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat {
    /// One action a press.
    Never,
    /// The player's handling.
    Handling,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rate {
    /// Ticks a second, in parts of [`ONE`].
    pub start: u32,
    /// Each line adds a tick a second, and each starting level ten.
    pub rises_by_line: bool,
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

/// Pairs of a level and the value that holds from it on, lowest level first. It is never empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ByLevel(pub Arc<[(u32, u32)]>);

impl ByLevel {
    pub fn at(&self, level: u32) -> u32 {
        self.0.iter().rfind(|&&(from, _)| from <= level).unwrap_or(&self.0[0]).1
    }
}

/// Something that grows steadily late in a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rise {
    pub after_seconds: u32,
    /// In parts of [`ONE`].
    pub per_second: u32,
}

impl Rise {
    pub const NONE: Self = Self { after_seconds: 0, per_second: 0 };

    /// In parts of [`ONE`].
    pub fn at(self, elapsed: Micros) -> i64 {
        (elapsed.as_ms() - 1000 * i64::from(self.after_seconds)).max(0) * i64::from(self.per_second) / 1000
    }
}

/// The time of a row, which gets shorter by steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub start_ms: u32,
    pub faster_by_ms: u32,
    pub least_ms: u32,
}

/// How fast a piece falls. Under a ticked clock a table's frame is a tick.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gravity {
    /// The guideline's curve.
    Guideline,
    /// Rows a frame, in parts of [`ONE`], at every level.
    Fixed { speed: u32, in_match: Rise },
    /// The game's first piece hangs for `first_wait` frames.
    FramesPerRow { speeds: ByLevel, first_wait: u32 },
    /// In 256ths of a row.
    RowsPerFrame(ByLevel),
    /// A step shorter at each level. Falls keep to a beat that no drop moves.
    Beat(Interval),
    /// A beat too, a step shorter with each line. Instead of going under the least it starts over.
    Cycle(Interval),
    /// `step` eightieths of a row a tick, from `start`.
    Glide { start: i32, step: i32 },
    /// A row on every nth tick of the game.
    EveryNth { ticks: u32, fewer_per_level: u32, least: u32 },
}

impl Gravity {
    pub const fn fixed(speed: u32) -> Self {
        Self::Fixed { speed, in_match: Rise::NONE }
    }

    pub fn keeps_a_beat(&self) -> bool {
        matches!(self, Self::Beat(_) | Self::Cycle(_))
    }

    pub fn needs_ticks(&self) -> bool {
        matches!(self, Self::Glide { .. } | Self::EveryNth { .. })
    }
}

/// When a piece that rests on the stack locks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Locking {
    OnLanding,
    /// When a fall is due and blocked.
    OnNextFall,
    /// After `ms` at rest. A move restarts that, `resets` times for each new lowest row.
    MoveReset {
        ms: u32,
        resets: u32,
    },
    /// After `ms` at rest, which only a fall restarts.
    StepReset {
        ms: u32,
        down_locks: bool,
    },
    /// After half a second at rest, which any move restarts.
    HalfSecond,
}

impl Locking {
    pub fn delay(self) -> Option<Micros> {
        match self {
            Self::OnLanding | Self::OnNextFall => None,
            Self::MoveReset { ms, .. } | Self::StepReset { ms, .. } => Some(Micros::from_ms(ms.into())),
            Self::HalfSecond => Some(Micros::from_ms(500)),
        }
    }
}

/// The wait between a lock and the next piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delay {
    /// `entry_ms` follows every lock, after `clear_ms` if the lock clears.
    Fixed { clear_ms: u32, entry_ms: u32 },
    /// Half a second after every lock, with or without full rows.
    HalfSecond,
    /// 10 to 18 frames by the height of the lock; a clear adds five steps, each on a frame divisible by four.
    ByHeight,
}

impl Delay {
    pub const NONE: Self = Self::Fixed { clear_ms: 0, entry_ms: 0 };

    /// The entry delay of [`Delay::ByHeight`].
    pub fn frames_at_height(row: i8) -> u32 {
        (10 + (row.max(0) as u32 + 2) / 4 * 2).min(18)
    }
}
