//! How a piece falls on a tick, and when it locks.

use super::input::TickKeys;
use crate::game::rules::parts::TickGravity;
use crate::game::{Key, Moment, Well};

/// A gliding piece's height is counted in eightieths of a row.
const GLIDE_ROW: i32 = 80;
/// [`TickGravity::RowsPerTick`] counts in 256ths.
const FRACTION_ROW: i32 = 256;

#[derive(Clone, Copy)]
pub struct Tick {
    pub number: u64,
    pub per_second: u32,
}

impl Tick {
    fn half_a_second(self) -> i32 {
        self.per_second as i32 / 2
    }
}

#[derive(Clone)]
pub struct Gravity {
    rule: TickGravity,
    /// Progress toward the next row, in the rule's own unit.
    fallen: i32,
    /// Ticks left to rest before the lock.
    lock_timer: i32,
    /// Ticks that the game's first piece still hangs.
    first_wait: u32,
    /// Ticks since a soft drop began, where it needs a new press for each piece.
    soft_ticks: Option<u32>,
}

impl Gravity {
    pub fn new(rule: TickGravity) -> Self {
        let first_wait = if let TickGravity::TicksPerRow { first_wait, .. } = rule { first_wait } else { 0 };
        Self { rule, fallen: 0, lock_timer: 0, first_wait, soft_ticks: None }
    }

    pub fn glide(&self) -> Option<i32> {
        matches!(self.rule, TickGravity::Glide { .. }).then_some(self.fallen)
    }

    pub fn begin_piece(&mut self, well: &mut Well, moment: &mut Moment) {
        self.fallen = 0;
        self.lock_timer = 0;
        self.soft_ticks = None;
        match self.rule {
            TickGravity::Glide { start, .. } => self.fallen = start,
            TickGravity::RowsPerTick { ref speeds, lock } => {
                self.lock_timer = lock as i32;
                self.fall_by_fraction(speeds.at(well.level()), lock, false, well, moment);
            }
            TickGravity::EveryNth { .. } | TickGravity::TicksPerRow { .. } => {}
        }
    }

    pub fn note_move(&mut self, tick: Tick) {
        if let TickGravity::Glide { .. } = self.rule {
            self.lock_timer = tick.half_a_second();
        }
    }

    /// Lets the piece fall for one tick. Says whether it must lock.
    pub fn pull(&mut self, tick: Tick, keys: &TickKeys, well: &mut Well, moment: &mut Moment) -> bool {
        let is_down = keys.is_held(Key::Down);
        match self.rule {
            TickGravity::Glide { step, .. } => self.glide_down(step, tick, is_down, well, moment),
            TickGravity::EveryNth { ticks, fewer_per_level, least } => {
                let every = ticks.saturating_sub(fewer_per_level * u64::from(well.level() - 1)).max(least);
                if tick.number.is_multiple_of(every) && !well.is_weightless() {
                    well.fall();
                }
                well.is_resting()
            }
            TickGravity::TicksPerRow { ref speeds, .. } => {
                self.fall_by_timer(speeds.at(well.level()), keys, well, moment)
            }
            TickGravity::RowsPerTick { ref speeds, lock } => {
                self.fall_by_fraction(speeds.at(well.level()), lock, is_down, well, moment);
                let is_resting = well.is_resting();
                if is_resting && !well.is_weightless() {
                    self.lock_timer -= 1;
                }
                is_resting && (is_down || self.lock_timer <= 0)
            }
        }
    }

    fn glide_down(&mut self, step: i32, tick: Tick, is_down: bool, well: &mut Well, moment: &mut Moment) -> bool {
        if is_down {
            self.snap_to_row(well);
        }
        if well.is_resting() {
            self.lock_timer -= 1;
            return self.lock_timer < 0;
        }
        self.lock_timer = tick.half_a_second();
        if is_down {
            well.descend(true, moment);
        } else if !well.is_weightless() {
            self.fallen += step;
            if self.fallen >= GLIDE_ROW {
                self.fallen -= GLIDE_ROW;
                well.fall();
            }
        }
        false
    }

    /// Classic's original rounds toward the field's top edge: upward within the field, and downward above it.
    fn snap_to_row(&mut self, well: &mut Well) {
        let is_above_field = well.active().is_some_and(|piece| well.rules().is_box_above_field(piece));
        if self.fallen > 0 && is_above_field {
            well.fall();
        }
        self.fallen = 0;
    }

    fn fall_by_timer(&mut self, ticks_per_row: u32, keys: &TickKeys, well: &mut Well, moment: &mut Moment) -> bool {
        if self.first_wait > 0 && !keys.is_new(Key::Down) {
            self.first_wait -= 1;
            return false;
        }
        self.first_wait = 0;
        let is_only_down = keys.is_held(Key::Down) && !keys.is_held(Key::Left) && !keys.is_held(Key::Right);
        self.soft_ticks = match self.soft_ticks {
            Some(ticks) if is_only_down => Some(ticks + 1),
            None if is_only_down && keys.is_new(Key::Down) => Some(0),
            _ => None,
        };
        if self.soft_ticks.is_none() {
            well.break_soft_drop();
        }
        if !well.is_weightless() {
            self.fallen += 1;
        }
        let is_soft_drop_due = self.soft_ticks.is_some_and(|ticks| ticks > 0 && ticks.is_multiple_of(2));
        if !is_soft_drop_due && self.fallen < ticks_per_row as i32 {
            return false;
        }
        self.fallen = 0;
        let has_fallen = well.descend(self.soft_ticks.is_some(), moment);
        !has_fallen
    }

    fn fall_by_fraction(&mut self, speed: u32, lock: u32, is_down: bool, well: &mut Well, moment: &mut Moment) {
        let speed = if well.is_weightless() { 0 } else { speed as i32 };
        self.fallen += if is_down { speed.max(FRACTION_ROW) } else { speed };
        for _ in 0..self.fallen / FRACTION_ROW {
            let has_fallen = well.descend(is_down, moment);
            if !has_fallen {
                break;
            }
            self.lock_timer = lock as i32;
        }
        self.fallen = if well.is_resting() { 0 } else { self.fallen % FRACTION_ROW };
    }
}
