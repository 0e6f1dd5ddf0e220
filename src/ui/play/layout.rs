//! Where everything is in a game's picture, in layout units. Drawing and the mouse both read it.

use super::arrangements::{self, Slot};
use super::caption;
use super::widget::{FieldLayout, GAP, SeatLayout};
use crate::game::{Seat, Setup};
use crate::gfx::{PixelSize, Rect};
use crate::ui::{Arrangement, BLOCK, Look, Theme};

/// Where cards on both sides would make blocks smaller than this, a seat is arranged compactly.
const SMALLEST_FULL_CELL: i32 = 24;

pub struct GameLayout {
    /// One for each seat.
    pub seats: Vec<SeatLayout>,
    /// For text under the fields.
    pub caption: Rect,
}

impl GameLayout {
    /// One line of caption always has room, except in Classic, where it has it only if the game may need it.
    pub fn new(setup: &Setup, mut room: Rect, caption_lines: usize) -> Self {
        let caption_height = caption::height(caption_lines, room.width);
        let whole = room;
        let seats = if Look::of_game(setup).arrangement == Arrangement::Classic {
            let may_have_caption = setup.mode().permissions().edit || setup.board.is_some();
            vec![arrangements::classic(setup, room, if may_have_caption { caption_height } else { 0 })]
        } else {
            room.take_bottom(caption_height);
            arrange_seats(setup, room.inset(GAP, 0))
        };
        Self::with_caption(seats, whole, caption_height)
    }

    /// For an online match. The player's own seat is on the left, and keeps half the room however many others play.
    pub fn around(setup: &Setup, whole: Rect, own: Seat) -> Self {
        let (count, caption_height) = (setup.seats.len(), caption::height(0, whole.width));
        let mut room = Rect { height: whole.height - caption_height, ..whole }.inset(GAP, 0);
        let mut seats = if count == 2 {
            arrange_seats(setup, room)
        } else {
            let slot = Slot { area: room.take_left(room.width / 2), faces_right: true };
            let full = arrangements::full(setup, slot);
            let first = if full.field.cell >= SMALLEST_FULL_CELL { full } else { arrangements::compact(setup, slot) };
            [first].into_iter().chain(in_best_grid(setup, room.inset(GAP, 0), count - 1, arrangements::small)).collect()
        };
        seats.rotate_right(own.0);
        Self::with_caption(seats, whole, caption_height)
    }

    fn with_caption(seats: Vec<SeatLayout>, whole: Rect, caption_height: i32) -> Self {
        let lowest = seats.iter().flat_map(|seat| &seat.widgets).map(|(_, area)| area.bottom()).max().unwrap_or(0);
        let top = (lowest + GAP).min(whole.bottom() - caption_height);
        Self { seats, caption: Rect::new(whole.x, top, whole.width, caption_height) }
    }

    /// The size of a screenshot or a GIF for which none is given.
    pub fn natural_size(setup: &Setup) -> PixelSize {
        let look = Look::of_game(setup);
        let columns = match look.arrangement {
            Arrangement::Classic => 18,
            Arrangement::Standard if look.has_walls => 24,
            Arrangement::Standard => 22,
        };
        PixelSize {
            width: setup.seats.len().min(4) as i32 * columns * BLOCK,
            height: (setup.rules().field.rows as i32 + 4).max(26) * BLOCK,
        }
    }

    pub fn field(&self, seat: Seat) -> &FieldLayout {
        &self.seats[seat.0].field
    }

    /// Whether the picture is that of Classic's original, which has no effects and no cards.
    pub fn is_original_look(&self, theme: &Theme) -> bool {
        self.field(Seat::FIRST).is_original_look(theme)
    }
}

/// Two seats always face each other. More take as many rows as make their blocks largest.
fn in_best_grid(setup: &Setup, room: Rect, count: usize, arrange: fn(&Setup, Slot) -> SeatLayout) -> Vec<SeatLayout> {
    let most_rows = if setup.seats.len() <= 2 { 1 } else { count };
    // Reversed, so that of two equal grids `max_by_key` takes the one with fewer rows.
    let across = (1..=most_rows).rev().map(|rows| count.div_ceil(rows));
    let arranged = across.map(|across| slots(room, count, across).map(|slot| arrange(setup, slot)).collect());
    arranged.max_by_key(|seats: &Vec<SeatLayout>| seats[0].field.cell).unwrap_or_default()
}

fn arrange_seats(setup: &Setup, room: Rect) -> Vec<SeatLayout> {
    let count = setup.seats.len();
    let cell = |seats: &Vec<SeatLayout>| seats[0].field.cell;
    let best = |arrange| in_best_grid(setup, room, count, arrange);
    let full = best(arrangements::full);
    if count > 1 {
        return if cell(&full) >= SMALLEST_FULL_CELL { full } else { best(arrangements::compact) };
    }
    let upright = vec![arrangements::upright(setup, room)];
    // Upright must make the blocks a quarter larger to be worth it.
    if cell(&upright) * 4 >= cell(&full) * 5 { upright } else { full }
}

/// A last row that is not full is centred. In a very wide window the seats stay together.
fn slots(room: Rect, count: usize, across: usize) -> impl Iterator<Item = Slot> {
    let (count, across) = (count as i32, across as i32);
    let height = room.height / ((count + across - 1) / across);
    let width = ((room.width + 2 * GAP) / across).min(height.max(760));
    (0..count).map(move |index| {
        let (column, row) = (index % across, index / across);
        let in_row = (count - row * across).min(across);
        let x = room.x + (room.width - in_row * width) / 2 + column * width;
        Slot {
            area: Rect::new(x, room.y + row * height, width, height).inset(GAP, 0),
            faces_right: 2 * column + 1 < in_row,
        }
    })
}
