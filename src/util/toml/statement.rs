//! Cuts a file into the parts that are parsed one at a time.

use std::ops::Range;

use ::toml::de::DeTable;

/// The most lines that one list may take up.
const LONGEST_STATEMENT: usize = 100;

/// A header, or a key with its value, without the line end.
pub struct Statement<'a> {
    pub text: &'a str,
    pub start: usize,
    pub line: usize,
}

impl Statement<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

/// A statement is one line, unless it takes several to be valid.
pub fn statements(text: &str) -> Vec<Statement<'_>> {
    let mut lines: Vec<Range<usize>> = Vec::new();
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        lines.push(start..start + line.trim_end_matches(['\r', '\n']).len());
        start += line.len();
    }
    let mut statements = Vec::new();
    let mut first = 0;
    while first < lines.len() {
        let last = first + further_lines(text, &lines[first..]);
        let start = lines[first].start;
        statements.push(Statement { text: &text[start..lines[last].end], start, line: first + 1 });
        first = last + 1;
    }
    statements
}

/// How many lines after the first belong to its value.
fn further_lines(text: &str, lines: &[Range<usize>]) -> usize {
    // A closing bracket may be in a string or a comment, but hardly many times.
    const ENDS_TRIED: usize = 4;
    let value = text[lines[0].clone()].split_once('=').map_or("", |(_, value)| value.trim_start());
    let brackets = [("[", "]"), ("{", "}"), ("\"\"\"", "\"\"\""), ("'''", "'''")];
    let Some((_, closing)) = brackets.into_iter().find(|(opening, _)| value.starts_with(opening)) else { return 0 };
    let may_end = |line: &str| line.contains(closing) && !without_comment(line).ends_with(',');
    let ends = (0..lines.len().min(LONGEST_STATEMENT)).filter(|&last| last == 0 || may_end(&text[lines[last].clone()]));
    ends.take(ENDS_TRIED).find(|&last| DeTable::parse(&text[lines[0].start..lines[last].end]).is_ok()).unwrap_or(0)
}

/// A `#` needs a space on one side to begin a comment, since it may also begin a colour.
pub fn without_comment(text: &str) -> &str {
    let start = [" #", "\t#", "# ", " //", " ; "].iter().filter_map(|sign| text.find(sign)).min();
    text[..start.unwrap_or(text.len())].trim_end()
}
