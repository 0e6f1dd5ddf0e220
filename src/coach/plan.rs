//! The next few pieces, each played by keys in the engine. Only pieces that were in sight at the start count.

use super::comparison::Lesson;
use super::feat::Feat;
use crate::bot::solver::forecast::{can_forecast, hold_in, moves_in};
use crate::bot::solver::{Field, Problem};
use crate::bot::{Budget, Hands, Placement, Routes, rank};
use crate::game::{Board, Ending, Lock, PieceKind, Rehearsal, Spin, Well};
use crate::replay::PlayedMove;
use crate::util::task::Cancel;

/// The coach looks as far ahead as it shows.
pub const LENGTH: usize = 5;
pub const BUDGET: Budget = Budget::beam(40, LENGTH);
/// This many of the search's first choices are all fair moves.
pub const FAVOURITES: usize = 6;
/// Nobody is blamed for missing a perfect clear that takes more.
const MOST_PERFECT_CLEAR_PIECES: usize = 4;

#[derive(Clone)]
pub struct PlanStep {
    /// The board before the lock.
    pub board: Board,
    pub lock: Lock,
    /// Whether it takes a hold.
    pub holds: bool,
    /// Rows of garbage that have come up since the step before.
    pub rows_risen: u32,
    /// What waits in the hold after the lock.
    pub held: Option<PieceKind>,
    /// The queue after the lock, as far as it is known.
    pub next: Vec<PieceKind>,
}

impl PlanStep {
    /// For a lock of the well's piece in play, or of the one that a hold brings in. `known` is how many pieces
    /// of the queue may be shown, counting the one in play.
    pub fn new(well: &Well, lock: Lock, known: usize) -> Self {
        let queue = well.pieces_in_sight();
        let holds = queue.first().is_some_and(|&kind| kind != lock.piece.kind);
        let used = 1 + usize::from(holds && well.held().is_none());
        Self {
            board: well.board().clone(),
            lock,
            holds,
            rows_risen: 0,
            held: if holds { queue.first().copied() } else { well.held() },
            next: queue.into_iter().take(known).skip(used).collect(),
        }
    }

    pub fn feat(&self) -> Option<Feat> {
        Feat::of(self.lock.piece.kind, self.lock.clear)
    }
}

#[derive(Clone)]
pub struct Plan {
    pub steps: Vec<PlanStep>,
    /// The seat after the last step, with the next piece in play.
    end: Rehearsal,
    /// How many pieces are known at `end`, counting the one in play.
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

    /// The one step of a move that was played, which may have taken quicker hands than the coach's.
    pub fn as_played(played: &PlayedMove) -> Self {
        let mut plan = Self::empty(&played.dealt);
        plan.push(played.lock, played.after.clone());
        plan
    }

    /// The shortest way to a perfect clear, if it takes only a few pieces. Garbage that enters on the way spoils it.
    pub fn to_perfect_clear(start: &Rehearsal) -> Option<Self> {
        let way = perfect_clear_in(start.well(), start.well().pieces_in_sight().len(), MOST_PERFECT_CLEAR_PIECES)?;
        Self::along(start, &way).filter(|plan| plan.steps.last().is_some_and(|step| step.lock.clear.perfect))
    }

    /// Whether a perfect clear has been made, or can follow with the pieces that are known.
    pub fn keeps_perfect_clear(&self) -> bool {
        self.steps.iter().any(|step| step.lock.clear.perfect)
            || perfect_clear_in(self.end.well(), self.known, usize::MAX).is_some()
    }

    fn push(&mut self, lock: Lock, mut after: Rehearsal) {
        let step = PlanStep { rows_risen: self.rows_risen(), ..PlanStep::new(self.end.well(), lock, self.known) };
        after.deal_next();
        (self.known, self.end) = (step.next.len(), after);
        self.steps.push(step);
    }

    /// Adds the computer's choices, up to the full length. With a `lesson` it keeps to that advice, or ends where it cannot.
    pub fn continued(mut self, lesson: Option<&Lesson>) -> Self {
        while self.steps.len() < LENGTH && self.known > 0 && self.end.is_in_play() {
            let mut routes = Routes::new(&self.end, Hands::ORDINARY);
            let mut position = routes.position();
            position.see_only(self.known);
            let budget = Budget { depth: LENGTH - self.steps.len(), ..BUDGET };
            let mut choices = rank(&position, budget, None, &Cancel::default()).placements();
            if let Some(lesson) = lesson {
                choices.truncate(FAVOURITES);
                choices.retain(|&placement| !lesson.forbids(&position, placement));
            }
            let route = routes.find_first(&choices);
            let Some((lock, after)) = route.and_then(|route| Some((route.after.lock()?, route.after))) else { break };
            self.push(lock, after);
        }
        self
    }

    /// Rows of garbage that have come up since its last step.
    pub fn rows_risen(&self) -> u32 {
        let Some(step) = self.steps.last() else { return 0 };
        // The lock may have cleared rows that rose under the piece, which the step's board lacks.
        let left_or_cleared = self.end.well().board().garbage_rows().len() + step.lock.garbage_rows;
        left_or_cleared.saturating_sub(step.board.garbage_rows().len())
    }

    pub fn tops_out(&self) -> bool {
        self.end.well().ending().is_some_and(Ending::is_top_out)
    }

    pub fn attack(&self) -> u32 {
        self.steps.iter().map(|step| step.lock.attack).sum()
    }

    /// The feat that attacks most, or of equal ones the first.
    pub fn best_feat(&self) -> Option<Feat> {
        self.steps.iter().rev().filter(|step| step.feat().is_some()).max_by_key(|step| step.lock.attack)?.feat()
    }
}

/// A way to a perfect clear with the held piece and the first `known` of those in sight.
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
