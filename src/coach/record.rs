//! What the review keeps of each move. The moves themselves are too large for a long game.

use super::facts::{Facts, holes_in};
use super::fewest_keys::fewest_keys_work;
use super::grade::{Grade, grade};
use crate::bot::Placement;
use crate::game::{Ending, Lock, Micros};
use crate::replay::PlayedMove;

pub struct Record {
    pub lock: Lock,
    pub grade: Grade,
    /// From when the piece appeared until its last key. What the rules make it wait after that does not count.
    pub time: Micros,
    /// Its finesse faults, if the fewest keys would have got there under the game's gravity.
    pub wasted_keys: u32,
    /// Its place in its round, from 0.
    pub number: u32,
    /// Whether the stack and the rows on the meter filled more than half the field when it appeared.
    pub is_in_danger: bool,
    /// Whether it then had any outside the rows of garbage.
    pub has_holes: bool,
    /// Rows of garbage that came up after it.
    pub rows_risen: u32,
    /// How many more empty cells lie under a block after it, without those of these rows.
    pub holes_added: i32,
    pub tops_out: bool,
    /// In a race: the time that its wasted keys, a hesitation and its fault have cost.
    pub lost: TimeLost,
}

#[derive(Clone, Copy, Default)]
pub struct TimeLost {
    pub keys: Micros,
    pub hesitation: Micros,
    pub placement: Micros,
}

impl TimeLost {
    pub fn total(self) -> Micros {
        self.keys + self.hesitation + self.placement
    }
}

impl Record {
    pub fn of(played: &PlayedMove) -> Self {
        let (well, mut next) = (played.dealt.well(), played.after.clone());
        next.deal_next();
        let garbage_left = played.board.garbage_rows().len() - played.lock.garbage_rows;
        let holes = [Facts::of(&played.board), Facts::after(&played.board, Placement::of(&played.lock))]
            .map(|facts| facts.holes());
        Self {
            lock: played.lock,
            grade: grade(played),
            time: played.last_press_at - played.dealt.now(),
            wasted_keys: if played.lock.finesse_faults > 0 && fewest_keys_work(played) {
                played.lock.finesse_faults
            } else {
                0
            },
            number: played.after.well().stats().pieces.saturating_sub(1),
            is_in_danger: 2 * (well.board().height() + well.incoming() as usize) > well.rules().field.rows,
            has_holes: holes_in(&played.board).iter().any(|hole| !played.board.has_garbage_in(hole.y as usize)),
            rows_risen: next.well().board().garbage_rows().len().saturating_sub(garbage_left),
            holes_added: holes[1] as i32 - holes[0] as i32,
            tops_out: next.well().ending().is_some_and(Ending::is_top_out),
            lost: TimeLost::default(),
        }
    }

    pub fn forgive(&mut self) {
        self.grade = Grade::flawless(self.grade.played);
    }

    /// Of its fault, or 0.
    pub fn loss(&self) -> u32 {
        self.grade.fault.map_or(0, |_| self.grade.loss)
    }
}
