//! Kinds of choices that the rows of several menus offer.

use crate::ui::{Choice, ChoiceStyle, Choices, Text};

pub fn tabs<T: Copy + PartialEq>(values: &[T], chosen: T, name: fn(T) -> Text) -> Choices {
    Choices::of(ChoiceStyle::Tabs, values, &chosen, |&value| Choice::new(name(value)))
}

pub fn chips<T: PartialEq>(values: &[T], chosen: &T, name: impl Fn(&T) -> String) -> Choices {
    Choices::of(ChoiceStyle::Chips, values, chosen, |value| Choice::new(name(value)))
}
