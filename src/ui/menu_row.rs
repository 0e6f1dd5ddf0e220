//! One row of a menu: what it shows, and how it is drawn.

use super::{Align, Choices, Colors, Label, Painter, Text, TextSize, Wording};
use crate::gfx::{Color, Rect};
use crate::input::Intent;

pub const ROW_HEIGHT: i32 = 40;
const ARROW_WIDTH: i32 = 26;

#[derive(Clone, Default)]
pub struct MenuRow {
    pub label: Label,
    pub value: Label,
    /// Left and right change the value.
    pub is_adjustable: bool,
    /// Something is wrong with the value.
    pub is_flagged: bool,
    pub help: Label,
    pub look: RowLook,
}

#[derive(Clone, Default)]
pub enum RowLook {
    #[default]
    Plain,
    /// A bar beside the value.
    Percent(u32),
    /// All the values at once, in place of the current one.
    Choices(Choices),
    Button,
    /// The screen's main action.
    MainButton,
}

impl MenuRow {
    pub fn new(label: impl Into<Label>) -> Self {
        Self { label: label.into(), ..Self::default() }
    }

    pub fn explained(name: Text, help: Text) -> Self {
        Self::new(name).with_help(help)
    }

    pub fn of(wording: Wording) -> Self {
        Self::explained(wording.name, wording.help)
    }

    pub fn showing(self, value: impl Into<Label>) -> Self {
        Self { value: value.into(), ..self }
    }

    pub fn adjusting(self, value: impl Into<Label>) -> Self {
        Self { is_adjustable: true, ..self.showing(value) }
    }

    pub fn choosing(self, choices: Choices) -> Self {
        Self { is_adjustable: true, look: RowLook::Choices(choices), ..self }
    }

    pub fn with_look(self, look: RowLook) -> Self {
        Self { look, ..self }
    }

    pub fn with_help(self, help: impl Into<Label>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub fn flagged(self) -> Self {
        Self { is_flagged: true, ..self }
    }

    pub(super) fn height(&self, width: i32) -> i32 {
        match &self.look {
            RowLook::Choices(choices) => choices.height(width),
            RowLook::MainButton => ROW_HEIGHT + 4,
            _ => ROW_HEIGHT,
        }
    }

    /// `index` is its number in the menu.
    pub(super) fn draw(&self, painter: &mut Painter, area: Rect, index: usize, is_selected: bool) {
        if is_selected {
            painter.note_selected_row(self.label.name());
        }
        match &self.look {
            RowLook::Choices(choices) => {
                choices.draw(painter, area, index, painter.texts.show(&self.label), is_selected)
            }
            RowLook::Button | RowLook::MainButton => self.draw_button(painter, area, index, is_selected),
            RowLook::Plain | RowLook::Percent(_) => self.draw_label_and_value(painter, area, index, is_selected),
        }
    }

    fn draw_button(&self, painter: &mut Painter, area: Rect, index: usize, is_selected: bool) {
        let colors = painter.colors;
        let (background, text, quiet) = row_colors(colors, is_selected);
        let is_main = matches!(self.look, RowLook::MainButton);
        painter.hotspot(area, Intent::Pick(index));
        let area = area.inset(0, 2);
        painter.fill(area, background);
        if is_main {
            painter.outline(area, 2, colors.accent);
        }
        let size = if is_main { TextSize::STRONG } else { TextSize::BODY };
        painter.text(area.inset(2, 0), Align::Centre, size, text, painter.texts.show(&self.label));
        let note = area.inset(14, 0).take_right(area.width * 2 / 5);
        painter.label(note, Align::Right, quiet, painter.texts.show(&self.value));
    }

    fn draw_label_and_value(&self, painter: &mut Painter, area: Rect, index: usize, is_selected: bool) {
        let (background, text, quiet) = row_colors(painter.colors, is_selected);
        painter.hotspot(area, Intent::Pick(index));
        painter.fill(area.inset(0, 2), background);
        let mut inside = area.inset(14, 0);
        let value = painter.texts.show(&self.value);
        let value = if self.is_flagged { format!("! {value}") } else { value.into() };
        let value_width = painter.text_width(TextSize::BODY, &value).min(inside.width * 2 / 3);
        if self.is_adjustable {
            draw_arrow(painter, inside.take_right(ARROW_WIDTH), index, 1, quiet);
            // A least width keeps the left arrow under the pointer while the value changes.
            painter.text_with_ellipsis(
                inside.take_right(value_width.max(150)),
                Align::Centre,
                TextSize::BODY,
                text,
                &value,
            );
            draw_arrow(painter, inside.take_right(ARROW_WIDTH), index, -1, quiet);
            if let RowLook::Percent(percent) = self.look {
                draw_percent_bar(painter, inside.take_right(132).take_left(116), index, percent, text);
            }
        } else if !value.is_empty() {
            let color = if self.is_flagged && !is_selected { painter.colors.bad } else { quiet };
            painter.text_with_ellipsis(inside.take_right(value_width), Align::Right, TextSize::BODY, color, &value);
        }
        match &self.label {
            Label::Text(label) => painter.label(inside, Align::Left, text, painter.texts.get(*label)),
            Label::Literal(label) => painter.text_with_ellipsis(inside, Align::Left, TextSize::BODY, text, label),
        }
    }
}

/// The colours of a row's background, its text and its quieter text.
fn row_colors(colors: Colors, is_selected: bool) -> (Color, Color, Color) {
    if is_selected {
        (colors.accent, colors.on_accent, colors.on_accent)
    } else {
        (colors.panel, colors.text, colors.muted)
    }
}

/// A click on it changes the row's value by `step`.
fn draw_arrow(painter: &mut Painter, area: Rect, row: usize, step: i32, color: Color) {
    let (align, sign) = if step < 0 { (Align::Left, "◀") } else { (Align::Right, "▶") };
    painter.hotspot(area.inset(-8, 0), Intent::Nudge(row, step));
    painter.label(area, align, color, sign);
}

/// Ten notches, each of which can be clicked.
fn draw_percent_bar(painter: &mut Painter, area: Rect, row: usize, percent: u32, color: Color) {
    let lit = percent.div_ceil(10) as i32;
    for (notch, number) in area.columns(10, 4).zip(1..) {
        painter.hotspot(notch.inset(-2, 0), Intent::Nudge(row, number - lit));
        painter.fill(notch.centred(notch.width, 14), if number <= lit { color } else { color.faded(50) });
    }
}
