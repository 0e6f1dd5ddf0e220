//! The points that a lock is worth.

use super::{Clear, Spin};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scoring {
    PerLine(u64),
    LinesSquared(u64),
    /// By lines and spin, with bonuses for combos, back-to-back and perfect clears, times the level.
    Guideline,
    /// Points by lines, times the level after the clear plus one, plus the last soft drop's rows. A `most` of 0 is no cap.
    Table {
        points: [u64; 5],
        most: u64,
    },
    /// The arcade's: a quarter of the level plus the soft drop's rows, times the lines, times a factor for the combo.
    LevelAndCombo,
}

/// The level on either side of a clear.
#[derive(Clone, Copy)]
pub struct LevelChange {
    pub before: u32,
    pub after: u32,
}

impl Scoring {
    /// Whether combos, back-to-back and perfect clears are feats with names of their own.
    pub fn names_bonuses(self) -> bool {
        self == Self::Guideline
    }

    /// The score after a lock, given the rows of the soft drop that ended in it.
    pub(in crate::game) fn after_lock(self, score: u64, clear: Clear, level: LevelChange, soft_rows: u32) -> u64 {
        let lines = u64::from(clear.lines);
        let soft_rows = u64::from(soft_rows);
        match self {
            Self::PerLine(points) => score + points * lines,
            Self::LinesSquared(points) => score + points * lines * lines,
            Self::Guideline => score + guideline_points(clear) * u64::from(level.before.max(1)),
            Self::Table { points, most } => {
                let total = score + points[clear.size()] * u64::from(level.after + 1) + soft_rows;
                if most == 0 { total } else { total.min(most) }
            }
            Self::LevelAndCombo => {
                let multiplier = u64::from(clear.combo) + 1 + 3 * u64::from(clear.perfect);
                score + ((u64::from(level.before) + lines).div_ceil(4) + soft_rows) * lines * multiplier
            }
        }
    }
}

/// At level 1.
pub(in crate::game) fn guideline_points(clear: Clear) -> u64 {
    let by_lines = match clear.spin {
        Spin::None => [0, 100, 300, 500, 800],
        Spin::Mini => [100, 200, 400, 1600, 1600],
        Spin::Full => [400, 800, 1200, 1600, 1600],
    };
    let base = by_lines[clear.size()];
    let own = if clear.back_to_back { base * 3 / 2 } else { base };
    let perfect = match clear.size() {
        _ if !clear.perfect => 0,
        4 if clear.back_to_back => 3200,
        size => [0, 800, 1200, 1800, 2000][size],
    };
    own + perfect + 50 * u64::from(clear.combo)
}

/// Points for each row of a drop, counted at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DropPoints {
    pub soft: u64,
    pub hard: u64,
}

impl DropPoints {
    pub const NONE: Self = Self { soft: 0, hard: 0 };
}
