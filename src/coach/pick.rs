//! The choice of the few moves that are worth showing.

use std::cmp::Reverse;

use super::downfall::{self, Downfall};
use super::graded_move::GradedMove;
use super::reason::Reason;
use super::time_lost;
use super::topic::Topic;
use crate::game::Micros;

const MOST_FINDINGS: usize = 8;
/// Findings of one topic are limited, so that a review has more than one thing to say.
const MOST_ALIKE: usize = 3;
/// A mistake is often followed by others that it forces.
const PIECES_APART: usize = 3;
/// Larger losses come of a stack that was lost already, and teach no more.
const MOST_TELLING_LOSS: u32 = 600;
/// Small flaws of one kind are a finding once there are this many, and at least one piece in `PIECES_PER_FLAW` has one.
const FEWEST_SMALL_FLAWS: usize = 3;
const PIECES_PER_FLAW: usize = 15;
/// A second well that lasts so many pieces was not just waiting for a piece in sight.
const LASTING_PIECES: usize = 10;

/// A move that has been chosen to become a finding.
#[derive(Clone, Copy)]
pub struct Pick {
    pub index: usize,
    pub topic: Topic,
    pub downfall: Option<Downfall>,
}

/// Picks where the last rounds were lost, then the flaws that add up, and then what cost the most. The cost is time in a
/// race, and otherwise the search's loss.
pub fn pick(moves: &[GradedMove], is_race: bool) -> Vec<Pick> {
    let topic_at = |index: usize| moves[index].harmful_flaw().map_or(Topic::Outpaced, Topic::Mistake);
    let lost =
        |downfall: Downfall| Pick { index: downfall.start, topic: topic_at(downfall.start), downfall: Some(downfall) };
    let downfalls = downfall::all(moves);
    let mut picks: Vec<Pick> =
        downfalls[downfalls.len().saturating_sub(MOST_FINDINGS / 2)..].iter().copied().map(lost).collect();
    for reason in [Reason::Hole, Reason::Buried] {
        picks.extend(small_flaws(moves, reason, &picks));
    }
    picks.extend(two_wells(moves, &picks));
    let mut candidates = candidates(moves, is_race);
    candidates.sort_by_key(|&(cost, ..)| Reverse(cost));
    for (_, index, topic) in candidates {
        let is_mistake = |topic: Topic| matches!(topic, Topic::Mistake(_));
        let is_near =
            |pick: &Pick| pick.index.abs_diff(index) < PIECES_APART && is_mistake(pick.topic) && is_mistake(topic);
        let alike = picks.iter().filter(|pick| pick.topic.is_like(topic)).count();
        // Every hesitation gets the same advice.
        let most_alike = if let Topic::Hesitation { .. } = topic { 1 } else { MOST_ALIKE };
        if picks.len() < MOST_FINDINGS && alike < most_alike && !picks.iter().any(is_near) {
            picks.push(Pick { index, topic, downfall: None });
        }
    }
    picks
}

/// The costliest move that has not been picked, on a stack with room if possible, where the choice is easiest to see.
fn clearest_example(indices: impl IntoIterator<Item = usize>, moves: &[GradedMove], picks: &[Pick]) -> Option<usize> {
    let unpicked = indices.into_iter().filter(|&index| picks.iter().all(|pick| pick.index != index));
    unpicked.max_by_key(|&index| (moves[index].has_room, moves[index].grade.loss))
}

fn small_flaws(moves: &[GradedMove], reason: Reason, picks: &[Pick]) -> Option<Pick> {
    let flaw_at = |index: usize| moves[index].grade.flaw.filter(|flaw| flaw.reason == reason);
    let mut flawed: Vec<usize> = (0..moves.len()).filter(|&index| flaw_at(index).is_some()).collect();
    let (times, pieces) = (flawed.len(), moves.len());
    flawed.retain(|&index| moves[index].grade.fault().is_none());
    if flawed.len() < FEWEST_SMALL_FLAWS || times * PIECES_PER_FLAW < pieces {
        return None;
    }
    let index = clearest_example(flawed, moves, picks)?;
    Some(Pick { index, topic: Topic::SmallFlaws { example: flaw_at(index)?, times, pieces }, downfall: None })
}

/// The longest stretch with a second well, among those that lasted and ran out of room.
fn two_wells(moves: &[GradedMove], picks: &[Pick]) -> Option<Pick> {
    let indices: Vec<usize> = (0..moves.len()).collect();
    let stretches = indices.chunk_by(|&one, &next| moves[one].leaves_second_well && moves[next].leaves_second_well);
    let ran_out_of_room = |stretch: &[usize]| stretch.iter().any(|&index| !moves[index].has_room);
    let harmful = stretches.filter(|stretch| stretch.len() >= LASTING_PIECES && ran_out_of_room(stretch));
    let stretch = harmful.max_by_key(|stretch| stretch.len())?;
    let costly = stretch.iter().copied().filter(|&index| moves[index].grade.loss > 0);
    let index = clearest_example(costly, moves, picks)?;
    Some(Pick { index, topic: Topic::TwoWells { pieces: stretch.len() }, downfall: None })
}

/// Everything that could be a finding, as its cost, its move's index and its topic.
fn candidates(moves: &[GradedMove], is_race: bool) -> Vec<(i64, usize, Topic)> {
    let (mut all, usual) = (Vec::new(), time_lost::usual_time(moves));
    for (index, graded) in moves.iter().enumerate() {
        let cost = if is_race { graded.lost.placement.0 } else { graded.fault_loss().min(MOST_TELLING_LOSS).into() };
        // The last pieces before a top-out could only have put it off.
        let is_too_late = moves[index..].iter().take(PIECES_APART).any(|graded| graded.tops_out);
        all.extend(graded.grade.fault().filter(|_| !is_too_late).map(|fault| (cost, index, Topic::Mistake(fault))));
        if graded.lost.hesitation > Micros::ZERO {
            all.push((graded.lost.hesitation.0, index, Topic::Hesitation { time: graded.time, usual }));
        }
    }
    if is_race {
        all.extend(time_lost::habits(moves).into_iter().map(|habit| (habit.time.0, habit.example, Topic::Keys(habit))));
    }
    all
}
