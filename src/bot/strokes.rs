//! What hands can do in one go, carried out in the engine and written down.

use crate::game::{Key, Micros, Piece, Rehearsal, WIDTH};

/// No stroke lasts longer, in case the piece never falls or never locks.
const LONGEST_STROKE: Micros = Micros::from_ms(120_000);

/// A key goes down or up, at a whole millisecond.
#[derive(Clone, Copy, Debug)]
pub struct KeyChange {
    pub at: Micros,
    pub key: Key,
    pub is_down: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stroke {
    Tap(Key),
    /// A shift and a turn, one with each hand.
    Both(Key, Key),
    /// A soft drop: to just over the stack, or from there one row.
    Lower,
    /// As far as [`Stroke::Lower`], but by gravity alone.
    Wait,
    /// Until the piece locks: a hard drop, or else a soft one.
    Drop,
}

/// Whether a turn or a shift could meet the stack. Any higher, one row is like the next.
pub fn is_near_stack(piece: Piece, heights: &[i32; WIDTH]) -> bool {
    let (low, high) = piece.bounds();
    let around = &heights[(low.x - 2).max(0) as usize..(high.x as usize + 3).min(WIDTH)];
    around.iter().any(|&height| i32::from(low.y) <= height + 2)
}

/// Carries strokes out on a rehearsal, and notes the keys.
pub struct StrokePlayer<'a> {
    pub rehearsal: &'a mut Rehearsal,
    pub keys: &'a mut Vec<KeyChange>,
    /// The time from one tap to the next.
    pub gap: Micros,
    /// The heights of the board's columns.
    pub heights: &'a [i32; WIDTH],
}

impl StrokePlayer<'_> {
    /// Afterwards the hands are ready for the next stroke, or the piece has locked.
    pub fn play(&mut self, stroke: Stroke) {
        let well = self.rehearsal.well();
        let heights = self.heights;
        let Some(start) = well.active() else { return };
        let has_hard_drop = well.rules().keys.contains(Key::Drop);
        let is_low_enough = |piece: Piece| piece.centre.y < start.centre.y && is_near_stack(piece, heights);
        match stroke {
            Stroke::Tap(key) => self.tap(&[key]),
            Stroke::Both(shift, turn) => self.tap(&[shift, turn]),
            Stroke::Lower => self.soft_drop_until(is_low_enough),
            Stroke::Wait => self.wait_until(is_low_enough),
            Stroke::Drop if has_hard_drop => self.tap_until(Key::Drop, |_| false),
            Stroke::Drop => self.soft_drop_until(|_| false),
        }
    }

    fn set_key(&mut self, key: Key, is_down: bool) {
        self.keys.push(KeyChange { at: self.rehearsal.now().ceil_ms(), key, is_down });
        self.rehearsal.set_key(key, is_down);
    }

    fn tap(&mut self, keys: &[Key]) {
        for &key in keys {
            if self.rehearsal.is_in_play() {
                self.set_key(key, true);
                self.set_key(key, false);
            }
        }
        self.rehearsal.advance_to(self.rehearsal.now() + self.gap);
    }

    fn goes_on(&self, give_up_at: Micros, is_done: &impl Fn(Piece) -> bool) -> bool {
        self.rehearsal.is_in_play()
            && self.rehearsal.well().active().is_some_and(|piece| !is_done(piece))
            && self.rehearsal.now() < give_up_at
    }

    fn tap_until(&mut self, key: Key, is_done: impl Fn(Piece) -> bool) {
        let give_up_at = self.rehearsal.now() + LONGEST_STROKE;
        while self.goes_on(give_up_at, &is_done) {
            self.tap(&[key]);
        }
    }

    fn wait_until(&mut self, is_done: impl Fn(Piece) -> bool) {
        let give_up_at = self.rehearsal.now() + LONGEST_STROKE;
        while self.goes_on(give_up_at, &is_done)
            && let Some(due) = self.rehearsal.deadline()
        {
            self.rehearsal.advance_to(due.ceil_ms());
        }
    }

    fn soft_drop_until(&mut self, is_done: impl Fn(Piece) -> bool) {
        if !self.rehearsal.well().rules().repeats_keys() {
            return self.tap_until(Key::Down, is_done);
        }
        self.set_key(Key::Down, true);
        self.wait_until(is_done);
        self.set_key(Key::Down, false);
    }
}
