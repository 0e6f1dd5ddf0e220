//! What a well is played under. Play does not change it, and neither does an undo.

use std::sync::Arc;

use crate::game::rotation::{self, Rotation};
use crate::game::rules::{GarbageRules, Situation, Volley};
use crate::game::{Clear, GarbageTerms, Micros, PuzzleGoal, Rules, Seat, Setup};

#[derive(Clone)]
pub struct WellSetup {
    pub rules: Arc<Rules>,
    pub is_in_match: bool,
    pub puzzle_goal: Option<Arc<PuzzleGoal>>,
    pub garbage_terms: GarbageTerms,
    starts_at: Micros,
    // These two are cached, since working them out compares rotation tables.
    pub counts_finesse: bool,
    turns_by_srs_plus: bool,
}

impl WellSetup {
    pub fn new(setup: &Setup, seat: Seat, starts_at: Micros) -> Self {
        let mut own = Self {
            rules: setup.kind.rules.clone(),
            is_in_match: setup.mode().is_match(),
            puzzle_goal: setup.puzzle_goal.clone(),
            garbage_terms: setup.kind.garbage,
            starts_at,
            counts_finesse: setup.rules().has_finesse(),
            turns_by_srs_plus: false,
        };
        own.set_srs_plus(setup.seats[seat.0].handling.srs_plus);
        own
    }

    pub fn set_srs_plus(&mut self, is_wanted: bool) {
        self.turns_by_srs_plus = is_wanted && self.rules.has_handling() && self.rules.rotation == rotation::SRS;
    }

    pub fn rotation(&self) -> &Rotation {
        if self.turns_by_srs_plus { &rotation::SRS_PLUS } else { &self.rules.rotation }
    }

    pub fn round_time(&self, now: Micros) -> Micros {
        now - self.starts_at
    }

    /// None in rules without an attack.
    pub fn garbage_rules(&self) -> Option<GarbageRules> {
        let rules = self.rules.attack?.garbage;
        Some(GarbageRules { messiness: rules.messiness.max(self.garbage_terms.messiness), ..rules })
    }

    /// The attacks of a clear. `chain_length` is that of the back-to-back chain before it.
    pub fn volley(&self, clear: Clear, garbage_rows: u32, chain_length: u32, locked_at: Micros) -> Volley {
        let Some(attack) = &self.rules.attack else { return Volley::default() };
        let situation = Situation {
            clears_garbage: garbage_rows > 0,
            broken_chain: if clear.back_to_back { 0 } else { chain_length },
            elapsed: self.round_time(locked_at),
        };
        attack.volley(clear, situation)
    }
}
