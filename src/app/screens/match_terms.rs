//! The choices that a match has both at one machine and online.

use crate::app::context::Context;
use crate::app::cursor::cycle;
use crate::game::rules::timing::Gravity;
use crate::game::{GameKind, Mode};
use crate::ui::Text;

/// Rounds to win, fewest first.
pub fn goals(kind: &GameKind) -> Vec<u32> {
    let mut goals = kind.rules.offered_goals(Mode::Versus);
    goals.sort_unstable();
    goals
}

pub fn has_levels(kind: &GameKind) -> bool {
    !matches!(kind.rules.gravity, Gravity::Fixed { .. })
}

pub fn level_help(kind: &GameKind) -> Text {
    if kind.is_score_race() { Text::ChooseHelpLevel } else { Text::ChooseHelpGravity }
}

/// The goal stays, and the level becomes the new rules' first.
pub fn step_rules(kind: &mut GameKind, step: i32, context: &Context) {
    *kind = GameKind { goal: kind.goal, ..GameKind::new(cycle(context.rules.all(), &kind.rules, step), Mode::Versus) };
}

pub fn step_goal(kind: &mut GameKind, step: i32) {
    kind.goal = cycle(&goals(kind), &kind.goal, step);
}

pub fn step_level(kind: &mut GameKind, step: i32) {
    kind.level = cycle(&kind.rules.offered_levels(kind.mode), &kind.level, step);
}
