//! A page's comment: its escaping, and the quiz that it may hold.

use std::fmt;

use crate::game::PieceKind;

/// As JavaScript's `escape` does it, by UTF-16 unit.
pub fn escape(text: &str) -> String {
    let unit = |unit: u16| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii_alphanumeric() || b"@*_+-./".contains(&byte) => char::from(byte).to_string(),
        Ok(byte) => format!("%{byte:02X}"),
        Err(_) => format!("%u{unit:04X}"),
    };
    text.encode_utf16().map(unit).collect()
}

pub fn unescape(text: &str) -> String {
    let hex = |part: &str, start: usize, length: usize| {
        let digits =
            part.get(start..start + length).filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))?;
        Some((u16::from_str_radix(digits, 16).ok()?, start + length))
    };
    let mut parts = text.split('%');
    let mut units: Vec<u16> = parts.next().unwrap_or_default().encode_utf16().collect();
    for part in parts {
        let escaped = if part.starts_with('u') { hex(part, 1, 4) } else { hex(part, 0, 2) };
        // A `%` that escapes nothing stays as it is.
        let (unit, used) = escaped.unwrap_or((b'%'.into(), 0));
        units.push(unit);
        units.extend(part[used..].encode_utf16());
    }
    String::from_utf16_lossy(&units)
}

/// `#Q=[hold](current)next;text`
#[derive(Clone, Debug, PartialEq)]
pub struct Quiz {
    pub hold: Option<PieceKind>,
    /// The current piece first.
    pub queue: Vec<PieceKind>,
    pub text: Option<String>,
}

impl Quiz {
    pub fn parse(comment: &str) -> Option<Self> {
        let (quiz, text) =
            comment.split_once(';').map_or((comment, None), |(quiz, text)| (quiz, Some(text.to_owned())));
        let quiz: String = quiz.strip_prefix("#Q=")?.split_whitespace().collect();
        let (hold, rest) = quiz.strip_prefix('[')?.split_once("](")?;
        let (current, next) = rest.split_once(')')?;
        let hold = PieceKind::parse_all(hold).ok()?;
        let queue = PieceKind::parse_all(&format!("{current}{next}")).ok()?;
        (hold.len() <= 1 && current.len() <= 1).then_some(Self { hold: hold.first().copied(), queue, text })
    }

    /// The quiz that the next page inherits.
    pub(super) fn after(mut self, locked: Option<PieceKind>) -> Self {
        let current = self.queue.first().copied();
        let second = self.queue.get(1).copied();
        let used = match locked {
            None => 0,
            _ if locked == current => 1,
            _ if locked == self.hold => 1,
            _ if self.hold.is_none() && locked == second => 2,
            _ => 0,
        };
        if used > 0 && locked != current {
            self.hold = current;
        }
        self.queue.drain(..used.min(self.queue.len()));
        if self.queue.is_empty() {
            self.queue.extend(self.hold.take());
        }
        self
    }
}

/// When no piece is left, only the text remains.
impl fmt::Display for Quiz {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Some((current, next)) = self.queue.split_first() else {
            return out.write_str(self.text.as_deref().unwrap_or_default());
        };
        write!(
            out,
            "#Q=[{}]({}){}",
            PieceKind::spell(self.hold),
            current.letter(),
            PieceKind::spell(next.iter().copied())
        )?;
        self.text.iter().try_for_each(|text| write!(out, ";{text}"))
    }
}
