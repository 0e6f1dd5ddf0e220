//! A [`Dial`] as a menu row.

use crate::app::page::Verb;
use crate::game::dial::{Dial, Scale};
use crate::ui::{Row, Texts};

const FACTORS: [u32; 10] = [1, 2, 4, 6, 10, 15, 20, 30, 40, Scale::INSTANT];

pub fn row<T>(dial: &Dial<T>, values: &T, texts: &Texts) -> Row {
    let value = (dial.get)(values);
    let shown = match dial.scale {
        Scale::Switch => texts.get(if value != 0 { "value.on" } else { "value.off" }).into(),
        Scale::Milliseconds => texts.fill("value.ms", &[&value, &format!("{:.1}", f64::from(value) * 0.06)]),
        Scale::Percent => format!("{value}%"),
        Scale::Count { .. } => value.to_string(),
        Scale::Factor if value == Scale::INSTANT => texts.get("value.instant").into(),
        Scale::Factor => format!("{value}x"),
    };
    Row::new(texts.of("setting", dial.key)).choosing(shown).helped(texts.of("setting.help", dial.key))
}

pub fn turn<T>(dial: &Dial<T>, values: &mut T, verb: Verb) {
    let value = (dial.get)(values);
    let step = verb.step();
    let range = dial.scale.range();
    let by = |size: i32| value.saturating_add_signed(step * size).clamp(*range.start(), *range.end());
    let next = match dial.scale {
        _ if step == 0 => value,
        Scale::Switch => 1 - value,
        Scale::Milliseconds | Scale::Count { .. } => by(1),
        Scale::Percent => by(10),
        Scale::Factor if step > 0 => FACTORS.into_iter().find(|&factor| factor > value).unwrap_or(value),
        Scale::Factor => FACTORS.into_iter().rfind(|&factor| factor < value).unwrap_or(value),
    };
    (dial.set)(values, next);
}
