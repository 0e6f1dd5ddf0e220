//! What a lock is worth: points, and rows of attack.

use super::{Clear, Spin};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scoring {
    PerLine(u64),
    LinesSquared(u64),
    /// By lines and spin, with bonuses for combos, back-to-back and perfect clears, times the level.
    Guideline,
    /// Points by lines, times the level after the clear plus one, plus the last soft drop's rows.
    Table {
        points: [u64; 5],
        most: u64,
    },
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
            Self::Guideline => score + guideline_points(clear) * u64::from(level.before),
            Self::Table { points, most } => {
                (score + points[clear.size()] * u64::from(level.after + 1) + soft_rows).min(most)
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

/// Rows of garbage that a clear sends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AttackTable {
    /// These three go by the lines cleared.
    pub no_spin: [u32; 5],
    pub mini_spin: [u32; 5],
    pub full_spin: [u32; 5],
    /// A longer combo gets the last.
    pub combo: [u32; 12],
    pub back_to_back: u32,
    pub perfect: u32,
}

impl AttackTable {
    pub const GUIDELINE: Self = Self {
        no_spin: [0, 0, 1, 2, 4],
        mini_spin: [0, 0, 1, 6, 6],
        full_spin: [0, 2, 4, 6, 6],
        combo: [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5],
        back_to_back: 1,
        perfect: 10,
    };

    pub fn rows_for(&self, clear: Clear) -> u32 {
        let by_lines = match clear.spin {
            Spin::None => &self.no_spin,
            Spin::Mini => &self.mini_spin,
            Spin::Full => &self.full_spin,
        };
        let combo = self.combo[usize::from(clear.combo).min(self.combo.len() - 1)];
        let bonuses = self.back_to_back * u32::from(clear.back_to_back) + self.perfect * u32::from(clear.perfect);
        by_lines[clear.size()] + combo + bonuses
    }
}
