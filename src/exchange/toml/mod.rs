//! TOML files that people edit: any usual encoding and letter case, with line numbers for messages.
//!
//! Each statement is parsed by itself, so that a slip costs at most its own line. Given a whole file, the parser
//! loses all that follows a line without `=` or a bracket that is not closed.

use std::collections::HashMap;
use std::ops::Range;

use ::toml::de::{DeTable, DeValue};
use anyhow::{Result, ensure};

use crate::util::names::plain_name;
use crate::util::text::{self, quote};

pub const LARGEST_FILE: u64 = 1 << 20;
/// The most lines that one list may take up.
const LONGEST_STATEMENT: usize = 100;
const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

pub struct Toml {
    /// As saved, or in UTF-8 if it was saved in UTF-16.
    pub bytes: Vec<u8>,
    /// In the file's order. Of two with one name, the later is in force.
    pub pairs: Vec<Pair>,
    /// About the lines that were passed over, each as in `line 7: ...`.
    pub problems: Vec<String>,
    /// Where a key can be added to each table that the file has.
    openings: HashMap<String, Opening>,
}

/// A key and its value; `table` is empty at the top level. Names are in their plain form.
pub struct Pair {
    pub table: String,
    pub key: String,
    pub line: usize,
    /// Of a list.
    items: Option<Vec<String>>,
    /// A string's content, or any other value as it is written.
    pub text: String,
    /// If TOML takes it for one, however it is written.
    integer: Option<i64>,
    /// Of the value, in the file's bytes.
    span: Range<usize>,
}

/// A place in the file's bytes, by the way in which its table is written.
#[derive(Clone, Copy)]
enum Opening {
    /// The end of a line under `[table]`.
    UnderHeader(usize),
    /// The end of `table.key = value`.
    AfterDotted(usize),
    /// The end of a value in `table = { key = value }`.
    Inline(usize),
}

/// A header, or a key with its value, without the line end.
struct Statement<'a> {
    text: &'a str,
    start: usize,
    line: usize,
}

impl Toml {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let bytes = text::utf16_to_utf8(bytes);
        ensure!(!bytes.contains(&0), "not UTF-8 text; save the file as UTF-8");
        let text = text::with_same_offsets(&bytes);
        let mut toml = Self { bytes, pairs: Vec::new(), problems: Vec::new(), openings: HashMap::new() };
        let mut table = String::new();
        for statement in statements(&text) {
            match header_name(statement.text) {
                Some(name) => table = toml.read_header(&statement, name),
                None => toml.read_pairs(&statement, &table),
            }
        }
        toml.note_repeated_keys();
        Ok(toml)
    }

    fn read_header(&mut self, statement: &Statement, name: &str) -> String {
        let table = plain_name(name);
        if DeTable::parse(statement.text).is_err() {
            self.note_problem(statement, &format!("it is taken for [{}]", text::printable(&table, 40)));
        }
        self.openings.insert(table.clone(), Opening::UnderHeader(statement.end()));
        table
    }

    fn read_pairs(&mut self, statement: &Statement, table: &str) {
        let first = self.pairs.len();
        match DeTable::parse(statement.text) {
            Ok(parsed) => self.collect(parsed.get_ref(), table, statement),
            Err(_) => match loose_pair(statement, table) {
                Some(pair) => self.pairs.push(pair),
                None => self.note_problem(statement, "expected key = value, or # before a comment"),
            },
        }
        let Some(last) = self.pairs[first..].last() else { return };
        let opening = if last.table == table {
            Opening::UnderHeader(statement.end())
        } else if statement.text.split('=').next().is_some_and(|key| key.contains('.')) {
            Opening::AfterDotted(statement.end())
        } else {
            Opening::Inline(last.span.end)
        };
        self.openings.insert(last.table.clone(), opening);
    }

    fn collect(&mut self, parsed: &DeTable, table: &str, statement: &Statement) {
        for (key, value) in parsed {
            match value.get_ref() {
                DeValue::Table(inner) if table.is_empty() => self.collect(inner, &plain_name(key.get_ref()), statement),
                other => self.pairs.push(Pair {
                    table: table.into(),
                    key: plain_name(key.get_ref()),
                    line: statement.line,
                    items: list_items(other, statement.text),
                    integer: other
                        .as_integer()
                        .and_then(|number| i64::from_str_radix(number.as_str(), number.radix()).ok()),
                    text: written(other, &statement.text[value.span()]),
                    span: statement.start + value.span().start..statement.start + value.span().end,
                }),
            }
        }
    }

    fn note_problem(&mut self, statement: &Statement, remedy: &str) {
        self.problems.push(format!("line {}: cannot read {}; {remedy}", statement.line, quote(statement.text.trim())));
    }

    fn note_repeated_keys(&mut self) {
        let mut lines = HashMap::new();
        for Pair { table, key, line, .. } in &self.pairs {
            let earlier = lines.insert((table, key), line);
            if let Some(earlier) = earlier {
                let key = text::printable(key, 40);
                self.problems.push(format!("line {earlier}: {key} is given again in line {line}, which counts"));
            }
        }
    }

    /// The file with one value set. Every other byte stays as it was. `value` is in TOML.
    pub fn with_value(&self, table: &str, key: &str, value: &str) -> Vec<u8> {
        let pair = self.pairs.iter().rfind(|pair| pair.table == table && pair.key == key);
        let end = self.bytes.len();
        let (span, new) = match (pair, self.openings.get(table)) {
            (Some(pair), _) => (pair.span.clone(), value.into()),
            (None, Some(&Opening::UnderHeader(at))) => (at..at, format!("\n{key} = {value}")),
            (None, Some(&Opening::AfterDotted(at))) => (at..at, format!("\n{table}.{key} = {value}")),
            (None, Some(&Opening::Inline(at))) => (at..at, format!(", {key} = {value}")),
            (None, None) => (end..end, format!("\n[{table}]\n{key} = {value}\n")),
        };
        let new = if self.bytes.contains(&b'\r') { new.replace('\n', "\r\n") } else { new };
        [&self.bytes[..span.start], new.as_bytes(), &self.bytes[span.end..]].concat()
    }
}

impl Pair {
    /// The text, but with a whole number such as `0x64` or `1_000` in plain digits.
    pub fn scalar(&self) -> String {
        self.integer.map_or_else(|| self.text.clone(), |number| number.to_string())
    }

    /// The items of a list; one value is a list of one.
    pub fn list(&self) -> Vec<String> {
        self.items.clone().unwrap_or_else(|| vec![self.text.clone()])
    }

    /// `line 7: das_ms is "fast"; expected ...`
    pub fn blame(&self, cause: impl std::fmt::Display) -> String {
        format!("line {}: {} is {}; {cause}", self.line, text::printable(&self.key, 40), quote(&self.text))
    }
}

impl Statement<'_> {
    fn end(&self) -> usize {
        self.start + self.text.len()
    }
}

/// A statement is one line, unless it takes several to be valid.
fn statements(text: &str) -> Vec<Statement<'_>> {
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
    let ends = (0..lines.len().min(LONGEST_STATEMENT)).filter(|&last| text[lines[last].clone()].contains(closing));
    ends.take(ENDS_TRIED).find(|&last| DeTable::parse(&text[lines[0].start..lines[last].end]).is_ok()).unwrap_or(0)
}

/// Also if one of the brackets is missing.
fn header_name(statement: &str) -> Option<&str> {
    let code = statement.split('#').next()?.trim();
    let is_header = (code.starts_with('[') || code.ends_with(']')) && !code.contains('=');
    is_header.then(|| code.trim_matches(['[', ']', ' ', '\t']).trim_matches(QUOTES))
}

/// `key = value`, with a value that TOML would want in quotes, such as `paper`, `100ms`, `True` or `#c080ff`.
fn loose_pair(statement: &Statement, table: &str) -> Option<Pair> {
    let (name, rest) = statement.text.split_once('=')?;
    let name = plain_name(name.trim().trim_matches(QUOTES));
    let (table, key) = name.split_once('.').filter(|_| table.is_empty()).unwrap_or((table, &name));
    if key.is_empty() || !key.chars().all(|letter| letter.is_alphanumeric() || letter == '_') {
        return None;
    }
    let rest = rest.trim_start();
    let is_comment = |&(at, _): &(usize, &str)| rest[..at].ends_with([' ', '\t']) || rest[at..].starts_with("# ");
    let value = rest[..rest.match_indices('#').find(is_comment).map_or(rest.len(), |(at, _)| at)].trim_end();
    let start = statement.end() - rest.len();
    let as_pair = format!("key = {value}");
    let recovered = DeTable::parse_recoverable(&as_pair).0;
    let items = recovered.get_ref().values().next().and_then(|value| list_items(value.get_ref(), &as_pair));
    Some(Pair {
        table: table.into(),
        key: key.into(),
        line: statement.line,
        items: items.filter(|_| value.ends_with(']')).map(|items| items.iter().map(|item| unquoted(item)).collect()),
        integer: None,
        text: unquoted(value),
        span: start..start + value.len(),
    })
}

/// A quote on its own is the name of a key.
fn unquoted(value: &str) -> String {
    let inside = value.trim_matches(QUOTES);
    if inside.is_empty() { value } else { inside.trim() }.into()
}

fn list_items(value: &DeValue, statement: &str) -> Option<Vec<String>> {
    let item =
        |item: &::toml::Spanned<DeValue>| written(item.get_ref(), statement.get(item.span()).unwrap_or_default());
    Some(value.as_array()?.iter().map(item).collect())
}

fn written(value: &DeValue, source: &str) -> String {
    value.as_str().unwrap_or(source).trim().into()
}
