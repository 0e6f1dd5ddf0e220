//! One placement, against the best that keys could have reached.

use super::comparison::{Lesson, fault_on_board, has_room};
use super::feat::Feat;
use super::judge::{Judge, NEGLIGIBLE_LOSS};
use super::plan::Plan;
use super::reason::{Fault, Reason};
use crate::bot::{Placement, Position, Style};
use crate::game::{GoalKind, Objective};
use crate::replay::PlayedMove;

/// A fault that shows only with the pieces to come is looked for from this loss on.
const LOSS_TO_COMPARE_PLANS: u32 = 250;
const PERFECT_CLEAR_LOSS: u32 = 1000;
const CLEARLY_MORE_ATTACK: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grade {
    pub played: Placement,
    pub best: Placement,
    /// In the unit of the search's values. Without a flaw it is under [`NEGLIGIBLE_LOSS`].
    pub loss: u32,
    /// What can be seen to be wrong, however little it loses.
    pub flaw: Option<Fault>,
}

impl Grade {
    pub fn flawless(played: Placement) -> Self {
        Self { played, best: played, loss: 0, flaw: None }
    }

    /// A flaw that loses enough to be a mistake by itself.
    pub fn fault(self) -> Option<Fault> {
        self.flaw.filter(|_| self.loss >= NEGLIGIBLE_LOSS)
    }

    /// `own` is the move as it was played.
    pub(super) fn of(played: &PlayedMove, own: &Plan) -> Self {
        // A piece that locked as it appeared leaves no choice to judge.
        let had_choice = played.dealt.well().board() == &played.board;
        let grade = had_choice.then(|| Self::by_perfect_clear(played, own).or_else(|| Self::by_search(played, own)));
        grade.flatten().unwrap_or(Self::flawless(Placement::of(&played.lock)))
    }

    /// None unless a perfect clear is in sight, and worth having in this game.
    fn by_perfect_clear(played: &PlayedMove, own: &Plan) -> Option<Self> {
        if !Position::of(played.dealt.well()).model.style.values_spins() {
            return None;
        }
        let best = Placement::of(&Plan::to_perfect_clear(&played.dealt)?.steps[0].lock);
        let placement = Placement::of(&played.lock);
        if placement.covers_same(best) || own.keeps_perfect_clear() {
            return Some(Self::flawless(placement));
        }
        let fault = Fault { feat: Some(Feat::Named(GoalKind::PerfectClear)), ..Fault::new(Reason::PerfectClear) };
        Some(Self { played: placement, best, loss: PERFECT_CLEAR_LOSS, flaw: Some(fault) })
    }

    /// None if the search knows nothing better.
    fn by_search(played: &PlayedMove, own: &Plan) -> Option<Self> {
        let (mut judge, placement) = (Judge::new(&played.dealt)?, Placement::of(&played.lock));
        let loss = Some(judge.loss(placement)).filter(|&loss| loss > 0)?;
        if loss < NEGLIGIBLE_LOSS {
            let flaw = fault_on_board(&judge.position, placement, judge.best);
            return Some(Self { played: placement, best: judge.best, loss, flaw });
        }
        let best = match judge.spin_to_take() {
            Some((spin, spin_loss)) if spin_loss + NEGLIGIBLE_LOSS <= loss => spin,
            _ => judge.placement_to_advise(placement, loss),
        };
        let on_board = fault_on_board(&judge.position, placement, best);
        // A missed setup or a top-out says more than a rough surface does.
        let is_slight = on_board.is_none_or(|fault| matches!(fault.reason, Reason::Surface | Reason::Gap));
        let in_plans =
            (is_slight && loss >= LOSS_TO_COMPARE_PLANS).then(|| fault_in_plans(played, &judge.position, own, best));
        let flaw = in_plans.flatten().or(on_board);
        Some(Self { played: placement, best, loss: if flaw.is_some() { loss } else { NEGLIGIBLE_LOSS - 1 }, flaw })
    }

    /// The better way, from the best placement on and keeping to the lesson. None if no piece was in play.
    pub(super) fn plan(self, played: &PlayedMove, lesson: Option<&Lesson>) -> Option<Plan> {
        if lesson.is_some_and(|lesson| lesson.reason == Reason::PerfectClear) {
            return Plan::to_perfect_clear(&played.dealt);
        }
        let first = Plan::along(&played.dealt, &[self.best])
            .or_else(|| Plan::along(&played.dealt, &[Judge::new(&played.dealt)?.best]))?;
        Some(first.continued(lesson))
    }
}

/// What shows once the pieces in sight have been played on from each placement.
fn fault_in_plans(played: &PlayedMove, position: &Position, own: &Plan, best: Placement) -> Option<Fault> {
    let (own, better) = (own.clone().continued(None), Plan::along(&played.dealt, &[best])?.continued(None));
    if own.tops_out() && !better.tops_out() {
        return Some(Fault::new(Reason::Height));
    }
    // A marathon's player who stacks cleanly has done no wrong by setting up no spins.
    let is_unhurried =
        matches!(played.dealt.well().progress().objective(), Objective::Score { .. } | Objective::ClearLines(_));
    let should_attack = !is_unhurried && position.model.style != Style::Dig && has_room(position);
    let feat = better.best_feat().filter(|_| should_attack && better.attack() >= own.attack() + CLEARLY_MORE_ATTACK)?;
    Some(Fault { feat: Some(feat), ..Fault::new(Reason::Setup) })
}
