//! A puzzle as a fumen link. Any viewer shows its board and its queue, and the last page's comment has the rest.

use anyhow::{Context, Result};

use super::{TABLE, read, write};
use crate::exchange::fumen::{self, Fumen};
use crate::learn::Puzzle;
use crate::learn::puzzle::board_page;

const VIEWER: &str = "https://fumen.zui.jp/?";

/// The link leaves the solution out.
pub fn link(puzzle: &Puzzle) -> String {
    let mut pages = puzzle.to_pages();
    if puzzle.goal.is_some() {
        let pairs = write::pairs(puzzle).into_iter().filter(|(key, _)| !["board", "solution", "pages"].contains(key));
        let pairs: Vec<String> =
            pairs.map(|(key, value)| format!("{key} = {}", value.replace("\n  ", "").replace('\n', ""))).collect();
        let comment = format!("{TABLE} = {{ {} }}", pairs.join(", "));
        pages.push(board_page(&puzzle.board, &comment));
    }
    format!("{VIEWER}{}", fumen::encode(&pages))
}

/// None if the fumen is not a puzzle's link.
pub fn in_fumen(fumen: &Fumen) -> Option<Result<Puzzle>> {
    let (last, earlier) = fumen.pages.split_last()?;
    last.comment.strip_prefix(TABLE)?.strip_prefix(" = {")?;
    let file = format!("board = \"{}\"\n{}", last.board.text().join(","), last.comment);
    let with_pages = |puzzle: Puzzle| Puzzle { pages: (earlier.len() > 1).then(|| fumen::encode(earlier)), ..puzzle };
    Some(read(file.as_bytes()).map(with_pages).context("the puzzle in the fumen"))
}
