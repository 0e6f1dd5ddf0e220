//! Spins, combos, back-to-back, points and attack.

use serde::{Deserialize, Serialize};

use super::rules::Scoring;
use super::{Board, Cell, Kind, Piece, Turn};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Spin {
    #[default]
    None,
    Mini,
    Full,
}

impl Spin {
    /// The spin of a piece that has just been turned into place. The last kick of a quarter turn upgrades a mini.
    pub fn after_turn(board: &Board, piece: Piece, turn: Turn, test: usize) -> Self {
        const LAST_KICK: usize = 4;
        let by_last_kick = turn != Turn::Half && test == LAST_KICK;
        let solid = |y: i8| {
            let corner = |x: i8| piece.centre + Cell::new(x, y).turned(piece.orientation);
            [-1, 1].into_iter().filter(|&x| !board.is_free(corner(x))).count()
        };
        match (solid(1), solid(-1)) {
            (front, back) if piece.kind != Kind::T || front + back < 3 => Self::None,
            (front, _) if front == 2 || by_last_kick => Self::Full,
            _ => Self::Mini,
        }
    }
}

/// What carries from one lock to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Chain {
    /// Pieces in a row that have cleared.
    pub clears: u8,
    /// Whether the last clear was four rows or a spin.
    pub difficult: bool,
}

impl Chain {
    pub fn extend(&mut self, lines: u8, spin: Spin, perfect: bool) -> Clear {
        if lines == 0 {
            self.clears = 0;
            return Clear { spin, ..Clear::default() };
        }
        let difficult = lines >= 4 || spin != Spin::None;
        let clear = Clear { lines, spin, combo: self.clears, back_to_back: difficult && self.difficult, perfect };
        *self = Self { clears: self.clears.saturating_add(1), difficult };
        clear
    }
}

/// What one lock achieved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clear {
    pub lines: u8,
    pub spin: Spin,
    /// 0 for the first clear in a row.
    pub combo: u8,
    pub back_to_back: bool,
    pub perfect: bool,
}

impl Clear {
    /// The index into a table by lines. A painted board can hold more than four full rows.
    fn size(self) -> usize {
        usize::from(self.lines.min(4))
    }

    /// The guideline's points and attack before any bonus.
    fn base(self) -> (u64, u32) {
        let table = match self.spin {
            Spin::None => [(0, 0), (100, 0), (300, 1), (500, 2), (800, 4)],
            Spin::Mini => [(100, 0), (200, 0), (400, 1), (1600, 6), (1600, 6)],
            Spin::Full => [(400, 0), (800, 2), (1200, 4), (1600, 6), (1600, 6)],
        };
        table[self.size()]
    }

    pub fn attack(self) -> u32 {
        const COMBO_BONUS: [u32; 12] = [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];
        let combo = COMBO_BONUS[usize::from(self.combo).min(COMBO_BONUS.len() - 1)];
        self.base().1 + u32::from(self.back_to_back) + combo + 10 * u32::from(self.perfect)
    }

    /// The guideline's points at level 1.
    pub fn guideline_points(self) -> u64 {
        let own = if self.back_to_back { self.base().0 * 3 / 2 } else { self.base().0 };
        let perfect = match (self.perfect, self.size()) {
            (false, _) => 0,
            (true, 4) if self.back_to_back => 3200,
            (true, size) => [0, 800, 1200, 1800, 2000][size],
        };
        own + perfect + 50 * u64::from(self.combo)
    }
}

impl Scoring {
    /// The score after a lock, given the level on either side of it and the rows of the soft drop that ended in it.
    pub(super) fn after_lock(self, score: u64, clear: Clear, (before, after): (u32, u32), soft_rows: u32) -> u64 {
        let lines = u64::from(clear.lines);
        let soft_rows = u64::from(soft_rows);
        match self {
            Self::PerLine(points) => score + points * lines,
            Self::LinesSquared(points) => score + points * lines * lines,
            Self::Guideline => score + clear.guideline_points() * u64::from(before),
            Self::Table { points, most } => (score + points[clear.size()] * u64::from(after + 1) + soft_rows).min(most),
            Self::LevelAndCombo => {
                let multiplier = u64::from(clear.combo) + 1 + 3 * u64::from(clear.perfect);
                score + ((u64::from(before) + lines).div_ceil(4) + soft_rows) * lines * multiplier
            }
        }
    }
}
