//! What solves a puzzle. Any play that meets the goal does.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::game::{Block, Board, Cell, Clear, Spin};

/// What a goal counts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum GoalKind {
    Lines,
    /// Cleared rows that held garbage.
    Garbage,
    /// Clears of four rows.
    Quad,
    /// Any T-spin that clears a row, a mini too.
    TSpin,
    TSpinMini,
    TSpinSingle,
    TSpinDouble,
    TSpinTriple,
    /// Pieces in a row that clear.
    Combo,
    PerfectClear,
    /// Pieces, after which no empty cell may lie under a block.
    NoHoles,
    /// Pieces, after which the field must be the shape.
    Shape,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PuzzleGoal {
    pub kind: GoalKind,
    pub count: u32,
    /// The most rows that the stack may have at the end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub height: Option<u32>,
    /// The whole field, before the last piece's rows clear. Garbage in it stands for any block.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shape: Option<Board>,
}

impl GoalKind {
    /// The count after a lock. `garbage_rows` are those of its rows that held garbage.
    pub fn count_after(self, before: u32, clear: Clear, garbage_rows: u32) -> u32 {
        let is_spin = |spin: Spin| clear.spin == spin && clear.lines > 0;
        let counts = match self {
            Self::Lines => return before + u32::from(clear.lines),
            Self::Garbage => return before + garbage_rows,
            Self::Combo if clear.lines == 0 => return 0,
            Self::Combo | Self::NoHoles | Self::Shape => true,
            Self::Quad => clear.lines >= 4,
            Self::TSpin => is_spin(Spin::Full) || is_spin(Spin::Mini),
            Self::TSpinMini => is_spin(Spin::Mini),
            Self::TSpinSingle | Self::TSpinDouble | Self::TSpinTriple => {
                is_spin(Spin::Full) && u32::from(clear.lines) == self.least_rows()
            }
            Self::PerfectClear => clear.perfect,
        };
        before + u32::from(counts)
    }

    /// The fewest rows that clear for each one that it counts.
    pub fn least_rows(self) -> u32 {
        match self {
            Self::NoHoles | Self::Shape => 0,
            Self::TSpinDouble => 2,
            Self::TSpinTriple => 3,
            Self::Quad => 4,
            _ => 1,
        }
    }

    pub fn is_spin(self) -> bool {
        matches!(self, Self::TSpin | Self::TSpinMini | Self::TSpinSingle | Self::TSpinDouble | Self::TSpinTriple)
    }
}

impl PuzzleGoal {
    pub fn new(kind: GoalKind, count: u32) -> Self {
        Self { kind, count, height: None, shape: None }
    }

    /// Whether the field is as it must be once the count is reached. `locked` still has its full rows.
    pub fn accepts(&self, locked: &Board) -> bool {
        let mut cleared = locked.clone();
        cleared.clear_full_rows();
        self.flaws(&cleared).is_empty() && self.shape.as_ref().is_none_or(|shape| has_shape(locked, shape))
    }

    /// The holes that it forbids, or if there are none the blocks that are too high.
    pub fn flaws(&self, board: &Board) -> Vec<Cell> {
        let cells = || board.blocks().map(|(cell, _)| cell);
        let under =
            |cell: Cell| (1..).map(move |down| cell + Cell::new(0, -down)).take_while(|&below| board.is_free(below));
        if self.kind == GoalKind::NoHoles {
            let holes: Vec<Cell> = cells().flat_map(under).collect();
            if !holes.is_empty() {
                return holes;
            }
        }
        cells().filter(|cell| self.height.is_some_and(|most| cell.y as u32 >= most)).collect()
    }
}

fn has_shape(board: &Board, shape: &Board) -> bool {
    let fits = |(cell, block): (Cell, Block)| shape.get(cell).is_some_and(|own| own == block || own == Block::Garbage);
    board.blocks().count() == shape.blocks().count() && board.blocks().all(fits)
}
