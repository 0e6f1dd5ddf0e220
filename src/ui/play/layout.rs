//! Where everything is in a game's picture, in layout units. Drawing and the mouse both read it.

use crate::game::{Cell, Key, Rules, Seat, Setup, WIDTH};
use crate::gfx::{PixelSize, Rect};
use crate::ui::{Arrangement, BLOCK, Extent, Look, Painter};

/// The height of a seat, in blocks.
const SEAT_ROWS: i32 = 26;
/// Between two boxes of a column.
pub(super) const GAP: i32 = 8;

pub struct GameLayout {
    pub extent: Extent,
    /// One for each seat.
    pub seats: Vec<SeatLayout>,
    /// For text under the fields.
    pub caption: Rect,
    pub overlay: OverlayStyle,
}

#[derive(Clone)]
pub struct SeatLayout {
    pub field: FieldLayout,
    /// Back to front.
    pub widgets: Vec<(Widget, Rect)>,
}

/// A part of one seat's picture. `widgets.rs` draws each.
#[derive(Clone, Copy, PartialEq)]
pub enum Widget {
    Field,
    /// A plain line around the field, in themes where it would not stand out without one.
    Outline,
    /// A border that warns of a high stack, with meters for garbage or a race beside it.
    BorderAndMeters,
    Title,
    Hold,
    Stats,
    QueueAndHints,
    ClearName,
    /// The next piece alone, over the columns where it will appear.
    NextPiece,
    ScoreCounter,
    LinesCounter,
    /// What the two counters do not show, and the key hints. An overlay takes their place.
    ExtrasAndHints,
}

#[derive(Clone, Copy, PartialEq)]
pub enum FullRows {
    Blink,
    Wipe,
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
    /// How they go, in rules that wait before removing them.
    pub full_rows: FullRows,
    /// Whether the stack of a lost game loses its colour.
    pub greys_out: bool,
}

/// How a pause or a result is shown.
#[derive(Clone, Copy, PartialEq)]
pub enum OverlayStyle {
    /// On a card in the middle.
    Card,
    /// Straight on the dimmed screen, with its heading in the very middle. What follows has only the lower half.
    OnScreen,
}

impl OverlayStyle {
    pub fn is_on_screen(self) -> bool {
        self == Self::OnScreen
    }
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
            full_rows: FullRows::Wipe,
            greys_out: true,
        }
    }

    pub fn rows(&self) -> i32 {
        self.area.height / self.cell
    }

    /// Under the floor, if it has one.
    fn bottom(&self) -> i32 {
        self.area.bottom() + if self.has_walls { self.cell } else { 0 }
    }

    /// The cell under a point.
    pub fn cell_at(&self, x: i32, y: i32) -> Option<Cell> {
        let column = (x - self.area.x) / self.cell;
        let row = (self.area.bottom() - 1 - y) / self.cell;
        self.area.contains(x, y).then(|| Cell::new(column as i8, row as i8))
    }
}

impl SeatLayout {
    fn moved(mut self, x: i32, y: i32) -> Self {
        self.field.area = self.field.area.moved(x, y);
        for (_, area) in &mut self.widgets {
            *area = area.moved(x, y);
        }
        self
    }
}

impl GameLayout {
    /// The shape that is assumed where there is no window.
    pub const USUAL_WINDOW: PixelSize = PixelSize { width: 1920, height: 1080 };

    pub fn new(setup: &Setup, window: PixelSize) -> Self {
        let look = Look::of(setup.rules());
        let (columns, seat, overlay) = match look.arrangement {
            Arrangement::Classic => (Extent::NARROW.columns, classic_seat(setup.rules()), OverlayStyle::OnScreen),
            Arrangement::Standard => (standard_columns(&look), standard_seat(setup, &look), OverlayStyle::Card),
        };
        let count = setup.seats.len() as i32;
        let extent_with =
            |across: i32| Extent { columns: across * columns, rows: (count + across - 1) / across * SEAT_ROWS };
        // Two always face each other. More take two rows where that makes their blocks larger.
        let half = (count + 1) / 2;
        let is_stacked =
            count > 2 && extent_with(half).block_size_in(window) > extent_with(count).block_size_in(window);
        let across = if is_stacked { half } else { count };
        let extent = extent_with(across);
        let place =
            |index: i32| seat.clone().moved(index % across * columns * BLOCK, index / across * SEAT_ROWS * BLOCK);
        let seats: Vec<SeatLayout> = (0..count).map(place).collect();
        let lowest = seats.iter().map(|seat| seat.field.bottom()).max().unwrap_or(0);
        let caption = Rect::between(0, lowest + 4, extent.area().width, extent.area().bottom());
        Self { extent, seats, caption, overlay }
    }

    /// Taller, if the caption needs that.
    pub fn with_caption_lines(mut self, lines: usize) -> Self {
        let missing = lines as i32 * Painter::LINE - self.caption.height;
        let rows = (missing.max(0) + BLOCK - 1) / BLOCK;
        self.extent.rows += rows;
        self.caption.height += rows * BLOCK;
        self
    }

    pub fn field(&self, seat: Seat) -> &FieldLayout {
        &self.seats[seat.0].field
    }
}

fn classic_seat(rules: &Rules) -> SeatLayout {
    let field = FieldLayout { full_rows: FullRows::Blink, greys_out: false, ..FieldLayout::new(rules, 32, 160, BLOCK) };
    let widgets = vec![
        (Widget::Outline, field.area.inset(-4, -4)),
        (Widget::Field, field.area),
        (Widget::NextPiece, Rect::new(128, 32, 128, 96)),
        (Widget::ScoreCounter, Rect::new(416, 160, 128, 64)),
        (Widget::LinesCounter, Rect::new(416, 288, 128, 64)),
        (Widget::ExtrasAndHints, Rect::new(384, 384, 176, 416)),
    ];
    SeatLayout { field, widgets }
}

/// Six blocks on either side of the field and its walls.
fn standard_columns(look: &Look) -> i32 {
    if look.has_walls { 24 } else { 22 }
}

fn standard_seat(setup: &Setup, look: &Look) -> SeatLayout {
    const SIDE_WIDTH: i32 = 160;
    const SIDE_INDENT: i32 = 12;
    const HIGHEST_SIDE: i32 = 96;
    let width = standard_columns(look) * BLOCK;
    let size = setup.rules().field;
    // A field too tall to leave two rows free under it leaves one.
    let floor_row = if size.rows + size.margin <= 24 { 24 } else { 25 };
    let (x, y) = ((width - WIDTH as i32 * BLOCK) / 2, (floor_row - size.rows as i32) * BLOCK);
    let field = FieldLayout {
        has_walls: look.has_walls,
        has_spaced_blocks: look.has_spaced_blocks,
        ..FieldLayout::new(setup.rules(), x, y, BLOCK)
    };
    let side = |x: i32| Rect::between(x, HIGHEST_SIDE.max(y), x + SIDE_WIDTH, field.bottom());
    let mut left = side(SIDE_INDENT);
    let right = side(width - SIDE_INDENT - SIDE_WIDTH);

    let mut widgets = Vec::new();
    if !look.has_walls {
        widgets.push((Widget::BorderAndMeters, field.area));
    }
    widgets.push((Widget::Field, field.area));
    widgets.push((Widget::Title, Rect::new(left.x, left.y - 72, SIDE_WIDTH, 60)));
    if setup.has_key(Key::Hold) {
        widgets.push((Widget::Hold, left.take_top(120)));
        left.take_top(GAP);
    }
    widgets.push((Widget::Stats, left));
    widgets.push((Widget::QueueAndHints, right));
    widgets.push((Widget::ClearName, Rect::new(right.x - 4, right.y - 92, SIDE_WIDTH + 8, 88)));
    SeatLayout { field, widgets }
}
