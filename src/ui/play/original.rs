//! Classic's screen, which follows the reference game to the pixel.

use super::{View, field, figures};
use crate::game::Block;
use crate::gfx::Rect;
use crate::ui::{Align, BLOCK, Painter, Size, Tile, hints};

pub const FIELD: Rect = Rect::new(32, 160, 320, 640);
const NEXT: Rect = Rect::new(128, 32, 128, 96);
const FREE_AREA: Rect = Rect::new(384, 384, 176, 416);
const TEXT: Size = Size(17);

pub fn draw(painter: &mut Painter, view: &View) {
    let (well, texts) = (view.game.player().well(), painter.texts);
    // The reference game has no border, but in other themes the field would not stand out without one.
    let colors = painter.theme.colors;
    if colors.border != colors.field {
        painter.panel(FIELD.inset(-4, -4), colors.border);
    }
    field::draw(painter, view, 0, FIELD, BLOCK);

    painter.bare_panel(NEXT);
    painter.text({ NEXT }.take_top(28), Align::Left, TEXT, painter.ink.text, texts.get("stat.next"));
    let grid = painter.grid(FIELD.x, 64, BLOCK);
    for kind in well.previews().take(painter.preferences.previews.min(1) as usize).filter(|_| !view.hidden) {
        for cell in view.game.setup().rules.spawned(kind).cells() {
            painter.tile(grid.cells(cell.x.into(), (21 - cell.y).into(), 1, 1), Tile::Solid(Block::Piece(kind)));
        }
    }

    counter(painter, 160, texts.get("stat.score"), &well.tally().score.to_string());
    counter(painter, 288, texts.get("stat.lines"), &well.tally().lines.to_string());

    let mut free = FREE_AREA;
    // An overlay takes the place of the hints, and is written over these too.
    let extras = if view.hints[0].is_empty() { Vec::new() } else { figures::beyond_score_and_lines(texts, view) };
    painter.bare_panel({ free }.take_top(extras.len() as i32 * 56));
    for figure in extras {
        let mut area = free.take_top(56).inset(16, 2).moved(16, 0).take_left(128);
        painter.text(area.take_top(24), Align::Left, Size::BODY, painter.ink.muted, figure.label);
        painter.text(area, Align::Right, TEXT, figure.color(painter.ink), &figure.value);
    }
    hints::column(painter, free, view.hints[0]);
}

fn counter(painter: &mut Painter, top: i32, label: &str, value: &str) {
    let mut area = Rect::new(416, top, 128, 2 * BLOCK);
    painter.bare_panel(area);
    painter.text(area.take_top(BLOCK).take_top(28), Align::Left, TEXT, painter.ink.text, label);
    painter.fill(area, painter.theme.colors.field);
    painter.text(area.inset(5, 0).moved(0, 1), Align::Right, TEXT, painter.ink.text, value);
}
