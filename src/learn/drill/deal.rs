//! The pieces of one try at a plan.

use std::collections::HashSet;

use strum::VariantArray;

use super::plan::{Plan, PlanProgress, placement_on};
use super::step::{Placed, Step};
use crate::bot::movegen::BitBoard;
use crate::bot::solver::Pattern;
use crate::game::{PieceKind, Random};
use crate::learn::Puzzle;

/// Bags suit a plan if at least `FEWEST_BUILT` of `SAMPLE` deals can build it.
const SAMPLE: usize = 100;
const FEWEST_BUILT: usize = 3;
/// How often all the bags are dealt again, to find some that build the plan.
const MOST_REDEALS: usize = 1000;
/// The same, where the first bag stays.
const MOST_LATER_REDEALS: usize = 29;

#[derive(Clone, Copy, Debug, Default, PartialEq, VariantArray)]
pub enum Side {
    /// Whichever the pieces can build.
    #[default]
    Either,
    AsDrawn,
    Mirrored,
}

pub struct Deal {
    pub plan: Plan,
    /// It has no goal, since the plan is the judge.
    pub puzzle: Puzzle,
    pub can_be_built: bool,
}

pub struct Dealer {
    plan: Plan,
    /// False for a plan that bags hardly ever build. It is dealt just its own pieces.
    deals_bags: bool,
}

impl Deal {
    fn new(plan: Plan, pieces: Vec<PieceKind>) -> Self {
        let puzzle = Puzzle { board: plan.start().clone(), queue: Pattern::of(pieces), ..Puzzle::default() };
        Self { can_be_built: plan.way(PlanProgress::default(), &puzzle.start(0)).is_some(), plan, puzzle }
    }
}

impl Dealer {
    pub fn new(plan: Plan) -> Self {
        let with_bags = Self { plan, deals_bags: true };
        let random = &mut Random::new(0, 0);
        let mut built = 0;
        for _ in 0..SAMPLE {
            built += usize::from(with_bags.deal(Side::Either, random).can_be_built);
            if built == FEWEST_BUILT {
                return with_bags;
            }
        }
        Self { deals_bags: false, ..with_bags }
    }

    pub fn deals_bags(&self) -> bool {
        self.deals_bags
    }

    pub fn deal(&self, side: Side, random: &mut Random) -> Deal {
        let first_bag = bag(random);
        self.deal_after(first_bag, side, random)
    }

    /// The first bag is left to chance, as in a game. The later ones are drawn again if they cannot finish the shape.
    pub fn deal_for_play(&self, side: Side, random: &mut Random) -> Deal {
        let first_bag = bag(random);
        first_buildable(MOST_LATER_REDEALS, &mut || self.deal_after(first_bag, side, random))
    }

    fn deal_after(&self, first_bag: [PieceKind; 7], side: Side, random: &mut Random) -> Deal {
        let is_mirrored = side == Side::Mirrored || (side == Side::Either && random.below(2) == 1);
        let plan = if is_mirrored { self.plan.mirrored() } else { self.plan.clone() };
        let pieces = if self.deals_bags { bags_for(&plan, first_bag, random) } else { own_pieces(&plan, random) };
        let deal = Deal::new(plan, pieces.clone());
        if deal.can_be_built || side != Side::Either { deal } else { Deal::new(deal.plan.mirrored(), pieces) }
    }

    /// Deals until the pieces can build it, or it is clear that none will.
    pub fn deal_buildable(&self, side: Side, random: &mut Random) -> Deal {
        let most_redeals = if self.deals_bags { MOST_REDEALS } else { 0 };
        first_buildable(most_redeals, &mut || self.deal(side, random))
    }
}

/// The last deal, if none can be built.
fn first_buildable(most_redeals: usize, deal: &mut dyn FnMut() -> Deal) -> Deal {
    for _ in 0..most_redeals {
        let dealt = deal();
        if dealt.can_be_built {
            return dealt;
        }
    }
    deal()
}

fn bag(random: &mut Random) -> [PieceKind; 7] {
    let mut bag = PieceKind::ALL;
    random.shuffle(&mut bag);
    bag
}

/// Enough whole bags for the plan and one piece more, which may stay in the hold.
fn bags_for(plan: &Plan, first: [PieceKind; 7], random: &mut Random) -> Vec<PieceKind> {
    let later = (0..plan.pieces() / 7).flat_map(|_| bag(random));
    first.into_iter().chain(later).collect()
}

/// The plan's pieces in an order that builds it, but with some neighbours swapped, which a hold puts right.
fn own_pieces(plan: &Plan, random: &mut Random) -> Vec<PieceKind> {
    let mut pieces = Vec::new();
    for step in &plan.steps {
        let as_listed = || step.targets.iter().map(|target| target.kind).collect();
        pieces.extend(any_order(step, 0, &mut HashSet::new(), random).unwrap_or_else(as_listed));
    }
    for pair in pieces.chunks_mut(2) {
        random.shuffle(pair);
    }
    // One piece more, which may stay in the hold.
    pieces.push(random.pick(&PieceKind::ALL));
    pieces
}

/// A random order in which the targets that are left can be placed.
fn any_order(step: &Step, placed: Placed, failed: &mut HashSet<Placed>, random: &mut Random) -> Option<Vec<PieceKind>> {
    if placed == step.all_placed() {
        return Some(Vec::new());
    }
    let grid = BitBoard::of(&step.field(placed));
    let mut left = step.targets_left(placed);
    random.shuffle(&mut left);
    for (bit, target) in left {
        if failed.contains(&(placed | bit)) || placement_on(&grid, target).is_none() {
            continue;
        }
        if let Some(rest) = any_order(step, placed | bit, failed, random) {
            return Some([vec![target.kind], rest].concat());
        }
    }
    failed.insert(placed);
    None
}
