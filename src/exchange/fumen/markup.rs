//! Takes out what links, web pages, mail, chat programs and Japanese input methods add to a fumen, or change in it.

use super::comment::unescape;
use crate::util::text::half_width;

/// In the order in which they are applied.
const REPLACEMENTS: [(&str, &str); 11] = [
    ("&amp;", "&"),
    ("&shy;", ""),
    ("&plus;", "+"),
    ("&sol;", "/"),
    ("&quest;", "?"),
    ("=\r\n", "\n"),
    ("=\n", "\n"),
    ("\\r", "\n"),
    ("\\t", " "),
    ("\\n", "\n"),
    ("\\", ""),
];

pub fn plain(text: &str) -> String {
    // A link inside a link is escaped twice. JSON's escape differs only in its first letter.
    let text = unescape(&unescape(&text.replace("\\u", "%u")));
    let text = REPLACEMENTS.iter().fold(text, |text, (markup, plain)| text.replace(markup, plain));
    let text = without_tags(&with_references_decoded(&text));
    let unquoted: Vec<&str> = text.lines().map(|line| line.trim_start_matches(['>', ' '])).collect();
    // Unless the prefix is wide too, wide letters are words.
    let is_all_wide = text.contains("１１５＠") || text.contains("１１０＠");
    let narrowed = |letter: char| if is_all_wide || !letter.is_alphanumeric() { half_width(letter) } else { letter };
    unquoted.join("\n").chars().filter(|&letter| !is_invisible(letter)).map(narrowed).collect()
}

fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}' | '\u{FEFF}')
}

/// Decodes character references such as `&#43;` and `&#x2b;`.
fn with_references_decoded(text: &str) -> String {
    replace_between(text, "&#", ';', |number| {
        let code = match number.strip_prefix(['x', 'X']) {
            Some(hexadecimal) => u32::from_str_radix(hexadecimal, 16),
            None => number.parse(),
        };
        char::from_u32(code.ok()?).map(String::from)
    })
}

/// Removes only the tags that web pages put into a long word.
fn without_tags(text: &str) -> String {
    replace_between(text, "<", '>', |tag| {
        let name = tag.trim_start_matches('/').split([' ', '/']).next()?;
        match name.to_ascii_lowercase().as_str() {
            "br" => Some("\n".into()),
            "wbr" | "span" if !tag.contains('@') => Some(String::new()),
            _ => None,
        }
    })
}

/// Replaces each stretch from `opening` to `closing` for whose inside `replacement` gives a text.
fn replace_between(text: &str, opening: &str, closing: char, replacement: fn(&str) -> Option<String>) -> String {
    let mut parts = text.split(opening);
    let first = parts.next().unwrap_or_default().to_owned();
    let replaced = |part: &str| {
        let (inside, rest) = part.split_once(closing)?;
        Some(replacement(inside)? + rest)
    };
    parts.fold(first, |done, part| done + &replaced(part).unwrap_or_else(|| [opening, part].concat()))
}
