//! The review of one seat's game.

use super::finding::Finding;
use super::graded_move::{GradedMove, TimeLost};
use super::pick::pick;
use super::setups::{Opening, forgive_what_paid_off};
use super::time_lost;
use crate::game::{Micros, Objective, Seat};
use crate::replay::{Moves, PlayedMove, Timeline};
use crate::util::task::Cancel;

pub struct Review {
    pub moves: Vec<GradedMove>,
    /// The few things to look at, the most important first.
    pub findings: Vec<Finding>,
    /// Whether time is what counts.
    pub is_race: bool,
}

impl Review {
    /// `report` gets how many moves are done, and how many there are. A cancelled review covers only those that are done.
    pub fn of(timeline: &Timeline, seat: Seat, cancel: &Cancel, mut report: impl FnMut(usize, usize)) -> Self {
        let setup = timeline.replay().setup();
        let (mut moves, mut opening) = (Vec::new(), Opening::default());
        let played_moves = || Moves::of(timeline, seat).map(PlayedMove::on_dealt_board);
        let count = played_moves().len();
        for played in played_moves().take_while(|_| !cancel.is_set()) {
            moves.push(GradedMove::of(&played));
            opening.follow(&played, &mut moves);
            report(moves.len(), count);
        }
        forgive_what_paid_off(&mut moves);
        let is_race = matches!(setup.kind.objective(), Objective::ClearLines(_) | Objective::ClearGarbage(_));
        if is_race {
            time_lost::fill_in(&mut moves);
        }
        let picks = pick(&moves, is_race);
        let wanted = picks.iter().map(|pick| pick.index + 1).max().unwrap_or(0);
        let mut findings: Vec<Option<Finding>> = picks.iter().map(|_| None).collect();
        for (index, played) in played_moves().take(wanted).enumerate().take_while(|_| !cancel.is_set()) {
            for (pick, finding) in picks.iter().zip(&mut findings).filter(|(pick, _)| pick.index == index) {
                *finding = Finding::new(*pick, &played, &moves[index], setup);
            }
        }
        Self { moves, findings: findings.into_iter().flatten().collect(), is_race }
    }

    /// The share of the pieces that have no fault, and in a race have lost no time.
    pub fn clean_percent(&self) -> usize {
        let is_clean = |graded: &&GradedMove| {
            let wastes_keys = self.is_race && graded.wasted_keys > 0;
            graded.grade.fault().is_none() && !wastes_keys && graded.lost.total() == Micros::ZERO
        };
        (100 * self.moves.iter().filter(is_clean).count()).checked_div(self.moves.len()).unwrap_or(100)
    }

    pub fn wasted_keys(&self) -> u32 {
        self.moves.iter().map(|graded| graded.wasted_keys).sum()
    }

    pub fn time_lost(&self) -> TimeLost {
        self.moves.iter().fold(TimeLost::default(), |sum, GradedMove { lost, .. }| TimeLost {
            keys: sum.keys + lost.keys,
            hesitation: sum.hesitation + lost.hesitation,
            placement: sum.placement + lost.placement,
        })
    }

    /// For each piece, from 0 for a clean one to 1 for a blunder. The scale is fixed, so a good game's is low.
    pub fn costs(&self) -> Vec<f32> {
        const BLUNDER_LOSS: f32 = 800.0;
        const BLUNDER_PIECES: i64 = 4;
        let blunder_time = (time_lost::usual_time(&self.moves) * BLUNDER_PIECES).max(Micros(1));
        let cost = |graded: &GradedMove| {
            if self.is_race {
                graded.lost.total().0 as f32 / blunder_time.0 as f32
            } else {
                graded.fault_loss() as f32 / BLUNDER_LOSS
            }
        };
        self.moves.iter().map(|graded| cost(graded).min(1.0)).collect()
    }
}
