//! DAS, ARR and DCD: when a held sideways key repeats.

use crate::game::player::keys::KeyState;
use crate::game::{Handling, Key, Micros};

/// A key's repeats are a function of when it was pressed, so its charge carries across pieces and the other key.
#[derive(Clone)]
pub struct AutoShift {
    delay: Micros,
    interval: Micros,
    cut: Micros,
    /// For left and right: when repeats resume after a turn or a spawn.
    cut_until: [Option<Micros>; 2],
}

impl AutoShift {
    pub fn new(handling: &Handling) -> Self {
        Self {
            delay: Micros::from_ms(handling.das_ms.into()),
            interval: Micros::from_ms(handling.arr_ms.into()),
            cut: Micros::from_ms(handling.dcd_ms.into()),
            cut_until: [None; 2],
        }
    }

    pub fn restart(&mut self, key: Key) {
        self.cut_until[key as usize] = None;
    }

    /// Pauses the keys that are charged.
    pub fn cut_charged(&mut self, keys: &KeyState, now: Micros) {
        for key in [Key::Left, Key::Right] {
            if self.cut > Micros::ZERO && keys.held.contains(key) && keys.pressed_at(key) + self.delay <= now {
                self.cut_until[key as usize] = Some(now + self.cut);
            }
        }
    }

    /// Pauses every held key, also one that becomes charged during the pause.
    pub fn cut_held(&mut self, keys: &KeyState, now: Micros) {
        for key in [Key::Left, Key::Right] {
            if self.cut > Micros::ZERO && keys.held.contains(key) {
                self.cut_until[key as usize] = Some((now + self.cut).max(keys.pressed_at(key) + self.delay));
            }
        }
    }

    fn first_repeat(&self, keys: &KeyState, key: Key) -> Micros {
        self.cut_until[key as usize].unwrap_or(keys.pressed_at(key) + self.delay)
    }

    pub fn next_after(&self, keys: &KeyState, key: Key, time: Micros) -> Micros {
        let first = self.first_repeat(keys, key);
        if time < first { first } else { first + (time - first).next_multiple(self.interval.max(Micros(1))) }
    }

    pub fn repeats_at(&self, keys: &KeyState, key: Key, now: Micros) -> bool {
        self.interval > Micros::ZERO && self.next_after(keys, key, now - Micros(1)) == now
    }

    /// At ARR 0 a charged key has no repeats: it keeps the piece against the wall.
    pub fn slides_at(&self, keys: &KeyState, key: Key, now: Micros) -> bool {
        self.interval == Micros::ZERO && self.first_repeat(keys, key) <= now
    }
}
