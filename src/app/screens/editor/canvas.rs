//! The editor's field and its palette: painting by mouse, or with a cursor.

use super::document::Document;
use crate::app::cursor::cycle;
use crate::app::screen::MouseAction;
use crate::game::{Block, Board, Cell, PieceKind, WIDTH};
use crate::gfx::Rect;
use crate::input::Intent;
use crate::learn::{Puzzle, Sheet};
use crate::ui::play::{Outline, field};
use crate::ui::{Joins, Painter, Tile, whole_dots};

const ROWS: i32 = Puzzle::MOST_ROWS as i32;
const COLUMNS: i32 = WIDTH as i32;
const BRUSHES: [Block; 8] = {
    use PieceKind::*;
    [
        Block::Garbage,
        Block::Piece(I),
        Block::Piece(O),
        Block::Piece(T),
        Block::Piece(S),
        Block::Piece(Z),
        Block::Piece(J),
        Block::Piece(L),
    ]
};

/// Where the field and the palette lie.
#[derive(Clone, Copy)]
pub struct CanvasLayout {
    field: Rect,
    cell: i32,
}

impl CanvasLayout {
    /// The palette is a column two cells wide, to the right of the field.
    pub fn of(room: Rect) -> Self {
        let cell = whole_dots(((room.width - 8) / (COLUMNS + 2)).min((room.height - 8) / ROWS).max(2));
        let whole = room.centred((COLUMNS + 2) * cell, ROWS * cell);
        Self { field: Rect::new(whole_dots(whole.x), whole_dots(whole.y), COLUMNS * cell, whole.height), cell }
    }

    fn cell_at(self, x: i32, y: i32) -> Option<Cell> {
        let (column, row) = ((x - self.field.x) / self.cell, (self.field.bottom() - 1 - y) / self.cell);
        self.field.contains(x, y).then(|| Cell::new(column as i8, row as i8))
    }

    pub fn place_of(self, cell: Cell) -> Rect {
        let (x, y) = (i32::from(cell.x), i32::from(cell.y));
        Rect::new(self.field.x + x * self.cell, self.field.bottom() - (y + 1) * self.cell, self.cell, self.cell)
    }

    fn swatches(self) -> impl Iterator<Item = (Block, Rect)> {
        let side = 2 * self.cell;
        let first = Rect::new(self.field.right() + 4, self.field.bottom() - BRUSHES.len() as i32 * side, side, side);
        BRUSHES.into_iter().zip(0..).map(move |(block, index)| (block, first.moved(0, index * side)))
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Mouse,
    Cursor,
}

/// A stroke is one step for undo.
#[derive(Clone, Copy)]
struct Stroke {
    /// None erases.
    paint: Option<Block>,
    /// Only the tool that began a stroke carries it on.
    tool: Tool,
    last: Cell,
    has_changed: bool,
}

pub struct Canvas {
    pub brush: Block,
    /// Whether the arrows move the cursor, as opposed to through the menu.
    pub has_focus: bool,
    cursor: Cell,
    stroke: Option<Stroke>,
}

impl Default for Canvas {
    fn default() -> Self {
        Self { brush: Block::Garbage, has_focus: false, cursor: Cell::new(0, 0), stroke: None }
    }
}

impl Canvas {
    pub fn step_brush(&mut self, step: i32) {
        self.brush = cycle(&BRUSHES, &self.brush, step);
    }

    /// A stroke that starts on a block of the brush's colour erases.
    fn paint_for(&self, cell: Cell, document: &Document) -> Option<Block> {
        Some(self.brush).filter(|&brush| document.sheet().shown().board.get(cell) != Some(brush))
    }

    fn begin_stroke(&mut self, cell: Cell, paint: Option<Block>, tool: Tool, document: &mut Document) {
        self.stroke = Some(Stroke { paint, tool, last: cell, has_changed: false });
        self.stroke_to(cell, tool, document);
    }

    /// A quick drag skips cells between two events, so it paints those too.
    fn stroke_to(&mut self, cell: Cell, tool: Tool, document: &mut Document) {
        let Some(stroke) = self.stroke.as_mut().filter(|stroke| stroke.tool == tool) else { return };
        let (cells, paint) = (stroke.last.line_to(cell), stroke.paint);
        stroke.last = cell;
        let change = |sheet: &mut Sheet| cells.for_each(|cell| sheet.shown_mut().board.set(cell, paint));
        if stroke.has_changed {
            document.amend(change);
        } else {
            stroke.has_changed = document.edit(change);
        }
    }

    pub fn end_stroke(&mut self) {
        self.stroke = None;
    }

    /// Says whether the event was for the canvas.
    pub fn on_mouse(
        &mut self,
        x: i32,
        y: i32,
        action: MouseAction,
        layout: CanvasLayout,
        document: &mut Document,
    ) -> bool {
        let swatch = layout.swatches().find(|(_, place)| place.contains(x, y));
        match (action, layout.cell_at(x, y), swatch) {
            (MouseAction::Press, _, Some((block, _))) => self.brush = block,
            (MouseAction::Press, Some(cell), _) => {
                self.begin_stroke(cell, self.paint_for(cell, document), Tool::Mouse, document)
            }
            (MouseAction::Secondary, Some(cell), _) if self.stroke.is_none_or(|stroke| stroke.paint.is_some()) => {
                self.begin_stroke(cell, None, Tool::Mouse, document);
            }
            (MouseAction::Drag | MouseAction::Secondary, Some(cell), _) => self.stroke_to(cell, Tool::Mouse, document),
            (MouseAction::Drag, ..) => {}
            _ => {
                self.end_stroke();
                return false;
            }
        }
        true
    }

    /// Called while it has the focus. A stroke lasts until its button is let go.
    pub fn on_intent(&mut self, intent: Intent, document: &mut Document) {
        match intent {
            Intent::Left => self.move_cursor(Cell::new(-1, 0), document),
            Intent::Right => self.move_cursor(Cell::new(1, 0), document),
            Intent::Up => self.move_cursor(Cell::new(0, 1), document),
            Intent::Down => self.move_cursor(Cell::new(0, -1), document),
            Intent::Confirm => {
                self.begin_stroke(self.cursor, self.paint_for(self.cursor, document), Tool::Cursor, document)
            }
            Intent::Erase => self.begin_stroke(self.cursor, None, Tool::Cursor, document),
            Intent::PageUp => self.step_brush(-1),
            Intent::PageDown => self.step_brush(1),
            Intent::Point(_) => {}
            Intent::Back | Intent::Pick(_) | Intent::Nudge(..) | Intent::Button(_) | Intent::Scroll(_) => {
                self.has_focus = false
            }
        }
    }

    fn move_cursor(&mut self, step: Cell, document: &mut Document) {
        let Cell { x, y } = self.cursor + step;
        self.cursor = Cell::new(x.clamp(0, COLUMNS as i8 - 1), y.clamp(0, ROWS as i8 - 1));
        self.stroke_to(self.cursor, Tool::Cursor, document);
    }

    pub fn draw(&self, painter: &mut Painter, layout: CanvasLayout, board: &Board) {
        for (block, place) in layout.swatches() {
            let grid = painter.centred_grid(place, 1, 1, layout.cell + whole_dots(layout.cell / 4));
            painter.tile(grid.cells(0, 0, 1, 1), Tile::Solid(block), Joins::NONE);
            if block == self.brush {
                painter.outline(place.inset(2, 2), 2, painter.colors.accent);
            }
        }
        field::picture(painter, layout.field, board, Outline::default());
        if self.has_focus {
            painter.outline(layout.place_of(self.cursor).inset(2, 2), 2, painter.colors.field);
            painter.outline(layout.place_of(self.cursor), 2, painter.colors.accent);
        }
    }
}
