//! Where a well is in the life of a piece.

use crate::game::{Board, Ending, HEIGHT, Lock, Micros, Piece, Spin};

/// `Waiting`, then `Falling`, `Clearing` and `Entering` for each piece, until `Ended`. In a rule set without delays the
/// two between pieces take no time.
#[derive(Clone, Copy)]
pub enum Phase {
    /// The countdown: no piece has been dealt.
    Waiting,
    Falling(FallingPiece),
    /// A piece has locked. Its full rows, if it has any, are still on the board.
    Clearing(Lock),
    /// The next piece is due. `after` is the one that locked, unless the field has been replaced since.
    Entering {
        after: Option<Piece>,
    },
    Ended(End),
}

/// The wait between a lock and the removal of its full rows, in ticks or in microseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ClearDelay {
    pub left: u32,
    pub total: u32,
}

/// The piece in play, and what it has done so far.
#[derive(Clone, Copy)]
pub struct FallingPiece {
    pub piece: Piece,
    /// What it would score if it locked now.
    pub spin: Spin,
    /// Sideways and turn presses, for finesse.
    pub presses: u32,
    /// Rows of the present, unbroken soft drop.
    pub soft_rows: u32,
}

impl FallingPiece {
    pub fn new(piece: Piece) -> Self {
        Self { piece, spin: Spin::None, presses: 0, soft_rows: 0 }
    }

    /// Moves the piece if it fits there, and says whether it did.
    pub fn step(&mut self, board: &Board, x: i8, y: i8) -> bool {
        let moved = self.piece.moved(x, y);
        let fits = board.fits(moved);
        if fits {
            self.piece = moved;
            self.spin = Spin::None;
        }
        fits
    }

    /// Moves a piece that overlaps the stack up to the first place where it fits, if there is one.
    pub fn lift(&mut self, board: &Board) {
        if let Some(rows @ 1..) = (0..HEIGHT as i8).find(|&rows| board.fits(self.piece.moved(0, rows))) {
            self.step(board, 0, rows);
        }
    }
}

#[derive(Clone, Copy)]
pub struct End {
    pub ending: Ending,
    pub at: Micros,
    /// What was in play then, which stays in the picture.
    last_piece: Option<Piece>,
    uncleared_lock: Option<Lock>,
}

impl Phase {
    pub fn falling(&self) -> Option<&FallingPiece> {
        if let Self::Falling(falling) = self { Some(falling) } else { None }
    }

    pub fn falling_mut(&mut self) -> Option<&mut FallingPiece> {
        if let Self::Falling(falling) = self { Some(falling) } else { None }
    }

    /// This phase, stopped for good.
    pub fn ended(self, ending: Ending, at: Micros) -> Self {
        Self::Ended(End { ending, at, last_piece: self.shown_piece(), uncleared_lock: self.uncleared_lock() })
    }

    pub fn shown_piece(&self) -> Option<Piece> {
        match self {
            Self::Falling(falling) => Some(falling.piece),
            Self::Clearing(lock) => Some(lock.piece),
            Self::Ended(end) => end.last_piece,
            Self::Waiting | Self::Entering { .. } => None,
        }
    }

    pub fn uncleared_lock(&self) -> Option<Lock> {
        match self {
            Self::Clearing(lock) => Some(*lock),
            Self::Ended(end) => end.uncleared_lock,
            Self::Waiting | Self::Falling(_) | Self::Entering { .. } => None,
        }
    }
}
