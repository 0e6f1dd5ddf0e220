//! How a piece falls on a tick.

use super::input::TickKeys;
use super::tick::Tick;
use crate::game::player::row_time::{NANOS_PER_MICRO, row_nanos};
use crate::game::player::well::moves;
use crate::game::rules::parts::Quirk;
use crate::game::rules::timing::{Gravity, Locking};
use crate::game::{Key, Moment, Rules, Well};

/// A gliding piece's height is counted in eightieths of a row.
const GLIDE_ROW: i32 = 80;
/// A gravity that does not count ticks moves the piece in fractions of a row. This many make a row.
const FRACTION_ROW: i32 = 256 * 256;

/// What gravity and the soft drop have done in one tick.
#[derive(Clone, Copy, PartialEq)]
pub enum Fall {
    NotDue,
    Moved,
    Blocked,
}

impl Fall {
    fn of(has_moved: bool) -> Self {
        if has_moved { Self::Moved } else { Self::Blocked }
    }
}

#[derive(Clone)]
pub struct TickGravity {
    rule: Gravity,
    /// Progress toward the next row, in the rule's own unit.
    fallen: i32,
    /// Ticks that the game's first piece still hangs.
    first_wait: u32,
    /// Ticks since a soft drop began, where it needs a new press for each piece.
    soft_ticks: Option<u32>,
}

impl TickGravity {
    pub fn new(rules: &Rules) -> Self {
        let first_wait = if let Gravity::FramesPerRow { first_wait, .. } = rules.gravity { first_wait } else { 0 };
        Self { rule: rules.gravity.clone(), fallen: 0, first_wait, soft_ticks: None }
    }

    pub fn glide(&self) -> Option<i32> {
        matches!(self.rule, Gravity::Glide { .. }).then_some(self.fallen)
    }

    /// None under a gravity that does not count ticks.
    pub fn ticks_per_row(&self, well: &Well) -> Option<u32> {
        match self.rule {
            Gravity::Glide { step, .. } => Some((GLIDE_ROW / step.max(1)) as u32),
            Gravity::EveryNth { ticks, fewer_per_level, least } => {
                let risen = well.level().saturating_sub(*well.rules().levels.range.start());
                Some(ticks.saturating_sub(fewer_per_level.saturating_mul(risen)).max(least))
            }
            Gravity::FramesPerRow { ref speeds, .. } => Some(speeds.at(well.level())),
            _ => None,
        }
    }

    /// A gravity that does not count ticks already acts on the tick in which a piece appears.
    pub fn begin_piece(&mut self, tick: Tick, well: &mut Well, moment: &mut Moment) -> Fall {
        self.fallen = if let Gravity::Glide { start, .. } = self.rule { start } else { 0 };
        self.soft_ticks = None;
        match self.rule {
            Gravity::Glide { .. } | Gravity::EveryNth { .. } | Gravity::FramesPerRow { .. } => Fall::NotDue,
            _ => self.fall_by_fraction(false, tick, well, moment),
        }
    }

    /// Lets the piece fall for one tick.
    pub fn pull(&mut self, tick: Tick, keys: &TickKeys, well: &mut Well, moment: &mut Moment) -> Fall {
        let is_down = keys.is_held(Key::Down);
        match self.rule {
            Gravity::Glide { step, .. } => self.glide_down(step, is_down, well, moment),
            Gravity::EveryNth { .. } if is_down && !keys.takes_down_as_a_move() => {
                Fall::of(moves::soft_drop(well, moment))
            }
            Gravity::EveryNth { .. } => {
                let is_due = self.ticks_per_row(well).is_some_and(|every| tick.number.is_multiple_of(every.into()));
                if is_due && !well.is_weightless() { Fall::of(moves::fall(well)) } else { Fall::NotDue }
            }
            Gravity::FramesPerRow { ref speeds, .. } => self.fall_by_timer(speeds.at(well.level()), keys, well, moment),
            _ => self.fall_by_fraction(is_down, tick, well, moment),
        }
    }

    fn glide_down(&mut self, step: i32, is_down: bool, well: &mut Well, moment: &mut Moment) -> Fall {
        if is_down {
            self.snap_to_row(well);
        }
        if well.is_resting() {
            return Fall::Blocked;
        }
        if is_down {
            return Fall::of(moves::soft_drop(well, moment));
        }
        self.fallen += if well.is_weightless() { 0 } else { step };
        if self.fallen < GLIDE_ROW {
            return Fall::NotDue;
        }
        self.fallen -= GLIDE_ROW;
        Fall::of(moves::fall(well))
    }

    /// Classic's original rounds toward the field's top edge: upward within the field, and downward above it.
    fn snap_to_row(&mut self, well: &mut Well) {
        let is_above_field = well.active().is_some_and(|piece| well.rules().is_box_above_field(piece));
        if self.fallen > 0 && is_above_field {
            moves::fall(well);
        }
        self.fallen = 0;
    }

    fn fall_by_timer(&mut self, ticks_per_row: u32, keys: &TickKeys, well: &mut Well, moment: &mut Moment) -> Fall {
        let has_weight = !well.is_weightless();
        if self.first_wait > 0 && !keys.is_new(Key::Down) {
            self.first_wait -= 1;
            self.fallen += i32::from(has_weight && !well.rules().has_quirk(Quirk::LateFirstFall));
            return Fall::NotDue;
        }
        self.first_wait = 0;
        let is_only_down = keys.is_held(Key::Down) && !keys.is_held(Key::Left) && !keys.is_held(Key::Right);
        self.soft_ticks = match self.soft_ticks {
            Some(ticks) if is_only_down => Some(ticks + 1),
            None if is_only_down && keys.is_new(Key::Down) => Some(0),
            _ => None,
        };
        if self.soft_ticks.is_none() {
            moves::break_soft_drop(well);
        }
        self.fallen += i32::from(has_weight);
        let is_soft_drop_due = self.soft_ticks.is_some_and(|ticks| ticks > 0 && ticks.is_multiple_of(2));
        if !is_soft_drop_due && self.fallen < ticks_per_row as i32 {
            return Fall::NotDue;
        }
        self.fallen = 0;
        let scores_anyway = self.soft_ticks.is_some() && well.rules().has_quirk(Quirk::GravityScores);
        Fall::of(moves::descend(well, is_soft_drop_due || scores_anyway, moment))
    }

    /// A soft drop is at least a row a tick.
    fn fall_by_fraction(&mut self, is_down: bool, tick: Tick, well: &mut Well, moment: &mut Moment) -> Fall {
        let fraction_per_tick =
            |nanos: i64| (tick.period.0 * NANOS_PER_MICRO * i64::from(FRACTION_ROW) + nanos - 1) / nanos;
        let speed = match &self.rule {
            _ if well.is_weightless() => 0,
            Gravity::RowsPerFrame(speeds) => speeds.at(well.level()) as i32 * (FRACTION_ROW / 256),
            _ => row_nanos(well, moment.now).map_or(0, fraction_per_tick) as i32,
        };
        self.fallen += if is_down { speed.max(FRACTION_ROW) } else { speed };
        let rows = self.fallen / FRACTION_ROW;
        let fall = if rows > 0 { Fall::of(moves::descend(well, is_down, moment)) } else { Fall::NotDue };
        for _ in 1..rows {
            moves::descend(well, is_down, moment);
        }
        let awaits_lock_delay = well.is_resting() && well.rules().locking != Locking::OnNextFall;
        self.fallen = if awaits_lock_delay { 0 } else { self.fallen % FRACTION_ROW };
        fall
    }
}
