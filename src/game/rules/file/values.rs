//! The kinds of value that a key can have. Each borrows its place in a rule set, and reads and writes it.

use std::mem::discriminant;
use std::ops::RangeInclusive;

use crate::game::rules::timing::{ByLevel, ONE};
use crate::util::names::{Named, find_named};
use crate::util::text::{decimal_number, half_width, switch};
use crate::util::toml::Pair;

pub trait Value {
    /// As TOML.
    fn write(&self) -> String;

    /// None if the pair's value is not what [`Value::expected`] says.
    fn read(&mut self, pair: &Pair) -> Option<()>;

    fn expected(&self) -> String;

    /// As TOML, the values among which it chooses. Other keys can come and go with them.
    fn choices(&self) -> Vec<String> {
        Vec::new()
    }
}

pub trait Integer: Copy + ToString + TryFrom<i64> {}
impl<T: Copy + ToString + TryFrom<i64>> Integer for T {}

fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

fn number(text: &str) -> Option<f64> {
    decimal_number(&text.chars().map(half_width).collect::<String>())
}

fn integer<T: Integer>(text: &str, range: &RangeInclusive<i64>) -> Option<T> {
    let number = number(text).filter(|number| number.fract() == 0.0)? as i64;
    if range.contains(&number) { number.try_into().ok() } else { None }
}

/// As in `[0, 48]`.
fn two_integers<T: Integer>(text: &str, ranges: [&RangeInclusive<i64>; 2]) -> Option<(T, T)> {
    let (first, second) = text.strip_prefix('[')?.strip_suffix(']')?.split_once(',')?;
    let second = second.trim().trim_end_matches(',');
    // A third item would otherwise be read as the second's decimals.
    if second.contains(',') {
        return None;
    }
    Some((integer(first, ranges[0])?, integer(second, ranges[1])?))
}

/// As in `[[0, 48], [1, 43]]`, with from one to `most` items.
pub fn integer_pairs<T: Integer>(pair: &Pair, most: usize, ranges: [&RangeInclusive<i64>; 2]) -> Option<Vec<(T, T)>> {
    let items = pair.list().ok()?;
    require(pair.is_list() && (1..=most).contains(&items.len()))?;
    items.iter().map(|item| two_integers(item, ranges)).collect()
}

pub fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    format!("[{}]", items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", "))
}

/// JSON's strings are TOML's too.
fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn span(range: &RangeInclusive<i64>) -> String {
    format!("from {} to {}", range.start(), range.end())
}

pub struct Switch<'a>(pub &'a mut bool);

impl Value for Switch<'_> {
    fn write(&self) -> String {
        self.0.to_string()
    }

    fn read(&mut self, pair: &Pair) -> Option<()> {
        *self.0 = switch(&pair.text)?;
        Some(())
    }

    fn expected(&self) -> String {
        "true or false".into()
    }

    fn choices(&self) -> Vec<String> {
        vec!["true".into(), "false".into()]
    }
}

pub struct Whole<'a, T>(pub &'a mut T, pub RangeInclusive<i64>);

impl<T: Integer> Value for Whole<'_, T> {
    fn write(&self) -> String {
        self.0.to_string()
    }

    fn read(&mut self, pair: &Pair) -> Option<()> {
        *self.0 = integer(&pair.scalar(), &self.1)?;
        Some(())
    }

    fn expected(&self) -> String {
        format!("a whole number {}", span(&self.1))
    }
}

/// Kept in parts of [`ONE`]. The range is in wholes.
pub struct Decimal<'a>(pub &'a mut u32, pub RangeInclusive<i64>);

impl Value for Decimal<'_> {
    fn write(&self) -> String {
        format!("{}.{:04}", *self.0 / ONE, *self.0 % ONE).trim_end_matches('0').trim_end_matches('.').into()
    }

    fn read(&mut self, pair: &Pair) -> Option<()> {
        let given = number(&pair.scalar())?;
        let parts = (given * f64::from(ONE)).round();
        let is_exact = parts / f64::from(ONE) == given;
        let is_within = (*self.1.start() as f64..=*self.1.end() as f64).contains(&given);
        require(is_exact && is_within)?;
        *self.0 = parts as u32;
        Some(())
    }

    fn expected(&self) -> String {
        format!("a number {}, with at most four decimals", span(&self.1))
    }
}

/// A variant of an enum. Choosing the present variant keeps its fields, and choosing another takes the option's.
pub struct Choice<'a, T>(pub &'a mut T, pub Vec<(&'static str, T)>);

impl<'a, T: Named> Choice<'a, T> {
    pub fn by_name(value: &'a mut T) -> Self {
        Self(value, T::VARIANTS.iter().map(|&variant| (variant.name(), variant)).collect())
    }
}

impl<T: Clone> Value for Choice<'_, T> {
    fn write(&self) -> String {
        let own = self.1.iter().find(|(_, option)| discriminant(option) == discriminant(self.0));
        string(own.map_or("", |(name, _)| name))
    }

    fn read(&mut self, pair: &Pair) -> Option<()> {
        let (_, chosen) = find_named(&pair.text, &self.1, |(name, _)| name).ok()?;
        if discriminant(chosen) != discriminant(self.0) {
            *self.0 = chosen.clone();
        }
        Some(())
    }

    fn expected(&self) -> String {
        format!("one of {}", self.choices().join(", "))
    }

    fn choices(&self) -> Vec<String> {
        self.1.iter().map(|(name, _)| string(name)).collect()
    }
}

/// A list of a fixed length.
pub struct Wholes<'a, T>(pub &'a mut [T], pub RangeInclusive<i64>);

impl<T: Integer> Value for Wholes<'_, T> {
    fn write(&self) -> String {
        list(self.0.iter().copied())
    }

    fn read(&mut self, pair: &Pair) -> Option<()> {
        let given: Vec<T> = pair.list().ok()?.iter().map(|item| integer(item, &self.1)).collect::<Option<_>>()?;
        require(given.len() == self.0.len())?;
        self.0.copy_from_slice(&given);
        Some(())
    }

    fn expected(&self) -> String {
        format!("a list of {} whole numbers {}", self.0.len(), span(&self.1))
    }
}

/// A value for each level. The range is that of the values.
pub struct LevelTable<'a>(pub &'a mut ByLevel, pub RangeInclusive<i64>);

impl LevelTable<'_> {
    const LONGEST: usize = 64;
}

impl Value for LevelTable<'_> {
    fn write(&self) -> String {
        list(self.0.0.iter().map(|&(level, value)| list([level, value])))
    }

    fn read(&mut self, pair: &Pair) -> Option<()> {
        let rows: Vec<(u32, u32)> = integer_pairs(pair, Self::LONGEST, [&(0..=9999), &self.1])?;
        require(rows.is_sorted_by(|lower, higher| lower.0 < higher.0))?;
        *self.0 = ByLevel(rows.into());
        Some(())
    }

    fn expected(&self) -> String {
        format!("up to {} pairs [level, value], with rising levels and values {}", Self::LONGEST, span(&self.1))
    }
}

/// Any number of an enum's variants.
pub struct Set<'a, T>(pub &'a mut Vec<T>);

impl<T: Named + Ord> Value for Set<'_, T> {
    fn write(&self) -> String {
        list(self.0.iter().map(|item| string(item.name())))
    }

    fn read(&mut self, pair: &Pair) -> Option<()> {
        *self.0 = pair.list().ok()?.iter().map(|name| T::named(name).ok()).collect::<Option<_>>()?;
        self.0.sort_unstable();
        self.0.dedup();
        Some(())
    }

    fn expected(&self) -> String {
        format!("a list of any of {}", list(T::VARIANTS.iter().map(|item| string(item.name()))))
    }
}

/// A line of text, and the most characters that it may have.
pub struct Name<'a>(pub &'a mut String, pub usize);

impl Value for Name<'_> {
    fn write(&self) -> String {
        string(self.0)
    }

    fn read(&mut self, pair: &Pair) -> Option<()> {
        let is_fit = (1..=self.1).contains(&pair.text.chars().count()) && !pair.text.contains(char::is_control);
        require(is_fit && !pair.is_list())?;
        self.0.clone_from(&pair.text);
        Some(())
    }

    fn expected(&self) -> String {
        format!("a line of 1 to {} characters", self.1)
    }
}
