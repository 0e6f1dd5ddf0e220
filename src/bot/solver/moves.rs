//! Where a piece can be steered on a low board, by a flood over all its positions at once.
//!
//! A position is the lower left corner of the piece's bounding box, as a bit of a map twelve rows high.

use super::cells::{self, MOST_ROWS, ROW};
use crate::game::rotation::Rotation;
use crate::game::{Cell, Orientation, Piece, PieceKind, Turn, WIDTH};

const MAP_ROWS: usize = 12;
/// From any higher, a turn cannot touch the stack.
const SKY_ROWS: usize = 3;
const FIRST_COLUMN: u128 = ((1 << (MAP_ROWS * WIDTH)) - 1) / ROW as u128;

/// A piece in one orientation, with its corner at the origin.
pub(super) struct Form {
    pub piece: Piece,
    pub cells: u64,
    /// The bit of each cell.
    offsets: [u32; 4],
    /// The first orientation that has the same cells.
    pub canonical: usize,
    /// The positions that lie between the walls.
    inside: u128,
    turns: Vec<FormTurn>,
}

struct FormTurn {
    to: usize,
    kicks: Vec<Kick>,
}

struct Kick {
    /// How far it moves a position's bit.
    shift: i32,
    /// The positions that it does not take through a wall.
    from: u128,
}

/// The moves that a player has.
pub struct Moves {
    /// By kind and orientation.
    pub(super) forms: [[Form; 4]; 7],
}

fn columns(first: i8, last: i8) -> u128 {
    let row: u128 = (first.max(0)..=last.min(WIDTH as i8 - 1)).map(|x| 1 << x).sum();
    row * FIRST_COLUMN
}

fn shifted(map: u128, shift: i32) -> u128 {
    if shift >= 0 { map << shift } else { map >> -shift }
}

impl Moves {
    /// `rotation` is SRS or SRS+, whose kicks stay within the map.
    pub fn new(rotation: &Rotation, turns: &[Turn]) -> Self {
        Self { forms: PieceKind::ALL.map(|kind| Orientation::ALL.map(|from| form(rotation, turns, kind, from))) }
    }

    /// For each orientation that is canonical, the positions in the lowest six rows that can be reached.
    pub(super) fn reachable(&self, kind: usize, filled: u64) -> [u64; 4] {
        let forms = &self.forms[kind];
        let height = (u64::BITS - filled.leading_zeros()).div_ceil(WIDTH as u32) as usize;
        let below = |rows: usize| (1_u128 << (rows * WIDTH)) - 1;
        let fits = forms.each_ref().map(|form| form.fits(filled));
        let mut reached = fits.map(|fits| fits & !below(height));
        let mut turned = [!below(height + SKY_ROWS); 4];
        loop {
            let mut has_grown = false;
            for (from, form) in forms.iter().enumerate() {
                reached[from] = slide(reached[from], fits[from]);
                let fresh = reached[from] & !turned[from];
                turned[from] |= fresh;
                has_grown |= fresh != 0;
                for turn in form.turns.iter().filter(|_| fresh != 0) {
                    reached[turn.to] |= turn.apply(fresh, fits[turn.to]);
                }
            }
            if !has_grown {
                break;
            }
        }
        let mut positions = [0; 4];
        for (form, reached) in forms.iter().zip(reached) {
            positions[form.canonical] |= (reached & below(MOST_ROWS)) as u64;
        }
        positions
    }
}

/// Adds all that shifts and soft drops lead to.
fn slide(mut reached: u128, fits: u128) -> u128 {
    loop {
        let sideways = (reached & !FIRST_COLUMN) >> 1 | reached << 1 & !FIRST_COLUMN;
        let next = reached | (sideways | reached >> WIDTH) & fits;
        if next == reached {
            return reached;
        }
        reached = next;
    }
}

impl Form {
    fn fits(&self, filled: u64) -> u128 {
        let blocked = self.offsets.map(|offset| filled >> offset);
        self.inside & !u128::from(blocked.into_iter().fold(0, |all, one| all | one))
    }
}

impl FormTurn {
    /// Each position takes the first kick that fits.
    fn apply(&self, mut waiting: u128, fits: u128) -> u128 {
        let mut arrived = 0;
        for kick in &self.kicks {
            let moved = shifted(waiting & kick.from, kick.shift) & fits;
            arrived |= moved;
            waiting &= !shifted(moved, -kick.shift);
        }
        arrived
    }
}

fn form(rotation: &Rotation, turns: &[Turn], kind: PieceKind, from: Orientation) -> Form {
    let at_origin = |orientation: Orientation| {
        let piece = rotation.piece(kind, orientation, Cell::default());
        let (corner, _) = piece.bounds();
        piece.moved(-corner.x, -corner.y)
    };
    let piece = at_origin(from);
    let last_column = WIDTH as i8 - 1;
    let turn = |&turn: &Turn| {
        let to = from.after(turn);
        let centre = at_origin(to).centre;
        let kick = |&step: &Cell| {
            let Cell { x, y } = piece.centre + step + Cell::new(-centre.x, -centre.y);
            Kick { shift: i32::from(y) * WIDTH as i32 + i32::from(x), from: columns(-x, last_column - x) }
        };
        FormTurn { to: to as usize, kicks: rotation.tests(kind, from, to).iter().map(kick).collect() }
    };
    let has_same_cells = |other: Orientation| at_origin(other).sorted_cells() == piece.sorted_cells();
    Form {
        piece,
        cells: piece.cells().into_iter().map(cells::bit).sum(),
        offsets: piece.cells().map(|cell| cells::bit(cell).trailing_zeros()),
        canonical: Orientation::ALL.into_iter().position(has_same_cells).unwrap_or(from as usize),
        inside: columns(0, last_column - piece.bounds().1.x),
        turns: turns.iter().map(turn).collect(),
    }
}
