//! What the files of puzzles and of openers read alike.

use anyhow::{Result, anyhow, bail, ensure};

use crate::game::Board;
use crate::learn::Puzzle;
use crate::util::text::printable;
use crate::util::toml::{Pair, Toml};

pub fn read_pairs(bytes: &[u8]) -> Result<Vec<Pair>> {
    let toml = Toml::parse(bytes, &[])?;
    if let Some(problem) = toml.problems.first() {
        bail!("{problem}");
    }
    Ok(toml.pairs)
}

/// Puts the line and the key before the cause.
pub fn blame<T>(pair: &Pair, result: Result<T>) -> Result<T> {
    result.map_err(|cause| {
        if pair.is_list() {
            anyhow!("line {}: {}: {cause}", pair.line, printable(&pair.key, 40))
        } else {
            anyhow!(pair.blame(cause))
        }
    })
}

/// A list, or one text with a comma or a line end between the items.
pub fn items(pair: &Pair) -> Result<Vec<String>> {
    let text = pair.list()?.join(",");
    Ok(text.split([',', '\n']).map(str::trim).filter(|item| !item.is_empty()).map(String::from).collect())
}

pub fn read_board(pair: &Pair) -> Result<Board> {
    let board = Board::parse(&items(pair)?)?;
    ensure!(board.height() <= Puzzle::MOST_ROWS, "it has {} rows; the most is {}", board.height(), Puzzle::MOST_ROWS);
    Ok(board)
}
