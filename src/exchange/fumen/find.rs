//! Finds a fumen's data in text as people paste it: in a link, in Markdown or HTML, across lines, among words.

use anyhow::{Result, bail};

use super::comment::unescape;
use super::format::{DIGITS, ROWS};
use crate::util::text::half_width;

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
}

/// Without what links, web pages, chat programs and Japanese input methods add or change.
pub fn plain(text: &str) -> String {
    const MARKUP: [(&str, &str); 12] = [
        ("&amp;", "&"),
        ("&#43;", "+"),
        ("&#x2B;", "+"),
        ("&#47;", "/"),
        ("&#x2F;", "/"),
        ("&#64;", "@"),
        ("&#x40;", "@"),
        ("<wbr>", ""),
        ("<br>", "\n"),
        ("<br/>", "\n"),
        ("\n>", "\n"),
        ("\\n", "\n"),
    ];
    let is_invisible = |letter: char| matches!(letter, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}' | '\u{FEFF}');
    // A link inside a link is escaped twice.
    let unescaped = unescape(&unescape(text));
    let text = MARKUP.iter().fold(unescaped, |text, (markup, plain)| text.replace(markup, plain));
    text.chars().filter(|&letter| !is_invisible(letter) && letter != '\\').map(half_width).collect()
}

/// In the text's order.
pub fn candidates(text: &str) -> Vec<Candidate<'_>> {
    let is_prefix = |bytes: &[u8]| matches!(bytes, [b'v' | b'm' | b'd' | b'V' | b'M' | b'D', version @ .., b'@'] if version.iter().all(u8::is_ascii_digit));
    let windows = text.as_bytes().windows(PREFIX_LENGTH).enumerate();
    let starts: Vec<usize> = windows.filter(|(_, bytes)| is_prefix(bytes)).map(|(start, _)| start).collect();
    let ends = starts.iter().copied().skip(1).chain([text.len()]);
    let candidate = |(&start, end): (&usize, usize)| Candidate {
        version: &text[start + 1..start + PREFIX_LENGTH - 1],
        after_prefix: &text[start + PREFIX_LENGTH..end],
    };
    starts.iter().zip(ends).map(candidate).collect()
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
    run.len() > LONGEST_WORD || run.trim_end_matches('?').starts_with('?')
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

    pub fn data(&self) -> Data {
        let length = self.after_prefix.find(|letter: char| !is_data(letter) && !letter.is_whitespace());
        let (runs, rest) = self.after_prefix.split_at(length.unwrap_or(self.after_prefix.len()));
        let stopped_at = rest.chars().next();
        let mut data = Data { digits: Vec::new(), possible_ends: Vec::new(), stopped_at };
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
                // A link may end in a slash.
                data.possible_ends.extend(run.ends_with('/').then(|| data.digits.len() - 1));
                data.possible_ends.push(data.digits.len());
            }
        }
        data
    }
}
