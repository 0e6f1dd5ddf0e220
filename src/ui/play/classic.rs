//! What lies around the field in Classic: the parts of its original's screen.

use super::callout;
use super::seat::SeatPicture;
use super::stat;
use super::widget::GAP;
use crate::game::Block;
use crate::gfx::Rect;
use crate::ui::{Align, Joins, Painter, Text, TextSize, Tile, hints};

/// The size of text in the original.
const COUNTER_TEXT: TextSize = TextSize { caps: 17, is_bold: true };

/// A label's line is 28 of the 32 pixels of a block.
fn draw_label(painter: &mut Painter, area: Rect, cell: i32, label: Text) {
    let color = if painter.has_backdrop { painter.colors.muted } else { painter.colors.text };
    let label = painter.texts.get(label);
    let size = painter.size_that_fits(&[COUNTER_TEXT], label, area.width);
    painter.text(Rect { height: cell * 7 / 8, ..area }, Align::Left, size, color, label);
}

fn draw_plate(painter: &mut Painter, area: Rect) {
    painter.plate(area.inset(-GAP, -GAP / 2).moved(0, 2));
}

pub fn draw_next_piece(painter: &mut Painter, picture: SeatPicture, area: Rect) {
    let cell = picture.field.cell;
    draw_plate(painter, Rect { height: area.height + 4, ..area });
    draw_label(painter, area, cell, Text::StatNext);
    if picture.view.is_hidden {
        return;
    }
    let Some(&kind) = picture.previews(painter).first() else { return };
    let grid = painter.grid(picture.field.area.x, area.y + cell, cell);
    let top_row = picture.field.rows() + 1;
    let cells = picture.well().rules().spawned(kind).cells();
    for cell in cells {
        let place = grid.cells(cell.x.into(), top_row - i32::from(cell.y), 1, 1);
        painter.tile(place, Tile::Solid(Block::Piece(kind)), Joins::among(cell, &cells));
    }
}

pub fn draw_counter(painter: &mut Painter, mut area: Rect, label: Text, value: u64) {
    draw_plate(painter, area);
    let cell = area.height / 2;
    draw_label(painter, area.take_top(cell), cell, label);
    let value = value.to_string();
    let largest = if painter.has_backdrop && cell >= 28 { TextSize::LARGE } else { COUNTER_TEXT };
    let size = painter.size_that_fits(&[largest, COUNTER_TEXT], &value, area.width - 10);
    if !painter.has_backdrop {
        painter.fill(area, painter.colors.field);
    }
    painter.text(area.inset(5, 0).moved(0, 1), Align::Right, size, painter.colors.text, &value);
}

pub fn draw_extras_and_hints(painter: &mut Painter, picture: SeatPicture, mut area: Rect) {
    const PITCH: i32 = 44;
    let is_original_look = picture.field.is_original_look(painter.theme);
    // In the original's look, a pause or a result takes their place.
    if picture.view.has_overlay && is_original_look {
        return;
    }
    let cell = picture.field.cell;
    let hints = picture.hints();
    let readings = picture.read(&stat::beside_counters(picture.view.game, picture.seat));
    // In line with the counters above.
    let column = Rect::new(area.x + cell - GAP, area.y + cell, 4 * cell + 2 * GAP, 0);
    let height = if readings.is_empty() { 0 } else { readings.len() as i32 * PITCH + 12 };
    area.take_top(cell + height + GAP);
    painter.plate(Rect { height, width: if height == 0 { 0 } else { column.width }, ..column });
    let mut inside = Rect { height, ..column }.inset(GAP, 6);
    readings.iter().for_each(|reading| reading.draw_large(painter, inside.take_top(PITCH)));
    let mut rest = Rect::between(column.x, area.y, area.right().min(column.x + column.width.max(160)), area.bottom());
    hints::column(painter, rest, hints);
    rest.take_bottom(hints::column_height(hints) + GAP);
    let callout = if is_original_look { None } else { picture.callout() };
    callout::draw(painter, rest, callout, picture.well());
}
