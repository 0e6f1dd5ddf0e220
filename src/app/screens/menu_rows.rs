//! Kinds of row that several menus have.

use crate::app::cursor::cycle;
use crate::ui::{Choice, ChoiceStyle, Choices, MenuRow, Text};

pub fn row(name: Text, help: Text) -> MenuRow {
    MenuRow::new(name).with_help(help)
}

pub fn tabs<T: Copy + PartialEq>(values: &[T], chosen: T, name: fn(T) -> Text) -> Choices {
    Choices::of(ChoiceStyle::Tabs, values, &chosen, |&value| Choice::new(name(value)))
}

pub fn chips<T: PartialEq>(values: &[T], chosen: &T, name: impl Fn(&T) -> String) -> Choices {
    Choices::of(ChoiceStyle::Chips, values, chosen, |value| Choice::new(name(value)))
}

/// As [`cycle`], for a row that offers None before its values.
pub fn cycle_optional<T: Clone + PartialEq>(values: &[T], current: Option<T>, step: i32) -> Option<T> {
    let offered: Vec<Option<T>> = [None].into_iter().chain(values.iter().cloned().map(Some)).collect();
    cycle(&offered, &current, step)
}
