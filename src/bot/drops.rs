//! A quick guess at where a piece can go under any gravity: turn it as it appears, shift it while it falls, and perhaps
//! tuck it one column in. It serves for the pieces to come; `routes.rs` is exact for the one in play.

use super::movegen::{FORMS, PackedPlacement, distinct_forms};
use super::placement::Placement;
use super::stack::Stack;
use crate::game::{Board, PieceKind, Rules, Spin, Turn, WIDTH};

#[derive(Clone, Copy, Debug)]
pub struct Drops {
    /// How far a piece falls from one tap to the next.
    pub rows_per_tap: f32,
    /// Whether a piece that has landed can still be shifted.
    slides: bool,
    /// By kind and orientation: the column and the row of the corner, for a new piece that has been turned so.
    starts: [[(u8, u8); 4]; 7],
}

impl Drops {
    pub fn new(rules: &Rules, rows_per_tap: f32) -> Self {
        let starts = PieceKind::ALL.map(|kind| {
            let mut starts = [(0, 0); 4];
            let spawned = rules.spawned(kind);
            let turned = [Turn::Half, Turn::Anticlockwise, Turn::Clockwise]
                .map(|turn| rules.rotation.turn(&Board::default(), spawned, turn).map(|turned| turned.piece));
            for piece in turned.into_iter().flatten().chain([spawned]) {
                let packed = PackedPlacement::of(Placement { piece, spin: Spin::None });
                starts[usize::from(packed.orientation)] = (packed.x, packed.y);
            }
            starts
        });
        Self { rows_per_tap, slides: rules.locking.delay().is_some(), starts }
    }

    /// Replaces `packed` with the placements of `kind`. `risen` rows of garbage have come up under the stack.
    #[inline(always)]
    pub fn generate(&self, stack: &Stack, kind: PieceKind, risen: u8, packed: &mut Vec<PackedPlacement>) {
        packed.clear();
        for (orientation, form) in FORMS[kind.index()].iter().enumerate().take(distinct_forms(kind)) {
            let last = WIDTH - form.width as usize;
            // For each column of the corner, a bit for each row in which the piece does not fit.
            let mut blocked = [u32::MAX; WIDTH];
            for (x, rows) in blocked.iter_mut().enumerate().take(last + 1) {
                *rows = form.cells.iter().fold(0, |rows, &(right, up)| rows | stack.0[x + right as usize] >> up);
            }
            let (x, y) = self.starts[kind.index()][orientation];
            let open = self.open_rows(&blocked, usize::from(x).min(last), i32::from(y) - i32::from(risen));
            for x in 0..=last {
                let beside = open.get(x.wrapping_sub(1)).unwrap_or(&0) | open.get(x + 1).unwrap_or(&0);
                let under_roof = (1_u32.unbounded_shl(landing_row(blocked[x]) as u32).wrapping_sub(1)) & beside;
                let mut rests = (open[x] | under_roof) & !blocked[x] & (blocked[x] << 1 | 1);
                while rests != 0 {
                    let (x, y) = (x as u8, rests.trailing_zeros() as u8);
                    packed.push(PackedPlacement { kind, orientation: orientation as u8, x, y, spin: Spin::None });
                    rests &= rests - 1;
                }
            }
        }
    }

    /// For each column, the rows from where the piece gets there down to where it lands.
    #[inline(always)]
    fn open_rows(&self, blocked: &[u32; WIDTH], start_x: usize, start_y: i32) -> [u32; WIDTH] {
        let mut open = [0; WIDTH];
        for step in [-1, 1] {
            let (mut x, mut y) = (start_x, start_y);
            for taps in u8::from(self.slides).. {
                let Some(floor) = blocked.get(x).map(|&rows| landing_row(rows)).filter(|&floor| floor <= y) else {
                    break;
                };
                open[x] = u32::MAX >> (31 - y.min(31)) & u32::MAX.unbounded_shl(floor as u32);
                y = start_y - (self.rows_per_tap * f32::from(taps)) as i32;
                if y < floor && !self.slides {
                    break;
                }
                (x, y) = (x.wrapping_add_signed(step), y.max(floor));
            }
        }
        open
    }
}

/// The row just over the highest in which the piece is blocked.
#[inline(always)]
fn landing_row(blocked: u32) -> i32 {
    32 - blocked.leading_zeros() as i32
}
