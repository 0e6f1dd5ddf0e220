//! From a lock to the next piece: clears, points, garbage, goals and top-outs.

use super::{Stage, Well};
use crate::game::modes::{Goal, Start};
use crate::game::pace::Pace;
use crate::game::rules::TopOut;
use crate::game::{Board, Ending, Event, Lock, Micros, Piece, Spin, finesse};

impl Well {
    /// Writes the piece to the board. Its full rows stay until [`Well::clear`].
    pub(in crate::game) fn lock(&mut self) -> Option<Lock> {
        let piece = self.active()?;
        let rules = self.choice.rules;
        let overlapped = !self.board.fits(piece);
        let finesse_faults =
            if rules.is_like_modern() { finesse::faults(&self.board, piece, self.handled.presses) } else { 0 };
        self.board.stamp(piece);
        if matches!(rules.top_out, TopOut::BoxAbove | TopOut::LocksOverlapping) {
            self.board.erase_from(rules.field.rows);
        }
        let rows = if overlapped { Default::default() } else { self.board.full_rows() };
        let (perfect, garbage_rows) = if rows.is_empty() {
            (false, 0)
        } else {
            let garbage = self.board.garbage_rows();
            (self.board.is_only_full_rows(), rows.iter().filter(|&y| garbage.contains(y)).count() as u32)
        };
        let clear = self.chain.extend(rows.len() as u8, self.handled.spin, perfect);
        let lock = Lock { at: self.now, tick: self.tick, piece, rows, clear, garbage_rows, finesse_faults };
        self.active = None;
        self.locked = Some(lock);
        self.awaits_clear = true;
        self.tally.pieces += 1;
        self.tally.finesse_faults += finesse_faults;
        self.events.push(Event::Locked(lock));
        if overlapped {
            self.end(Ending::BlockOut);
        }
        Some(lock)
    }

    /// Removes the last lock's full rows, and does all that follows from them.
    pub(in crate::game) fn clear(&mut self) {
        let Some(&lock) = self.clearing().filter(|_| self.ended.is_none()) else { return };
        self.awaits_clear = false;
        if lock.clear.lines > 0 {
            self.board.clear_full_rows();
            self.events.push(Event::Cleared);
        }
        self.count(&lock);
        if self.has_reached_goal() {
            return self.end(Ending::GoalReached);
        }
        if self.advance_stage(lock.clear.lines.into()) {
            return;
        }
        if self.is_locked_out(lock.piece) {
            return self.end(Ending::LockOut);
        }
        if let Start::Cheese { showing } = self.choice.mode.start {
            self.top_up_cheese(showing);
        }
        if lock.clear.lines == 0 {
            let arrivals = self.garbage.arrivals(self.now);
            self.raise(arrivals);
        }
    }

    fn count(&mut self, lock: &Lock) {
        let rules = self.choice.rules;
        let clear = lock.clear;
        let before = self.pace.level;
        self.pace.count_lines(clear.lines.into());
        let tally = &mut self.tally;
        tally.score = rules.scoring.after_lock(tally.score, clear, (before, self.pace.level), self.handled.soft_rows);
        tally.lines += u32::from(clear.lines);
        tally.garbage_rows += lock.garbage_rows;
        tally.quads += u32::from(clear.lines >= 4);
        tally.spins += u32::from(clear.spin != Spin::None && clear.lines > 0);
        tally.best_combo = tally.best_combo.max(clear.combo.into());
        if rules.has_guideline_scoring() {
            tally.attack += clear.attack();
            self.outgoing += self.garbage.cancel(clear.attack());
        }
        if self.pace.level / rules.levels.step > before / rules.levels.step {
            self.events.push(Event::LevelledUp);
        }
    }

    /// How much of the goal is done, in the goal's own unit.
    pub fn progress(&self) -> u32 {
        if self.choice.mode.goal == Goal::GarbageRows { self.tally.garbage_rows } else { self.tally.lines }
    }

    fn has_reached_goal(&self) -> bool {
        let counts_lines = self.choice.goal > 0 && self.choice.mode.goal != Goal::Rounds;
        let is_last_level = self.choice.mode.goal == Goal::Score && self.pace.is_complete();
        is_last_level || (counts_lines && self.progress() >= self.choice.goal)
    }

    fn is_locked_out(&self, piece: Piece) -> bool {
        let rows = self.choice.rules.field.rows;
        match self.choice.rules.top_out {
            TopOut::AnyAbove => self.board.height() > rows,
            TopOut::WhollyAbove => piece.bottom() >= rows as i8,
            TopOut::BoxAbove | TopOut::LocksOverlapping | TopOut::NoRoom => false,
        }
    }

    /// True if the lines finished a stage.
    fn advance_stage(&mut self, lines: u32) -> bool {
        let Some(stage) = &mut self.stage else { return false };
        stage.lines_left = stage.lines_left.saturating_sub(lines);
        let (finished, next) = (stage.lines_left == 0, stage.number + 1);
        if finished {
            self.begin_stage(next);
            self.events.push(Event::LevelledUp);
        }
        finished
    }

    pub(super) fn begin_stage(&mut self, number: u32) {
        let Start::Stages { lines, most_rows } = self.choice.mode.start else { return };
        let levels = &self.choice.rules.levels;
        let level = levels.range.start() + levels.step * (number - 1);
        // Levels that a step leaps through stop at the last starting level; plain ones go on.
        self.pace = Pace::fixed(if levels.step > 1 { level.min(*levels.range.end()) } else { level });
        self.stage = Some(Stage { number, lines_left: lines });
        (self.board, self.locked) = (Board::default(), None);
        for _ in 0..most_rows.min(number - 1) {
            self.board.raise(self.garbage.rubble());
        }
    }

    pub(super) fn top_up_cheese(&mut self, showing: u32) {
        let to_come = if self.choice.goal == 0 { showing } else { self.choice.goal - self.tally.garbage_rows };
        let rows = (self.board.garbage_rows().len()..showing.min(to_come)).map(|_| self.garbage.cheese()).collect();
        self.raise(rows);
    }

    fn raise(&mut self, rows: Vec<u16>) {
        self.events.extend(rows.first().map(|_| Event::GarbageRose));
        for row in rows {
            if !self.board.raise(row) || self.board.height() > self.choice.rules.highest_stack() {
                self.end(Ending::PushOut);
            }
        }
    }

    pub(in crate::game) fn has_outgoing(&self) -> bool {
        self.outgoing > 0
    }

    /// Hands the attack that is left after cancelling to the other side.
    pub fn send_attack(&mut self, target: &mut Self, ready_at: Micros) {
        target.garbage.receive(std::mem::take(&mut self.outgoing), ready_at);
    }

    /// Locks the piece in play at `piece` and deals the next, for games that have no clock.
    /// The caller has checked that it can get there.
    pub fn place(&mut self, piece: Piece, spin: Spin) {
        (self.active, self.handled.spin) = (Some(piece), spin);
        self.lock();
        self.clear();
        self.spawn();
        self.events.clear();
    }
}
