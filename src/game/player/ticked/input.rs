//! Which keys fire on a tick.

use strum::VariantArray;

use crate::game::player::keys::KeyState;
use crate::game::player::well::moves;
use crate::game::rules::timing::TickInput;
use crate::game::{Key, Micros, Moment, Turn, Well};

const TURNS: [Key; 2] = [Key::Cw, Key::Ccw];
const SHIFTS: [Key; 2] = [Key::Left, Key::Right];
/// The keys of which [`TickInput::LastKey`] takes one.
const MOVES: [Key; 5] = [Key::Left, Key::Right, Key::Down, Key::Cw, Key::Ccw];

#[derive(Clone)]
pub struct TickKeys {
    rule: TickInput,
    /// For each key, the ticks in a row that it has been held, this one included.
    counts: [u32; Key::VARIANTS.len()],
    /// The counter of [`TickInput::ChargeCounter`].
    charge: u32,
}

impl TickKeys {
    pub fn new(rule: TickInput) -> Self {
        Self { rule, counts: [0; Key::VARIANTS.len()], charge: 0 }
    }

    fn has_initial_turn(&self) -> bool {
        matches!(self.rule, TickInput::InitialTurn { .. })
    }

    /// Otherwise the soft drop is gravity's work.
    pub fn takes_down_as_a_move(&self) -> bool {
        matches!(self.rule, TickInput::LastKey { .. })
    }

    /// Counts the countdown toward the repeat of a sideways key that was held through it.
    pub fn charge_from_countdown(&mut self, keys: &KeyState, now: Micros, period: Micros) {
        for key in keys.held.iter() {
            if SHIFTS.contains(&key) {
                let ticks = ((now - keys.pressed_at(key)).0 / period.0) as u32;
                self.counts[key as usize] = ticks;
                self.charge = ticks;
            } else if TURNS.contains(&key) && self.has_initial_turn() {
                // The initial turn uses this press up.
                self.counts[key as usize] = 1;
            } else if key == Key::Drop {
                // A drop must be pressed afresh.
                self.counts[key as usize] = 1;
            }
        }
    }

    pub fn read(&mut self, keys: &KeyState) {
        for (&key, count) in Key::VARIANTS.iter().zip(&mut self.counts) {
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

    /// The turn that a new piece appears with.
    pub fn initial_turn(&self, keys: &KeyState) -> Option<Turn> {
        if !self.has_initial_turn() {
            return None;
        }
        keys.latest(TURNS.into_iter().filter(|&key| self.is_held(key)))?.turn()
    }

    /// Turns and shifts the piece, in the rule's order. A half turn comes first. Says whether the piece moved.
    pub fn move_piece(&mut self, per_second: u32, keys: &KeyState, well: &mut Well, moment: &mut Moment) -> bool {
        let has_flipped = perform(self.is_new(Key::Flip).then_some(Key::Flip), well, moment);
        let has_moved = match self.rule {
            TickInput::RepeatByRate => {
                let tenth = per_second / 10;
                let turn = [Key::Ccw, Key::Cw].into_iter().find(|&key| self.fires(key, tenth + 1, tenth + 1));
                let shift = SHIFTS.into_iter().find(|&key| self.fires(key, tenth + 1, tenth / 3 + 1));
                turn_then_shift(turn, shift, well, moment)
            }
            TickInput::LastKey { delay, every } => {
                let key = self.last_key(delay, every, keys);
                perform(key, well, moment)
            }
            TickInput::ChargeCounter { delay, every } => {
                let has_shifted = self.shift_by_counter(delay, every, well, moment);
                let has_turned = perform(TURNS.into_iter().find(|&key| self.is_new(key)), well, moment);
                has_shifted || has_turned
            }
            TickInput::InitialTurn { delay } => {
                let turn = keys.latest(TURNS.into_iter().filter(|&key| self.is_new(key)));
                let shift = keys.latest(SHIFTS.into_iter().filter(|&key| self.is_held(key)));
                turn_then_shift(turn, shift.filter(|&key| self.fires(key, delay, 1)), well, moment)
            }
        };
        has_flipped || has_moved
    }

    /// The key that was pressed last since the previous tick, or else the last held one if it repeats now.
    fn last_key(&mut self, delay: u32, every: u32, keys: &KeyState) -> Option<Key> {
        if let Some(pressed) = keys.latest(MOVES.into_iter().filter(|&key| keys.tapped.contains(key))) {
            self.counts[pressed as usize] = 1;
            return Some(pressed);
        }
        let held = keys.latest(MOVES.into_iter().filter(|&key| self.is_held(key)));
        held.filter(|&key| self.fires(key, delay, every))
    }

    fn shift_by_counter(&mut self, delay: u32, every: u32, well: &mut Well, moment: &mut Moment) -> bool {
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
        let has_shifted = perform(held, well, moment);
        if !has_shifted {
            self.charge = delay;
        }
        has_shifted
    }
}

fn turn_then_shift(turn: Option<Key>, shift: Option<Key>, well: &mut Well, moment: &mut Moment) -> bool {
    let has_turned = perform(turn, well, moment);
    let has_shifted = perform(shift, well, moment);
    has_turned || has_shifted
}

/// Says whether the piece moved.
fn perform(key: Option<Key>, well: &mut Well, moment: &mut Moment) -> bool {
    let Some(key) = key else { return false };
    if let Some(x) = key.direction() {
        moves::shift(well, x, moment)
    } else if let Some(turn) = key.turn() {
        moves::turn(well, turn, moment)
    } else {
        moves::soft_drop(well, moment)
    }
}
