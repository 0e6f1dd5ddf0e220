//! How far one player has got in a mode. It is fed each lock, and says what follows.

use super::definition::StartingField;
use super::{Mode, Objective, PuzzleGoal};
use crate::game::Lock;

#[derive(Clone, Copy)]
pub struct Stage {
    pub number: u32,
    pub lines_left: u32,
    /// The rows of rubble that it starts with.
    pub rubble: u32,
}

pub enum AfterLock {
    PlayOn,
    NextStage(Stage),
    GoalReached,
}

#[derive(Clone, Copy)]
pub struct ModeProgress {
    objective: Objective,
    start: StartingField,
    rows_done: u32,
    stage: Option<Stage>,
}

impl ModeProgress {
    /// `first_stage` matters only in a mode that has stages. A low field starts with fewer rows.
    pub(in crate::game) fn new(mode: Mode, objective: Objective, first_stage: u32, height: u32) -> Self {
        let start = match mode.starting_field() {
            StartingField::Empty => StartingField::Empty,
            StartingField::Cheese { showing } => StartingField::Cheese { showing: showing.min(height / 2) },
            StartingField::Stages { lines, most_rows } => {
                StartingField::Stages { lines, most_rows: most_rows.min(height * 3 / 5) }
            }
        };
        Self { objective, start, rows_done: 0, stage: stage_numbered(first_stage, start) }
    }

    pub fn objective(&self) -> Objective {
        self.objective
    }

    /// The rows that have counted toward the objective, or in a puzzle whatever its goal counts.
    pub fn rows_done(&self) -> u32 {
        self.rows_done
    }

    /// None unless the objective is to clear garbage.
    pub fn rows_dug(&self) -> Option<u32> {
        matches!(self.objective, Objective::ClearGarbage(_)).then_some(self.rows_done)
    }

    /// None in an endless game.
    pub fn rows_left(&self) -> Option<u32> {
        self.objective.rows_to_clear().map(|rows| rows.saturating_sub(self.rows_done))
    }

    pub fn stage(&self) -> Option<Stage> {
        self.stage
    }

    pub(in crate::game) fn record(&mut self, lock: &Lock, is_at_last_level: bool) -> AfterLock {
        self.rows_done += self.objective.rows_counted(lock);
        let has_no_level_left = is_at_last_level && matches!(self.objective, Objective::Score { .. });
        if has_no_level_left || self.rows_left() == Some(0) {
            return AfterLock::GoalReached;
        }
        let Some(stage) = &mut self.stage else { return AfterLock::PlayOn };
        stage.lines_left = stage.lines_left.saturating_sub(lock.clear.lines.into());
        if stage.lines_left > 0 {
            return AfterLock::PlayOn;
        }
        self.stage = stage_numbered(stage.number + 1, self.start);
        self.stage.map_or(AfterLock::PlayOn, AfterLock::NextStage)
    }

    /// `is_field_right` is what the goal says of the field that the lock left.
    pub(in crate::game) fn record_in_puzzle(
        &mut self,
        lock: &Lock,
        goal: &PuzzleGoal,
        is_field_right: bool,
    ) -> AfterLock {
        self.rows_done = goal.kind.count_after(self.rows_done, lock.clear, lock.garbage_rows);
        if self.rows_done >= goal.count && is_field_right { AfterLock::GoalReached } else { AfterLock::PlayOn }
    }

    /// The rows of garbage that the mode keeps on the field.
    pub(in crate::game) fn cheese_rows(&self) -> u32 {
        match self.start {
            StartingField::Cheese { showing } => showing.min(self.rows_left().unwrap_or(showing)),
            StartingField::Empty | StartingField::Stages { .. } => 0,
        }
    }
}

fn stage_numbered(number: u32, start: StartingField) -> Option<Stage> {
    let StartingField::Stages { lines, most_rows } = start else { return None };
    Some(Stage { number, lines_left: lines, rubble: most_rows.min(number - 1) })
}
