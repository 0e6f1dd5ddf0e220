//! What a driver works on: the well, the keys, and the snapshots for undo.

use super::keys::KeyState;
use super::undo::UndoHistory;
use super::well::Well;
use crate::game::{Board, Edit, Moment, Piece};

#[derive(Clone)]
pub struct PlayerState {
    pub well: Well,
    pub keys: KeyState,
    /// Only where the mode allows undo or edits.
    pub history: Option<Box<UndoHistory>>,
}

impl PlayerState {
    /// Ends a piece's turn: its rows go, and an undo can come back here.
    pub fn clear(&mut self, moment: &mut Moment) {
        self.well.clear(moment);
        if let Some(history) = &mut self.history {
            history.record(&self.well);
        }
    }

    /// Deals the next piece, at `placed` if that is given.
    pub fn spawn(&mut self, placed: Option<Piece>, moment: &mut Moment) {
        // A randomizer that counts ticks has moved on since the clear, and must deal the same again after an undo.
        if let Some(history) = &mut self.history {
            history.present.copy_queue_from(&self.well);
        }
        match placed {
            Some(piece) => self.well.spawn_at(piece),
            None => self.well.spawn(moment),
        }
    }

    /// Returns to the history's present: the moment before a piece is dealt.
    pub fn restore(&mut self) {
        if let Some(history) = &self.history {
            self.well.restore(&history.present);
        }
    }

    /// A new queue is put in the history's present only, so it takes effect with [`PlayerState::restore`].
    pub fn edit(&mut self, edit: &Edit) {
        let mut board = self.well.board().clone();
        match edit {
            Edit::Gravity(level) => return self.well.set_gravity(*level),
            Edit::Cell(cell, block) => board.set(*cell, *block),
            Edit::Board(new) => board.clone_from(new),
            Edit::Queue { hold, pieces } => {
                if let Some(history) = &mut self.history {
                    history.present.set_queue(*hold, pieces);
                }
            }
        }
        self.rewrite_present(board);
    }

    fn rewrite_present(&mut self, board: Board) {
        if let Some(history) = &mut self.history {
            history.present.set_board(board.clone());
            history.present.revive();
            history.forget_future();
        }
        self.well.set_board(board);
    }
}
