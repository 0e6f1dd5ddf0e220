//! Lines that are not TOML, but whose meaning is plain.

use super::pair::{Pair, Shape};
use super::statement::{Statement, without_comment};
use crate::util::names::plain_name;
use crate::util::text::half_width;

const QUOTES: [char; 6] = ['"', '\'', '“', '”', '‘', '’'];

/// The table that a line opens: whatever follows a bracket, or one of `known` with any punctuation around it.
pub fn header_name(line: &str, known: &[String]) -> Option<String> {
    let code: String = without_comment(line.trim()).chars().map(half_width).collect();
    if let Some(inside) = code.strip_prefix('[') {
        return Some(plain_name(inside.split(']').next()?.trim_matches(['[', ' ', '\t']).trim_matches(QUOTES)));
    }
    let name = plain_name(code.trim_matches(|letter: char| !letter.is_alphanumeric()));
    (!code.contains('=') && known.contains(&name)).then_some(name)
}

/// `key = value`, with a value that TOML would want in quotes, such as `paper`, `100ms`, `True` or `#c080ff`.
pub fn pair(statement: &Statement, table: &str) -> Option<Pair> {
    let (name, rest) = statement.text.split_once('=')?;
    let name = plain_name(name.trim().trim_matches(QUOTES));
    let (table, key) = match name.split_once('.') {
        Some(dotted) if table.is_empty() => dotted,
        _ => (table, name.as_str()),
    };
    let rest = rest.trim_start();
    let value = without_comment(rest);
    let is_list = value.starts_with('[');
    let is_name = !key.is_empty() && key.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    let has_second_pair = !is_list && value.contains('=') && value.contains(' ');
    if !is_name || has_second_pair {
        return None;
    }
    let start = statement.end() - rest.len();
    Some(Pair {
        table: table.into(),
        key: key.into(),
        line: statement.line,
        shape: if is_list { list_items(value).map_or(Shape::BrokenList, Shape::List) } else { Shape::Single },
        integer: None,
        text: unquoted(value),
        span: start..start + value.len(),
    })
}

/// A quote on its own stays, since it names a key of the keyboard.
fn unquoted(value: &str) -> String {
    let inside = value.trim_matches(QUOTES);
    if inside.is_empty() { value } else { inside.trim() }.into()
}

/// None if the items are in doubt, since a comma, a quote or a bracket can name a key of the keyboard.
fn list_items(value: &str) -> Option<Vec<String>> {
    let inside = value.strip_prefix('[')?.strip_suffix(']')?.trim();
    let item = |item: &str| {
        let name = unquoted(item.trim());
        let has_punctuation = name.contains(QUOTES) || (name.len() > 1 && name.contains(['[', ']']));
        (!name.is_empty() && !has_punctuation).then_some(name)
    };
    inside.strip_suffix(',').unwrap_or(inside).split(',').map(item).collect()
}
