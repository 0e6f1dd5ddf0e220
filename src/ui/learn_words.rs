//! The words for chapters, goals and lessons.

use super::{Legend, Text, Texts, Wording};
use crate::game::{GoalKind, Key, PuzzleGoal};
use crate::input::Action;
use crate::learn::{Chapter, Entry, Source, Words};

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

/// As a sentence.
pub fn goal(goal: &PuzzleGoal, texts: Texts) -> String {
    let (one, count) = (texts.get(goal_kind(goal.kind).help), &goal.count);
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

/// In the player's language, and with a title in any case.
pub fn of_entry(entry: &Entry, texts: Texts) -> Words {
    let mut words = entry.puzzle.words.translated(&entry.puzzle.translations, texts.get(Text::LanguageCode));
    if let Source::Daily(date) = entry.source {
        words.title = date.to_string();
    } else if words.title.is_empty() {
        words.title = texts.get(Text::ModePuzzle).into();
    }
    words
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
