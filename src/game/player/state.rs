//! What a driver works on: the well, the keys, and the snapshots for undo.

use std::sync::Arc;

use super::keys::KeyState;
use super::undo::{FumenPage, UndoHistory};
use super::well::Well;
use super::well::snapshot::WellSnapshot;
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
            history.record_lock(WellSnapshot::of(&self.well, Some(&history.present.well)));
        }
    }

    /// Deals the next piece, at `placed` if that is given.
    pub fn spawn(&mut self, placed: Option<Piece>, moment: &mut Moment) {
        // A randomizer that counts ticks has moved on since the clear, and must deal the same again after an undo.
        if let Some(history) = &mut self.history {
            history.present.well.queue = self.well.queue().clone();
        }
        match placed {
            Some(piece) => self.well.spawn_at(piece),
            None => self.well.spawn(moment),
        }
    }

    /// Returns to the history's present: the moment before a piece is dealt.
    pub fn restore(&mut self) {
        if let Some(history) = &self.history {
            history.present.well.restore(&mut self.well);
        }
    }

    /// A new queue is put in the history's present only, so it takes effect with [`PlayerState::restore`].
    pub fn edit(&mut self, edit: &Edit) {
        let Some(history) = &mut self.history else { return };
        match edit {
            Edit::Gravity(level) => self.well.set_gravity(*level),
            Edit::Garbage(terms) => self.well.set_garbage_terms(*terms),
            Edit::Checkpoint | Edit::CarriedCheckpoint => history.record_checkpoint(),
            Edit::Fumen(text) => history.present.page = Some(Arc::new(FumenPage { text: text[..].into(), number: 0 })),
            Edit::Page(number) => {
                if let Some(page) = &mut history.present.page {
                    Arc::make_mut(page).number = *number;
                }
            }
            Edit::Cell(cell, block) => {
                let mut board = self.well.board().clone();
                board.set(*cell, *block);
                self.set_position(board);
            }
            Edit::Board(board) => self.set_position(board.unpack()),
            Edit::Queue { hold, pieces } => {
                history.present.well.held = *hold;
                history.present.well.queue.restock(pieces);
                self.set_position(self.well.board().clone());
            }
        }
    }

    /// Makes this board, with the history's present queue, a position that the player has set up.
    fn set_position(&mut self, board: Board) {
        if let Some(history) = &mut self.history {
            history.record_edit(&board);
        }
        self.well.set_board(board);
    }
}
