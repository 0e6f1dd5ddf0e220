//! Which keys fire on a tick.

use crate::game::key::Keyboard;
use crate::game::rules::TickInput;
use crate::game::{Key, Micros, Turn, Well};

const KEYS: [Key; 5] = [Key::Left, Key::Right, Key::Down, Key::Cw, Key::Ccw];

#[derive(Clone, Default)]
pub struct Controls {
    /// For each key, the ticks in a row that it has been held, this one included.
    counts: [u32; Key::ALL.len()],
    charge: u32,
}

impl Controls {
    /// Counts the countdown toward the repeat of a sideways key that was held through it.
    pub fn charge(&mut self, input: TickInput, keys: &Keyboard, now: Micros, period: Micros) {
        for key in keys.held.iter() {
            let ticks = ((now - keys.pressed_at(key)).0 / period.0) as u32;
            if key.direction().is_some() {
                (self.counts[key as usize], self.charge) = (ticks, ticks);
            } else if key.turn().is_some() && matches!(input, TickInput::InitialTurn { .. }) {
                // The initial turn uses this press up.
                self.counts[key as usize] = 1;
            }
        }
    }

    pub fn read(&mut self, keys: &Keyboard) {
        for key in KEYS {
            let count = &mut self.counts[key as usize];
            *count = if keys.is_held_or_tapped(key) { *count + 1 } else { 0 };
        }
    }

    pub fn is_held(&self, key: Key) -> bool {
        self.counts[key as usize] > 0
    }

    pub fn is_new(&self, key: Key) -> bool {
        self.counts[key as usize] == 1
    }

    /// On the press, `delay` ticks later, and then `every` so many ticks.
    fn fires(&self, key: Key, delay: u32, every: u32) -> bool {
        let count = self.counts[key as usize];
        count == 1 || (count > delay && (count - delay - 1).is_multiple_of(every))
    }

    pub fn held_turn(&self, keys: &Keyboard) -> Option<Turn> {
        keys.latest([Key::Cw, Key::Ccw].into_iter().filter(|&key| self.is_held(key)))?.turn()
    }

    /// Turns and shifts the piece. True if it moved.
    pub fn act(&mut self, input: TickInput, per_second: u32, keys: &Keyboard, well: &mut Well) -> bool {
        match input {
            TickInput::RepeatByRate => {
                let tenth = per_second / 10;
                let turn = [Key::Ccw, Key::Cw].into_iter().find(|&key| self.fires(key, tenth + 1, tenth + 1));
                let shift = [Key::Left, Key::Right].into_iter().find(|&key| self.fires(key, tenth + 1, tenth / 3 + 1));
                perform(turn, well) | perform(shift, well)
            }
            TickInput::LastKey { delay, every } => {
                let pressed = keys.latest(KEYS.into_iter().filter(|&key| keys.tapped.contains(key)));
                if let Some(key) = pressed {
                    self.counts[key as usize] = 1;
                }
                let held = keys.latest(KEYS.into_iter().filter(|&key| self.is_held(key)));
                perform(pressed.or(held.filter(|&key| self.fires(key, delay, every))), well)
            }
            TickInput::ChargeCounter { delay, every } => {
                let shifted = self.shift_by_counter(delay, every, well);
                shifted | perform([Key::Cw, Key::Ccw].into_iter().find(|&key| self.is_new(key)), well)
            }
            TickInput::InitialTurn { delay } => {
                let turn = keys.latest([Key::Cw, Key::Ccw].into_iter().filter(|&key| self.is_new(key)));
                let shift = keys.latest([Key::Left, Key::Right].into_iter().filter(|&key| self.is_held(key)));
                perform(turn, well) | perform(shift.filter(|&key| self.fires(key, delay, 1)), well)
            }
        }
    }

    fn shift_by_counter(&mut self, delay: u32, every: u32, well: &mut Well) -> bool {
        let held = [Key::Right, Key::Left].into_iter().find(|&key| self.is_held(key));
        if held.is_none() || self.is_held(Key::Down) {
            return false;
        }
        if self.is_new(Key::Left) || self.is_new(Key::Right) {
            self.charge = 0;
        } else {
            self.charge += 1;
            if self.charge < delay {
                return false;
            }
            self.charge = delay - every;
        }
        let shifted = perform(held, well);
        if !shifted {
            self.charge = delay;
        }
        shifted
    }
}

fn perform(key: Option<Key>, well: &mut Well) -> bool {
    match key.map(|key| (key.direction(), key.turn())) {
        None => false,
        Some((Some(x), _)) => well.shift(x),
        Some((_, Some(turn))) => well.turn(turn),
        Some((None, None)) => well.descend(true),
    }
}
