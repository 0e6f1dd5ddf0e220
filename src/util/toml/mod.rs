//! TOML files that people edit: any usual encoding and letter case, with line numbers for messages.
//!
//! Each statement is parsed by itself, so that a slip costs at most its own line. Given a whole file, the parser
//! loses all that follows a line without `=` or a bracket that is not closed.

mod loose;
mod pair;
mod statement;

use std::collections::HashMap;

use ::toml::de::{DeTable, DeValue};
use anyhow::{Result, ensure};
pub use pair::Pair;
use pair::Shape;
use statement::{Statement, statements};

use crate::util::names::plain_name;
use crate::util::text::{self, quote};

pub const LARGEST_FILE: u64 = 1 << 20;

pub struct Toml {
    /// As saved, or in UTF-8 if it was saved in UTF-16.
    pub bytes: Vec<u8>,
    /// In the file's order. Of two with one name, the later is in force.
    pub pairs: Vec<Pair>,
    /// About the lines that were passed over, each as in `line 7: ...`.
    pub problems: Vec<String>,
    /// Where a key can be added to each table that the file has.
    insertion_points: HashMap<String, InsertionPoint>,
}

/// A place in the file's bytes, by the way in which its table is written.
#[derive(Clone, Copy)]
enum InsertionPoint {
    /// The end of a line under `[table]`.
    UnderHeader(usize),
    /// The end of `table.key = value`.
    AfterDotted(usize),
    /// The end of a value in `table = { key = value }`.
    Inline(usize),
}

impl Toml {
    /// The header of one of `known_tables` is recognised even without its brackets.
    pub fn parse(bytes: &[u8], known_tables: &[String]) -> Result<Self> {
        let bytes = text::utf16_to_utf8(bytes);
        ensure!(!bytes.contains(&0), "not UTF-8 text; save the file as UTF-8");
        let text = text::with_same_offsets(&bytes);
        let mut toml = Self { bytes, pairs: Vec::new(), problems: Vec::new(), insertion_points: HashMap::new() };
        let mut table = String::new();
        for statement in statements(&text) {
            match loose::header_name(statement.text, known_tables) {
                Some(name) => {
                    toml.read_header(&statement, &name);
                    table = name;
                }
                None => toml.read_pairs(&statement, &table),
            }
        }
        toml.drop_values_in_other_encodings();
        toml.narrow_spaces();
        toml.note_repeated_keys();
        Ok(toml)
    }

    fn read_header(&mut self, statement: &Statement, table: &str) {
        if DeTable::parse(statement.text).is_err() {
            self.note_problem(statement, &format!("it is taken for [{}]", text::printable(table, 40)));
        }
        self.insertion_points.insert(table.into(), InsertionPoint::UnderHeader(statement.end()));
    }

    fn read_pairs(&mut self, statement: &Statement, table: &str) {
        let first = self.pairs.len();
        match DeTable::parse(statement.text) {
            Ok(parsed) => self.collect(parsed.get_ref(), table, statement),
            Err(_) => match loose::pair(statement, table) {
                Some(pair) => self.pairs.push(pair),
                None => self.note_unreadable(statement),
            },
        }
        let Some(last) = self.pairs[first..].last() else { return };
        let point = if last.table == table {
            InsertionPoint::UnderHeader(statement.end())
        } else if statement.text.split('=').next().is_some_and(|key| key.contains('.')) {
            InsertionPoint::AfterDotted(statement.end())
        } else {
            InsertionPoint::Inline(last.span.end)
        };
        self.insertion_points.insert(last.table.clone(), point);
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
                    integer: integer(other),
                    text: text_of(other, &statement.text[value.span()]),
                    span: statement.start + value.span().start..statement.start + value.span().end,
                }),
            }
        }
    }

    /// The further lines of a broken list are blamed on that list, once.
    fn note_unreadable(&mut self, statement: &Statement) {
        let is_item = statement.text.trim_start().starts_with(['"', '\'', '[', ']']);
        let Some(list) = self.pairs.last().filter(|pair| is_item && matches!(pair.shape, Shape::BrokenList)) else {
            return self.note_problem(statement, "expected key = value, or # before a comment");
        };
        let problem = format!("line {}: the list that begins here lacks a comma, a quote or a bracket", list.line);
        if !self.problems.contains(&problem) {
            self.problems.push(problem);
        }
    }

    fn note_problem(&mut self, statement: &Statement, remedy: &str) {
        self.problems.push(format!("line {}: cannot read {}; {remedy}", statement.line, quote(statement.text.trim())));
    }

    /// Only a comment may be in another encoding, since a value would lose letters.
    fn drop_values_in_other_encodings(&mut self) {
        let is_unreadable =
            |pair: &mut Pair| !pair.is_list() && str::from_utf8(&self.bytes[pair.span.clone()]).is_err();
        let problem = |pair: Pair| pair.blame("it is not UTF-8 text; save the file as UTF-8");
        self.problems.extend(self.pairs.extract_if(.., is_unreadable).map(problem));
    }

    /// To keep the offsets, a no-break or a wide space was parsed as several plain ones. In a value it counts as one.
    fn narrow_spaces(&mut self) {
        for pair in &mut self.pairs {
            if String::from_utf8_lossy(&self.bytes[pair.span.clone()]).contains(['\u{A0}', '\u{3000}']) {
                pair.text = pair.text.split_whitespace().collect::<Vec<_>>().join(" ");
            }
        }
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
        let (span, new) = match (pair, self.insertion_points.get(table)) {
            (Some(pair), _) => (pair.span.clone(), value.into()),
            (None, Some(&InsertionPoint::UnderHeader(at))) => (at..at, format!("\n{key} = {value}")),
            (None, Some(&InsertionPoint::AfterDotted(at))) => (at..at, format!("\n{table}.{key} = {value}")),
            (None, Some(&InsertionPoint::Inline(at))) => (at..at, format!(", {key} = {value}")),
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

fn shape(value: &DeValue, statement: &str) -> Shape {
    let item =
        |item: &::toml::Spanned<DeValue>| text_of(item.get_ref(), statement.get(item.span()).unwrap_or_default());
    value.as_array().map_or(Shape::Single, |items| Shape::List(items.iter().map(item).collect()))
}

fn integer(value: &DeValue) -> Option<i64> {
    let number = value.as_integer()?;
    i64::from_str_radix(number.as_str(), number.radix()).ok()
}

/// A string's content, or any other value as `source` has it.
fn text_of(value: &DeValue, source: &str) -> String {
    value.as_str().unwrap_or(source).trim().into()
}
