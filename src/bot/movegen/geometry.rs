//! SRS as the generator needs it, worked out at compile time from the engine's own tables.
//!
//! A piece is located by the lower left corner of its bounding box. Two orientations that cover the same cells then
//! have the same position, and no cell lies below or left of it.

use crate::game::rotation::SRS_TABLE;
use crate::game::{Cell, Orientation, PieceKind};

/// A kind of piece in one orientation.
#[derive(Clone, Copy)]
pub struct Form {
    pub cells: [(i32, i32); 4],
    /// With its corner in an even row, and in an odd one: its cells in a bitboard's pair of words.
    pub masks: [[u64; 2]; 2],
    /// A word for each column, with the piece's own from index 10 on. The ten from `10 - x` on are the piece at `x`.
    pub columns: [u32; 20],
    pub width: i32,
    pub height: i32,
    /// The SRS centre, from the corner.
    pub centre: (i32, i32),
    /// The corner's displacements, for a clockwise and an anticlockwise turn.
    pub kicks: [[(i32, i32); 5]; 2],
}

/// By kind, then orientation.
pub const FORMS: [[Form; 4]; 7] = {
    let mut forms = [[form(PieceKind::O, 0); 4]; 7];
    let mut index = 0;
    while index < 28 {
        forms[index / 4][index % 4] = form(PieceKind::ALL[index / 4], index % 4);
        index += 1;
    }
    forms
};

/// How many of a kind's orientations differ in their cells.
pub const fn distinct_forms(kind: PieceKind) -> usize {
    match kind {
        PieceKind::O => 1,
        PieceKind::I | PieceKind::S | PieceKind::Z => 2,
        PieceKind::T | PieceKind::J | PieceKind::L => 4,
    }
}

/// The lower left corner, from the centre.
const fn corner(kind: PieceKind, orientation: usize) -> (i32, i32) {
    let shape = SRS_TABLE.shape(kind, Orientation::ALL[orientation]);
    let mut corner = Cell::new(2, 2);
    let mut index = 0;
    while index < 4 {
        let Cell { x, y } = shape[index];
        corner = Cell::new(if x < corner.x { x } else { corner.x }, if y < corner.y { y } else { corner.y });
        index += 1;
    }
    (corner.x as i32, corner.y as i32)
}

const fn form(kind: PieceKind, orientation: usize) -> Form {
    let from = Orientation::ALL[orientation];
    let (left, bottom) = corner(kind, orientation);
    let mut form = Form {
        cells: [(0, 0); 4],
        masks: [[0; 2]; 2],
        columns: [0; 20],
        width: 0,
        height: 0,
        centre: (-left, -bottom),
        kicks: [[(0, 0); 5]; 2],
    };
    let mut index = 0;
    while index < 4 {
        let cell = SRS_TABLE.shape(kind, from)[index];
        let (x, y) = (cell.x as i32 - left, cell.y as i32 - bottom);
        form.cells[index] = (x, y);
        form.columns[10 + x as usize] |= 1 << y;
        form.masks[0][y as usize % 2] |= 1 << (y / 2 * 10 + x);
        form.masks[1][(y as usize + 1) % 2] |= 1 << ((y + 1) / 2 * 10 + x);
        form.width = if x >= form.width { x + 1 } else { form.width };
        form.height = if y >= form.height { y + 1 } else { form.height };
        index += 1;
    }
    index = 0;
    while index < 10 && distinct_forms(kind) > 1 {
        let to = (orientation + 1 + index / 5 * 2) % 4;
        let step = SRS_TABLE.tests(kind, from, Orientation::ALL[to])[index % 5];
        let target = corner(kind, to);
        form.kicks[index / 5][index % 5] = (step.x as i32 + target.0 - left, step.y as i32 + target.1 - bottom);
        index += 1;
    }
    form
}
