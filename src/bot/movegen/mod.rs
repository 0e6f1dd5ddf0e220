//! Move generation on bitboards: every placement that shifts, turns and one-row drops can reach, with its spin.

mod bits;
mod flood;
mod geometry;

pub use bits::BitBoard;
pub use geometry::{FORMS, Form, distinct_forms};

use super::placement::Placement;
use crate::game::rotation::SRS;
use crate::game::{Cell, Orientation, Piece, PieceKind, Spin};
use bits::{ALL_WORDS, Bits, ROWS_PER_PAIR, row_of};
use flood::{Flood, unrolled};

/// The rows of the field that the generator is written for.
pub const VISIBLE_ROWS: u8 = 20;
/// Above this a stack can get in the way of a piece at its spawn.
const LOW_STACK: usize = 16;
const SPAWN: Cell = Cell::new(4, 19);

/// A placement, by the lower left corner of the piece's bounding box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PackedPlacement {
    pub kind: PieceKind,
    pub orientation: u8,
    pub x: u8,
    pub y: u8,
    pub spin: Spin,
}

impl PackedPlacement {
    /// The piece may be of any rotation system. Only its cells count.
    pub fn of(Placement { piece, spin }: Placement) -> Self {
        let corner = piece.bounds().0;
        let turned =
            |orientation: u8| Self { kind: piece.kind, orientation, x: corner.x as u8, y: corner.y as u8, spin };
        let cells = piece.cells().map(|cell| (i32::from(cell.x - corner.x), i32::from(cell.y - corner.y)));
        let has_cells = |packed: &Self| packed.form().cells.iter().all(|cell| cells.contains(cell));
        (0..4).map(turned).find(has_cells).unwrap_or(turned(0))
    }

    pub fn form(self) -> &'static Form {
        static TABLE: [[Form; 4]; 7] = FORMS;
        &TABLE[self.kind.index()][usize::from(self.orientation) % 4]
    }

    pub fn unpack(self) -> Placement {
        let (x, y) = self.form().centre;
        let centre = Cell::new(self.x as i8 + x as i8, self.y as i8 + y as i8);
        Placement {
            piece: SRS.piece(self.kind, Orientation::ALL[usize::from(self.orientation)], centre),
            spin: self.spin,
        }
    }
}

/// Calls a function with the kind, and the fewest words that will do, as its constants.
macro_rules! specialised {
    ($function:ident($grid:expr, $kind:expr, $from_sky:expr $(, $argument:expr)*)) => {
        match $kind {
            PieceKind::I => specialised!(@words $function, I, 2, $grid, $from_sky $(, $argument)*),
            PieceKind::T => specialised!(@words $function, T, 1, $grid, $from_sky $(, $argument)*),
            PieceKind::J => specialised!(@words $function, J, 1, $grid, $from_sky $(, $argument)*),
            PieceKind::L => specialised!(@words $function, L, 1, $grid, $from_sky $(, $argument)*),
            PieceKind::Z => specialised!(@words $function, Z, 1, $grid, $from_sky $(, $argument)*),
            PieceKind::S => specialised!(@words $function, S, 1, $grid, $from_sky $(, $argument)*),
            PieceKind::O => specialised!(@words $function, O, 1, $grid, $from_sky $(, $argument)*),
        }
    };
    // `$spare` is the rows above the stack from which a turn can still touch it.
    (@words $function:ident, $kind:ident, $spare:literal, $grid:expr, $from_sky:expr $(, $argument:expr)*) => {
        match $grid.height + $spare {
            _ if $grid.height > LOW_STACK || !$from_sky => $function::<{ PieceKind::$kind.index() }, ALL_WORDS>($grid $(, $argument)*),
            rows if rows <= ROWS_PER_PAIR => $function::<{ PieceKind::$kind.index() }, 2>($grid $(, $argument)*),
            _ => $function::<{ PieceKind::$kind.index() }, 4>($grid $(, $argument)*),
        }
    };
}

#[inline(always)]
fn flood<const K: usize, const W: usize>(grid: &BitBoard, orientation: Orientation, centre: Cell) -> Flood<K, W> {
    let (x, y) = FORMS[K][orientation as usize].centre;
    let mut flood = Flood::new(grid.window(), (orientation as usize, i32::from(centre.x) - x, i32::from(centre.y) - y));
    flood.find_placements();
    flood
}

/// Replaces `packed` with the placements that `piece` can reach. Each set of cells comes once, with its best spin.
pub fn generate(grid: &BitBoard, piece: Piece, packed: &mut Vec<PackedPlacement>) {
    packed.clear();
    let is_at_spawn = piece.orientation == Orientation::North && piece.centre.x == SPAWN.x && piece.centre.y >= SPAWN.y;
    specialised!(list(grid, piece.kind, is_at_spawn, piece, packed));
}

fn list<const K: usize, const W: usize>(grid: &BitBoard, piece: Piece, packed: &mut Vec<PackedPlacement>) {
    let mut flood = flood::<K, W>(grid, piece.orientation, piece.centre);
    unrolled!(o in [0, 1, 2, 3] {
        let placements = flood.placements(o);
        let mut mini = Bits::NONE;
        let mut full = Bits::NONE;
        if PieceKind::ALL[K] == PieceKind::T {
            let (three, both_front) = corners(grid.window(), o);
            if !(placements & three).is_empty() {
                flood.find_everything();
                let [by_any, by_last] = flood.turned_into(o);
                mini = placements & three & by_any;
                full = mini & (both_front | by_last);
            }
        }
        for (map, spin) in [(placements.without(mini), Spin::None), (mini.without(full), Spin::Mini), (full, Spin::Full)] {
            map.for_each(|word, bit| {
                let (x, y) = ((bit % 10) as u8, row_of(word, bit) as u8);
                packed.push(PackedPlacement { kind: PieceKind::ALL[K], orientation: o as u8, x, y, spin });
            });
        }
    });
}

/// Where a T has three solid corners, and where both of its front ones are solid.
#[inline(always)]
fn corners<const W: usize>(board: Bits<W>, orientation: usize) -> (Bits<W>, Bits<W>) {
    let all = Bits::columns(0, 9);
    let centre = FORMS[PieceKind::T.index()][orientation].centre;
    let empty = all.without(board);
    let solid = |x: i8, y: i8| {
        let corner = Cell::new(x, y).turned(Orientation::ALL[orientation]);
        let x = centre.0 + i32::from(corner.x);
        let y = centre.1 + i32::from(corner.y);
        all.without((empty.shifted(-x, -y) | Bits::top_rows(y)) & Bits::columns(-x, 9 - x))
    };
    let front = [solid(-1, 1), solid(1, 1)];
    let back = [solid(-1, -1), solid(1, -1)];
    let both_front = front[0] & front[1];
    let both_back = back[0] & back[1];
    ((both_front & (back[0] | back[1])) | (both_back & (front[0] | front[1])), both_front)
}

/// The number of ways to place the whole queue, in order and without hold.
pub fn perft(grid: &BitBoard, queue: &[PieceKind]) -> u64 {
    match queue {
        [] => 1,
        [last] => count_last(grid, *last),
        [first, rest @ ..] => specialised!(count_all(grid, *first, true, rest)),
    }
}

#[inline(always)]
fn count_last(grid: &BitBoard, kind: PieceKind) -> u64 {
    specialised!(count(grid, kind, true))
}

fn count<const K: usize, const W: usize>(grid: &BitBoard) -> u64 {
    let flood = flood::<K, W>(grid, Orientation::North, SPAWN);
    let count = |orientation: usize| flood.placements(orientation).count_apart();
    (count(0) + count(1) + count(2) + count(3)).into()
}

fn count_all<const K: usize, const W: usize>(grid: &BitBoard, rest: &[PieceKind]) -> u64 {
    let (flood, mut total) = (flood::<K, W>(grid, Orientation::North, SPAWN), 0);
    // Only a board from outside can have a full row before the piece is in it.
    let was_full = grid.has_full_row();
    for (orientation, form) in FORMS[K].iter().enumerate() {
        flood.placements(orientation).for_each(|word, bit| {
            let mut next = *grid;
            let may_be_full = next.stamp::<W>(form, word, bit);
            if may_be_full || was_full {
                next.clear_full_rows();
            }
            total += if let [last] = rest { count_last(&next, *last) } else { perft(&next, rest) };
        });
    }
    total
}
