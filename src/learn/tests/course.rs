use std::collections::HashSet;

use jiff::civil::date;
use strum::VariantArray;

use super::*;
use crate::game::Board;
use crate::learn::course;
use crate::learn::search::{self, Dealt, Verdict};
use crate::util::task::Cancel;

fn assert_sound(entry: &PuzzleEntry) {
    let (id, puzzle) = (&entry.id, &entry.puzzle);
    let Dealt { seed, verdict: Verdict::Solved(way) } = search::deal(puzzle, 0, &Cancel::default()) else {
        panic!("{id} has no solution")
    };
    for timing in [ScriptTiming::INSTANT, ScriptTiming::SHOWING] {
        let lines = keys::script(puzzle.start(seed), &way, timing).unwrap();
        assert_eq!(ending(&play(puzzle, seed, &lines)), Some(Ending::GoalReached), "{id}");
    }
    assert!(keys::moves(&mut puzzle.start(seed), &way).unwrap().iter().all(|played| played.is_plain), "{id}");
    assert_ne!(ending(&tap(puzzle, &"drop ".repeat(puzzle.pieces()))), Some(Ending::GoalReached), "{id}");
}

#[test]
fn every_puzzle_is_solved_by_a_beginners_keys_and_none_by_just_dropping() {
    assert!(course::all().count() >= 120);
    course::all().for_each(assert_sound);
}

#[test]
fn each_chapter_begins_with_a_lesson_and_ends_with_more_pieces() {
    for &chapter in Chapter::VARIANTS {
        let all = course::chapter(chapter);
        let pieces = |entries: &[PuzzleEntry]| entries.iter().map(|entry| entry.puzzle.pieces()).sum::<usize>();
        assert!(!all[0].puzzle.words.lesson.is_empty() && !all[0].puzzle.solution.is_empty(), "{chapter:?}");
        assert!(pieces(&all[..5]) < pieces(&all[all.len() - 5..]), "{chapter:?}");
    }
}

#[test]
fn no_two_puzzles_are_alike_even_in_a_mirror() {
    let outline = |board: &Board| board.text().join(",").replace(char::is_alphabetic, "G");
    let (mut boards, mut names) = (HashSet::new(), HashSet::new());
    for PuzzleEntry { id, puzzle, .. } in course::all() {
        let own = (outline(&puzzle.board), puzzle.queue.to_string());
        let is_new = boards.insert(own.min((outline(&puzzle.board.mirrored()), puzzle.queue.mirrored().to_string())));
        let is_named_anew = [id, &puzzle.words.title, &puzzle.translations["ja"].title].map(|name| names.insert(name));
        assert!(is_new && is_named_anew == [true; 3], "{id}");
    }
}

#[test]
fn every_puzzle_has_all_its_words_in_japanese() {
    for PuzzleEntry { id, puzzle, .. } in course::all() {
        let parts = |words: &Words| [&words.title, &words.hint, &words.lesson].map(|text| !text.is_empty());
        assert_eq!(parts(&puzzle.translations["ja"]), parts(&puzzle.words), "{id}");
        assert_eq!(parts(&puzzle.words)[..2], [true; 2], "{id}");
    }
}

#[test]
fn every_date_has_a_sound_puzzle_of_its_own() {
    let dates = std::iter::successors(Some(date(2027, 1, 1)), |date| date.tomorrow().ok());
    let dailies: Vec<PuzzleEntry> = dates.take(140).map(PuzzleEntry::daily).collect();
    dailies.iter().for_each(assert_sound);
    assert_eq!(
        HashSet::<String>::from_iter(dailies.iter().map(|entry| file::write(&entry.puzzle))).len(),
        dailies.len()
    );
    assert_eq!(dailies[3].puzzle.board.text(), ["GG.....GGG", "GG.....GGG", "GG.G.GGGGG"]);
}
