//! The referee of a match: passes attacks on, judges rounds and starts the next.

use serde::{Deserialize, Serialize};

use super::garbage::TRAVEL_TIME;
use super::time::ms;
use super::{Ending, Handling, Micros, Player, Setup};

/// How long a round's end stays on the screen.
const BREAK: Micros = ms(2000);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terms {
    /// Rows of garbage that one side starts with: the left if positive, the right if negative.
    pub handicap: i32,
    pub right_handling: Handling,
}

impl Terms {
    pub const LARGEST_HANDICAP: i32 = 10;

    pub fn handicap_of(&self, side: usize) -> i32 {
        if side == 0 { self.handicap } else { -self.handicap }.max(0)
    }

    pub fn is_valid(&self) -> bool {
        (-Self::LARGEST_HANDICAP..=Self::LARGEST_HANDICAP).contains(&self.handicap)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    /// None is a draw.
    pub winner: Option<usize>,
    pub at: Micros,
    ends_match: bool,
}

#[derive(Clone, Default)]
pub struct Bout {
    round: u32,
    wins: [u32; 2],
    verdict: Option<Verdict>,
}

impl Bout {
    pub fn round(&self) -> u32 {
        self.round
    }

    pub fn wins(&self) -> [u32; 2] {
        self.wins
    }

    /// Set from the end of a round until the next one's countdown.
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    pub(super) fn ended_at(&self) -> Option<Micros> {
        self.verdict.filter(|verdict| verdict.ends_match).map(|verdict| verdict.at)
    }

    pub(super) fn deadline(&self, players: &[Player]) -> Option<Micros> {
        match self.verdict {
            Some(verdict) => (!verdict.ends_match).then_some(verdict.at + BREAK),
            None => Micros::earliest(players.iter().flat_map(|player| [player.deadline(), ruling_due(player)])),
        }
    }

    pub(super) fn referee(&mut self, now: Micros, players: &mut [Player], setup: &Setup) {
        let is_due = players.iter().any(|player| ruling_due(player) == Some(now));
        let [left, right] = players else { return };
        if self.verdict.take().is_some() {
            self.round += 1;
            for (side, player) in [left, right].into_iter().enumerate() {
                let mut next = Player::new(setup, side, self.round, now + setup.countdown);
                next.succeed(player);
                *player = next;
            }
        } else if is_due {
            let left = left.well_mut();
            let right = right.well_mut();
            let at = now - Micros(1);
            left.send_attack(right, at + TRAVEL_TIME);
            right.send_attack(left, at + TRAVEL_TIME);
            self.judge([left.ending(), right.ending()], at, setup.goal);
        }
    }

    /// Rules on a forfeit between two rounds, when no other ruling is to come.
    pub(super) fn concede(&mut self, side: usize, at: Micros, rounds_to_win: u32) {
        self.judge([0, 1].map(|each| (each == side).then_some(Ending::Forfeit)), at, rounds_to_win);
    }

    fn judge(&mut self, endings: [Option<Ending>; 2], at: Micros, rounds_to_win: u32) {
        let winner = match endings {
            [None, None] => return,
            [None, Some(_)] => Some(0),
            [Some(_), None] => Some(1),
            [Some(_), Some(_)] => None,
        };
        if let Some(side) = winner {
            self.wins[side] += 1;
        }
        let ends_match = self.wins.contains(&rounds_to_win) || endings.contains(&Some(Ending::Forfeit));
        self.verdict = Some(Verdict { winner, at, ends_match });
    }
}

/// An attack or a top-out is ruled on just after its instant, when both sides have done all they do in it.
fn ruling_due(player: &Player) -> Option<Micros> {
    let well = player.well();
    (well.has_outgoing() || well.ending().is_some()).then_some(well.now + Micros(1))
}
