//! The keys that the engine knows.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use super::Turn;

/// Replays and packets store a key as its place in this list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Key {
    Left,
    Right,
    Down,
    Drop,
    Cw,
    Ccw,
    Flip,
    Hold,
    Undo,
    Redo,
}

impl Key {
    pub fn turn(self) -> Option<Turn> {
        match self {
            Self::Cw => Some(Turn::Clockwise),
            Self::Ccw => Some(Turn::Anticlockwise),
            Self::Flip => Some(Turn::Half),
            _ => None,
        }
    }

    /// The column step of a sideways key.
    pub fn direction(self) -> Option<i8> {
        match self {
            Self::Left => Some(-1),
            Self::Right => Some(1),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KeySet(u16);

impl KeySet {
    pub const fn of(mut keys: &[Key]) -> Self {
        let mut bits = 0;
        while let [key, rest @ ..] = keys {
            bits |= 1 << *key as u16;
            keys = rest;
        }
        Self(bits)
    }

    pub fn contains(self, key: Key) -> bool {
        self.0 >> key as u16 & 1 == 1
    }

    pub fn insert(&mut self, key: Key) {
        self.0 |= 1 << key as u16;
    }

    pub fn remove(&mut self, key: Key) {
        self.0 &= !(1 << key as u16);
    }

    pub fn set(&mut self, key: Key, is_in: bool) {
        if is_in { self.insert(key) } else { self.remove(key) }
    }

    pub fn iter(self) -> impl Iterator<Item = Key> {
        Key::VARIANTS.iter().copied().filter(move |&key| self.contains(key))
    }
}
