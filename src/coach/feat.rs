//! A clear that has a name.

use crate::game::{Clear, GoalKind, PieceKind, Spin};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Feat {
    Named(GoalKind),
    /// Of a piece other than the T.
    Spin(PieceKind),
}

impl Feat {
    pub fn of(kind: PieceKind, clear: Clear) -> Option<Self> {
        Some(Self::Named(match (clear.spin, clear.lines) {
            (_, 0) => return None,
            _ if clear.perfect => GoalKind::PerfectClear,
            (_, 4..) => GoalKind::Quad,
            (Spin::None, _) => return None,
            _ if kind != PieceKind::T => return Some(Self::Spin(kind)),
            (Spin::Mini, _) => GoalKind::TSpinMini,
            (Spin::Full, 1) => GoalKind::TSpinSingle,
            (Spin::Full, 2) => GoalKind::TSpinDouble,
            (Spin::Full, _) => GoalKind::TSpinTriple,
        }))
    }
}
