//! A whole field with one placement pointed out, and beside it the hold and the queue as they were then.

use super::field;
use super::widget::Cells;
use crate::coach::PlanStep;
use crate::game::rotation::SRS;
use crate::game::{Block, Cell, Orientation, PieceKind, WIDTH};
use crate::gfx::{Color, Rect};
use crate::ui::viewport::DOT;
use crate::ui::{Align, Joins, Painter, Text, TextSize, Tile};

/// The field and the column beside it, in cells.
const COLUMNS: i32 = WIDTH as i32 + 3;
/// The rest of the stack is dimmed by so much.
const DIMMING: u8 = 120;

#[derive(Clone, Copy)]
pub struct Diagram<'a> {
    pub step: &'a PlanStep,
    /// As many as are shown.
    pub rows: i32,
    pub has_hold: bool,
    /// Of the border, and the marked cells.
    pub color: Color,
    pub marked: &'a [Cell],
}

impl Diagram<'_> {
    fn cell(&self, area: Rect) -> i32 {
        (area.width / COLUMNS).min(area.height / self.rows).max(2) & !1
    }

    /// Where it lies in the area.
    pub fn field(&self, area: Rect) -> Rect {
        let cell = self.cell(area);
        let left = area.centred(COLUMNS * cell, 0).x;
        Rect::new(left & !1, area.y & !1, WIDTH as i32 * cell, self.rows * cell)
    }

    /// The held piece in a frame, and the queue under it, at half the size.
    pub fn draw_pieces(&self, painter: &mut Painter, area: Rect) {
        let (field, cell) = (self.field(area), self.cell(area));
        let mut column = Rect { x: field.right() + cell / 4, width: 5 * cell / 2 + 4, ..field };
        let draw = |painter: &mut Painter, place: Rect, kind: PieceKind| {
            let piece = SRS.piece(kind, Orientation::North, Cell::default());
            let (low, high) = piece.bounds();
            let (columns, rows) = (i32::from(high.x - low.x) + 1, i32::from(high.y - low.y) + 1);
            let cells = Cells { grid: painter.centred_grid(place, columns, rows, (cell / 2).max(2) & !1), rows };
            let own = piece.moved(-low.x, -low.y).cells();
            own.iter()
                .for_each(|&at| painter.tile(cells.at(at), Tile::Solid(Block::Piece(kind)), Joins::among(at, &own)));
        };
        if self.has_hold {
            let name = painter.texts.get(Text::ShortHold);
            if painter.text_width(TextSize::BODY, name) <= column.width {
                painter.label(column.take_top(Painter::LINE), Align::Centre, painter.colors.muted, name);
            }
            let place = column.take_top(2 * cell);
            painter.outline(place, DOT, if self.step.holds { self.color } else { painter.colors.border });
            self.step.held.into_iter().for_each(|kind| draw(painter, place, kind));
            column.take_top(cell / 2);
        }
        self.step.next.iter().for_each(|&kind| draw(painter, column.take_top(3 * cell / 2 + 2), kind));
    }

    /// The rows that the piece completes stay bright.
    pub fn draw_field(&self, painter: &mut Painter, area: Rect) {
        let (board, lock) = (&self.step.board, self.step.lock);
        let cells = field::begin_picture(painter, self.field(area), self.color);
        for (cell, block) in board.blocks() {
            let joins = Joins::around(cell, |one, other| board.are_joined(one, other));
            painter.tile(cells.at(cell), Tile::Solid(block), joins);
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
