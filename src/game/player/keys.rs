//! Which of one player's keys are down, and since when.

use strum::VariantArray;

use crate::game::{Key, KeySet, Micros};

#[derive(Clone, Default)]
pub struct KeyState {
    pub held: KeySet,
    /// Pressed since a driver last looked, so that a tap between two ticks, or in the countdown, is not lost.
    pub tapped: KeySet,
    pressed_at: [Micros; Key::VARIANTS.len()],
    /// Orders presses that share an instant.
    order: [u32; Key::VARIANTS.len()],
    presses: u32,
}

impl KeyState {
    /// Does nothing if the key is down already.
    pub fn press(&mut self, key: Key, now: Micros) {
        if self.held.contains(key) {
            return;
        }
        self.held.insert(key);
        self.tapped.insert(key);
        self.presses += 1;
        self.pressed_at[key as usize] = now;
        self.order[key as usize] = self.presses;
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
