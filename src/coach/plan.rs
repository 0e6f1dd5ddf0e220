//! The next few pieces, each played by keys in the engine. Only pieces that were in sight at the start count.

use crate::bot::solver::forecast::{can_forecast, hold_in, moves_in};
use crate::bot::solver::{Field, Problem};
use crate::bot::{Budget, Hands, Placement, Routes, rank};
use crate::game::{Board, Clear, Ending, GoalKind, Lock, PieceKind, Rehearsal, Spin, Well};
use crate::util::task::Cancel;

/// The coach looks as far ahead as it shows.
pub const LENGTH: usize = 5;
pub const BUDGET: Budget = Budget::beam(40, LENGTH);
/// Nobody is blamed for missing a perfect clear that takes more.
const MOST_PERFECT_CLEAR_PIECES: usize = 4;

#[derive(Clone)]
pub struct Step {
    /// Before the lock.
    pub board: Board,
    pub lock: Lock,
    /// Whether it takes a hold.
    pub holds: bool,
    /// What then waits in the hold, and in the queue as far as it is known.
    pub held: Option<PieceKind>,
    pub next: Vec<PieceKind>,
}

impl Step {
    /// For a lock of the well's piece in play, or of the one that a hold brings in. `known` counts that piece too.
    pub fn new(well: &Well, lock: Lock, known: usize) -> Self {
        let queue = well.pieces_in_sight();
        let holds = queue.first().is_some_and(|&kind| kind != lock.piece.kind);
        let used = 1 + usize::from(holds && well.held().is_none());
        Self {
            board: well.board().clone(),
            lock,
            holds,
            held: if holds { queue.first().copied() } else { well.held() },
            next: queue.into_iter().take(known).skip(used).collect(),
        }
    }

    pub fn feat(&self) -> Option<Feat> {
        Feat::of(self.lock.piece.kind, self.lock.clear)
    }
}

/// A clear that has a name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Feat {
    Named(GoalKind),
    /// Of a piece other than the T.
    Spin(PieceKind),
}

impl Feat {
    pub fn of(kind: PieceKind, clear: Clear) -> Option<Self> {
        Some(Self::Named(match (clear.spin, clear.lines) {
            (_, 0) => return None,
            _ if clear.perfect => GoalKind::PerfectClear,
            (_, 4..) => GoalKind::Quad,
            (Spin::None, _) => return None,
            _ if kind != PieceKind::T => return Some(Self::Spin(kind)),
            (Spin::Mini, _) => GoalKind::TSpinMini,
            (Spin::Full, 1) => GoalKind::TSpinSingle,
            (Spin::Full, 2) => GoalKind::TSpinDouble,
            (Spin::Full, _) => GoalKind::TSpinTriple,
        }))
    }
}

#[derive(Clone)]
pub struct Plan {
    pub steps: Vec<Step>,
    /// With the next piece in play.
    end: Rehearsal,
    /// How many pieces are known there, with that one.
    known: usize,
}

impl Plan {
    fn empty(start: &Rehearsal) -> Self {
        Self { steps: Vec::new(), end: start.clone(), known: start.well().pieces_in_sight().len() }
    }

    /// None if keys cannot play them all.
    pub fn along(start: &Rehearsal, placements: &[Placement]) -> Option<Self> {
        let mut plan = Self::empty(start);
        for &placement in placements {
            let after = Routes::new(&plan.end, Hands::ORDINARY).find(placement)?.after;
            plan.push(after.lock()?, after);
        }
        Some(plan)
    }

    /// With a move that was played, which may have taken quicker hands than the coach's.
    pub fn as_played(start: &Rehearsal, lock: Lock, after: &Rehearsal) -> Self {
        let mut plan = Self::empty(start);
        plan.push(lock, after.clone());
        plan
    }

    /// The shortest way to one, of no more than a few pieces. Garbage that enters on the way spoils it.
    pub fn to_perfect_clear(start: &Rehearsal) -> Option<Self> {
        let way = perfect_clear_in(start.well(), start.well().pieces_in_sight().len(), MOST_PERFECT_CLEAR_PIECES)?;
        Self::along(start, &way).filter(|plan| plan.steps.last().is_some_and(|step| step.lock.clear.perfect))
    }

    /// Whether one has been made, or can follow with the pieces that are known.
    pub fn keeps_perfect_clear(&self) -> bool {
        self.steps.iter().any(|step| step.lock.clear.perfect)
            || perfect_clear_in(self.end.well(), self.known, usize::MAX).is_some()
    }

    fn push(&mut self, lock: Lock, mut after: Rehearsal) {
        let step = Step::new(self.end.well(), lock, self.known);
        after.deal_next();
        (self.known, self.end) = (step.next.len(), after);
        self.steps.push(step);
    }

    /// With the computer's choices, to its full length.
    pub fn continued(mut self) -> Self {
        while self.steps.len() < LENGTH && self.known > 0 && self.end.is_in_play() {
            let mut routes = Routes::new(&self.end, Hands::ORDINARY);
            let mut position = routes.position();
            position.see_only(self.known);
            let budget = Budget { depth: LENGTH - self.steps.len(), ..BUDGET };
            let route = routes.find_first(&rank(&position, budget, None, &Cancel::default()).placements());
            let Some((lock, after)) = route.and_then(|route| Some((route.after.lock()?, route.after))) else { break };
            self.push(lock, after);
        }
        self
    }

    pub fn tops_out(&self) -> bool {
        self.end.well().ending().is_some_and(Ending::is_top_out)
    }

    pub fn attack(&self) -> u32 {
        self.steps.iter().map(|step| step.lock.attack).sum()
    }

    pub fn dug(&self) -> u32 {
        self.steps.iter().map(|step| step.lock.garbage_rows).sum()
    }

    /// The one that attacks most, or else the first.
    pub fn best_feat(&self) -> Option<Feat> {
        self.steps.iter().rev().filter(|step| step.feat().is_some()).max_by_key(|step| step.lock.attack)?.feat()
    }
}

/// With the held piece, and the first `known` of those in sight.
fn perfect_clear_in(well: &Well, known: usize, most_pieces: usize) -> Option<Vec<Placement>> {
    let pieces: Vec<PieceKind> =
        well.held().into_iter().chain(well.pieces_in_sight().into_iter().take(known)).collect();
    let field = Field::all_on(well.board()).next().filter(|field| field.pieces() <= most_pieces.min(pieces.len()))?;
    if !can_forecast(well.rules()) {
        return None;
    }
    let way = Problem { field, moves: &moves_in(well), hold: hold_in(well) }.way(pieces, &Cancel::default())?;
    Some(way.into_iter().map(|piece| Placement { piece, spin: Spin::None }).collect())
}
