//! One placement, against the best that keys could have reached.

use std::cmp::Reverse;

use super::facts::Facts;
use super::plan::{BUDGET, Feat, Plan};
use super::reason::{Fault, Reason, is_low};
use crate::bot::{Hands, Placement, Position, Routes, first_moves, rank};
use crate::game::{GoalKind, Objective, Rehearsal, Spin};
use crate::replay::PlayedMove;
use crate::util::task::Cancel;

/// Smaller differences are within the search's own noise.
pub const NEGLIGIBLE_LOSS: u32 = 100;
/// Where only the pieces to come show why, it takes this much to be a mistake.
pub const CLEAR_LOSS: u32 = 250;
const PERFECT_CLEAR_LOSS: u32 = 1000;
/// Missing a race's finish, or losing the game, counts as no more than this.
const LARGEST_LOSS: i32 = 2000;
const FAVOURITES: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grade {
    pub played: Placement,
    pub best: Placement,
    /// In the search's hundredths. Without a fault it is under [`NEGLIGIBLE_LOSS`].
    pub loss: u32,
    pub fault: Option<Fault>,
}

impl Grade {
    pub fn flawless(played: Placement) -> Self {
        Self { played, best: played, loss: 0, fault: None }
    }
}

/// The placements of one piece, and the best of them.
pub struct Judge {
    pub routes: Routes,
    pub position: Position,
    pub best: Placement,
    /// The few that the search likes most.
    pub favourites: Vec<Placement>,
    best_value: Option<i32>,
}

impl Judge {
    /// None if there is no piece to play.
    pub fn new(start: &Rehearsal) -> Option<Self> {
        let mut routes = Routes::new(start, Hands::ORDINARY);
        let position = routes.position();
        let mut favourites = rank(&position, BUDGET, None, &Cancel::default()).placements();
        let best = routes.find_first(&favourites)?.placement;
        favourites.truncate(FAVOURITES);
        Some(Self { routes, position, best, favourites, best_value: None })
    }

    /// The best, or one that is about as good and makes no hole, which is easier to learn from.
    fn plainest_best(&mut self) -> Placement {
        let board = self.position.board.clone();
        let makes_hole = |placement: Placement| Facts::after(&board, placement).holes() > Facts::of(&board).holes();
        if !makes_hole(self.best) {
            return self.best;
        }
        let mut plain = self.favourites.clone();
        plain.retain(|&placement| !makes_hole(placement) && self.loss(placement) < NEGLIGIBLE_LOSS / 2);
        self.routes.find_first(&plain).map_or(self.best, |route| route.placement)
    }

    /// The spin that clears most, with its loss. The search often keeps one for later, which teaches nothing.
    pub fn spin_to_take(&mut self) -> Option<(Placement, u32)> {
        let lines = |placement: Placement| Facts::after(&self.position.board, placement).lines;
        let mut spins: Vec<Placement> = first_moves(&self.position).into_iter().map(|packed| packed.unpack()).collect();
        spins.retain(|&spin| spin.spin != Spin::None && lines(spin) > 0 && self.position.model.style.values_spins());
        spins.sort_by_key(|&spin| Reverse((spin.spin, lines(spin))));
        let spin = self.routes.find_first(&spins)?.placement;
        Some((spin, self.loss(spin)))
    }

    /// Each placement gets the whole search to itself, so that two values can be compared.
    fn value(&self, placement: Placement) -> i32 {
        rank(&self.position, BUDGET, Some(placement), &Cancel::default()).moves.first().map_or(0, |ranked| ranked.value)
    }

    pub fn loss(&mut self, placement: Placement) -> u32 {
        if placement.covers_same(self.best) && placement.spin >= self.best.spin {
            return 0;
        }
        let best_value = self.best_value.unwrap_or_else(|| self.value(self.best));
        self.best_value = Some(best_value);
        (best_value - self.value(placement)).clamp(0, LARGEST_LOSS) as u32
    }
}

pub fn grade(played: &PlayedMove) -> Grade {
    let placement = Placement::of(&played.lock);
    let flawless = Grade::flawless(placement);
    // It locked as it appeared, which leaves no choice to judge.
    if played.dealt.well().board() != &played.board {
        return flawless;
    }
    let Some(mut judge) = Judge::new(&played.dealt) else { return flawless };
    let (style, best) = (judge.position.model.style, judge.best);
    let own = Plan::as_played(&played.dealt, played.lock, &played.after);
    if let Some(way) = style.values_spins().then(|| Plan::to_perfect_clear(&played.dealt)).flatten() {
        let fault = Fault { feat: Some(Feat::Named(GoalKind::PerfectClear)), ..Fault::new(Reason::PerfectClear) };
        let missed =
            Grade { best: Placement::of(&way.steps[0].lock), loss: PERFECT_CLEAR_LOSS, fault: Some(fault), ..flawless };
        return if placement.covers_same(missed.best) || own.keeps_perfect_clear() { flawless } else { missed };
    }
    let loss = judge.loss(placement);
    if loss < NEGLIGIBLE_LOSS {
        return if loss == 0 { flawless } else { Grade { best, loss, ..flawless } };
    }
    let spin = judge.spin_to_take().filter(|&(_, spin_loss)| spin_loss + NEGLIGIBLE_LOSS <= loss);
    let best = spin.map_or_else(|| judge.plainest_best(), |(spin, _)| spin);
    // A marathon's player who stacks cleanly has done no wrong by setting up no spins.
    let is_unhurried =
        matches!(played.dealt.well().progress().objective(), Objective::Score { .. } | Objective::ClearLines(_));
    let later = || {
        let better = Plan::along(&played.dealt, &[best]).filter(|_| loss >= CLEAR_LOSS)?.continued();
        Fault::in_the_end(style, &own.continued(), &better)
            .filter(|fault| fault.reason != Reason::Setup || (!is_unhurried && is_low(&judge.position)))
    };
    let fault = match Fault::at_once(&judge.position, placement, best) {
        // What the plan achieves says more than a step or two does.
        Some(slight) if matches!(slight.reason, Reason::Surface | Reason::Gap) => later().or(Some(slight)),
        plain => plain.or_else(later),
    };
    Grade { played: placement, best, loss: if fault.is_some() { loss } else { NEGLIGIBLE_LOSS - 1 }, fault }
}

/// The way that a grade advises. None if no piece was in play.
pub fn plan(played: &PlayedMove, grade: &Grade) -> Option<Plan> {
    if grade.fault.is_some_and(|fault| fault.reason == Reason::PerfectClear) {
        return Plan::to_perfect_clear(&played.dealt);
    }
    let first = Plan::along(&played.dealt, &[grade.best]);
    first.or_else(|| Plan::along(&played.dealt, &[Judge::new(&played.dealt)?.best])).map(Plan::continued)
}
