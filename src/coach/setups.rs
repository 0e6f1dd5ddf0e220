//! What the player was building. An opener or a spin is set up over more pieces than the search sees, and on the way
//! it looks like a mistake.

use std::sync::LazyLock;

use super::graded_move::GradedMove;
use crate::bot::solver::forecast::{can_forecast, hold_in, moves_in};
use crate::bot::solver::{Effort, Field, Pattern, Problem};
use crate::game::{Lock, Spin, Well};
use crate::learn::drill::{Plan, openers};
use crate::replay::PlayedMove;
use crate::util::task::Cancel;

/// Fewer pieces can match an opener by chance.
const FEWEST_OF_AN_OPENER: usize = 4;
/// No setup takes more pieces.
const LONGEST_SETUP: usize = 22;

/// Follows the pieces that have been placed since the field was last empty.
#[derive(Default)]
pub struct Opening {
    /// The locks, moved down as if no garbage lay under them.
    locks: Vec<Lock>,
}

impl Opening {
    /// To be called with each move in turn, once it is the last of `moves`.
    pub fn follow(&mut self, played: &PlayedMove, moves: &mut [GradedMove]) {
        let garbage = played.board.garbage_rows().len() as usize;
        if played.board.height() == garbage {
            self.locks.clear();
        }
        if self.locks.len() == LONGEST_SETUP || !played.dealt.well().rules().has_srs() {
            return;
        }
        self.locks.push(Lock { piece: played.lock.piece.moved(0, -(garbage as i8)), ..played.lock });
        let is_known = self.locks.len() >= FEWEST_OF_AN_OPENER && is_opener(&self.locks);
        if is_known || (matches!(self.locks.len(), 6 | 7) && is_perfect_clear_likely(played.after.well())) {
            moves.iter_mut().rev().take(self.locks.len()).for_each(GradedMove::forgive);
        }
    }
}

/// Whether the locks are all pieces of one of the game's openers, or of its mirror image.
fn is_opener(locks: &[Lock]) -> bool {
    static PLANS: LazyLock<Vec<Plan>> = LazyLock::new(|| {
        openers::all().iter().flat_map(|drill| &drill.plans).flat_map(|plan| [plan.clone(), plan.mirrored()]).collect()
    });
    let has_step_left =
        |plan: &Plan| plan.follow(&locks[..locks.len() - 1]).and_then(|done| plan.step_at(done)).is_some();
    PLANS.iter().any(|plan| has_step_left(plan) && plan.follow(locks).is_some())
}

/// Whether at least half of the next bags give a perfect clear of four rows. Such openers have too many forms to list.
fn is_perfect_clear_likely(well: &Well) -> bool {
    let chance = || {
        let field =
            Field::new(well.board(), 4).ok().filter(|field| field.pieces() <= 4 && can_forecast(well.rules()))?;
        let problem = Problem { field, moves: &moves_in(well), hold: hold_in(well) };
        // With six placed, the bag's last piece is held or in play.
        let left_over = well.known_pieces().first().map(|kind| kind.letter()).filter(|_| field.pieces() == 4);
        let pattern: Pattern = format!("{}*p4", String::from_iter(left_over)).parse().ok()?;
        let queues = pattern.queues(problem.hold.reach(field.pieces())).ok()?;
        Some(2 * problem.solve(&queues, &Effort::quiet(&Cancel::default())).solved >= queues.len())
    };
    chance().unwrap_or(false)
}

/// Takes back each flaw that the pieces after it show to have been meant.
pub fn forgive_what_paid_off(moves: &mut [GradedMove]) {
    for index in 0..moves.len() {
        if has_paid_off(&moves[index..]) {
            moves[index].forgive();
        }
    }
}

fn has_paid_off(moves: &[GradedMove]) -> bool {
    const MOST_BEFORE_PERFECT_CLEAR: usize = 10;
    let first = &moves[0];
    let Some(fault) = first.grade.flaw else { return false };
    let (mut has_burned, mut holes) = (false, 0);
    for (later, graded) in moves.iter().enumerate().take(LONGEST_SETUP) {
        let clear = graded.lock.clear;
        if graded.number != first.number + later as u32 {
            return false;
        }
        has_burned |= clear.lines > 0 && !clear.is_difficult();
        // A triple always leaves its roof behind.
        holes += graded.holes_added - i32::from(clear.spin == Spin::Full && clear.lines == 3);
        let is_mended = holes <= 0 && !has_burned;
        let is_spin = clear.spin != Spin::None && clear.lines > 0;
        if (clear.perfect && later <= MOST_BEFORE_PERFECT_CLEAR)
            || (is_mended && is_spin && fault.reason.is_about_shape())
        {
            return true;
        }
    }
    false
}
