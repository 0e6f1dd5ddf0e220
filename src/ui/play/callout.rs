//! The name of the last feat, on a plate beside the field.

use super::effects::Callout;
use crate::game::{Block, Clear, PieceKind, Spin, Well};
use crate::gfx::{Color, Rect};
use crate::ui::{Align, Painter, Text, TextSize};

struct Line {
    text: String,
    color: Color,
    is_large: bool,
}

impl Line {
    fn height(&self) -> i32 {
        if self.is_large { 38 } else { 24 }
    }
}

/// In the middle of the area. Where that is low, the lines are small, and the last ones are left out.
pub fn draw(painter: &mut Painter, area: Rect, callout: Option<Callout>, well: &Well) {
    let mut lines = callout.map_or(Vec::new(), |callout| lines(painter, callout, well));
    let height = |lines: &[Line]| lines.iter().map(Line::height).sum::<i32>() + 12;
    if height(&lines) > area.height {
        lines.iter_mut().for_each(|line| line.is_large = false);
        lines.truncate(((area.height - 12).max(0) / 24) as usize);
    }
    if lines.is_empty() {
        // The panels after it keep their numbers, and so are not drawn again.
        return painter.transparent_panel(Rect::default());
    }
    let plate = area.centred(area.width, height(&lines));
    painter.card_edged(plate, painter.colors.accent, 2);
    let mut inside = plate.inset(4, 6);
    for line in lines {
        let sizes = [TextSize::HUGE, TextSize::LARGE, TextSize::STRONG];
        let size = painter.size_that_fits(&sizes[if line.is_large { 0 } else { 2 }..], &line.text, inside.width);
        painter.text(inside.take_top(line.height()), Align::Centre, size, line.color, &line.text);
    }
}

fn lines(painter: &Painter, callout: Callout, well: &Well) -> Vec<Line> {
    let (texts, colors) = (painter.texts, painter.colors);
    let mut lines = Vec::new();
    let mut add = |text: &str, color: Color, is_large: bool| lines.push(Line { text: text.into(), color, is_large });
    if let Some(clear) = callout.clear {
        let Clear { spin, combo, back_to_back, perfect, .. } = clear;
        let spin_color = painter.theme.color_of(Block::Piece(PieceKind::T)).mixed(colors.text, 130);
        match spin {
            _ if perfect => add(texts.get(Text::ClearPerfect), colors.accent, false),
            Spin::None => {}
            Spin::Mini => add(texts.get(Text::ClearMini), colors.text, false),
            Spin::Full => {
                add(texts.get(Text::ClearSpin), if painter.has_backdrop { spin_color } else { colors.text }, false)
            }
        }
        if let Some(index) = clear.size().checked_sub(1) {
            let name = texts.get([Text::Clear1, Text::Clear2, Text::Clear3, Text::Clear4][index]);
            let is_great = clear.size() == 4 || spin == Spin::Full || perfect;
            add(name, if is_great { colors.accent } else { colors.text }, is_great);
        }
        if back_to_back {
            add(&texts.fill(Text::ClearBackToBack, &[&well.stats().back_to_back.max(1)]), colors.text, false);
        }
        if combo > 0 {
            add(&texts.fill(Text::ClearCombo, &[&combo]), colors.good, combo >= 4);
        }
    }
    if callout.has_levelled_up {
        let text = if well.progress().stage().is_some() { Text::ClearNextStage } else { Text::ClearLevelUp };
        add(texts.get(text), colors.accent, false);
    }
    lines
}
