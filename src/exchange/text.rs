//! Reading files as people really save them.

use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

/// Reads a file, or standard input for `-`. One of over `limit` bytes is refused.
pub fn read_limited(path: &Path, limit: u64) -> Result<Vec<u8>> {
    if path == Path::new("-") {
        return read_all(std::io::stdin(), limit).context("standard input");
    }
    let read = || read_all(std::fs::File::open(path)?, limit);
    read().with_context(|| path.display().to_string())
}

pub fn read_all(source: impl Read, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= limit, "too large; the limit is {} MB", limit >> 20);
    Ok(bytes)
}

/// UTF-8 or UTF-16, with or without a byte-order mark, and with any system's line ends.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = bytes.as_chunks::<2>();
        let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
        String::from_utf16(&units).ok().filter(|_| odd.is_empty()).context("not valid UTF-16 text")
    };
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=255, 0, ..] => utf16(u16::from_le_bytes)?,
        [0xFE, 0xFF, ..] | [0, 1..=255, ..] => utf16(u16::from_be_bytes)?,
        _ => match std::str::from_utf8(bytes) {
            Ok(text) => text.to_owned(),
            Err(error) => {
                let line = bytes[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
                bail!("line {line} is not UTF-8 text; save the file as UTF-8")
            }
        },
    };
    Ok(text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n").replace('\u{A0}', " "))
}

/// Writes to standard error, which may be closed; `eprintln!` would panic then.
pub fn warn(message: impl std::fmt::Display) {
    writeln!(std::io::stderr(), "ochimono: {message}").ok();
}

/// Text from outside with nothing in it that a terminal or a title bar would act on.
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
        for bytes in [text.as_bytes(), &little, &big, &little[2..], &big[2..]] {
            assert_eq!(decode(bytes).unwrap(), "a = \"落\"\nb\n");
        }
    }

    #[test]
    fn another_encoding_is_refused_with_its_line() {
        assert!(decode(b"a\ncaf\xE9").unwrap_err().to_string().starts_with("line 2 "));
    }
}
