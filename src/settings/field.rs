//! A setting's type: how its value is typed, stepped in a menu, and written to a file.

use std::ops::RangeInclusive;

use serde_json::{Value, json};

use crate::game::{Handling, SoftDrop};
use crate::util::names::Named;
use crate::util::text::{decimal_number, half_width, switch};

/// How files and flags say that a choice is left to the game.
pub const AUTO: &str = "auto";
pub const MS_PER_FRAME: f64 = 1000.0 / 60.0;
/// The soft drops that a menu steps through, before the instant one.
const SOFT_DROP_STEPS: [u32; 9] = [1, 2, 4, 6, 10, 15, 20, 30, 40];

/// An enum of the fields of one struct of settings. A variant's name is the field's key in files.
pub trait SettingField: Named {
    type Owner: Copy;

    fn value(self, owner: &mut Self::Owner) -> SettingValue<'_>;

    /// An error leaves the field as it was.
    fn parse(self, text: &str, owner: &mut Self::Owner) -> Result<(), ValueError> {
        self.value(owner).parse(text)
    }

    fn to_json(self, mut owner: Self::Owner) -> Value {
        match self.value(&mut owner) {
            SettingValue::Switch(is_on) => json!(is_on),
            SettingValue::Milliseconds(number) | SettingValue::Percent(number) => json!(number),
            SettingValue::Count { count, .. } => json!(count),
            SettingValue::Coordinate(place) => place.map_or(json!(AUTO), |place| json!(place)),
            SettingValue::SoftDrop(soft_drop) => json!(soft_drop),
        }
    }
}

/// One field, with its type.
pub enum SettingValue<'a> {
    Switch(&'a mut bool),
    Milliseconds(&'a mut u32),
    Percent(&'a mut u32),
    Count {
        count: &'a mut u32,
        most: u32,
    },
    /// A position on the desktop. None leaves it to the game.
    Coordinate(&'a mut Option<i32>),
    SoftDrop(&'a mut SoftDrop),
}

/// The kind of value that was expected.
#[derive(Debug, thiserror::Error)]
pub enum ValueError {
    #[error("expected true or false")]
    Switch,
    #[error("expected a whole number from {} to {}", .0.start(), .0.end())]
    Number(RangeInclusive<u32>),
    #[error("expected milliseconds from {} to {}, or frames as in \"6.5f\"", Handling::TIMES.start(), Handling::TIMES.end())]
    Time,
    #[error("that looks like frames; write \"{0}f\" if it is, or \"{0}ms\" if not")]
    LooksLikeFrames(f64),
    #[error("expected a whole number, or \"auto\"")]
    Coordinate,
    #[error("expected a whole number from {} to {}, or \"instant\"", .0.start(), .0.end())]
    SoftDrop(RangeInclusive<u32>),
}

impl SettingValue<'_> {
    /// Sets it from text as people write it: `100`, `99.9`, `100 ms` and `6f` are the same. An error leaves it as it was.
    pub(super) fn parse(self, text: &str) -> Result<(), ValueError> {
        let text = normalized(text);
        match self {
            Self::Switch(is_on) => *is_on = parse_switch(&text)?,
            Self::Milliseconds(ms) => *ms = parse_time(&text)?,
            Self::Percent(percent) => *percent = parse_number(&text, "%", 0..=100)?,
            Self::Count { count, most } => *count = parse_number(&text, "", 0..=most)?,
            Self::Coordinate(place) => *place = parse_coordinate(&text)?,
            Self::SoftDrop(soft_drop) => *soft_drop = parse_soft_drop(&text)?,
        }
        Ok(())
    }

    /// So many steps up, or down if `direction` is negative. A switch flips either way.
    pub fn step(self, direction: i32) {
        let stepped = |value: u32, size: i32, most: u32| value.saturating_add_signed(direction * size).min(most);
        match self {
            _ if direction == 0 => {}
            Self::Coordinate(_) => {}
            Self::Switch(is_on) => *is_on = !*is_on,
            Self::Milliseconds(ms) => *ms = stepped(*ms, 1, *Handling::TIMES.end()),
            Self::Percent(percent) => *percent = stepped(*percent, 10, 100),
            Self::Count { count, most } => *count = stepped(*count, 1, most),
            Self::SoftDrop(soft_drop) => *soft_drop = step_soft_drop(*soft_drop, direction),
        }
    }
}

pub fn parse_switch(text: &str) -> Result<bool, ValueError> {
    switch(text).ok_or(ValueError::Switch)
}

fn normalized(text: &str) -> String {
    text.trim().chars().map(half_width).collect::<String>().to_ascii_lowercase()
}

/// None if the text has a unit, or is no number.
pub(super) fn bare_number(text: &str) -> Option<f64> {
    decimal_number(&normalized(text))
}

/// A fraction under 1 may be meant as a share of the whole range, so it is refused where the others are rounded.
fn parse_number(text: &str, unit: &str, range: RangeInclusive<u32>) -> Result<u32, ValueError> {
    let number =
        decimal_number(text.strip_suffix(unit).unwrap_or(text)).filter(|&number| number == 0.0 || number >= 1.0);
    number.map(|number| number.round() as u32).filter(|number| range.contains(number)).ok_or(ValueError::Number(range))
}

fn parse_time(text: &str) -> Result<u32, ValueError> {
    let number = text.trim_end_matches(|letter: char| letter.is_ascii_alphabetic());
    let ms_per_unit = match &text[number.len()..] {
        "" | "m" | "ms" => 1.0,
        "f" | "frame" | "frames" => MS_PER_FRAME,
        _ => return Err(ValueError::Time),
    };
    let ms = decimal_number(number).filter(|&number| number >= 0.0).map(|number| (number * ms_per_unit).round() as u32);
    ms.filter(|ms| Handling::TIMES.contains(ms)).ok_or(ValueError::Time)
}

fn parse_coordinate(text: &str) -> Result<Option<i32>, ValueError> {
    if text == AUTO {
        Ok(None)
    } else {
        text.parse::<i16>().map(|place| Some(place.into())).or(Err(ValueError::Coordinate))
    }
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
