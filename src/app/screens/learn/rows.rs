//! The rows of Learn's menu that show puzzles, openers and mistakes.

use strum::VariantArray;

use crate::app::context::Context;
use crate::learn::drill::Drill;
use crate::learn::{Chapter, PuzzleEntry, course};
use crate::store::KeptMistake;
use crate::ui::{Choice, ChoiceStyle, Choices, MenuRow, Picture, Text, coach_words, learn_words, words};

fn star_if_solved(id: &str, context: &Context) -> &'static str {
    if context.learning.has_solved(id) { " ★" } else { "" }
}

pub fn chapters(chosen: Chapter) -> MenuRow {
    let card = |&chapter: &Chapter| Choice::pictured(learn_words::chapter(chapter).name, Picture::of_chapter(chapter));
    let cards = Choices::of(ChoiceStyle::Cards, Chapter::VARIANTS, &chosen, card);
    MenuRow::explained(Text::LearnChapter, learn_words::chapter(chosen).help).choosing(cards)
}

/// A grid of the chapter's puzzles.
pub fn numbers(chapter: Chapter, chosen: &PuzzleEntry, context: &Context) -> MenuRow {
    let all = course::chapter(chapter);
    let cell = |&index: &usize| Choice {
        has_star: context.learning.has_solved(&all[index].id),
        ..Choice::new((index + 1).to_string())
    };
    let chosen = course::index_in_chapter(chapter, &chosen.id);
    let grid = Choices::of(ChoiceStyle::Grid, &Vec::from_iter(0..all.len()), &chosen, cell);
    MenuRow::explained(Text::ModePuzzle, Text::LearnHelpNumber).choosing(grid)
}

pub fn puzzle(entry: &PuzzleEntry, context: &Context) -> MenuRow {
    let goal = entry.puzzle.goal.as_ref().map_or(Text::EditorPosition, |goal| learn_words::goal_kind(goal.kind).name);
    let value = format!("{}{}", context.texts.get(goal), star_if_solved(&entry.id, context));
    MenuRow::new(learn_words::of_entry(entry, context.texts).title).showing(value)
}

pub fn opener(drill: &Drill, context: &Context) -> MenuRow {
    let record = context.learning.drill(&drill.id);
    let tally = if record.tries > 0 { format!("{}/{}", record.clean, record.tries) } else { String::new() };
    MenuRow::new(learn_words::of_drill(drill, context.texts).title).showing(tally)
}

pub fn mistake(KeptMistake { retry, played_unix }: &KeptMistake, context: &Context) -> MenuRow {
    let rules = words::rules_name(retry.setup.rules());
    // A replay of a scenario has no date.
    let date = if *played_unix == 0 { String::new() } else { words::date(*played_unix, "%Y-%m-%d") };
    let star = star_if_solved(&retry.id(), context);
    MenuRow::new(coach_words::retry_name(retry)).showing(format!("{}  {date}{star}", context.texts.show(&rules)))
}
