//! The puzzles that come with the game. They are the files of `assets/puzzles`, a folder for each chapter.

use std::sync::{Arc, OnceLock};

use strum::VariantArray;

use super::{Chapter, PuzzleEntry, Source, file};
use crate::util::names::{Named, plain_name};

/// Each file's folder, its name and its text, sorted.
const FILES: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/puzzles.rs"));

/// The chapter, and the file's name without its number.
fn id_of(folder: &str, name: &str) -> String {
    format!("{folder}{}", name.trim_start_matches(|letter: char| letter.is_ascii_digit()))
}

/// Each puzzle's chapter and id, in the order of play, without reading the puzzles.
pub fn ids() -> impl Iterator<Item = (Chapter, String)> {
    Chapter::VARIANTS
        .iter()
        .flat_map(|&chapter| files_of(chapter).map(move |(folder, name, _)| (chapter, id_of(folder, name))))
}

fn files_of(chapter: Chapter) -> impl Iterator<Item = &'static (&'static str, &'static str, &'static str)> {
    FILES.iter().filter(move |(folder, ..)| *folder == chapter.name())
}

/// A chapter's puzzles are read when they are first asked for.
pub fn chapter(chapter: Chapter) -> &'static [PuzzleEntry] {
    static READ: [OnceLock<Vec<PuzzleEntry>>; Chapter::VARIANTS.len()] =
        [const { OnceLock::new() }; Chapter::VARIANTS.len()];
    let read = |&(folder, name, text): &(&str, &str, &str)| PuzzleEntry {
        id: id_of(folder, name),
        source: Source::Course(chapter),
        puzzle: Arc::new(file::read(text.as_bytes()).expect("a test reads every built-in puzzle")),
    };
    READ[chapter as usize].get_or_init(|| files_of(chapter).map(read).collect())
}

pub fn all() -> impl Iterator<Item = &'static PuzzleEntry> {
    Chapter::VARIANTS.iter().flat_map(|&each| chapter(each))
}

pub fn named(id: &str) -> Option<&'static PuzzleEntry> {
    let (its_chapter, id) = ids().find(|(_, known)| plain_name(known) == plain_name(id))?;
    chapter(its_chapter).iter().find(|entry| entry.id == id)
}

pub fn index_in_chapter(its_chapter: Chapter, id: &str) -> usize {
    chapter(its_chapter).iter().take_while(|entry| entry.id != id).count()
}

/// None after the last puzzle, and for one that is not of the course.
pub fn after(id: &str) -> Option<&'static PuzzleEntry> {
    let (_, next) = ids().skip_while(|(_, known)| known != id).nth(1)?;
    named(&next)
}
