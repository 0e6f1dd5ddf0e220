//! Practice's undo and redo: wells as they were just before each piece was dealt.

use std::sync::Arc;

use super::Well;

/// A stack whose clones share their items, so that a snapshot of a long game stays cheap.
#[derive(Clone, Default)]
struct Stack(Option<Arc<(Well, Stack)>>);

impl Stack {
    fn push(&mut self, well: Well) {
        *self = Self(Some(Arc::new((well, std::mem::take(self)))));
    }

    fn pop(&mut self) -> Option<Well> {
        let (well, rest) = Arc::unwrap_or_clone(self.0.take()?);
        *self = rest;
        Some(well)
    }
}

impl Drop for Stack {
    /// A loop, because recursion would overflow the call stack after a long game.
    fn drop(&mut self) {
        while let Some((_, mut rest)) = self.0.take().and_then(Arc::into_inner) {
            self.0 = rest.0.take();
        }
    }
}

#[derive(Clone)]
pub struct History {
    past: Stack,
    pub present: Well,
    future: Stack,
}

impl History {
    pub fn new(present: Well) -> Self {
        Self { past: Stack::default(), present, future: Stack::default() }
    }

    /// A piece has locked, and `well` is what it left.
    pub fn record(&mut self, well: &Well) {
        let mut present = well.clone();
        present.events = Vec::new();
        self.past.push(std::mem::replace(&mut self.present, present));
        self.forget_future();
    }

    pub fn forget_future(&mut self) {
        self.future = Stack::default();
    }

    pub fn undo(&mut self) -> bool {
        Self::travel(&mut self.past, &mut self.present, &mut self.future)
    }

    pub fn redo(&mut self) -> bool {
        Self::travel(&mut self.future, &mut self.present, &mut self.past)
    }

    fn travel(from: &mut Stack, present: &mut Well, to: &mut Stack) -> bool {
        from.pop().map(|well| to.push(std::mem::replace(present, well))).is_some()
    }
}
