//! Writes a puzzle's file.

use serde_json::Value;

use super::VERSION;
use crate::bot::Placement;
use crate::game::{GoalKind, Spin};
use crate::learn::{Puzzle, Words};
use crate::util::names::Named;

/// A JSON string is a TOML string too.
fn quoted(text: &str) -> String {
    Value::from(text).to_string()
}

fn list(items: Vec<String>) -> String {
    format!("[\n{}]", items.iter().map(|item| format!("  {},\n", quoted(item))).collect::<String>())
}

/// As in `T south 4 1 spin`.
pub fn placement_text(Placement { piece, spin }: Placement) -> String {
    let spin = match spin {
        Spin::None => "",
        Spin::Mini => " mini",
        Spin::Full => " spin",
    };
    format!("{} {} {} {}{spin}", piece.kind.letter(), piece.orientation.name(), piece.centre.x, piece.centre.y)
}

fn word_pairs(words: &Words) -> Vec<(&'static str, String)> {
    let parts = [("title", &words.title), ("lesson", &words.lesson), ("hint", &words.hint)];
    parts.into_iter().filter(|(_, text)| !text.is_empty()).map(|(key, text)| (key, quoted(text))).collect()
}

/// Each key, and its value in TOML.
pub(super) fn pairs(puzzle: &Puzzle) -> Vec<(&'static str, String)> {
    let mut pairs = word_pairs(&puzzle.words);
    let mut add = |key: &'static str, value: Option<String>| pairs.extend(value.map(|value| (key, value)));
    add("board", (puzzle.board.height() > 0).then(|| list(puzzle.board.text())));
    add("hold", puzzle.forbids_hold.then(|| "false".into()));
    add("hold", puzzle.hold.map(|kind| format!("\"{}\"", kind.letter())));
    add("queue", (puzzle.queue.length() > 0).then(|| quoted(&puzzle.queue.to_string())));
    if let Some(goal) = &puzzle.goal {
        add("goal", Some(quoted(&goal.kind.name().replace("t_spin", "t-spin").replace('_', " "))));
        add("count", (goal.kind != GoalKind::Shape).then(|| goal.count.to_string()));
        add("height", goal.height.map(|height| height.to_string()));
        add("shape", goal.shape.as_ref().map(|shape| list(shape.text())));
    }
    let solution: Vec<String> = puzzle.solution.iter().copied().map(placement_text).collect();
    add("solution", (!solution.is_empty()).then(|| list(solution)));
    add("pages", puzzle.pages.as_deref().map(quoted));
    pairs
}

pub fn write(puzzle: &Puzzle) -> String {
    let mut file = format!("version = {VERSION}\n{}", lines(&pairs(puzzle)));
    for (language, words) in &puzzle.translations {
        file += &format!("\n[{}]\n{}", quoted(language), lines(&word_pairs(words)));
    }
    file
}

fn lines(pairs: &[(&str, String)]) -> String {
    pairs.iter().map(|(key, value)| format!("{key} = {value}\n")).collect()
}
