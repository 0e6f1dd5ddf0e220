//! Rotation systems: seven matrices, and the displacements that are tried after a turn.

use strum::{IntoStaticStr, VariantArray};

use super::piece::{Shape, matrix, turned};
use super::{Board, Cell, Orientation, Piece, PieceKind, Turn};
use Orientation::{East, North, South, West};

type Steps = &'static [(i8, i8)];
/// For north, east, south and west: one offset for each test.
type Offsets = [Steps; 4];

const GUIDELINE_SHAPES: [Shape; 7] = [
    matrix([".....", ".....", ".#o##", ".....", "....."]),
    matrix([".....", "..#..", ".#o#.", ".....", "....."]),
    matrix([".....", ".#...", ".#o#.", ".....", "....."]),
    matrix([".....", "...#.", ".#o#.", ".....", "....."]),
    matrix([".....", ".##..", "..o#.", ".....", "....."]),
    matrix([".....", "..##.", ".#o..", ".....", "....."]),
    matrix([".....", "..##.", "..o#.", ".....", "....."]),
];

const HANGING_SHAPES: [Shape; 7] = [
    matrix([".....", ".....", ".#o##", ".....", "....."]),
    matrix([".....", ".....", ".#o#.", "..#..", "....."]),
    matrix([".....", ".....", ".#o#.", "...#.", "....."]),
    matrix([".....", ".....", ".#o#.", ".#...", "....."]),
    matrix([".....", ".....", ".#o..", "..##.", "....."]),
    matrix([".....", ".....", "..o#.", ".##..", "....."]),
    matrix([".....", ".....", ".#o..", ".##..", "....."]),
];

const STILL: Offsets = [&[(0, 0)]; 4];
const BOX_I: Offsets = [&[(0, 0)], &[(-1, 0)], &[(-1, 1)], &[(0, 1)]];
const BOX_O: Offsets = [&[(0, 0)], &[(0, -1)], &[(-1, -1)], &[(-1, 0)]];

const SRS_I: Offsets = [
    &[(0, 0), (-1, 0), (2, 0), (-1, 0), (2, 0)],
    &[(-1, 0), (0, 0), (0, 0), (0, 1), (0, -2)],
    &[(-1, 1), (1, 1), (-2, 1), (1, 0), (-2, 0)],
    &[(0, 1), (0, 1), (0, 1), (0, -1), (0, 2)],
];
const SRS_REST: Offsets = [
    &[(0, 0); 5],
    &[(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
    &[(0, 0); 5],
    &[(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
];

// These make opposite orientations cover the same cells, and keep a flat piece low.
const LOW_NORTH: Offsets = [&[(0, 1)], &[(0, 0)], &[(0, 0)], &[(0, 0)]];
const SOUTH_OR_EAST: Offsets = [&[(0, 1)], &[(0, 0)], &[(0, 0)], &[(-1, 0)]];
const SOUTH_OR_WEST: Offsets = [&[(0, 1)], &[(1, 0)], &[(0, 0)], &[(0, 0)]];
const I_SOUTH_OR_EAST: Offsets = [&[(1, 0)], &[(0, 0)], &[(0, 0)], &[(0, 1)]];
const I_SOUTH_OR_WEST: Offsets = [&[(1, 0)], &[(0, -1)], &[(0, 0)], &[(0, 0)]];
const O_SOUTH: Offsets = [&[(1, 1)], &[(1, 0)], &[(0, 0)], &[(0, 1)]];

const THREE_WIDE: &[PieceKind] = &[PieceKind::T, PieceKind::J, PieceKind::L, PieceKind::Z, PieceKind::S];

/// No offsets at all, so even the O swings round its centre cell.
pub static CENTRE: Rotation = Rotation::new(System::Centre, HANGING_SHAPES, [STILL; 7]);

/// Each piece turns within its bounding box, with no kicks.
pub static BOX: Rotation =
    Rotation::new(System::Box, GUIDELINE_SHAPES, [BOX_I, STILL, STILL, STILL, STILL, STILL, BOX_O]);

pub static NES: Rotation = Rotation::new(
    System::Nes,
    GUIDELINE_SHAPES,
    [I_SOUTH_OR_WEST, STILL, STILL, STILL, SOUTH_OR_EAST, SOUTH_OR_EAST, O_SOUTH],
);

pub static ARS: Rotation = Rotation::new(
    System::Ars,
    GUIDELINE_SHAPES,
    [I_SOUTH_OR_EAST, LOW_NORTH, LOW_NORTH, LOW_NORTH, SOUTH_OR_EAST, SOUTH_OR_WEST, O_SOUTH],
)
.with_sidesteps(THREE_WIDE);

/// The guideline's quarter turns, with TETR.IO's half turns.
pub static SRS: Rotation = SRS_TABLE;

pub const SRS_TABLE: Rotation =
    Rotation::new(System::Srs, GUIDELINE_SHAPES, [SRS_I, SRS_REST, SRS_REST, SRS_REST, SRS_REST, SRS_REST, BOX_O])
        .with(THREE_WIDE, North, South, &[(0, 0), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)])
        .with(THREE_WIDE, South, North, &[(0, 0), (0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)])
        .with(THREE_WIDE, East, West, &[(0, 0), (1, 0), (1, 2), (1, 1), (0, 2), (0, 1)])
        .with(THREE_WIDE, West, East, &[(0, 0), (-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)])
        .with(&[PieceKind::I], North, South, &[(1, -1), (1, 0)])
        .with(&[PieceKind::I], South, North, &[(-1, 1), (-1, 0)])
        .with(&[PieceKind::I], East, West, &[(-1, -1), (0, -1)])
        .with(&[PieceKind::I], West, East, &[(1, 1), (0, 1)]);

/// SRS with I's kicks made symmetric.
pub static SRS_PLUS: Rotation = Rotation { system: System::SrsPlus, ..SRS_TABLE }
    .with(&[PieceKind::I], North, East, &[(1, 0), (2, 0), (-1, 0), (-1, -1), (2, 2)])
    .with(&[PieceKind::I], North, West, &[(0, -1), (-1, -1), (2, -1), (2, -2), (-1, 1)])
    .with(&[PieceKind::I], East, South, &[(0, -1), (-1, -1), (2, -1), (-1, 1), (2, -2)])
    .with(&[PieceKind::I], East, North, &[(-1, 0), (-2, 0), (1, 0), (-2, -2), (1, 1)])
    .with(&[PieceKind::I], South, West, &[(-1, 0), (1, 0), (-2, 0), (1, 1), (-2, -2)])
    .with(&[PieceKind::I], South, East, &[(0, 1), (-2, 1), (1, 1), (-2, 2), (1, -1)])
    .with(&[PieceKind::I], West, North, &[(0, 1), (1, 1), (-2, 1), (1, -1), (-2, 2)])
    .with(&[PieceKind::I], West, South, &[(1, 0), (2, 0), (-1, 0), (2, 2), (-1, -1)]);

/// A table as it comes, before a rule file changes any of its kicks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum System {
    Srs,
    #[strum(serialize = "srs+")]
    SrsPlus,
    Ars,
    Nes,
    Box,
    Centre,
}

impl System {
    pub fn table(self) -> &'static Rotation {
        match self {
            Self::Srs => &SRS,
            Self::SrsPlus => &SRS_PLUS,
            Self::Ars => &ARS,
            Self::Nes => &NES,
            Self::Box => &BOX,
            Self::Centre => &CENTRE,
        }
    }
}

pub const MOST_TESTS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Tests {
    steps: [Cell; MOST_TESTS],
    count: usize,
}

impl Tests {
    const NONE: Self = Self { steps: [Cell::new(0, 0); MOST_TESTS], count: 0 };

    const fn push(&mut self, x: i8, y: i8) {
        self.steps[self.count] = Cell::new(x, y);
        self.count += 1;
    }
}

/// A piece after a turn.
#[derive(Clone, Copy)]
pub struct Turned {
    pub piece: Piece,
    /// Which of the turn's tests fitted; 0 is no kick.
    pub kick: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rotation {
    system: System,
    shapes: [Shape; 7],
    /// By kind and orientation: from the centre to the cell that stays put in a turn without a kick.
    anchors: [[Cell; 4]; 7],
    /// By kind, then the orientations before and after.
    tests: [[[Tests; 4]; 4]; 7],
    /// The arcade's veto: a T, J or L that is blocked in its centre column does not kick.
    centre_column_veto: bool,
}

impl Rotation {
    /// Turning from A to B tries each `offset[A] - offset[B]` in order.
    const fn new(system: System, shapes: [Shape; 7], offsets: [Offsets; 7]) -> Self {
        let mut tests = [[[Tests::NONE; 4]; 4]; 7];
        let mut anchors = [[Cell::new(0, 0); 4]; 7];
        let mut index = 0;
        while index < 7 * 16 {
            let (kind, from, to) = (index / 16, index / 4 % 4, index % 4);
            let list = &mut tests[kind][from][to];
            let before = offsets[kind][from];
            let after = offsets[kind][to];
            anchors[kind][from] = Cell::new(before[0].0, before[0].1);
            while list.count < before.len() {
                list.push(before[list.count].0 - after[list.count].0, before[list.count].1 - after[list.count].1);
            }
            index += 1;
        }
        Self { system, shapes, anchors, tests, centre_column_veto: false }
    }

    /// Replaces one turn's tests by whole displacements.
    const fn with(mut self, mut kinds: &[PieceKind], from: Orientation, to: Orientation, steps: Steps) -> Self {
        let mut list = Tests::NONE;
        while list.count < steps.len() {
            list.push(steps[list.count].0, steps[list.count].1);
        }
        while let [kind, rest @ ..] = kinds {
            self.tests[kind.index()][from as usize][to as usize] = list;
            kinds = rest;
        }
        self
    }

    /// Adds the arcade's kicks: one column right, then one left.
    const fn with_sidesteps(mut self, kinds: &[PieceKind]) -> Self {
        let mut index = 0;
        while index < kinds.len() * 16 {
            let list = &mut self.tests[kinds[index / 16].index()][index / 4 % 4][index % 4];
            let Cell { x, y } = list.steps[0];
            list.push(x + 1, y);
            list.push(x - 1, y);
            index += 1;
        }
        self.centre_column_veto = true;
        self
    }

    pub fn system(&self) -> System {
        self.system
    }

    /// There must be from one to [`MOST_TESTS`] steps.
    pub fn set_tests(&mut self, kind: PieceKind, from: Orientation, to: Orientation, steps: &[Cell]) {
        let list = &mut self.tests[kind.index()][from as usize][to as usize];
        *list = Tests::NONE;
        steps.iter().for_each(|step| list.push(step.x, step.y));
    }

    pub const fn shape(&self, kind: PieceKind, orientation: Orientation) -> Shape {
        turned(self.shapes[kind.index()], orientation)
    }

    pub const fn tests(&self, kind: PieceKind, from: Orientation, to: Orientation) -> &[Cell] {
        let list = &self.tests[kind.index()][from as usize][to as usize];
        list.steps.split_at(list.count).0
    }

    pub const fn piece(&self, kind: PieceKind, orientation: Orientation, centre: Cell) -> Piece {
        Piece { kind, orientation, centre, shape: self.shape(kind, orientation) }
    }

    /// The cell that stays put in a turn without a kick: what the original games call the piece's position.
    pub fn anchor(&self, piece: Piece) -> Cell {
        piece.centre + self.anchors[piece.kind.index()][piece.orientation as usize]
    }

    /// None if no test fits.
    pub fn turn(&self, board: &Board, piece: Piece, turn: Turn) -> Option<Turned> {
        let to = piece.orientation.after(turn);
        let tests = self.tests(piece.kind, piece.orientation, to);
        let tried = |step: Cell| self.piece(piece.kind, to, piece.centre + step);
        let allowed = if self.vetoes_kicks(board, piece, tried(tests[0])) { 1 } else { tests.len() };
        let mut candidates = tests[..allowed].iter().zip(0..).map(|(&step, kick)| Turned { piece: tried(step), kick });
        candidates.find(|turned| board.fits(turned.piece))
    }

    fn vetoes_kicks(&self, board: &Board, piece: Piece, target: Piece) -> bool {
        let can_be_vetoed = self.centre_column_veto
            && matches!(piece.kind, PieceKind::T | PieceKind::J | PieceKind::L)
            && matches!(piece.orientation, North | South);
        if !can_be_vetoed {
            return false;
        }
        let blocked = target.cells().into_iter().filter(|&cell| !board.is_free(cell));
        let first_in_reading_order = blocked.min_by_key(|cell| (-cell.y, cell.x));
        first_in_reading_order.is_some_and(|cell| cell.x == piece.centre.x)
    }
}
