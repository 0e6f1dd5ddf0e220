//! One thing that a review shows.

use super::comparison::Lesson;
use super::downfall::Downfall;
use super::graded_move::GradedMove;
use super::pick::Pick;
use super::plan::{Plan, PlanStep};
use super::retry::Retry;
use super::topic::Topic;
use crate::bot::{Placement, Position};
use crate::game::{Cell, Key, Setup};
use crate::replay::PlayedMove;

pub struct Finding {
    /// The move's index among all the moves.
    pub index: usize,
    /// From 0.
    pub round: u32,
    /// The piece's place in its round, from 0.
    pub number: u32,
    pub topic: Topic,
    pub downfall: Option<Downfall>,
    pub played: PlanStep,
    pub presses: Vec<Key>,
    /// The hard drop, or else the soft one.
    pub drop_key: Key,
    /// The cells that show what is wrong.
    pub marked: Vec<Cell>,
    /// The better way. It has at least one step.
    pub plan: Vec<PlanStep>,
    pub retry: Retry,
}

impl Finding {
    /// None if there is no better way to show.
    pub(super) fn new(pick: Pick, played: &PlayedMove, graded: &GradedMove, setup: &Setup) -> Option<Self> {
        let Pick { index, topic, downfall } = pick;
        let (position, placement) = (Position::of(played.dealt.well()), Placement::of(&played.lock));
        let lesson = topic.fault().map(|fault| Lesson::new(fault.reason, &position, placement));
        let (plan, retry) = if let Topic::Keys(_) = topic {
            (Plan::as_played(played), Retry::of_keys(setup, played))
        } else {
            let plan = graded.grade.plan(played, lesson.as_ref())?;
            let retry = Retry::of_placement(setup, played, topic.fault(), &plan)?;
            (plan, retry)
        };
        Some(Self {
            index,
            round: played.round,
            number: graded.number,
            topic,
            downfall,
            played: PlanStep::new(played.dealt.well(), played.lock, usize::MAX),
            presses: played.presses.iter().copied().filter(|&key| key != Key::Down).collect(),
            drop_key: if setup.has_key(Key::Drop) { Key::Drop } else { Key::Down },
            marked: lesson.map_or(Vec::new(), |lesson| lesson.marked),
            plan: plan.steps,
            retry,
        })
    }
}
