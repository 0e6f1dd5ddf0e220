//! What a driver works on: the well, the keys, and the snapshots for undo.

use std::sync::Arc;

use super::keys::KeyState;
use super::undo::{FumenPage, UndoHistory};
use super::well::Well;
use super::well::snapshot::WellSnapshot;
use crate::game::{Edit, Moment, Piece};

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
        let present = &mut history.present;
        let mut board = self.well.board().clone();
        match edit {
            Edit::Gravity(level) => return self.well.set_gravity(*level),
            Edit::Garbage(terms) => return self.well.set_garbage_terms(*terms),
            Edit::Checkpoint | Edit::CarriedCheckpoint => return history.record_checkpoint(),
            Edit::Fumen(text) => {
                present.page = Some(Arc::new(FumenPage { text: text[..].into(), number: 0 }));
                return;
            }
            Edit::Page(number) => {
                if let Some(page) = &mut present.page {
                    Arc::make_mut(page).number = *number;
                }
                return;
            }
            Edit::Cell(cell, block) => board.set(*cell, *block),
            Edit::Board(new) => board = new.unpack(),
            Edit::Queue { hold, pieces } => {
                present.well.held = *hold;
                present.well.queue.restock(pieces);
            }
        }
        present.well.set_board(&board);
        present.is_edited = true;
        history.forget_future();
        self.well.set_board(board);
    }
}
