//! Undo and redo: wells as they were just before each piece was dealt.

use std::sync::Arc;

use super::well::Well;

/// A stack whose clones share their items, so that a snapshot of a long game stays cheap.
#[derive(Clone, Default)]
struct SharedStack(Option<Arc<Link>>);

#[derive(Clone)]
struct Link {
    well: Well,
    below: SharedStack,
}

impl SharedStack {
    fn push(&mut self, well: Well) {
        let below = std::mem::take(self);
        self.0 = Some(Arc::new(Link { well, below }));
    }

    fn pop(&mut self) -> Option<Well> {
        let Link { well, below } = Arc::unwrap_or_clone(self.0.take()?);
        *self = below;
        Some(well)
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
    pub present: Well,
    future: SharedStack,
}

impl UndoHistory {
    pub fn new(present: Well) -> Self {
        Self { past: SharedStack::default(), present, future: SharedStack::default() }
    }

    /// A piece has locked, and `well` is what it left.
    pub fn record(&mut self, well: &Well) {
        self.past.push(std::mem::replace(&mut self.present, well.clone()));
        self.forget_future();
    }

    pub fn forget_future(&mut self) {
        self.future = SharedStack::default();
    }

    /// Makes the previous or next snapshot the present one. Says whether there was one.
    pub fn step(&mut self, direction: Direction) -> bool {
        let (from, to) = match direction {
            Direction::Undo => (&mut self.past, &mut self.future),
            Direction::Redo => (&mut self.future, &mut self.past),
        };
        let Some(well) = from.pop() else { return false };
        to.push(std::mem::replace(&mut self.present, well));
        true
    }
}
