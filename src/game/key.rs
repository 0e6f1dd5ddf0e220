//! The keys that the engine knows, and which of them are down.

use super::{Micros, Turn};

/// Replays store a key as its place in this list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    pub const ALL: [Self; 10] = {
        use Key::*;
        [Left, Right, Down, Drop, Cw, Ccw, Flip, Hold, Undo, Redo]
    };
    pub const NAMES: [&str; 10] = ["left", "right", "down", "drop", "cw", "ccw", "flip", "hold", "undo", "redo"];

    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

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

    pub fn iter(self) -> impl Iterator<Item = Key> {
        Key::ALL.into_iter().filter(move |&key| self.contains(key))
    }
}

/// One player's keys.
#[derive(Clone, Default)]
pub struct Keyboard {
    pub held: KeySet,
    /// Pressed since a driver last looked, so that a tap between two ticks, or in the countdown, is not lost.
    pub tapped: KeySet,
    pressed_at: [Micros; Key::ALL.len()],
    /// Orders presses that share an instant.
    order: [u32; Key::ALL.len()],
    presses: u32,
}

impl Keyboard {
    /// False if the key was down already.
    pub fn press(&mut self, key: Key, now: Micros) -> bool {
        if self.held.contains(key) {
            return false;
        }
        self.held.insert(key);
        self.tapped.insert(key);
        self.presses += 1;
        self.pressed_at[key as usize] = now;
        self.order[key as usize] = self.presses;
        true
    }

    pub fn pressed_at(&self, key: Key) -> Micros {
        self.pressed_at[key as usize]
    }

    pub fn is_held_or_tapped(&self, key: Key) -> bool {
        self.held.contains(key) || self.tapped.contains(key)
    }

    pub fn held_in_order(&self) -> Vec<Key> {
        let mut keys: Vec<Key> = self.held.iter().collect();
        keys.sort_by_key(|&key| self.order[key as usize]);
        keys
    }

    /// Whichever of `keys` went down last.
    pub fn latest(&self, keys: impl Iterator<Item = Key>) -> Option<Key> {
        keys.max_by_key(|&key| self.order[key as usize])
    }
}
