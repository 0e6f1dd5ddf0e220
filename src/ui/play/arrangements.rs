//! The ways in which a seat fills the room that it is given.

use super::widget::{BORDER, FieldLayout, GAP, SeatLayout, Widget};
use crate::game::{Setup, WIDTH};
use crate::gfx::Rect;
use crate::ui::viewport::whole_dots;
use crate::ui::{BLOCK, Look};

const METER_WIDTH: i32 = 20;
/// The gap between a field and its cards.
const GUTTER: i32 = 8;
/// The same gap, with room for the garbage meter.
const METER_GUTTER: i32 = 28;
/// The same gap, with room for the thin meters of a race.
const SOLO_GUTTER: i32 = 20;
const HEADER: i32 = 64;
const BAR: i32 = 30;
/// A field with fewer rows still gets room for this many, so that the cards beside it keep their height.
const FEWEST_ROWS: i32 = 20;

/// Where a seat lies.
#[derive(Clone, Copy)]
pub struct Slot {
    pub area: Rect,
    /// Its meter is on the side toward the others, so that an attack crosses no field on its way there.
    pub faces_right: bool,
}

/// The side of a cell, in whole dots. One that would be just over the usual size is the usual size.
fn cell_within(most: i32) -> i32 {
    if (BLOCK..BLOCK + 4).contains(&most) { BLOCK } else { whole_dots(most).max(2) }
}

/// An area of this size in the middle of the room, with its corner on a dot.
fn centred_on_dots(room: Rect, width: i32, height: i32) -> Rect {
    let area = room.centred(width, height);
    Rect { x: whole_dots(area.x), y: whole_dots(area.y), ..area }
}

/// The original's screen is 18 blocks by 26, of which the first and last rows are empty.
pub fn classic(setup: &Setup, room: Rect, caption_height: i32) -> SeatLayout {
    let cell = cell_within((room.width / 18).min((room.height - 8 - caption_height) / 24));
    let left = whole_dots(room.x + (room.width - 18 * cell) / 2);
    let top =
        whole_dots((room.y + (room.height - 24 * cell) / 2).min(room.bottom() - caption_height - 24 * cell)) - cell;
    let at = |x: i32, y: i32, width: i32, height: i32| {
        Rect::new(left + x * cell, top + y * cell, width * cell, height * cell)
    };
    let field = FieldLayout { is_classic: true, ..FieldLayout::new(setup.rules(), left + cell, top + 5 * cell, cell) };
    let widgets = vec![
        (Widget::NextPiece, at(4, 1, 4, 3)),
        (Widget::ScoreCounter, at(13, 5, 4, 2)),
        (Widget::LinesCounter, at(13, 9, 4, 2)),
        (Widget::ExtrasAndHints, Rect { width: (11 * cell / 2).max(176), ..at(12, 12, 0, 13) }),
    ];
    SeatLayout { field, meter: None, widgets }
}

/// A field's size in cells, with its walls.
fn columns_and_rows(setup: &Setup) -> (i32, i32) {
    let walls = i32::from(Look::of(setup.rules()).has_walls);
    (WIDTH as i32 + 2 * walls, setup.rules().field.rows as i32 + walls)
}

/// `outer` has the walls in it.
fn field_in(setup: &Setup, outer: Rect, cell: i32) -> FieldLayout {
    let Look { has_walls, has_spaced_blocks, .. } = Look::of(setup.rules());
    let x = outer.x + i32::from(has_walls) * cell;
    FieldLayout { has_walls, has_spaced_blocks, ..FieldLayout::new(setup.rules(), x, outer.y, cell) }
}

/// The gaps to the left and the right of the field.
fn gutters(setup: &Setup, slot: Slot) -> (i32, i32) {
    match (setup.mode().is_match(), slot.faces_right) {
        (false, _) if setup.has_garbage_meter() => (METER_GUTTER, METER_GUTTER),
        (false, _) => (SOLO_GUTTER, SOLO_GUTTER),
        (true, true) => (GUTTER, METER_GUTTER),
        (true, false) => (METER_GUTTER, GUTTER),
    }
}

fn meter(setup: &Setup, slot: Slot, outer: Rect) -> Option<Rect> {
    let x = if slot.faces_right { outer.right() + BORDER } else { outer.x - BORDER - METER_WIDTH };
    setup.has_garbage_meter().then_some(Rect { x, width: METER_WIDTH, ..outer })
}

/// Cards on both sides of the field.
pub fn full(setup: &Setup, slot: Slot) -> SeatLayout {
    const NARROW_SIDE: i32 = 144;
    const WIDE_SIDE: i32 = 168;
    const LONE_SIDE: i32 = 192;
    let room = slot.area;
    let (columns, own_rows) = columns_and_rows(setup);
    let (left_gutter, right_gutter) = gutters(setup, slot);
    let beside = |side: i32| 2 * side + left_gutter + right_gutter;
    let rows = own_rows.max(FEWEST_ROWS);
    let by_height = (room.height / (rows + 3)).min((room.height - HEADER - 2 * GAP) / rows);
    let cell = cell_within(by_height.min((room.width - beside(NARROW_SIDE)) / columns));
    let widest = if setup.seats.len() == 1 { LONE_SIDE } else { WIDE_SIDE };
    let side = [widest, WIDE_SIDE].into_iter().find(|&side| beside(side) + columns * cell <= room.width);
    let side = side.unwrap_or(NARROW_SIDE);
    let (width, height) = (columns * cell, rows * cell);
    let spare = room.width - beside(side) - width;
    // Two seats stand close to their scoreboard.
    let indent = match (setup.seats.len(), slot.faces_right) {
        (2, true) => spare,
        (2, false) => 0,
        _ => spare / 2,
    };
    let left = whole_dots(room.x + indent);
    // The header and the rows in which pieces appear need more room above than there is below.
    let below = ((room.height - height - HEADER - 2 * GAP) / 2 - GAP).max(BORDER + 4);
    let top = whole_dots(room.bottom() - below - height);
    let outer = Rect::new(left + side + left_gutter, top, width, height).take_bottom(own_rows * cell);
    let column = |x: i32| Rect::new(x, top, side, height + BORDER);
    let header = |x: i32| Rect::new(x, top - GAP - HEADER, side, HEADER);
    let right = outer.right() + right_gutter;
    let mut widgets = vec![(Widget::RightColumn, column(right)), (Widget::LeftColumn, column(left))];
    match setup.seats.len() {
        // It reaches as far past the middle of the window as it starts before it.
        2 if slot.faces_right => {
            widgets.push((Widget::Scoreboard, Rect { width: 2 * (room.right() + GAP - right), ..header(right) }))
        }
        2 => {}
        _ => widgets.extend([(Widget::Title, header(left)), (Widget::LeadStat, header(right))]),
    }
    SeatLayout { field: field_in(setup, outer, cell), meter: meter(setup, slot, outer), widgets }
}

/// For one seat in an upright window: two cards above the field, and one column beside it.
pub fn upright(setup: &Setup, room: Rect) -> SeatLayout {
    const SIDE: i32 = 144;
    let slot = Slot { area: room, faces_right: false };
    let indent = gutters(setup, slot).0 - GAP;
    let (columns, own_rows) = columns_and_rows(setup);
    let rows = own_rows.max(FEWEST_ROWS);
    let beside = indent + SOLO_GUTTER + SIDE;
    let above_and_below = HEADER + 3 * GAP + BORDER;
    let cell = cell_within(((room.width - beside) / columns).min((room.height - above_and_below) / (rows + 2)));
    let mut whole = centred_on_dots(room, beside + columns * cell, HEADER + GAP + (rows + 2) * cell + BORDER);
    let mut header = whole.take_top(HEADER);
    whole.take_top(GAP);
    let outer =
        Rect::new(whole.x + indent, whole.y + 2 * cell, columns * cell, rows * cell).take_bottom(own_rows * cell);
    let widgets = vec![
        (Widget::LeadStat, header.take_right(SIDE)),
        (Widget::Title, Rect { x: outer.x, width: outer.width, ..header }),
        (Widget::OnlyColumn, whole.take_right(SIDE)),
    ];
    SeatLayout { field: field_in(setup, outer, cell), meter: meter(setup, slot, outer), widgets }
}

/// A bar above the field, one below it, and one narrow column.
pub fn compact(setup: &Setup, slot: Slot) -> SeatLayout {
    const COLUMN: i32 = 80;
    let room = slot.area;
    let (columns, own_rows) = columns_and_rows(setup);
    let rows = own_rows.max(FEWEST_ROWS);
    let (left_gutter, right_gutter) =
        if slot.faces_right { (BORDER, METER_GUTTER) } else { (BORDER + METER_WIDTH, GUTTER) };
    let beside = left_gutter + right_gutter + COLUMN;
    let bars = 2 * BAR + 2 * GAP + BORDER;
    let cell = cell_within(((room.height - bars) / (rows + 2)).min((room.width - beside) / columns));
    let mut whole = centred_on_dots(room, beside + columns * cell, bars + (rows + 2) * cell).inset(0, 2);
    let (name, stats) = (whole.take_top(BAR), whole.take_bottom(BAR));
    let column = whole.take_right(COLUMN).inset(0, 6);
    let outer = Rect::new(whole.x + left_gutter, whole.y + 6 + 2 * cell, columns * cell, rows * cell)
        .take_bottom(own_rows * cell);
    let widgets = vec![(Widget::NameBar, name), (Widget::StatBar, stats), (Widget::NarrowColumn, column)];
    SeatLayout { field: field_in(setup, outer, cell), meter: meter(setup, slot, outer), widgets }
}

/// For one of many opponents: a name, the field and its meter.
pub fn small(setup: &Setup, slot: Slot) -> SeatLayout {
    let (columns, rows) = columns_and_rows(setup);
    let beside = 2 * BORDER + METER_WIDTH;
    let bars = 2 * BAR + GAP + BORDER;
    let cell = cell_within(((slot.area.height - bars) / (rows + 2)).min((slot.area.width - beside) / columns));
    let mut whole = centred_on_dots(slot.area, beside + columns * cell, bars + (rows + 2) * cell);
    let bar = |line: Rect| Rect { x: slot.area.x, width: slot.area.width, ..line };
    let widgets = vec![(Widget::NameBar, bar(whole.take_top(BAR))), (Widget::AttackerBar, bar(whole.take_bottom(BAR)))];
    let outer = Rect::new(whole.x + BORDER + METER_WIDTH, whole.y + 2 + 2 * cell, columns * cell, rows * cell);
    let meter = meter(setup, Slot { faces_right: false, ..slot }, outer);
    SeatLayout { field: field_in(setup, outer, cell), meter, widgets }
}
