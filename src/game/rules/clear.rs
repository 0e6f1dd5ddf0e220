//! What a lock achieves: lines, spins, combos and back-to-back.

use serde::{Deserialize, Serialize};

use super::parts::Spins;
use crate::game::rotation::Turned;
use crate::game::{Board, Cell, Piece, PieceKind, Turn};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Spin {
    #[default]
    None,
    Mini,
    Full,
}

impl Spin {
    /// For a piece that has just been turned into place.
    pub fn by_rule(rule: Spins, board: &Board, turned: Turned, turn: Turn) -> Self {
        match rule {
            Spins::None => Self::None,
            Spins::ThreeCorner => Self::by_corners(board, turned, turn),
            Spins::Immobile => Self::by_corners(board, turned, turn).max(Self::if_immobile(board, turned.piece)),
        }
    }

    fn if_immobile(board: &Board, piece: Piece) -> Self {
        let can_move = [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().any(|(x, y)| board.fits(piece.moved(x, y)));
        if can_move { Self::None } else { Self::Mini }
    }

    /// The three-corner rule, for a piece that has just been turned into place.
    fn by_corners(board: &Board, Turned { piece, kick }: Turned, turn: Turn) -> Self {
        const LAST_KICK: usize = 4;
        let solid_corners = |y: i8| {
            let corner = |x: i8| piece.centre + Cell::new(x, y).turned(piece.orientation);
            [-1, 1].into_iter().filter(|&x| !board.is_free(corner(x))).count()
        };
        let (front, back) = (solid_corners(1), solid_corners(-1));
        if piece.kind != PieceKind::T || front + back < 3 {
            return Self::None;
        }
        let is_by_last_kick = turn != Turn::Half && kick == LAST_KICK;
        if front == 2 || is_by_last_kick { Self::Full } else { Self::Mini }
    }
}

/// What carries from one lock to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Chain {
    /// Pieces in a row that have cleared.
    pub clears: u8,
    /// Whether the last clear was four rows or a spin, so that the next such one is back-to-back.
    pub back_to_back: bool,
}

impl Chain {
    pub fn extend(&mut self, lines: u8, spin: Spin, perfect: bool, perfect_keeps_chain: bool) -> Clear {
        if lines == 0 {
            self.clears = 0;
            return Clear { spin, ..Clear::default() };
        }
        let mut clear = Clear { lines, spin, combo: self.clears, back_to_back: false, perfect };
        let keeps_chain = clear.is_difficult() || (perfect && perfect_keeps_chain);
        clear.back_to_back = keeps_chain && self.back_to_back;
        *self = Self { clears: self.clears.saturating_add(1), back_to_back: keeps_chain };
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
    pub fn is_difficult(self) -> bool {
        self.lines >= 4 || self.spin != Spin::None
    }

    /// The index into a table by lines. A painted board can hold more than four full rows.
    pub fn size(self) -> usize {
        usize::from(self.lines.min(4))
    }
}
