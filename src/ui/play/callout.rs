//! The name of the last feat, on a plate beside the field.

use super::effects::Callout;
use crate::game::{Block, Clear, PieceKind, Spin, Well};
use crate::gfx::{Color, Rect};
use crate::ui::{Align, Painter, Text, TextSize};

#[derive(Clone, Copy, PartialEq)]
enum Weight {
    Greatest,
    Great,
    Plain,
}

impl Weight {
    /// From the largest down. A line takes the first that fits.
    fn sizes(self) -> &'static [TextSize] {
        match self {
            Self::Greatest => &[TextSize::GIANT, TextSize::HUGE, TextSize::LARGE, TextSize::STRONG],
            Self::Great => &[TextSize::HUGE, TextSize::LARGE, TextSize::STRONG],
            Self::Plain => &[TextSize::STRONG],
        }
    }

    fn height(self) -> i32 {
        match self {
            Self::Greatest => 52,
            Self::Great => 38,
            Self::Plain => 24,
        }
    }
}

struct Line {
    text: String,
    color: Color,
    weight: Weight,
}

/// In the middle of the area. Where that is low, the lines are small, and the last ones are left out.
pub fn draw(painter: &mut Painter, area: Rect, callout: Option<Callout>, well: &Well) {
    let mut lines = callout.map_or(Vec::new(), |callout| lines(painter, callout, well));
    let height = |lines: &[Line]| lines.iter().map(|line| line.weight.height()).sum::<i32>() + 12;
    if height(&lines) > area.height {
        lines.iter_mut().for_each(|line| line.weight = Weight::Plain);
        lines.truncate(((area.height - 12).max(0) / Weight::Plain.height()) as usize);
    }
    if lines.is_empty() {
        return painter.placeholder_panel();
    }
    let plate = area.centred(area.width, height(&lines));
    painter.accent_card(plate);
    let mut inside = plate.inset(4, 6);
    for line in &lines {
        // Lines of one weight share a size.
        let alike = lines.iter().filter(|other| other.weight == line.weight).map(|other| &other.text);
        let widest = alike.max_by_key(|text| painter.text_width(TextSize::STRONG, text)).unwrap_or(&line.text);
        let size = painter.size_that_fits(line.weight.sizes(), widest, inside.width);
        painter.text(inside.take_top(line.weight.height()), Align::Centre, size, line.color, &line.text);
    }
}

/// In one line, as much of it as fits.
pub fn draw_in_line(painter: &mut Painter, area: Rect, callout: Callout, well: &Well) {
    let lines = lines(painter, callout, well);
    let Some(color) = lines.first().map(|line| line.color) else { return };
    let joined = |count: usize| lines[..count].iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join(" ");
    let mut texts = (1..=lines.len()).rev().map(joined);
    let text = texts.find(|text| painter.text_width(TextSize::STRONG, text) <= area.width).unwrap_or_default();
    painter.text(area, Align::Centre, TextSize::STRONG, color, &text);
}

/// The rarest part of a feat is the largest.
fn lines(painter: &Painter, callout: Callout, well: &Well) -> Vec<Line> {
    let (texts, colors) = (painter.texts, painter.colors);
    let mut lines = Vec::new();
    let mut add = |text: &str, color: Color, weight: Weight| lines.push(Line { text: text.into(), color, weight });
    if let Some(clear) = callout.clear {
        let Clear { spin, combo, back_to_back, .. } = clear;
        let purple = painter.theme.color_of(Block::Piece(PieceKind::T)).mixed(colors.text, 130);
        match spin {
            Spin::None => {}
            Spin::Mini => add(texts.get(Text::ClearMini), colors.text, Weight::Plain),
            Spin::Full => {
                add(texts.get(Text::ClearSpin), if painter.has_backdrop { purple } else { colors.text }, Weight::Great)
            }
        }
        if let Some(index) = clear.size().checked_sub(1) {
            let name = texts.get([Text::Clear1, Text::Clear2, Text::Clear3, Text::Clear4][index]);
            let is_great = clear.size() == 4 || spin == Spin::Full;
            if is_great { add(name, colors.accent, Weight::Great) } else { add(name, colors.text, Weight::Plain) }
        }
        if back_to_back {
            add(&texts.fill(Text::ClearBackToBack, &[&well.stats().back_to_back.max(1)]), colors.text, Weight::Plain);
        }
        let word = texts.get(Text::ClearCombo);
        match combo {
            0 => {}
            1 | 2 => add(&format!("{combo} {word}"), colors.good, Weight::Plain),
            _ => {
                add(&combo.to_string(), colors.good, if combo < 6 { Weight::Great } else { Weight::Greatest });
                add(word, colors.good, Weight::Plain);
            }
        }
    }
    if callout.has_levelled_up {
        let text = if well.progress().stage().is_some() { Text::ClearNextStage } else { Text::ClearLevelUp };
        add(texts.get(text), colors.accent, Weight::Plain);
    }
    lines
}
