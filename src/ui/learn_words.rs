//! The words for chapters, goals and lessons.

use super::{Legend, Text, Texts, Wording};
use crate::bot::Placement;
use crate::game::{GoalKind, Key, PuzzleGoal, Well};
use crate::input::Action;
use crate::learn::drill::Drill;
use crate::learn::keys::KeyPress;
use crate::learn::{Chapter, PuzzleEntry, Source, Words, keys};
use crate::util::names::Named;

pub fn chapter(chapter: Chapter) -> Wording {
    match chapter {
        Chapter::FirstSteps => Wording::new(Text::ChapterFirstSteps, Text::ChapterHelpFirstSteps),
        Chapter::Stacking => Wording::new(Text::ChapterStacking, Text::ChapterHelpStacking),
        Chapter::Digging => Wording::new(Text::ChapterDigging, Text::ChapterHelpDigging),
        Chapter::Tucks => Wording::new(Text::ChapterTucks, Text::ChapterHelpTucks),
        Chapter::TSpins => Wording::new(Text::ChapterTSpins, Text::ChapterHelpTSpins),
        Chapter::Combos => Wording::new(Text::ChapterCombos, Text::ChapterHelpCombos),
        Chapter::PerfectClears => Wording::new(Text::ChapterPerfectClears, Text::ChapterHelpPerfectClears),
    }
}

/// A short name, and the task of making one.
pub fn goal_kind(kind: GoalKind) -> Wording {
    match kind {
        GoalKind::Lines => Wording::new(Text::AimLines, Text::AimOneLine),
        GoalKind::Garbage => Wording::new(Text::AimGarbage, Text::AimOneGarbage),
        GoalKind::Quad => Wording::new(Text::AimQuad, Text::AimOneQuad),
        GoalKind::TSpin => Wording::new(Text::AimSpin, Text::AimOneSpin),
        GoalKind::TSpinMini => Wording::new(Text::AimMini, Text::AimOneMini),
        GoalKind::TSpinSingle => Wording::new(Text::AimSingle, Text::AimOneSingle),
        GoalKind::TSpinDouble => Wording::new(Text::AimDouble, Text::AimOneDouble),
        GoalKind::TSpinTriple => Wording::new(Text::AimTriple, Text::AimOneTriple),
        GoalKind::Combo => Wording::new(Text::AimCombo, Text::AimOneLine),
        GoalKind::PerfectClear => Wording::new(Text::AimPerfect, Text::AimOnePerfect),
        GoalKind::NoHoles => Wording::new(Text::AimNoHoles, Text::AimOneNoHoles),
        GoalKind::Shape => Wording::new(Text::AimShape, Text::AimOneShape),
    }
}

/// What the goal's words mean, for a puzzle that has no lesson.
pub fn goal_help(kind: GoalKind) -> Text {
    match kind {
        GoalKind::Lines => Text::AimAboutLines,
        GoalKind::Garbage => Text::AimAboutGarbage,
        GoalKind::Quad => Text::AimAboutQuad,
        GoalKind::Combo => Text::AimAboutCombo,
        GoalKind::PerfectClear => Text::AimAboutPerfect,
        GoalKind::NoHoles => Text::AimAboutNoHoles,
        GoalKind::Shape => Text::AimAboutShape,
        _ => Text::AimAboutSpin,
    }
}

/// Why the well's puzzle has ended unsolved.
pub fn failure_reason(goal: &PuzzleGoal, well: &Well, texts: Texts) -> String {
    let done = well.progress().rows_done();
    let reason = match (goal.flaws(well.board()).first(), goal.kind) {
        (Some(&flaw), _) if well.board().is_free(flaw) => Text::PuzzleMissedHoles,
        (Some(_), _) if done >= goal.count => Text::PuzzleMissedHeight,
        (_, GoalKind::Combo) => Text::PuzzleMissedCombo,
        (_, GoalKind::PerfectClear) => Text::PuzzleMissedBlocks,
        (_, GoalKind::Shape) => Text::PuzzleMissedShape,
        (_, kind) if kind.is_spin() => Text::PuzzleMissedSpin,
        _ => Text::PuzzleMissedCount,
    };
    texts.fill(reason, &[&done, &goal.count])
}

/// How to play a placement that is pointed out. One that a drop cannot reach comes with its keys.
pub fn placement_advice(well: &Well, placement: Placement, texts: Texts) -> String {
    match keys::play(&mut well.clone(), placement) {
        Some(played) if played.holds => texts.get(Text::PuzzleStepHold).into(),
        Some(played) if played.needs_soft_drop() || keys::is_lowered(well) => {
            let describe = |press: &KeyPress| {
                let key = format!("{{{}}}", press.key.name());
                if press.rows > 1 { texts.fill(Text::PuzzleStepKeep, &[&key]) } else { key }
            };
            texts.fill(Text::PuzzleStepKeys, &[&Vec::from_iter(played.presses().iter().map(describe)).join(" ")])
        }
        Some(_) => texts.get(Text::PuzzleStep).into(),
        None => texts.get(Text::PuzzleStepUndo).into(),
    }
}

/// The goal as a sentence.
pub fn goal(goal: &PuzzleGoal, texts: Texts) -> String {
    let one = texts.get(goal_kind(goal.kind).help);
    let count = &goal.count;
    let task = match goal.kind {
        kind if *count == 1 || kind == GoalKind::Shape => one.into(),
        GoalKind::Lines => texts.fill(Text::AimManyLines, &[count]),
        GoalKind::Garbage => texts.fill(Text::AimManyGarbage, &[count]),
        GoalKind::Combo => texts.fill(Text::AimManyCombo, &[count]),
        GoalKind::NoHoles => texts.fill(Text::AimManyNoHoles, &[count]),
        _ => texts.fill(Text::AimMany, &[&one, count]),
    };
    match goal.height {
        Some(rows) => texts.fill(Text::AimHeight, &[&task, &rows]),
        None => task,
    }
}

/// A puzzle's words in the player's language. They always have a title.
pub fn of_entry(entry: &PuzzleEntry, texts: Texts) -> Words {
    let mut words = entry.puzzle.words.translated(&entry.puzzle.translations, texts.get(Text::LanguageCode));
    if let Source::Daily(date) = entry.source {
        words.title = date.to_string();
    } else if words.title.is_empty() {
        words.title = texts.get(Text::ModePuzzle).into();
    }
    words
}

/// A drill's words in the player's language.
pub fn of_drill(drill: &Drill, texts: Texts) -> Words {
    drill.words.translated(&drill.translations, texts.get(Text::LanguageCode))
}

/// Puts the player's own keys in the place of `{left}`, `{drop}` and the like.
pub fn with_keys(text: &str, legend: Legend) -> String {
    let keys = [Key::Left, Key::Right, Key::Down, Key::Drop, Key::Cw, Key::Ccw, Key::Flip, Key::Hold, Key::Undo];
    let mut text = text.to_owned();
    for action in keys.map(Action::Game).into_iter().chain([Action::Restart, Action::Hint]) {
        let label = legend.button_for(action).map_or("?".into(), |button| legend.label(button));
        text = text.replace(&format!("{{{}}}", action.name()), &format!("[{label}]"));
    }
    text
}
