//! The player's own puzzles and positions: the files of the puzzles folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::Folders;
use super::folders::stem_for;
use crate::learn::{Puzzle, PuzzleEntry, Sheet, Words, course, file};
use crate::util::io::read_regular;
use crate::util::text::printable;

const MOST_FILES: usize = 1000;

/// One without a title is called by its file's name.
pub fn read_puzzle_file(path: &Path) -> Result<Puzzle> {
    let read = || file::read(&read_regular(path, file::LARGEST_FILE)?);
    let mut puzzle = read().with_context(|| printable(&path.file_name().unwrap_or_default().to_string_lossy(), 200))?;
    if puzzle.words.title.is_empty() {
        puzzle.words.title =
            printable(&path.file_stem().unwrap_or_default().to_string_lossy(), Words::LONGEST_TITLE / 2);
    }
    Ok(puzzle)
}

/// Sorted by their files' names. Also returns why any file is left out.
pub fn own_puzzles(folders: &Folders) -> (Vec<PuzzleEntry>, Vec<String>) {
    let mut entries = Vec::new();
    let mut problems = Vec::new();
    let files = folders.puzzle_files();
    for path in files.iter().take(MOST_FILES) {
        match read_puzzle_file(path) {
            Ok(puzzle) => entries.push(PuzzleEntry::own(puzzle)),
            Err(error) => problems.push(format!("puzzles/{error:#}")),
        }
    }
    if files.len() > MOST_FILES {
        problems.push(format!("puzzles: only the first {MOST_FILES} files are read"));
    }
    (entries, problems)
}

/// The file that a puzzle of this title is saved in, which may be taken.
pub fn puzzle_path(title: &str, folders: &Folders) -> PathBuf {
    folders.puzzles().join(format!("{}.{}", stem_for(title, |stem| course::named(stem).is_some()), file::EXTENSION))
}

/// What the editor was last left with. None if it has never been used.
pub fn read_sheet(folders: &Folders) -> Result<Option<Sheet>> {
    let path = folders.sheet();
    if !path.exists() {
        return Ok(None);
    }
    let read = || Sheet::from_json(&read_regular(&path, file::LARGEST_FILE)?);
    read().map(Some).with_context(|| path.display().to_string())
}
