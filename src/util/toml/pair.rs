//! One key of a file, with its value.

use std::ops::Range;

use anyhow::{Result, bail};

use crate::util::text::{self, quote};

/// A key and its value; `table` is empty at the top level. Names are in their plain form.
pub struct Pair {
    pub table: String,
    pub key: String,
    pub line: usize,
    pub(super) shape: Shape,
    /// A string's content, or any other value as it is written.
    pub text: String,
    /// Set if TOML reads the value as an integer, however it is written.
    pub(super) integer: Option<i64>,
    /// Where the value is in the file's bytes.
    pub(super) span: Range<usize>,
}

pub(super) enum Shape {
    Single,
    List(Vec<String>),
    BrokenList,
}

impl Pair {
    /// The text, but with a whole number such as `0x64` or `1_000` in plain digits.
    pub fn scalar(&self) -> String {
        self.integer.map_or_else(|| self.text.clone(), |number| number.to_string())
    }

    pub fn is_list(&self) -> bool {
        !matches!(self.shape, Shape::Single)
    }

    /// With its table, as in `gravity.kind`.
    pub fn path(&self) -> String {
        if self.table.is_empty() { self.key.clone() } else { format!("{}.{}", self.table, self.key) }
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
