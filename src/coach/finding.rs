//! One thing that a review shows, and the choice of the few that are worth showing.

use std::cmp::Reverse;

use super::downfall::{self, Downfall};
use super::grade;
use super::plan::{Plan, Step};
use super::reason::Fault;
use super::record::Record;
use super::retry::Retry;
use super::time_lost::{self, Habit};
use crate::bot::Placement;
use crate::game::{Cell, Key, Micros, Setup};
use crate::replay::PlayedMove;

const MOST: usize = 8;
/// So that a review has more than one thing to say.
const MOST_ALIKE: usize = 3;
/// A mistake is often followed by others that it forces.
const PIECES_APART: usize = 3;
/// Larger losses come of a stack that was lost already, and teach no more.
const MOST_TELLING_LOSS: u32 = 600;

#[derive(Clone, Copy)]
pub enum Topic {
    Mistake(Fault),
    /// The stack rose with no mistake to blame.
    Outpaced,
    Keys(Habit),
    Hesitation {
        time: Micros,
        usual: Micros,
    },
}

impl Topic {
    fn is_like(self, other: Self) -> bool {
        match (self, other) {
            (Self::Mistake(one), Self::Mistake(other)) => one.reason == other.reason,
            _ => std::mem::discriminant(&self) == std::mem::discriminant(&other),
        }
    }
}

/// A move that has been chosen.
#[derive(Clone, Copy)]
pub struct Pick {
    pub index: usize,
    topic: Topic,
    downfall: Option<Downfall>,
}

/// Where the last rounds were lost, and then what cost the most: in a race time, and otherwise the search's loss.
pub fn pick(records: &[Record], is_race: bool) -> Vec<Pick> {
    let topic_at = |index: usize| {
        records[index]
            .grade
            .fault
            .filter(|fault| fault.reason.can_lose_a_game())
            .map_or(Topic::Outpaced, Topic::Mistake)
    };
    let lost =
        |downfall: Downfall| Pick { index: downfall.start, topic: topic_at(downfall.start), downfall: Some(downfall) };
    let downfalls = downfall::all(records);
    let mut picks: Vec<Pick> =
        downfalls[downfalls.len().saturating_sub(MOST / 2)..].iter().copied().map(lost).collect();
    let mut candidates = candidates(records, is_race);
    candidates.sort_by_key(|&(cost, ..)| Reverse(cost));
    for (_, index, topic) in candidates {
        let is_mistake = |topic: Topic| matches!(topic, Topic::Mistake(_));
        let is_near =
            |pick: &Pick| pick.index.abs_diff(index) < PIECES_APART && is_mistake(pick.topic) && is_mistake(topic);
        let alike = picks.iter().filter(|pick| pick.topic.is_like(topic)).count();
        if picks.len() < MOST && alike < MOST_ALIKE && !picks.iter().any(is_near) {
            picks.push(Pick { index, topic, downfall: None });
        }
    }
    picks
}

/// Each with its cost and its move's index.
fn candidates(records: &[Record], is_race: bool) -> Vec<(i64, usize, Topic)> {
    let (mut all, usual) = (Vec::new(), time_lost::usual_time(records));
    for (index, record) in records.iter().enumerate() {
        let cost = if is_race { record.lost.placement.0 } else { record.loss().min(MOST_TELLING_LOSS).into() };
        // The last pieces before a top-out could only have put it off.
        let is_too_late = records[index..].iter().take(PIECES_APART).any(|record| record.tops_out);
        all.extend(record.grade.fault.filter(|_| !is_too_late).map(|fault| (cost, index, Topic::Mistake(fault))));
        if record.lost.hesitation > Micros::ZERO {
            all.push((record.lost.hesitation.0, index, Topic::Hesitation { time: record.time, usual }));
        }
    }
    if is_race {
        all.extend(
            time_lost::habits(records).into_iter().map(|habit| (habit.time.0, habit.example, Topic::Keys(habit))),
        );
    }
    all
}

pub struct Finding {
    /// Among all the moves.
    pub index: usize,
    /// Both from 0. The piece is counted within its round.
    pub round: u32,
    pub number: u32,
    pub topic: Topic,
    pub downfall: Option<Downfall>,
    pub played: Step,
    pub presses: Vec<Key>,
    /// The quickest that the rules have.
    pub drop_key: Key,
    /// What is wrong there.
    pub marked: Vec<Cell>,
    /// The better way. It has at least one step.
    pub plan: Vec<Step>,
    pub retry: Retry,
}

impl Finding {
    /// None if there is no way to show.
    pub(super) fn new(pick: Pick, played: &PlayedMove, record: &Record, setup: &Setup) -> Option<Self> {
        let Pick { index, topic, downfall } = pick;
        let placement = Placement::of(&played.lock);
        let plan = match topic {
            Topic::Keys(_) => Plan::as_played(&played.dealt, played.lock, &played.after),
            _ => grade::plan(played, &record.grade)?,
        };
        let retry = match topic {
            Topic::Keys(_) => Retry::of_keys(setup, played),
            Topic::Mistake(fault) => Retry::of_placement(setup, played, Some(fault), &plan)?,
            Topic::Outpaced | Topic::Hesitation { .. } => Retry::of_placement(setup, played, None, &plan)?,
        };
        Some(Self {
            index,
            round: played.round,
            number: record.number,
            topic,
            downfall,
            played: Step::new(played.dealt.well(), played.lock, usize::MAX),
            presses: played.presses.iter().copied().filter(|&key| key != Key::Down).collect(),
            drop_key: if setup.has_key(Key::Drop) { Key::Drop } else { Key::Down },
            marked: if let Topic::Mistake(fault) = topic { fault.cells(&played.board, placement) } else { Vec::new() },
            plan: plan.steps,
            retry,
        })
    }
}
