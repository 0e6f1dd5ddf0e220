//! What everyone in a room is told. Each member is sent the latest as its stream has room.

use super::hub_match::HubMatch;
use crate::net::message::{Record, Roster};
use crate::net::online_match::OnlineMatch;
use crate::net::terms::Terms;

#[derive(Default)]
pub struct SharedState {
    pub terms: Option<Terms>,
    pub terms_changes: u32,
    pub roster: Roster,
    pub roster_changes: u32,
    /// The match that is on, or else the last one.
    pub latest_match: Option<HubMatch>,
}

impl SharedState {
    pub fn set_terms(&mut self, terms: Option<Terms>) {
        self.terms = terms;
        self.terms_changes += 1;
    }

    pub fn set_roster(&mut self, roster: Roster) {
        if roster != self.roster {
            self.roster = roster;
            self.roster_changes += 1;
        }
    }

    pub fn running_match(&mut self) -> Option<&mut HubMatch> {
        self.latest_match.as_mut().filter(|hub_match| !hub_match.state().is_over())
    }

    pub fn match_state(&self) -> Option<&OnlineMatch> {
        self.latest_match.as_ref().map(HubMatch::state)
    }

    pub fn log(&self) -> &[Record] {
        self.latest_match.as_ref().map_or(&[], HubMatch::log)
    }

    /// 0 between rounds.
    pub fn seats_in_round(&self) -> usize {
        let open = self.match_state().filter(|state| state.is_round_open());
        open.and_then(OnlineMatch::call).map_or(0, |call| call.seats.iter().count())
    }
}
