//! A menu row that shows all its values at once.

use std::ops::Range;

use super::{Align, Label, Painter, Picture, TextSize};
use crate::gfx::Rect;
use crate::input::Intent;

/// The room for the row's name, left of chips or a grid.
const NAME_WIDTH: i32 = 132;
/// The room for the row's name, above cards.
const NAME_HEIGHT: i32 = 24;
/// The least widths.
const CARD_WIDTH: i32 = 116;
const PORTRAIT_WIDTH: i32 = 68;
const GAP: i32 = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum ChoiceStyle {
    /// A picture over a name, under the row's name.
    Cards,
    /// A small picture over a number.
    Portraits,
    Tabs,
    /// Words, after the row's name.
    Chips,
    /// Numbers, ten to a line, after the row's name.
    Grid,
}

#[derive(Clone, Default)]
pub struct Choice {
    pub label: Label,
    pub picture: Option<Picture>,
    pub has_star: bool,
}

impl Choice {
    pub fn new(label: impl Into<Label>) -> Self {
        Self { label: label.into(), ..Self::default() }
    }

    pub fn pictured(label: impl Into<Label>, picture: Picture) -> Self {
        Self { picture: Some(picture), ..Self::new(label) }
    }
}

#[derive(Clone)]
pub struct Choices {
    style: ChoiceStyle,
    all: Vec<Choice>,
    /// None if the value is not among them.
    chosen: Option<usize>,
}

impl ChoiceStyle {
    pub const GRID_COLUMNS: usize = 10;

    fn has_name_at_left(self) -> bool {
        matches!(self, Self::Chips | Self::Grid)
    }

    fn line_height(self) -> i32 {
        match self {
            Self::Cards => 90,
            Self::Portraits => 88,
            Self::Tabs => 48,
            Self::Chips => 40,
            Self::Grid => 32,
        }
    }
}

impl Choices {
    pub fn of<T: PartialEq>(style: ChoiceStyle, values: &[T], chosen: &T, describe: impl Fn(&T) -> Choice) -> Self {
        Self {
            style,
            all: values.iter().map(describe).collect(),
            chosen: values.iter().position(|value| value == chosen),
        }
    }

    /// Lines are of equal length, but for the last.
    fn per_line(&self, width: i32) -> usize {
        let fitting = |each: i32| (width / each).max(1) as usize;
        match self.style {
            ChoiceStyle::Cards => self.all.len().clamp(1, fitting(CARD_WIDTH)),
            ChoiceStyle::Portraits => {
                // A few portraits are no wider than six would be.
                let count = self.all.len().max(6);
                count.div_ceil(count.div_ceil(fitting(PORTRAIT_WIDTH)))
            }
            ChoiceStyle::Grid => ChoiceStyle::GRID_COLUMNS,
            ChoiceStyle::Tabs | ChoiceStyle::Chips => self.all.len().max(1),
        }
    }

    /// The indices of those that are drawn. Cards keep to one line, which scrolls with the chosen one.
    fn shown(&self, width: i32) -> Range<usize> {
        let count = if self.style == ChoiceStyle::Cards { self.per_line(width) } else { self.all.len() };
        let first = self.chosen.unwrap_or(0).saturating_sub(count / 2).min(self.all.len().saturating_sub(count));
        first..self.all.len().min(first + count)
    }

    fn intent_to_choose(&self, row: usize, index: usize) -> Intent {
        Intent::Nudge(row, index as i32 - self.chosen.unwrap_or(0) as i32)
    }

    /// At the right of the name's line: how many lie beyond each end.
    fn draw_hidden_counts(&self, painter: &mut Painter, mut line: Rect, row: usize, shown: &Range<usize>) {
        let (before, after) = (shown.start, self.all.len() - shown.end);
        let ends =
            [(after, shown.end, format!("{after} ▶")), (before, before.saturating_sub(1), format!("◀ {before}"))];
        for (count, next, text) in ends {
            let place = line.take_right(60);
            if count > 0 {
                painter.hotspot(place, self.intent_to_choose(row, next));
                painter.label(place, Align::Centre, painter.colors.text, &text);
            }
        }
    }

    pub(super) fn height(&self, width: i32) -> i32 {
        let lines = self.shown(width).len().div_ceil(self.per_line(width)) as i32;
        let margin = match self.style {
            ChoiceStyle::Cards => NAME_HEIGHT,
            ChoiceStyle::Grid | ChoiceStyle::Portraits => 2 * GAP,
            ChoiceStyle::Tabs | ChoiceStyle::Chips => 0,
        };
        lines * self.style.line_height() + margin
    }

    /// `row` is its number in the menu.
    pub(super) fn draw(&self, painter: &mut Painter, mut area: Rect, row: usize, name: &str, is_selected: bool) {
        let (per_line, shown) = (self.per_line(area.width), self.shown(area.width));
        let color = if is_selected { painter.colors.accent } else { painter.colors.text };
        if self.style.has_name_at_left() {
            painter.label(area.take_left(NAME_WIDTH).take_top(40).inset(14, 0), Align::Left, color, name);
        }
        match self.style {
            ChoiceStyle::Grid => area = area.inset(0, GAP),
            ChoiceStyle::Tabs | ChoiceStyle::Portraits => area.height -= 2 * GAP,
            ChoiceStyle::Cards => {
                let line = area.take_top(NAME_HEIGHT);
                painter.label(line.inset(14, 0), Align::Left, color, name);
                self.draw_hidden_counts(painter, line, row, &shown);
            }
            ChoiceStyle::Chips => {}
        }
        let lines = shown.len().div_ceil(per_line).max(1) as i32;
        let height = area.height / lines;
        let places = (0..lines).flat_map(|line| Rect { height, ..area }.moved(0, line * height).columns(per_line, GAP));
        for ((index, choice), place) in self.all.iter().enumerate().skip(shown.start).zip(places) {
            painter.hotspot(place, self.intent_to_choose(row, index));
            let state = match (self.chosen == Some(index), is_selected) {
                (false, _) => ChoiceState::Plain,
                (true, false) => ChoiceState::Chosen,
                (true, true) => ChoiceState::Lit,
            };
            draw_choice(painter, place.inset(0, GAP / 2), choice, self.style, state);
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum ChoiceState {
    Plain,
    Chosen,
    /// Chosen, with the cursor on its row.
    Lit,
}

fn draw_choice(painter: &mut Painter, area: Rect, choice: &Choice, style: ChoiceStyle, state: ChoiceState) {
    let colors = painter.colors;
    painter.fill(area, colors.panel);
    let mut words = area;
    if let Some(picture) = choice.picture {
        let room = words.take_top(area.height - if style == ChoiceStyle::Cards { 26 } else { 20 });
        painter.picture(room.moved(0, if style == ChoiceStyle::Cards { 2 } else { 0 }), picture);
    }
    match state {
        ChoiceState::Plain => {}
        ChoiceState::Chosen => painter.outline(area, 2, colors.text),
        ChoiceState::Lit => {
            painter.fill(words, colors.accent);
            painter.outline(area, 4, colors.accent);
        }
    }
    let label = painter.texts.show(&choice.label);
    let (color, star_color) = match state {
        ChoiceState::Plain => (colors.muted, colors.accent),
        ChoiceState::Chosen => (colors.text, colors.accent),
        ChoiceState::Lit => (colors.on_accent, colors.on_accent),
    };
    if choice.has_star && words.width >= 52 {
        painter.label(words.take_right(26), Align::Left, star_color, "★");
    } else if choice.has_star {
        painter.fill(words.inset(4, 0).take_bottom(2), star_color);
    }
    match choice.label {
        Label::Text(_) => painter.label(words, Align::Centre, color, label),
        Label::Literal(_) => painter.text_with_ellipsis(words, Align::Centre, TextSize::BODY, color, label),
    }
}
