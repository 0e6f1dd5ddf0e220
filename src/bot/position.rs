//! What the computer is given and what it answers, and the rules that it takes for granted.

use crate::game::rules::Attack;
use crate::game::rules::parts::{Spins, TopOut};
use crate::game::{Board, Chain, Key, Objective, Piece, PieceKind, Rules, Spin, Well, rotation};

/// The rows of the field.
pub(super) const VISIBLE_ROWS: u8 = 20;
pub(super) const ATTACK: Attack = Attack::GUIDELINE;

/// Whether the computer can steer its pieces under the rule set. It still values them as under Modern.
pub fn can_oppose(rules: &Rules) -> bool {
    rules.field.rows == usize::from(VISIBLE_ROWS)
        && rules.has_finesse()
        && rules.keys.contains(Key::Drop)
        && rules.locking.delay().is_some()
        && matches!(rules.top_out, TopOut::WhollyAbove | TopOut::NoRoomAfterLift)
}

/// Whether the rule set has the very parts that the move generator and the search are written for.
pub fn can_play(rules: &Rules) -> bool {
    can_oppose(rules)
        && rules.top_out == TopOut::WhollyAbove
        && rules.spins == Spins::ThreeCorner
        && rules.attack == Some(ATTACK)
        && [Key::Flip, Key::Hold].into_iter().all(|key| rules.keys.contains(key))
        && rules.rotation == rotation::SRS
}

/// Where a piece locks. One of another kind than the piece in play implies a hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    pub piece: Piece,
    pub spin: Spin,
}

/// What a player sees, and no more.
#[derive(Clone, Debug, Default)]
pub struct Position {
    pub board: Board,
    /// The piece in play, then the previews.
    pub queue: Vec<PieceKind>,
    /// Where the piece in play has got to, if it may have left its spawn.
    pub active: Option<Piece>,
    pub hold: Option<PieceKind>,
    pub is_hold_used: bool,
    /// What is left of the bag after the queue.
    pub bag: Vec<PieceKind>,
    pub chain: Chain,
    /// Rows on the garbage meter.
    pub incoming: u32,
    /// In a race: the lines, or rows of garbage, that end the game.
    pub to_go: Option<u32>,
}

impl Position {
    pub fn of(well: &Well) -> Self {
        let progress = well.progress();
        let is_about_rows = matches!(progress.objective(), Objective::ClearLines(_) | Objective::ClearGarbage(_));
        Self {
            board: well.board().clone(),
            queue: well.pieces_in_sight(),
            active: well.active(),
            hold: well.held(),
            is_hold_used: well.is_hold_used() || !well.rules().keys.contains(Key::Hold),
            bag: well.bag(),
            chain: well.chain(),
            incoming: well.incoming(),
            to_go: if is_about_rows { progress.rows_left() } else { None },
        }
    }

    /// The piece that a hold would bring in.
    pub fn alternative(&self) -> Option<PieceKind> {
        if self.is_hold_used { None } else { self.hold.or(self.queue.get(1).copied()) }
    }
}
