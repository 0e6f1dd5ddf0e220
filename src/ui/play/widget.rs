//! The parts of one seat's picture, and where they lie.

use crate::game::{Cell, Rules, WIDTH};
use crate::gfx::Rect;
use crate::ui::Theme;
use crate::ui::viewport::CellGrid;

/// The thickness of a field's border.
pub(super) const BORDER: i32 = 4;
/// Between two cards of a column.
pub(super) const GAP: i32 = 8;

#[derive(Clone)]
pub struct SeatLayout {
    pub field: FieldLayout,
    /// The meter of incoming garbage.
    pub meter: Option<Rect>,
    pub widgets: Vec<(Widget, Rect)>,
}

/// What lies around a field.
#[derive(Clone, Copy, PartialEq)]
pub enum Widget {
    Title,
    /// The statistic that the mode is about.
    LeadStat,
    /// Both seats' names and wins, which a match of two has in place of titles and lead statistics.
    Scoreboard,
    /// The hold at the top, a portrait and statistics at the bottom, and the last feat's name between them.
    LeftColumn,
    /// The queue, and under it the key hints.
    RightColumn,
    /// What both columns hold, in an upright window.
    OnlyColumn,
    /// Above a field that has little room.
    NameBar,
    /// Under a field that has little room.
    StatBar,
    /// Under the small field of one of many opponents.
    AttackerBar,
    /// The hold, the queue and a portrait, beside a field that has little room.
    NarrowColumn,
    /// The next piece alone, over the columns where it will appear.
    NextPiece,
    ScoreCounter,
    LinesCounter,
    /// What the two counters do not show, and the key hints.
    ExtrasAndHints,
}

#[derive(Clone, Copy)]
pub struct FieldLayout {
    /// Without its margin or walls.
    pub area: Rect,
    /// The side of a cell.
    pub cell: i32,
    /// Rows above the field in which a piece is still seen.
    pub margin: i32,
    pub has_walls: bool,
    pub has_spaced_blocks: bool,
    /// As in Classic's original, it is translucent and full rows blink.
    pub is_classic: bool,
}

impl FieldLayout {
    /// A plain field, whose upper left corner is at `x`, `y`.
    pub fn new(rules: &Rules, x: i32, y: i32, cell: i32) -> Self {
        Self {
            area: Rect::new(x, y, WIDTH as i32 * cell, rules.field.rows as i32 * cell),
            cell,
            margin: rules.field.margin as i32,
            has_walls: false,
            has_spaced_blocks: false,
            is_classic: false,
        }
    }

    pub fn rows(&self) -> i32 {
        self.area.height / self.cell
    }

    /// Whether it is drawn exactly as in Classic's original, which has no effects and no cards.
    pub fn is_original_look(&self, theme: &Theme) -> bool {
        self.is_classic && theme.name == Theme::ORIGINAL
    }

    /// With its walls and floor, if it has them.
    pub fn outer(&self) -> Rect {
        let wall = if self.has_walls { self.cell } else { 0 };
        Rect { height: self.area.height + wall, ..self.area.inset(-wall, 0) }
    }

    /// The cell under a point.
    pub fn cell_at(&self, x: i32, y: i32) -> Option<Cell> {
        let column = (x - self.area.x) / self.cell;
        let row = (self.area.bottom() - 1 - y) / self.cell;
        self.area.contains(x, y).then(|| Cell::new(column as i8, row as i8))
    }
}

/// Finds a field's cells in the window's pixels.
#[derive(Clone, Copy)]
pub(super) struct Cells {
    pub grid: CellGrid,
    pub rows: i32,
}

impl Cells {
    pub fn at(self, cell: Cell) -> Rect {
        self.grid.cells(cell.x.into(), self.rows - 1 - i32::from(cell.y), 1, 1)
    }

    pub fn row(self, y: i32) -> Rect {
        self.grid.cells(0, self.rows - 1 - y, WIDTH as i32, 1)
    }
}
