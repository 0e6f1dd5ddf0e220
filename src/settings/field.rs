//! A setting's type: how its value is typed, stepped in a menu, and written to a file.

use std::ops::RangeInclusive;

use serde_json::{Value, json};

use crate::game::{Handling, SoftDrop};
use crate::util::names::Named;
use crate::util::text::whole_number;

/// The soft drops that a menu steps through, before the instant one.
const SOFT_DROP_STEPS: [u32; 9] = [1, 2, 4, 6, 10, 15, 20, 30, 40];

/// An enum of the fields of one struct of settings. A variant's name is the field's key in files.
pub trait SettingField: Named {
    type Owner: Copy;

    fn value(self, owner: &mut Self::Owner) -> SettingValue<'_>;

    fn to_json(self, mut owner: Self::Owner) -> Value {
        match self.value(&mut owner) {
            SettingValue::Switch(is_on) => json!(is_on),
            SettingValue::Milliseconds(number) | SettingValue::Percent(number) => json!(number),
            SettingValue::Count { count, .. } => json!(count),
            SettingValue::SoftDrop(soft_drop) => json!(soft_drop),
        }
    }
}

/// One field, with its type.
pub enum SettingValue<'a> {
    Switch(&'a mut bool),
    Milliseconds(&'a mut u32),
    Percent(&'a mut u32),
    Count { count: &'a mut u32, most: u32 },
    SoftDrop(&'a mut SoftDrop),
}

/// The kind of value that was expected.
#[derive(Debug, thiserror::Error)]
pub enum ValueError {
    #[error("expected true or false")]
    Switch,
    #[error("expected a whole number from {} to {}", .0.start(), .0.end())]
    Number(RangeInclusive<u32>),
    #[error("expected a whole number from {} to {}, or \"instant\"", .0.start(), .0.end())]
    SoftDrop(RangeInclusive<u32>),
}

impl SettingValue<'_> {
    /// Sets it from text as people write it: `100`, `100.0` and `100 ms` are the same. An error leaves it as it was.
    pub fn parse(self, text: &str) -> Result<(), ValueError> {
        let text = text.trim().to_ascii_lowercase();
        match self {
            Self::Switch(is_on) => *is_on = parse_switch(&text)?,
            Self::Milliseconds(ms) => *ms = parse_number(&text, "ms", Handling::TIMES)?,
            Self::Percent(percent) => *percent = parse_number(&text, "%", 0..=100)?,
            Self::Count { count, most } => *count = parse_number(&text, "", 0..=most)?,
            Self::SoftDrop(soft_drop) => *soft_drop = parse_soft_drop(&text)?,
        }
        Ok(())
    }

    /// One step up or down, as `direction` is 1 or -1. A switch flips either way.
    pub fn step(self, direction: i32) {
        let stepped = |value: u32, size: i32, most: u32| value.saturating_add_signed(direction * size).min(most);
        match self {
            _ if direction == 0 => {}
            Self::Switch(is_on) => *is_on = !*is_on,
            Self::Milliseconds(ms) => *ms = stepped(*ms, 1, *Handling::TIMES.end()),
            Self::Percent(percent) => *percent = stepped(*percent, 10, 100),
            Self::Count { count, most } => *count = stepped(*count, 1, most),
            Self::SoftDrop(soft_drop) => *soft_drop = step_soft_drop(*soft_drop, direction),
        }
    }
}

pub fn parse_switch(text: &str) -> Result<bool, ValueError> {
    match text.trim().to_ascii_lowercase().as_str() {
        "true" | "on" | "yes" | "1" => Ok(true),
        "false" | "off" | "no" | "0" => Ok(false),
        _ => Err(ValueError::Switch),
    }
}

fn parse_number(text: &str, unit: &str, range: RangeInclusive<u32>) -> Result<u32, ValueError> {
    let number = whole_number(text.strip_suffix(unit).unwrap_or(text)).and_then(|number| number.try_into().ok());
    number.filter(|number| range.contains(number)).ok_or(ValueError::Number(range))
}

fn parse_soft_drop(text: &str) -> Result<SoftDrop, ValueError> {
    if matches!(text, "instant" | "infinite" | "inf") {
        return Ok(SoftDrop::Instant);
    }
    let factor = parse_number(text, "x", Handling::SOFT_DROP_FACTORS);
    factor.map(SoftDrop::Times).map_err(|_| ValueError::SoftDrop(Handling::SOFT_DROP_FACTORS))
}

fn step_soft_drop(soft_drop: SoftDrop, direction: i32) -> SoftDrop {
    let factor = match soft_drop {
        SoftDrop::Times(factor) => factor,
        SoftDrop::Instant => u32::MAX,
    };
    let mut steps = SOFT_DROP_STEPS.into_iter();
    if direction > 0 {
        steps.find(|&step| step > factor).map_or(SoftDrop::Instant, SoftDrop::Times)
    } else {
        steps.rfind(|&step| step < factor).map_or(soft_drop, SoftDrop::Times)
    }
}
