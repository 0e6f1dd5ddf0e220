//! TOML files that people edit: any usual encoding and letter case, with line numbers for messages.
//!
//! Each statement is parsed by itself, so that a slip costs at most its own line. Given a whole file, the parser
//! loses all that follows a line without `=` or a bracket that is not closed.

mod loose;

use std::collections::HashMap;
use std::ops::Range;

use ::toml::de::{DeTable, DeValue};
use anyhow::{Result, bail, ensure};

use crate::util::names::plain_name;
use crate::util::text::{self, quote};

pub const LARGEST_FILE: u64 = 1 << 20;
/// The most lines that one list may take up.
const LONGEST_STATEMENT: usize = 100;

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
    shape: Shape,
    /// A string's content, or any other value as it is written.
    pub text: String,
    /// If TOML takes it for one, however it is written.
    integer: Option<i64>,
    /// Of the value, in the file's bytes.
    span: Range<usize>,
}

enum Shape {
    Single,
    List(Vec<String>),
    BrokenList,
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
    /// The header of one of `known_tables` is recognised even without its brackets.
    pub fn parse(bytes: &[u8], known_tables: &[String]) -> Result<Self> {
        let bytes = text::utf16_to_utf8(bytes);
        ensure!(!bytes.contains(&0), "not UTF-8 text; save the file as UTF-8");
        let text = text::with_same_offsets(&bytes);
        let mut toml = Self { bytes, pairs: Vec::new(), problems: Vec::new(), openings: HashMap::new() };
        let mut table = String::new();
        for statement in statements(&text) {
            match loose::header_name(statement.text, known_tables) {
                Some(name) => table = toml.read_header(&statement, name),
                None => toml.read_pairs(&statement, &table),
            }
        }
        toml.note_repeated_keys();
        Ok(toml)
    }

    fn read_header(&mut self, statement: &Statement, table: String) -> String {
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
            Err(_) => match loose::pair(statement, table) {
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
                    shape: shape(other, statement.text),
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
        let line_end = match (self.bytes.contains(&b'\r'), self.bytes.contains(&b'\n')) {
            (true, true) => "\r\n",
            (true, false) => "\r",
            (false, _) => "\n",
        };
        let new = new.replace('\n', line_end);
        [&self.bytes[..span.start], new.as_bytes(), &self.bytes[span.end..]].concat()
    }
}

impl Pair {
    /// The text, but with a whole number such as `0x64` or `1_000` in plain digits.
    pub fn scalar(&self) -> String {
        self.integer.map_or_else(|| self.text.clone(), |number| number.to_string())
    }

    /// The items of a list; one value is a list of one.
    pub fn list(&self) -> Result<Vec<String>> {
        match &self.shape {
            Shape::Single => Ok(vec![self.text.clone()]),
            Shape::List(items) => Ok(items.clone()),
            Shape::BrokenList => bail!(r#"expected a list with each bracket, quote and comma, as in ["C", "V"]"#),
        }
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

fn shape(value: &DeValue, statement: &str) -> Shape {
    let item =
        |item: &::toml::Spanned<DeValue>| written(item.get_ref(), statement.get(item.span()).unwrap_or_default());
    value.as_array().map_or(Shape::Single, |items| Shape::List(items.iter().map(item).collect()))
}

fn written(value: &DeValue, source: &str) -> String {
    value.as_str().unwrap_or(source).trim().into()
}
