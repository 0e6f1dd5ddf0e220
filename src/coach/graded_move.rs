//! What the review keeps of each move. A `PlayedMove` is too large for a long game.

use super::comparison::has_room;
use super::fewest_keys::fewest_keys_work;
use super::grade::Grade;
use super::plan::Plan;
use super::reason::Fault;
use super::shape::StackShape;
use crate::bot::{Placement, Position};
use crate::game::{Lock, Micros};
use crate::replay::PlayedMove;

pub struct GradedMove {
    pub lock: Lock,
    pub grade: Grade,
    /// From when the piece appeared until its last key. What the rules make it wait after that does not count.
    pub time: Micros,
    /// Its finesse faults, if the fewest keys would have got there under the game's gravity.
    pub wasted_keys: u32,
    /// Its place in its round, from 0.
    pub number: u32,
    /// The stack's, when it appeared.
    pub height: usize,
    /// When it appeared: whether the stack and the rows on the meter filled at most a third of the field.
    pub is_low: bool,
    /// When it appeared: whether they left room to build.
    pub has_room: bool,
    /// Rows of garbage that came up after it.
    pub rows_risen: u32,
    /// The holes after it, less those before. The holes of rising garbage do not count.
    pub holes_added: i32,
    /// Whether the stack then has a column that only an I can fill, besides its lowest.
    pub leaves_second_well: bool,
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

impl GradedMove {
    pub fn of(played: &PlayedMove) -> Self {
        let (position, own) = (Position::of(played.dealt.well()), Plan::as_played(played));
        let before = StackShape::of(&played.board);
        let after = StackShape::after(&played.board, Placement::of(&played.lock));
        Self {
            lock: played.lock,
            grade: Grade::of(played, &own),
            time: played.last_press_at - played.dealt.now(),
            wasted_keys: if played.lock.finesse_faults > 0 && fewest_keys_work(played) {
                played.lock.finesse_faults
            } else {
                0
            },
            number: played.after.well().stats().pieces.saturating_sub(1),
            height: position.board.height(),
            is_low: 3 * (position.board.height() + position.incoming as usize) <= position.model.rows.into(),
            has_room: has_room(&position),
            rows_risen: own.rows_risen(),
            holes_added: after.holes() as i32 - before.holes() as i32,
            leaves_second_well: !after.extra_pits().is_empty(),
            tops_out: own.tops_out(),
            lost: TimeLost::default(),
        }
    }

    /// Takes its flaw back, since it was part of something that the player was building.
    pub fn forgive(&mut self) {
        self.grade = Grade::flawless(self.grade.played);
    }

    /// Its flaw, if that is of a kind that loses games.
    pub fn harmful_flaw(&self) -> Option<Fault> {
        self.grade.flaw.filter(|flaw| flaw.reason.harms_stack())
    }

    /// Its loss if it is a mistake, and otherwise 0.
    pub fn fault_loss(&self) -> u32 {
        self.grade.fault().map_or(0, |_| self.grade.loss)
    }
}
