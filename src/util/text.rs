//! Text from outside: reading it as people save and type it, and making it safe to show.

use std::fmt::Display;

/// Crockford's base 32, for codes that people type. It has no letters that look like digits.
pub const CODE_ALPHABET: &str = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";

#[derive(Debug, thiserror::Error)]
#[error("line {line} is not UTF-8 text; save the file as UTF-8")]
pub struct NotText {
    line: usize,
}

/// UTF-8, or UTF-16 with its byte-order mark. Line ends become `\n`, and no-break spaces plain ones.
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let text = with_plain_spacing(&text);
    let is_bad = |letter: char| letter == '\0' || (is_malformed && letter == char::REPLACEMENT_CHARACTER);
    match text.lines().position(|line| line.contains(is_bad)) {
        Some(index) => Err(NotText { line: index + 1 }),
        None => Ok(text),
    }
}

/// As [`decode`], for text of which only the ASCII matters.
pub fn decode_lossily(bytes: &[u8]) -> String {
    with_plain_spacing(&encoding_rs::UTF_8.decode(bytes).0)
}

fn with_plain_spacing(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{A0}', " ")
}

/// Bytes in any other encoding stay as they are, so that a file can be saved again without losing any.
pub fn utf16_to_utf8(bytes: &[u8]) -> Vec<u8> {
    let (text, encoding, _) = encoding_rs::UTF_8.decode(bytes);
    if encoding == encoding_rs::UTF_8 { bytes.into() } else { text.as_bytes().into() }
}

/// Text in which each letter lies where it does in `bytes`. What is not UTF-8 becomes `?`, a lone `\r` a line end, and
/// a byte-order mark or a no-break space plain spaces.
pub fn with_same_offsets(bytes: &[u8]) -> String {
    let text: String =
        bytes.utf8_chunks().map(|chunk| chunk.valid().to_owned() + &"?".repeat(chunk.invalid().len())).collect();
    let text = text.replace(['\u{FEFF}', '\u{3000}'], "   ").replace('\u{A0}', "  ");
    text.split("\r\n").map(|line| line.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n")
}

/// For a file that a person may open in an editor.
pub fn with_native_line_ends(text: &str) -> String {
    if cfg!(windows) { text.replace('\n', "\r\n") } else { text.into() }
}

/// Japanese input methods type wide forms of the ASCII letters.
pub fn half_width(letter: char) -> char {
    match letter {
        '！'..='～' => char::from((u32::from(letter) - u32::from('！')) as u8 + b'!'),
        _ => letter,
    }
}

/// Such as `16.7`, `1e2` or `16,7`. `1,000` may be one or a thousand, so it is none.
pub fn decimal_number(text: &str) -> Option<f64> {
    let text = text.trim();
    let is_ambiguous = text.split_once(',').is_some_and(|(_, fraction)| fraction.len() == 3);
    text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite() && !is_ambiguous)
}

/// Digits, perhaps followed by a fraction of zero.
pub fn whole_number(text: &str) -> Option<u64> {
    let text = text.trim();
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    if fraction.bytes().all(|digit| digit == b'0') { whole.parse().ok() } else { None }
}

/// On or off, in any of the usual words.
pub fn switch(text: &str) -> Option<bool> {
    match text.trim().to_ascii_lowercase().as_str() {
        "true" | "on" | "yes" | "1" => Some(true),
        "false" | "off" | "no" | "0" => Some(false),
        _ => None,
    }
}

/// In quotes, escaped, and short enough for a message.
pub fn quote(text: &str) -> String {
    const LONGEST: usize = 60;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// The usual form of a refusal: `das_ms is "fast"; expected ...`.
pub fn bad_value(name: &str, value: impl Display, cause: impl Display) -> anyhow::Error {
    anyhow::anyhow!("{name} is {}; {cause}", quote(&value.to_string()))
}

/// Its width in Latin letters, of which a Japanese one takes two.
pub fn columns(text: &str) -> usize {
    text.chars().map(|letter| if letter >= '\u{2E80}' { 2 } else { 1 }).sum()
}

/// With nothing in it that a terminal or a title bar would act on.
pub fn printable(text: &str, longest: usize) -> String {
    text.chars().take(longest).map(|letter| if letter.is_control() { ' ' } else { letter }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_encoding_reads_the_same() {
        let text = "\u{FEFF}a = \"落\"\r\nb\r";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.as_bytes(), &text.as_bytes()[3..], &little, &big] {
            assert_eq!(decode(bytes).unwrap(), "a = \"落\"\nb\n");
        }
    }

    #[test]
    fn another_encoding_is_refused_with_its_line() {
        assert_eq!(decode(b"a\ncaf\xE9").unwrap_err().line, 2);
        assert_eq!(decode(b"a\0=\x001\0").unwrap_err().line, 1);
    }
}
