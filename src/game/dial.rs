//! Named, bounded values. One table of them serves a scenario, the settings file and the settings menu alike.

/// One adjustable value of a `T`.
pub struct Dial<T> {
    pub key: &'static str,
    pub scale: Scale,
    pub get: fn(&T) -> u32,
    pub set: fn(&mut T, u32),
}

/// Makes a [`Dial`] for a field that is a `u32` or a `bool`.
macro_rules! dial {
    ($field:ident, Switch) => {
        Dial {
            key: stringify!($field),
            scale: Scale::Switch,
            get: |values| u32::from(values.$field),
            set: |values, value| values.$field = value != 0,
        }
    };
    ($field:ident, $scale:expr) => {
        Dial {
            key: stringify!($field),
            scale: $scale,
            get: |values| values.$field,
            set: |values, value| values.$field = value,
        }
    };
}
pub(crate) use dial;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    Switch,
    Milliseconds,
    Percent,
    Count {
        most: u32,
    },
    /// From 1 up, or [`Scale::INSTANT`].
    Factor,
}

impl Scale {
    pub const INSTANT: u32 = u32::MAX;

    pub fn range(self) -> std::ops::RangeInclusive<u32> {
        match self {
            Self::Switch => 0..=1,
            Self::Milliseconds => 0..=1000,
            Self::Percent => 0..=100,
            Self::Count { most } => 0..=most,
            Self::Factor => 1..=1000,
        }
    }

    /// Reads a value as people write it: `100`, `100.0` and `100 ms` are the same. The error says what is expected.
    pub fn parse(self, text: &str) -> Result<u32, String> {
        let text = text.trim().to_ascii_lowercase();
        let unit = match (self, text.as_str()) {
            (Self::Switch, "true" | "on" | "yes" | "1") => return Ok(1),
            (Self::Switch, "false" | "off" | "no" | "0") => return Ok(0),
            (Self::Switch, _) => return Err("expected true or false".into()),
            (Self::Factor, "instant" | "infinite" | "inf") => return Ok(Self::INSTANT),
            (Self::Factor, _) => "x",
            (Self::Milliseconds, _) => "ms",
            (Self::Percent, _) => "%",
            (Self::Count { .. }, _) => "",
        };
        let number = whole_number(text.strip_suffix(unit).unwrap_or(&text)).and_then(|number| number.try_into().ok());
        number.filter(|number| self.range().contains(number)).ok_or_else(|| {
            let or_instant = if self == Self::Factor { ", or \"instant\"" } else { "" };
            format!("expected a whole number from {} to {}{or_instant}", self.range().start(), self.range().end())
        })
    }

    /// The value as both JSON and TOML write it.
    pub fn literal(self, value: u32) -> String {
        match (self, value) {
            (Self::Switch, _) => (value != 0).to_string(),
            (Self::Factor, Self::INSTANT) => "\"instant\"".into(),
            _ => value.to_string(),
        }
    }
}

/// Digits, perhaps followed by a fraction of zero.
pub fn whole_number(text: &str) -> Option<u64> {
    let (whole, fraction) = text.trim().split_once('.').unwrap_or((text.trim(), ""));
    whole.parse().ok().filter(|_| fraction.bytes().all(|digit| digit == b'0'))
}

/// A name as our tables spell it: letter case, outer spaces and the kind of separator do not matter.
pub fn plain_name(name: &str) -> String {
    name.trim().to_lowercase().replace(['-', ' '], "_")
}

/// The place of `name` among `names`. The error lists them.
pub fn find_name<'a>(name: &str, names: impl IntoIterator<Item = &'a str>) -> Result<usize, String> {
    let (wanted, names) = (plain_name(name), Vec::from_iter(names));
    names.iter().position(|&known| known == wanted).ok_or_else(|| format!("expected one of {}", names.join(", ")))
}

/// Text from outside, made safe and short enough for a message.
pub fn quote(text: &str) -> String {
    const LONGEST: usize = 60;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
