//! A whole field with one placement pointed out, and beside it the hold and the queue as they were then.

use super::field::{self, centred_blocks};
use crate::coach::PlanStep;
use crate::game::{Block, Cell, Key, Piece, Rules, WIDTH};
use crate::gfx::{Color, Rect};
use crate::ui::viewport::{DOT, whole_dots};
use crate::ui::{Align, Joins, Painter, Text, TextSize, Tile};

/// The field and the column beside it, in cells.
const COLUMNS: i32 = WIDTH as i32 + 3;
/// The rest of the stack is dimmed by so much.
const DIMMING: u8 = 120;

#[derive(Clone, Copy)]
pub struct Diagram<'a> {
    pub step: &'a PlanStep,
    /// How many rows of the field are shown.
    pub rows: i32,
    pub rules: &'a Rules,
    /// The colour of the border and of the marked cells.
    pub color: Color,
    pub marked: &'a [Cell],
}

impl Diagram<'_> {
    fn cell(&self, area: Rect) -> i32 {
        whole_dots((area.width / COLUMNS).min(area.height / self.rows).max(2))
    }

    /// Where the field lies in the area.
    pub fn field(&self, area: Rect) -> Rect {
        let cell = self.cell(area);
        let left = area.centred(COLUMNS * cell, 0).x;
        Rect::new(whole_dots(left), whole_dots(area.y), WIDTH as i32 * cell, self.rows * cell)
    }

    /// The held piece in a frame, and the queue under it, at half the size.
    pub fn draw_pieces(&self, painter: &mut Painter, area: Rect) {
        let (field, cell) = (self.field(area), self.cell(area));
        let mut column = Rect { x: field.right() + cell / 4, width: 5 * cell / 2 + 4, ..field };
        let small_cell = whole_dots((cell / 2).max(2));
        if self.rules.keys.contains(Key::Hold) {
            let name = painter.texts.get(Text::ShortHold);
            if painter.text_width(TextSize::BODY, name) <= column.width {
                painter.label(column.take_top(Painter::LINE), Align::Centre, painter.colors.muted, name);
            }
            let place = column.take_top(2 * cell);
            painter.outline(place, DOT, if self.step.holds { self.color } else { painter.colors.border });
            if let Some(kind) = self.step.held {
                draw_centred_piece(painter, place, self.rules.spawned(kind), small_cell);
            }
            column.take_top(cell / 2);
        }
        for &kind in &self.step.next {
            draw_centred_piece(painter, column.take_top(3 * cell / 2 + 2), self.rules.spawned(kind), small_cell);
        }
    }

    /// The rows that the piece completes stay bright.
    pub fn draw_field(&self, painter: &mut Painter, area: Rect) {
        let (board, lock) = (&self.step.board, self.step.lock);
        let cells = field::draw_empty(painter, self.field(area), self.color);
        for (cell, block) in board.blocks() {
            painter.tile(cells.at(cell), Tile::Solid(block), Joins::on_board(cell, board));
            if !lock.rows.contains(cell.y as usize) {
                painter.fill_pixels(cells.at(cell), painter.colors.field.faded(DIMMING));
            }
        }
        let own = lock.piece.cells();
        for cell in own {
            painter.tile(cells.at(cell), Tile::Solid(Block::Piece(lock.piece.kind)), Joins::among(cell, &own));
            painter.tile(cells.at(cell), Tile::Marker(painter.colors.flash), Joins::among(cell, &own));
        }
        for &cell in self.marked {
            let inset = cells.grid.cell / 4;
            painter.fill_pixels(cells.at(cell).inset(inset, inset), self.color);
        }
    }
}

fn draw_centred_piece(painter: &mut Painter, area: Rect, piece: Piece, cell: i32) {
    let cell = whole_dots(cell.min(area.height / i32::from(piece.top() - piece.bottom() + 1)).max(2));
    for (place, joins) in centred_blocks(painter, area, piece, cell) {
        painter.tile(place, Tile::Solid(Block::Piece(piece.kind)), joins);
    }
}
