//! Undo and redo: the positions that locks and edits have left.

use std::sync::Arc;

use super::well::snapshot::WellSnapshot;
use crate::game::{Board, Event, PackedBoard, PieceKind};

/// A page of a fumen, whose text the engine does not read.
#[derive(Clone, Debug, PartialEq)]
pub struct FumenPage {
    pub text: Arc<str>,
    /// Counted from 0.
    pub number: usize,
}

/// A position as the player set it up.
#[derive(Clone, Default)]
pub struct EditedPosition {
    pub board: PackedBoard,
    pub hold: Option<PieceKind>,
    /// Empty if the pieces are left to chance.
    pub pieces: Vec<PieceKind>,
    pub page: Option<FumenPage>,
}

#[derive(Clone)]
pub struct UndoStep {
    pub well: WellSnapshot,
    pub page: Option<Arc<FumenPage>>,
    /// Whether the board or the queue has been set since the last lock.
    pub is_edited: bool,
    /// Otherwise a checkpoint began this step.
    follows_lock: bool,
}

/// A stack whose clones share their items, so that a snapshot of a long game stays cheap.
#[derive(Clone, Default)]
struct SharedStack(Option<Arc<Link>>);

#[derive(Clone)]
struct Link {
    step: UndoStep,
    below: SharedStack,
}

impl SharedStack {
    fn push(&mut self, step: UndoStep) {
        let below = std::mem::take(self);
        self.0 = Some(Arc::new(Link { step, below }));
    }

    fn pop(&mut self) -> Option<UndoStep> {
        let Link { step, below } = Arc::unwrap_or_clone(self.0.take()?);
        *self = below;
        Some(step)
    }

    /// From the top down.
    fn iter(&self) -> impl Iterator<Item = &UndoStep> {
        std::iter::successors(self.0.as_deref(), |link| link.below.0.as_deref()).map(|link| &link.step)
    }
}

impl Drop for SharedStack {
    /// A loop, because recursion would overflow the call stack after a long game.
    fn drop(&mut self) {
        while let Some(mut link) = self.0.take().and_then(Arc::into_inner) {
            self.0 = link.below.0.take();
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Undo,
    Redo,
}

#[derive(Clone)]
pub struct UndoHistory {
    past: SharedStack,
    pub present: UndoStep,
    future: SharedStack,
}

impl UndoHistory {
    pub fn new(well: WellSnapshot) -> Self {
        let present = UndoStep { well, page: None, is_edited: false, follows_lock: false };
        Self { past: SharedStack::default(), present, future: SharedStack::default() }
    }

    /// A piece has locked, and `well` is what it left.
    pub fn record_lock(&mut self, well: WellSnapshot) {
        self.push(UndoStep { well, page: self.present.page.clone(), is_edited: false, follows_lock: true });
    }

    /// Keeps the present as it is, so that the edits to come can be undone.
    pub fn record_checkpoint(&mut self) {
        self.push(UndoStep { follows_lock: false, ..self.present.clone() });
    }

    /// An edit changes the present step, and ends the chance to redo.
    pub fn record_edit(&mut self, board: &Board) {
        self.present.well.set_board(board);
        self.present.is_edited = true;
        self.future = SharedStack::default();
    }

    fn push(&mut self, step: UndoStep) {
        self.past.push(std::mem::replace(&mut self.present, step));
        self.future = SharedStack::default();
    }

    /// Makes the previous or next step the present one, if there is one, and says what that has done.
    pub fn step(&mut self, direction: Direction) -> Option<Event> {
        match direction {
            Direction::Undo => {
                let undone = std::mem::replace(&mut self.present, self.past.pop()?);
                let event = if undone.follows_lock { Event::Undone } else { Event::EditUndone };
                self.future.push(undone);
                Some(event)
            }
            Direction::Redo => {
                self.past.push(std::mem::replace(&mut self.present, self.future.pop()?));
                Some(if self.present.follows_lock { Event::Redone } else { Event::EditRedone })
            }
        }
    }

    pub fn edited_positions(&self) -> impl Iterator<Item = EditedPosition> {
        let steps = std::iter::once(&self.present).chain(self.past.iter());
        steps.filter(|step| step.is_edited).map(UndoStep::position)
    }
}

impl UndoStep {
    pub fn position(&self) -> EditedPosition {
        EditedPosition {
            board: self.well.board.clone(),
            hold: self.well.held,
            pieces: self.well.queue.given_left().to_vec(),
            page: self.page.as_deref().cloned(),
        }
    }
}
