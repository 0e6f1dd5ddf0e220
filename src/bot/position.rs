//! What the computer is given.

use super::model::Model;
use super::placement::Placement;
use crate::game::{Board, Chain, Key, Micros, Objective, Piece, PieceKind, Well};

/// What a player sees, and no more.
#[derive(Clone, Debug, Default)]
pub struct Position {
    pub model: Model,
    pub board: Board,
    /// The piece in play, then the previews.
    pub queue: Vec<PieceKind>,
    /// Where the piece in play has got to, if it may have left its spawn.
    pub active: Option<Piece>,
    /// The placements that keys can reach, with or without a hold. With None, the search generates them itself.
    pub reachable: Option<Vec<Placement>>,
    pub hold: Option<PieceKind>,
    pub is_hold_used: bool,
    /// What is left of the bag after the queue.
    pub bag: Vec<PieceKind>,
    pub chain: Chain,
    /// The back-to-back clears in that chain.
    pub chain_length: u32,
    /// The time since the round began, on which some rules' attack depends.
    pub elapsed: Micros,
    /// Rows on the garbage meter.
    pub incoming: u32,
    /// The lines, or rows of garbage, that are still to be cleared before the goal.
    pub to_go: Option<u32>,
}

#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    #[error("there is no piece to play")]
    NoPiece,
    #[error("that piece is neither in play nor to be had by a hold")]
    NotAtHand,
    #[error("the piece does not fit there")]
    DoesNotFit,
}

impl Position {
    /// The well's position, as if there were no gravity.
    pub fn of(well: &Well) -> Self {
        Self::falling(well, 0.0)
    }

    pub(super) fn falling(well: &Well, rows_per_tap: f32) -> Self {
        let progress = well.progress();
        let to_go = match progress.objective() {
            Objective::SendRows(_) | Objective::Survive { .. } => None,
            _ => progress.rows_left(),
        };
        Self {
            model: Model::new(well.rules(), progress.objective(), rows_per_tap),
            board: well.board().clone(),
            queue: well.pieces_in_sight(),
            active: well.active(),
            reachable: None,
            hold: well.held(),
            is_hold_used: well.is_hold_used() || !well.rules().keys.contains(Key::Hold),
            bag: well.bag(),
            chain: well.chain(),
            chain_length: well.stats().back_to_back,
            elapsed: Micros::ZERO,
            incoming: well.incoming(),
            to_go,
        }
    }

    /// The piece that a hold would bring in.
    pub fn alternative(&self) -> Option<PieceKind> {
        if self.is_hold_used { None } else { self.hold.or(self.queue.get(1).copied()) }
    }

    /// The piece in play, and the one that a hold would bring in.
    pub(super) fn playable_kinds(&self) -> [Option<PieceKind>; 2] {
        [self.queue.first().copied(), self.alternative()]
    }

    /// Forgets all but the first `pieces` of the queue.
    pub fn see_only(&mut self, pieces: usize) {
        self.queue.truncate(pieces);
        self.bag.clear();
        let playable = self.playable_kinds();
        if let Some(reachable) = &mut self.reachable {
            reachable.retain(|placement| playable.contains(&Some(placement.piece.kind)));
        }
    }

    /// Locks a piece as the bot protocol does: only the board, the queue, the hold and the chain change.
    pub fn play(&mut self, Placement { piece, spin }: Placement) -> Result<(), PlayError> {
        let current = *self.queue.first().ok_or(PlayError::NoPiece)?;
        if !self.playable_kinds().contains(&Some(piece.kind)) {
            return Err(PlayError::NotAtHand);
        }
        if !self.board.fits(piece) {
            return Err(PlayError::DoesNotFit);
        }
        let holds = piece.kind != current;
        let used = if holds && self.hold.is_none() { 2 } else { 1 };
        self.queue.drain(..used);
        if holds {
            self.hold = Some(current);
        }
        self.board.stamp(piece);
        self.chain.extend(self.board.full_rows().len() as u8, spin, false, false);
        self.board.clear_full_rows();
        Ok(())
    }
}
