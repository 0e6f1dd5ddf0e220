//! The driver of rule sets in which a key acts at its own moment.

mod gravity;
mod repeat;

use super::player::Table;
use super::rules::{Repeat, TimedClock, TimedGravity};
use super::time::ms;
use super::{Handling, Key, KeySet, Micros, Piece, SoftDrop, Well};
use gravity::{Fall, Rest};
use repeat::AutoShift;

#[derive(Clone)]
pub struct Timed {
    clock: TimedClock,
    handling: Handling,
    /// When the timers below were last brought up to date.
    since: Micros,
    fall: Fall,
    /// The next fall, under a schedule.
    scheduled: Micros,
    rest: Rest,
    auto_shift: AutoShift,
    /// Until then a hard drop is ignored, so that a late press does not slam the next piece.
    guarded_until: Micros,
}

impl Timed {
    pub fn new(clock: TimedClock, handling: Handling, well: &Well, starts_at: Micros) -> Self {
        Self {
            clock,
            handling,
            since: starts_at,
            fall: Fall::default(),
            scheduled: starts_at + clock.gravity.interval(&well.pace),
            rest: Rest::default(),
            auto_shift: AutoShift::new(&handling),
            guarded_until: starts_at,
        }
    }

    fn has_handling(&self) -> bool {
        self.clock.repeat == Repeat::Handling
    }

    /// Deals the first piece, and applies the hold and turn that were pressed in the countdown.
    pub fn start(&mut self, table: &mut Table, placed: Option<Piece>) {
        table.spawn();
        if let Some(piece) = placed {
            table.well.revive();
            table.well.events.clear();
            table.well.active = Some(piece);
        }
        let Table { well, keys, .. } = table;
        if self.has_handling() && self.handling.initial_hold && keys.is_held_or_tapped(Key::Hold) {
            well.hold();
        }
        let turns = [Key::Cw, Key::Ccw, Key::Flip].into_iter().filter(|&key| keys.is_held_or_tapped(key));
        if let Some(turn) = keys.latest(turns).and_then(Key::turn)
            && self.has_handling()
            && self.handling.initial_rotation
        {
            well.count_press();
            well.turn(turn);
        }
        keys.tapped = KeySet::default();
        self.begin_piece(table);
        self.settle(table);
    }

    pub fn deal_again(&mut self, table: &mut Table) {
        table.spawn();
        self.begin_piece(table);
        self.after_edit(table);
    }

    /// Whatever fell due while there was no gravity, or no game, is not made up for.
    pub fn after_edit(&mut self, table: &mut Table) {
        let well = &table.well;
        if self.scheduled <= well.now {
            self.scheduled = well.now + self.clock.gravity.interval(&well.pace);
        }
        self.fall = Fall::new(self.clock.gravity, &well.pace);
        self.rest = Rest::default();
        self.note_position(&table.well);
        self.settle(table);
    }

    fn begin_piece(&mut self, table: &Table) {
        self.fall = Fall::new(self.clock.gravity, &table.well.pace);
        self.rest = Rest::default();
        self.note_position(&table.well);
        self.auto_shift.cut(&table.keys, table.well.now);
    }

    fn is_soft_dropping(&self, table: &Table) -> bool {
        self.has_handling() && table.keys.held.contains(Key::Down)
    }

    /// The multiple of gravity at which the fall timer runs. A schedule's own falls come on top.
    fn fall_speed(&self, table: &Table) -> i64 {
        let by_schedule = matches!(self.clock.gravity, TimedGravity::Schedule(_)) && !table.well.weightless;
        match self.handling.soft_drop {
            SoftDrop::Times(factor) if self.is_soft_dropping(table) => i64::from(factor) - i64::from(by_schedule),
            _ => i64::from(!by_schedule && !table.well.weightless),
        }
    }

    /// The sideways key that repeats, if any.
    fn repeating(&self, table: &Table) -> Option<(Key, i8)> {
        let held = [Key::Left, Key::Right].into_iter().filter(|&key| table.keys.held.contains(key));
        let key = table.keys.latest(held).filter(|_| self.has_handling())?;
        Some((key, key.direction()?))
    }

    pub fn deadline(&self, table: &Table) -> Option<Micros> {
        let (well, resting) = (&table.well, table.well.is_resting());
        let fall = self.fall.time_to_next_row(self.fall_speed(table)).filter(|_| !resting);
        let gravity = match self.clock.gravity {
            _ if well.weightless => None,
            TimedGravity::Schedule(_) => Some(self.scheduled),
            TimedGravity::Curve { lock, .. } => resting.then(|| self.since + lock - self.rest.time),
        };
        let free = self.repeating(table).filter(|&(_, x)| well.can_move(x, 0));
        let repeat = free.map(|(key, _)| self.auto_shift.next_after(&table.keys, key, self.since));
        Micros::earliest([fall.map(|wait| self.since + wait), gravity, repeat])
    }

    pub fn catch_up(&mut self, table: &Table) {
        // After a forfeit in the countdown, the start is still to come.
        let elapsed = (table.well.now - std::mem::replace(&mut self.since, table.well.now)).max(Micros::ZERO);
        self.fall.run(elapsed, self.fall_speed(table));
        if table.well.is_resting() {
            self.fall.skip_rows();
            self.rest.time += elapsed;
        }
    }

    /// Does what is due now: gravity, then the lock, then a repeat.
    pub fn step(&mut self, table: &mut Table) {
        let (now, soft) = (table.well.now, self.is_soft_dropping(table));
        for _ in 0..self.fall.skip_rows() {
            table.well.descend(soft);
        }
        self.note_position(&table.well);
        match self.clock.gravity {
            _ if table.well.weightless => {}
            TimedGravity::Schedule(_) if self.scheduled == now => {
                if !table.well.descend(soft) {
                    self.lock_by_itself(table);
                }
                self.scheduled = now + self.clock.gravity.interval(&table.well.pace);
            }
            TimedGravity::Curve { lock, .. } if table.well.is_resting() && self.rest.time >= lock => {
                self.lock_by_itself(table)
            }
            _ => {}
        }
        if let Some((key, x)) = self.repeating(table)
            && self.auto_shift.repeats_at(&table.keys, key, now)
            && table.well.shift(x)
        {
            self.note_move(&table.well);
        }
        self.settle(table);
    }

    pub fn press(&mut self, key: Key, table: &mut Table) {
        let well = &mut table.well;
        if well.active().is_none() {
            return;
        }
        if let Some(x) = key.direction() {
            well.count_press();
            self.auto_shift.restart(key);
            if well.shift(x) {
                self.note_move(well);
            }
        } else if let Some(turn) = key.turn() {
            well.count_press();
            if well.turn(turn) {
                self.note_move(well);
                self.auto_shift.cut(&table.keys, well.now);
            }
        } else if key == Key::Hold && well.hold() {
            self.begin_piece(table);
        } else if key == Key::Drop && well.now >= self.guarded_until {
            well.hard_drop();
            self.lock(table);
        } else if key == Key::Down && !self.has_handling() {
            well.descend(true);
        }
        self.settle(table);
    }

    /// Does what takes no time: an instant soft drop, a slide at ARR 0, and the lock of a piece that is out of moves.
    pub fn settle(&mut self, table: &mut Table) {
        while table.well.active().is_some() {
            if self.is_soft_dropping(table) && self.handling.soft_drop == SoftDrop::Instant {
                while table.well.descend(true) {}
            }
            self.note_position(&table.well);
            if self.is_out_of_moves(&table.well) {
                self.lock_by_itself(table);
            } else if !self.slide(table) {
                return;
            }
        }
    }

    fn is_out_of_moves(&self, well: &Well) -> bool {
        let spent = matches!(self.clock.gravity, TimedGravity::Curve { resets, .. } if self.rest.moves >= resets);
        spent && !well.weightless && well.is_resting()
    }

    /// A slide to the wall counts as one move.
    fn slide(&mut self, table: &mut Table) -> bool {
        let charged = |&(key, _): &(Key, i8)| self.auto_shift.slides_at(&table.keys, key, table.well.now);
        let Some((_, x)) = self.repeating(table).filter(charged) else { return false };
        let slid = table.well.shift(x);
        if slid {
            while table.well.shift(x) {}
            self.note_move(&table.well);
        }
        slid
    }

    fn note_position(&mut self, well: &Well) {
        if let Some(piece) = well.active() {
            self.rest.note_position(piece.bottom(), well.is_resting());
        }
    }

    fn note_move(&mut self, well: &Well) {
        self.rest.note_move();
        self.note_position(well);
    }

    fn lock_by_itself(&mut self, table: &mut Table) {
        if self.has_handling() {
            self.guarded_until = table.well.now + ms(self.handling.drop_guard_ms.into());
        }
        self.lock(table);
    }

    fn lock(&mut self, table: &mut Table) {
        table.well.lock();
        table.clear();
        table.spawn();
        self.begin_piece(table);
    }
}
