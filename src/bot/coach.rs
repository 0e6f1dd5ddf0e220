//! The coach: grades each placement of a game against the computer's best, by the mode's own goal.

use serde::Serialize;

use super::movegen::PackedPlacement;
use super::search::{Feature, Stack, find_slot};
use super::{Budget, Placement, Position, Weights, can_play, search};
use crate::game::{Setup, Spin, Well};
use crate::replay::PlayedMove;
use crate::util::task::Cancel;

const BUDGET: Budget = Budget::beam(40, 6);
/// Smaller differences are within the search's own noise.
pub const NEGLIGIBLE_LOSS: u32 = 100;
/// Missing a race's finish, or losing the game, counts as no more than this.
const LARGEST_LOSS: i32 = 2000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grade {
    pub played: Placement,
    pub best: Placement,
    /// A hundred is worth about a line of attack, or in a race half a hole.
    pub loss: u32,
    /// None if the loss is negligible.
    pub reason: Option<Reason>,
}

/// What was wrong with a placement. `review` prints these names.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Spin,
    Well,
    Hole,
    Slot,
    Clear,
    Chain,
    Buried,
    Height,
    Surface,
    /// Nothing that the board shows: the next pieces fit the other place better.
    Queue,
}

pub fn can_review(setup: &Setup) -> bool {
    setup.seats.len() == 1 && can_play(setup.rules())
}

pub fn can_hint(setup: &Setup) -> bool {
    setup.mode().permissions().hint && can_play(setup.rules())
}

/// The computer's choice for the piece in play.
pub fn hint(well: &Well) -> Option<Placement> {
    let weights = Weights::for_objective(well.progress().objective());
    search(&Position::of(well), &weights, BUDGET, None, &Cancel::default()).placements().first().copied()
}

pub fn grade(played: &PlayedMove) -> Grade {
    let well = &played.dealt.well;
    let position = Position { board: played.board.clone(), active: None, ..Position::of(well) };
    let weights = Weights::for_objective(well.progress().objective());
    let best_of = |forced| search(&position, &weights, BUDGET, forced, &Cancel::default()).moves.first().copied();
    let played = Placement { piece: played.lock.piece, spin: played.lock.clear.spin };
    let flawless = Grade { played, best: played, loss: 0, reason: None };
    let Some(best) = best_of(None).map(|ranked| ranked.placement) else { return flawless };
    if best.piece.sorted_cells() == played.piece.sorted_cells() && best.spin == played.spin {
        return flawless;
    }
    // Each gets the whole beam to itself, so that the two values can be compared.
    let value = |placement| best_of(Some(placement)).map_or(0, |ranked| ranked.value);
    let loss = weights.to_hundredths(value(best) - value(played)).clamp(0, LARGEST_LOSS) as u32;
    if loss == 0 {
        return flawless;
    }
    let values_attack = weights[Feature::Attack] > 0;
    let reason = (loss >= NEGLIGIBLE_LOSS).then(|| reason(&position, played, best, values_attack));
    Grade { played, best, loss, reason }
}

/// What can be seen on the board after a placement.
struct Facts {
    lines: u32,
    holes: u32,
    /// Blocks that lie over holes.
    cover: u32,
    height: i32,
    roughness: i32,
    has_slot: bool,
    heights: [i32; 10],
}

impl Facts {
    fn after(mut stack: Stack, placement: Option<Placement>) -> Self {
        let lines = placement.map_or(0, |placement| stack.place(PackedPlacement::of(placement)).count_ones());
        let heights = stack.heights();
        Self {
            lines,
            holes: stack.0.iter().zip(heights).map(|(column, height)| height as u32 - column.count_ones()).sum(),
            cover: stack.0.iter().map(|column| column.count_ones() - column.trailing_ones()).sum(),
            height: heights.into_iter().max().unwrap_or(0),
            roughness: heights.windows(2).map(|pair| (pair[0] - pair[1]).abs()).sum(),
            has_slot: find_slot(&stack).is_some(),
            heights,
        }
    }

    /// The column that is three or more rows below both its neighbours.
    fn well(&self) -> Option<usize> {
        let wall = |x: Option<usize>| x.and_then(|x| self.heights.get(x)).copied().unwrap_or(i32::MAX);
        (0..10_usize).find(|&x| wall(x.checked_sub(1)).min(wall(Some(x + 1))) - self.heights[x] >= 3)
    }
}

fn reason(position: &Position, played: Placement, best: Placement, values_attack: bool) -> Reason {
    let stack = Stack::of(&position.board);
    let [before, own, other] = [None, Some(played), Some(best)].map(|placement| Facts::after(stack, placement));
    let covers_well = before.well().is_some_and(|x| own.heights[x] >= before.heights[x] + 3 && own.lines == 0);
    let breaks_chain = position.chain.back_to_back && (1..4).contains(&own.lines) && played.spin == Spin::None;
    let reasons = [
        (values_attack && best.spin == Spin::Full && other.lines > 0 && played.spin != Spin::Full, Reason::Spin),
        (covers_well && own.holes > other.holes, Reason::Well),
        (own.holes > other.holes.max(before.holes), Reason::Hole),
        (values_attack && before.has_slot && !own.has_slot && played.spin == Spin::None, Reason::Slot),
        (other.lines > own.lines, Reason::Clear),
        (values_attack && breaks_chain && other.lines == 0, Reason::Chain),
        (own.cover > other.cover.max(before.cover), Reason::Buried),
        (own.height > other.height && own.height > 12, Reason::Height),
        (own.roughness > other.roughness, Reason::Surface),
    ];
    reasons.into_iter().find(|&(applies, _)| applies).map_or(Reason::Queue, |(_, reason)| reason)
}
