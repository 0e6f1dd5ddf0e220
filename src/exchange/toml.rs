//! TOML files that people edit: any usual encoding and letter case, with line numbers for messages.
//!
//! A file is read as a list of pairs, not by serde, so that each bad value can be passed over alone.

use anyhow::{Result, anyhow};
use toml_edit::{Document, DocumentMut, Item, TableLike, Value};

use crate::util::names::plain_name;
use crate::util::text::{self, quote};

pub const LARGEST_FILE: u64 = 1 << 20;

pub struct Toml {
    document: Document<String>,
    line_ends: Vec<usize>,
}

/// A key and its value; `table` is empty at the top level. Names are in their plain form.
pub struct Pair<'a> {
    pub table: String,
    pub key: String,
    pub line: usize,
    item: &'a Item,
    source: &'a str,
}

impl Toml {
    /// The error starts with the line, as in `line 7: ...`.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let text: String = text::decode(bytes)?.split_inclusive('\n').map(lowercase_boolean).collect();
        let line_ends: Vec<usize> = text.match_indices('\n').map(|(offset, _)| offset).collect();
        let document = Document::parse(text.clone()).map_err(|error| {
            let line = line_at(&line_ends, error.span().map_or(0, |span| span.start));
            anyhow!(
                "line {line}: cannot read {}: {}",
                quote(text.lines().nth(line - 1).unwrap_or_default().trim()),
                error.message()
            )
        })?;
        Ok(Self { document, line_ends })
    }

    pub fn pairs(&self) -> Vec<Pair<'_>> {
        let mut pairs = Vec::new();
        self.collect(self.document.as_table(), "", &mut pairs);
        pairs
    }

    fn collect<'a>(&'a self, table: &'a dyn TableLike, name: &str, pairs: &mut Vec<Pair<'a>>) {
        for (key, item) in table.iter() {
            match item.as_table_like() {
                Some(inner) if name.is_empty() => self.collect(inner, &plain_name(key), pairs),
                _ => {
                    let start = table.key(key).and_then(toml_edit::Key::span).map_or(0, |span| span.start);
                    pairs.push(Pair {
                        table: name.into(),
                        key: plain_name(key),
                        line: line_at(&self.line_ends, start),
                        item,
                        source: item.span().and_then(|span| self.document.raw().get(span)).unwrap_or_default(),
                    });
                }
            }
        }
    }

    pub fn into_editable(self) -> DocumentMut {
        self.document.into_mut()
    }
}

impl Pair<'_> {
    /// A string's content, or any other value as TOML writes it.
    pub fn scalar(&self) -> String {
        self.item.as_value().map_or_else(|| "a table".into(), scalar)
    }

    /// Like [`Self::scalar`], but a whole number keeps the player's own digits, such as `0x0a0b16`.
    pub fn as_written(&self) -> String {
        if self.item.is_integer() { self.source.into() } else { self.scalar() }
    }

    /// The items of a list; one value is a list of one.
    pub fn list(&self) -> Vec<String> {
        self.item.as_array().map_or_else(|| vec![self.scalar()], |items| items.iter().map(scalar).collect())
    }

    /// `line 7: das_ms is "fast"; expected ...`
    pub fn blame(&self, cause: impl std::fmt::Display) -> String {
        format!("line {}: {} is {}; {cause}", self.line, text::printable(&self.key, 40), quote(&self.as_written()))
    }
}

fn scalar(value: &Value) -> String {
    match value {
        Value::String(text) => text.value().trim().to_owned(),
        Value::Integer(number) => number.value().to_string(),
        Value::Float(number) => number.value().to_string(),
        Value::Boolean(switch) => switch.value().to_string(),
        other => other.clone().decorated("", "").to_string(),
    }
}

/// Sets a value under the names that the file already uses, and keeps the comments around it.
pub fn set(document: &mut DocumentMut, table: &str, key: &str, mut value: Value) {
    let spelling = |within: &dyn TableLike, name: &str| {
        // Of two spellings the last is in force.
        within
            .iter()
            .map(|(known, _)| known)
            .filter(|known| plain_name(known) == name)
            .last()
            .unwrap_or(name)
            .to_owned()
    };
    let table = spelling(document.as_table(), table);
    let Some(table) = document.entry(&table).or_insert_with(toml_edit::table).as_table_like_mut() else { return };
    let key = spelling(table, key);
    match table.get_mut(&key).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => drop(table.insert(&key, Item::Value(value))),
    }
}

fn line_at(line_ends: &[usize], offset: usize) -> usize {
    line_ends.partition_point(|&end| end < offset) + 1
}

/// TOML knows only `true` and `false`; people also write `True` and `FALSE`.
fn lowercase_boolean(line: &str) -> String {
    let Some((key, rest)) = line.split_once('=').filter(|(key, _)| !key.contains('#')) else { return line.into() };
    let (value, comment) = rest.split_at(rest.find('#').unwrap_or(rest.len()));
    match value.trim().to_ascii_lowercase().as_str() {
        "true" | "false" => format!("{key}={}{comment}", value.to_ascii_lowercase()),
        _ => line.into(),
    }
}
