//! How a piece falls on a tick, and when it locks.

use super::input::Controls;
use crate::game::rules::TickGravity;
use crate::game::{Key, Well};

/// A gliding piece's height is counted in eightieths of a row.
const GLIDE_ROW: i32 = 80;
const FRACTION_ROW: i32 = 256;

#[derive(Clone)]
pub struct Descent {
    gravity: TickGravity,
    /// Progress toward the next row, in the gravity's own unit.
    fallen: i32,
    /// Ticks left to rest before the lock.
    timer: i32,
    /// Ticks that the game's first piece still hangs.
    first_wait: u32,
    /// Ticks since a soft drop began, where it needs a new press for each piece.
    soft_ticks: Option<u32>,
}

impl Descent {
    pub fn new(gravity: TickGravity) -> Self {
        let first_wait = if let TickGravity::TicksPerRow { first_wait, .. } = gravity { first_wait } else { 0 };
        Self { gravity, fallen: 0, timer: 0, first_wait, soft_ticks: None }
    }

    pub fn glide(&self) -> Option<i32> {
        matches!(self.gravity, TickGravity::Glide { .. }).then_some(self.fallen)
    }

    pub fn begin_piece(&mut self, well: &mut Well) {
        (self.fallen, self.timer, self.soft_ticks) = (0, 0, None);
        match self.gravity {
            TickGravity::Glide { start, .. } => self.fallen = start,
            TickGravity::RowsPerTick { from_level, lock } => {
                self.timer = lock as i32;
                self.fall_by_fraction(from_level, lock, false, well);
            }
            TickGravity::EveryNth { .. } | TickGravity::TicksPerRow { .. } => {}
        }
    }

    pub fn note_move(&mut self, per_second: u32) {
        if let TickGravity::Glide { .. } = self.gravity {
            self.timer = per_second as i32 / 2;
        }
    }

    /// True if the piece locks.
    pub fn tick(&mut self, tick: u64, per_second: u32, controls: &Controls, well: &mut Well) -> bool {
        let down = controls.is_held(Key::Down);
        match self.gravity {
            TickGravity::Glide { step, .. } => self.glide_down(step, per_second, down, well),
            TickGravity::EveryNth { ticks, fewer_per_level, least } => {
                let every = ticks.saturating_sub(fewer_per_level * u64::from(well.level() - 1)).max(least);
                if tick.is_multiple_of(every) && !well.weightless {
                    well.fall();
                }
                well.is_resting()
            }
            TickGravity::TicksPerRow { from_level, .. } => self.fall_by_timer(from_level, controls, well),
            TickGravity::RowsPerTick { from_level, lock } => {
                self.fall_by_fraction(from_level, lock, down, well);
                self.timer -= i32::from(well.is_resting() && !well.weightless);
                well.is_resting() && (down || self.timer <= 0)
            }
        }
    }

    fn glide_down(&mut self, step: i32, per_second: u32, down: bool, well: &mut Well) -> bool {
        // Down snaps to a whole row: toward the top edge, so downward while the piece's box is above it.
        if down && std::mem::take(&mut self.fallen) > 0 && well.is_box_above(well.active) {
            well.fall();
        }
        if well.is_resting() {
            self.timer -= 1;
            return self.timer < 0;
        }
        self.timer = per_second as i32 / 2;
        self.fallen += if well.weightless { 0 } else { step };
        if down {
            self.fallen = 0;
            well.descend(true);
        } else if self.fallen >= GLIDE_ROW {
            self.fallen -= GLIDE_ROW;
            well.fall();
        }
        false
    }

    fn fall_by_timer(&mut self, from_level: &[(u32, u32)], controls: &Controls, well: &mut Well) -> bool {
        if self.first_wait > 0 && !controls.is_new(Key::Down) {
            self.first_wait -= 1;
            return false;
        }
        self.first_wait = 0;
        let only_down = controls.is_held(Key::Down) && !controls.is_held(Key::Left) && !controls.is_held(Key::Right);
        self.soft_ticks = match self.soft_ticks {
            Some(ticks) if only_down => Some(ticks + 1),
            _ => (only_down && controls.is_new(Key::Down)).then_some(0),
        };
        if self.soft_ticks.is_none() {
            well.break_soft_drop();
        }
        self.fallen += i32::from(!well.weightless);
        let by_soft_drop = self.soft_ticks.is_some_and(|ticks| ticks > 0 && ticks.is_multiple_of(2));
        if !by_soft_drop && self.fallen < at_level(from_level, well) {
            return false;
        }
        self.fallen = 0;
        !well.descend(self.soft_ticks.is_some())
    }

    fn fall_by_fraction(&mut self, from_level: &[(u32, u32)], lock: u32, down: bool, well: &mut Well) {
        let gravity = if well.weightless { 0 } else { at_level(from_level, well) };
        self.fallen += if down { gravity.max(FRACTION_ROW) } else { gravity };
        for _ in 0..self.fallen / FRACTION_ROW {
            if !well.descend(down) {
                break;
            }
            self.timer = lock as i32;
        }
        self.fallen = if well.is_resting() { 0 } else { self.fallen % FRACTION_ROW };
    }
}

fn at_level(from_level: &[(u32, u32)], well: &Well) -> i32 {
    from_level.iter().rfind(|&&(level, _)| level <= well.level()).map_or(0, |&(_, value)| value as i32)
}
