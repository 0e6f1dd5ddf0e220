//! The coach: grades each placement of a game against the computer's best, by the mode's own goal.

use std::sync::atomic::AtomicBool;

use super::evaluate::find_slot;
use super::movegen::Spot;
use super::stack::Stack;
use super::weights::Feature;
use super::{Budget, Placement, Position, Weights, search};
use crate::game::{Setup, Spin, Well};
use crate::replay::Move;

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
    /// The key of a text that says what was wrong; None if the loss is negligible.
    pub reason: Option<&'static str>,
}

pub fn can_review(setup: &Setup) -> bool {
    setup.rules.is_like_modern() && setup.sides() == 1
}

/// The computer's choice for the piece in play.
pub fn hint(well: &Well) -> Option<Placement> {
    let ranking =
        search(&Position::of(well), &Weights::for_mode(well.choice().mode), BUDGET, None, &AtomicBool::new(false));
    ranking.placements().first().copied()
}

pub fn grade(played: &Move) -> Grade {
    let position = Position { board: played.board.clone(), active: None, ..Position::of(&played.dealt) };
    let weights = Weights::for_mode(played.dealt.choice().mode);
    let best_of = |forced| search(&position, &weights, BUDGET, forced, &AtomicBool::new(false)).moves.first().copied();
    // Each gets the whole beam to itself, so that the two values can be compared.
    let value = |placement| best_of(Some(placement)).map_or(0, |(_, value)| value);
    let played = Placement { piece: played.lock.piece, spin: played.lock.clear.spin };
    let is_other =
        |best: &Placement| (best.piece.sorted_cells(), best.spin) != (played.piece.sorted_cells(), played.spin);
    let rival = best_of(None).map(|(best, _)| best).filter(is_other);
    match rival.map(|best| (best, weights.to_hundredths(value(best) - value(played)).min(LARGEST_LOSS))) {
        Some((best, loss @ 1..)) => {
            let reason =
                (loss as u32 >= NEGLIGIBLE_LOSS).then(|| reason(&position, played, best, weights[Feature::Attack] > 0));
            Grade { played, best, loss: loss as u32, reason }
        }
        _ => Grade { played, best: played, loss: 0, reason: None },
    }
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
        let lines = placement.map_or(0, |placement| stack.place(Spot::of(placement)).count_ones());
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

fn reason(position: &Position, played: Placement, best: Placement, values_attack: bool) -> &'static str {
    let stack = Stack::of(&position.board);
    let [before, own, other] = [None, Some(played), Some(best)].map(|placement| Facts::after(stack, placement));
    let covers_well = before.well().is_some_and(|x| own.heights[x] >= before.heights[x] + 3 && own.lines == 0);
    let breaks_chain = position.chain.difficult && (1..4).contains(&own.lines) && played.spin == Spin::None;
    let reasons = [
        (values_attack && best.spin == Spin::Full && other.lines > 0 && played.spin != Spin::Full, "spin"),
        (covers_well && own.holes > other.holes, "well"),
        (own.holes > other.holes.max(before.holes), "hole"),
        (values_attack && before.has_slot && !own.has_slot && played.spin == Spin::None, "slot"),
        (other.lines > own.lines, "clear"),
        (values_attack && breaks_chain && other.lines == 0, "chain"),
        (own.cover > other.cover.max(before.cover), "buried"),
        (own.height > other.height && own.height > 12, "height"),
        (own.roughness > other.roughness, "surface"),
    ];
    reasons.into_iter().find(|&(applies, _)| applies).map_or("queue", |(_, reason)| reason)
}
