//! What the search thinks of each placement of one piece.

use std::cmp::Reverse;

use super::comparison::looks_careless;
use super::plan::{BUDGET, FAVOURITES};
use super::shape::StackShape;
use crate::bot::{Hands, Placement, Position, Routes, first_moves, rank};
use crate::game::{Rehearsal, Spin};
use crate::util::task::Cancel;

/// Smaller differences are within the search's own noise.
pub const NEGLIGIBLE_LOSS: u32 = 100;
/// Missing a race's finish, or losing the game, counts as no more than this.
const LARGEST_LOSS: i32 = 2000;

/// The placements of one piece, and the best of them.
pub struct Judge {
    pub routes: Routes,
    pub position: Position,
    pub best: Placement,
    /// The few that the search likes most.
    pub favourites: Vec<Placement>,
    /// None until a loss is first asked for.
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

    /// The placement to advise. If the best or the played one looks careless, a placement that does not is easier to learn
    /// from, so long as it saves most of `loss`. One of the piece that was played is preferred.
    pub fn placement_to_advise(&mut self, played: Placement, loss: u32) -> Placement {
        if !looks_careless(&self.position, self.best) && !looks_careless(&self.position, played) {
            return self.best;
        }
        let mut clean = self.favourites.clone();
        clean.retain(|&placement| !looks_careless(&self.position, placement));
        clean.sort_by_key(|placement| placement.piece.kind != played.piece.kind);
        for placement in clean {
            if 2 * self.loss(placement) < loss && self.routes.find(placement).is_some() {
                return placement;
            }
        }
        self.best
    }

    /// The spin that clears most, with its loss. The search often keeps one for later, which teaches nothing.
    pub fn spin_to_take(&mut self) -> Option<(Placement, u32)> {
        let lines = |placement: Placement| StackShape::after(&self.position.board, placement).lines;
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
