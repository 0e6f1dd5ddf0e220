//! A statistic's label and value, as they are drawn.

use crate::gfx::{Color, Rect};
use crate::ui::{Align, Colors, Painter, Text, TextSize};

#[derive(Clone, Copy)]
pub enum Emphasis {
    Plain,
    Leading,
    Good,
    Bad,
}

pub struct Reading {
    label: Text,
    pub value: String,
    /// Written small after the value: a goal, or a fraction.
    pub suffix: String,
    emphasis: Emphasis,
}

impl Reading {
    pub fn new(label: Text, value: impl ToString) -> Self {
        Self { label, value: value.to_string(), suffix: String::new(), emphasis: Emphasis::Plain }
    }

    /// Moves the end of the value, from `sign` on, into the suffix.
    pub fn with_suffix_from(mut self, sign: char) -> Self {
        self.suffix = self.value.split_off(self.value.find(sign).unwrap_or(self.value.len()));
        self
    }

    pub fn with_emphasis(self, emphasis: Emphasis) -> Self {
        Self { emphasis, ..self }
    }

    pub fn bad_if(self, is_bad: bool) -> Self {
        if is_bad { self.with_emphasis(Emphasis::Bad) } else { self }
    }

    /// The label over the value, which is as large as the area allows.
    pub fn draw_large(&self, painter: &mut Painter, mut area: Rect) {
        let colors = painter.colors;
        painter.label(area.take_top(22), Align::Left, colors.muted, painter.texts.get(self.label));
        let is_tall = area.height >= 30;
        let largest = if is_tall { TextSize::LARGE } else { TextSize::STRONG };
        // A score that has outgrown the large figures keeps them for its thousands.
        let is_too_wide = is_tall && painter.text_width(largest, &self.value) > area.width;
        let (value, units) = match self.value.rfind(',') {
            Some(comma) if is_too_wide => self.value.split_at(comma),
            _ => (self.value.as_str(), ""),
        };
        let suffix = format!("{units}{}", self.suffix);
        let small = area.take_right(painter.text_width(TextSize::BODY, &suffix));
        let size = painter.size_that_fits(&[largest, TextSize::STRONG], value, area.width);
        painter.text(area, Align::Right, size, self.color(colors), value);
        let lower = (painter.cap_height(size) - painter.cap_height(TextSize::BODY)) / 2;
        painter.label(small.moved(0, lower), Align::Right, self.color(colors), &suffix);
    }

    /// The label on the left, and the value on the right.
    pub fn draw_line(&self, painter: &mut Painter, mut area: Rect) {
        let text = format!("{}{}", self.value, self.suffix);
        let place = area.take_right(painter.text_width(TextSize::BODY, &text));
        painter.label(area, Align::Left, painter.colors.muted, painter.texts.get(self.label));
        painter.label(place, Align::Right, self.color(painter.colors), &text);
    }

    fn color(&self, colors: Colors) -> Color {
        match self.emphasis {
            Emphasis::Plain => colors.text,
            Emphasis::Leading => colors.accent,
            Emphasis::Good => colors.good,
            Emphasis::Bad => colors.bad,
        }
    }
}
