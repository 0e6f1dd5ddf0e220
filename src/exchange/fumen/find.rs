//! Finds a fumen's data in plain text: in a link, across lines, among words.

use anyhow::{Result, bail};

use super::format::{DIGITS, ROWS};
use crate::game::PieceKind;

/// As in `v115@`.
const PREFIX_LENGTH: usize = 5;
/// A run of digits this long is taken for data, not for a word.
const LONGEST_WORD: usize = 20;

/// What may be a fumen.
pub struct Candidate<'a> {
    pub version: &'a str,
    /// From the prefix up to the next one.
    after_prefix: &'a str,
}

/// The digits that follow a prefix. Those after a space may be the data's next line, or may be words.
pub struct Data {
    pub digits: Vec<u8>,
    /// The numbers of digits after which the fumen may end, since what follows does not look like more of it.
    pub possible_ends: Vec<usize>,
    /// The first letter after them that is no digit.
    pub stopped_at: Option<char>,
    /// Whether nothing follows but a closing quote, or the rest of a link.
    pub ends_cleanly: bool,
}

/// In the text's order, except that those which end in an ellipsis come last, since they may be shortened copies.
pub fn candidates(text: &str) -> Vec<Candidate<'_>> {
    let windows = text.as_bytes().windows(PREFIX_LENGTH).enumerate();
    let starts: Vec<usize> = windows.filter(|(_, bytes)| is_prefix(bytes)).map(|(start, _)| start).collect();
    let ends = starts.iter().copied().skip(1).chain([text.len()]);
    let candidate = |(&start, end): (&usize, usize)| Candidate {
        version: &text[start + 1..start + PREFIX_LENGTH - 1],
        after_prefix: &text[start + PREFIX_LENGTH..end],
    };
    let mut candidates: Vec<Candidate> = starts.iter().zip(ends).map(candidate).collect();
    candidates.sort_by_cached_key(Candidate::ends_in_ellipsis);
    candidates
}

fn is_prefix(bytes: &[u8]) -> bool {
    let [letter, version @ .., b'@'] = bytes else { return false };
    b"vmdVMD".contains(letter) && version.iter().all(u8::is_ascii_digit)
}

fn digit_of(letter: char) -> Option<u8> {
    DIGITS.iter().position(|&digit| char::from(digit) == letter).map(|value| value as u8)
}

/// Writers put a `?` after every 47 digits.
fn is_data(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || matches!(letter, '+' | '/' | '?')
}

fn looks_like_data(text: &str) -> bool {
    let run = &text[..text.find(|letter| !is_data(letter)).unwrap_or(text.len())];
    let is_queue = PieceKind::parse_all(run).is_ok();
    (run.len() > LONGEST_WORD && !is_queue) || run.trim_end_matches('?').starts_with('?')
}

impl Candidate<'_> {
    /// The height of the field, without the garbage row.
    pub fn rows(&self) -> Result<usize> {
        match self.version {
            "115" => Ok(ROWS),
            "110" => Ok(21),
            version if version < "110" => {
                bail!(
                    "the fumen is of the older version {version}; open it in a fumen editor and copy it as version 115"
                )
            }
            version => bail!("the fumen is of version {version}; only 115 and 110 can be read"),
        }
    }

    fn ends_in_ellipsis(&self) -> bool {
        let rest = self.after_prefix.trim_start_matches(is_data);
        rest.starts_with("...") || rest.starts_with('…')
    }

    pub fn data(&self) -> Data {
        let length = self.after_prefix.find(|letter: char| !is_data(letter) && !letter.is_whitespace());
        let (runs, rest) = self.after_prefix.split_at(length.unwrap_or(self.after_prefix.len()));
        let stopped_at = rest.chars().next();
        let is_in_link = rest.starts_with(['&', '#']) && !runs.ends_with(char::is_whitespace);
        let ends_cleanly = is_in_link || matches!(rest.trim_end(), "" | "\"" | "'");
        let mut data = Data { digits: Vec::new(), possible_ends: Vec::new(), stopped_at, ends_cleanly };
        let mut runs = runs.split_whitespace().peekable();
        while let Some(run) = runs.next() {
            data.digits.extend(run.chars().filter_map(digit_of));
            let goes_on = match runs.peek() {
                Some(next) => looks_like_data(next),
                // One stray letter in the middle of the data, unless it is a link's or a tag's.
                None => stopped_at
                    .is_some_and(|stray| !"&#\"<:".contains(stray) && looks_like_data(&rest[stray.len_utf8()..])),
            };
            if !goes_on {
                // A link may end in a query of its own, or in a slash.
                if let Some((_, name)) = run.rsplit_once('?')
                    && (stopped_at == Some('=') || name == "utm")
                {
                    data.possible_ends.push(data.digits.len() - name.len());
                }
                if run.ends_with('/') {
                    data.possible_ends.push(data.digits.len() - 1);
                }
                data.possible_ends.push(data.digits.len());
            }
        }
        data.possible_ends.sort_unstable();
        data
    }
}
