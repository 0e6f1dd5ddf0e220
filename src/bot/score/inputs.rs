//! The network's inputs: features of a stack, each one-hot encoded over a few classes.

use crate::bot::model::Model;
use crate::bot::stack::Stack;
use crate::game::WIDTH;

/// The rows that a piece falls between two taps, at each speed that the network tells apart.
pub const SPEEDS: [f32; 6] = [0.35, 0.69, 1.03, 1.69, 2.53, 3.6];

// The classes of each feature. A larger value falls into the last.
const HEIGHTS: u16 = 21;
/// Two steps in a row, each from -4 to 4.
const STEP_PAIRS: u16 = 9 * 9;
const COLUMN_HOLES: u16 = 11;
const ROWS_WITH_HOLES: u16 = 8;
const OVERHANGS: u16 = 4;
const GAPS_OVER_HOLE: u16 = 16;
const READY_ROWS: u16 = 12;
const GAPS_IN_ROW: u16 = 7;

/// Two for each column, one for each three columns in a row, and seven for the whole stack.
const FEATURES: usize = 2 * WIDTH + (WIDTH - 2) + 7;
/// One for each class of each feature.
pub const INPUTS: usize = WIDTH * (HEIGHTS + COLUMN_HOLES) as usize
    + (WIDTH - 2) * STEP_PAIRS as usize
    + (ROWS_WITH_HOLES + OVERHANGS + GAPS_OVER_HOLE + READY_ROWS + 2 * GAPS_IN_ROW) as usize
    + SPEEDS.len();

pub struct Inputs {
    /// For each feature, the index of the one input that is on.
    pub active: [u16; FEATURES],
    features_pushed: usize,
    /// The first input of the next feature.
    next_input: u16,
}

impl Inputs {
    pub const EMPTY: Self = Self { active: [0; FEATURES], features_pushed: 0, next_input: 0 };

    #[inline(always)]
    fn push(&mut self, class: u32, classes: u16) {
        self.active[self.features_pushed] = self.next_input + (class as u16).min(classes - 1);
        self.features_pushed += 1;
        self.next_input += classes;
    }

    /// In place, because copying inputs that have just been written stalls the processor.
    #[inline(always)]
    pub fn describe(&mut self, stack: &Stack, model: &Model) {
        (self.features_pushed, self.next_input) = (0, 0);
        let heights = stack.heights();
        for height in heights {
            self.push(height as u32, HEIGHTS);
        }
        for x in 0..WIDTH - 2 {
            let step = |x: usize| ((heights[x + 1] - heights[x]).clamp(-4, 4) + 4) as u32;
            self.push(9 * step(x) + step(x + 1), STEP_PAIRS);
        }
        self.push_holes(stack, &heights);
        self.push_well(stack, &heights);
        let slower = SPEEDS.iter().filter(|&&speed| speed < model.drops.rows_per_tap);
        self.push(slower.count() as u32, SPEEDS.len() as u16);
        debug_assert_eq!((self.features_pushed, usize::from(self.next_input)), (FEATURES, INPUTS));
    }

    /// For each column the blocks over its highest hole, and whether it has more than one. Then the rows with holes,
    /// the holes that a piece could slide into, and the gaps in the rows that must go to open the highest hole.
    #[inline(always)]
    fn push_holes(&mut self, stack: &Stack, heights: &[i32; WIDTH]) {
        let under = heights.map(|height| u32::MAX.unbounded_shr(32 - height as u32));
        let holes: [u32; WIDTH] = std::array::from_fn(|x| under[x] & !stack.0[x]);
        let rows = holes.iter().fold(0, |rows, holes| rows | holes);
        if rows == 0 {
            (0..WIDTH).for_each(|_| self.push(0, COLUMN_HOLES));
            return [ROWS_WITH_HOLES, OVERHANGS, GAPS_OVER_HOLE].into_iter().for_each(|classes| self.push(0, classes));
        }
        let (mut overhangs, mut cover) = (0, 0);
        for (x, holes) in holes.into_iter().enumerate() {
            let Some(top) = holes.checked_ilog2() else {
                self.push(0, COLUMN_HOLES);
                continue;
            };
            let over = stack.0[x] >> top;
            self.push(over.count_ones().min(5) + 5 * u32::from(holes.count_ones() > 1), COLUMN_HOLES);
            let wall = |away: isize| *under.get(x.wrapping_add_signed(away)).unwrap_or(&u32::MAX);
            overhangs += (holes & !((wall(-1) | wall(-2)) & (wall(1) | wall(2)))).count_ones();
            cover |= if top == rows.ilog2() { over << top } else { 0 };
        }
        self.push(rows.count_ones(), ROWS_WITH_HOLES);
        self.push(overhangs, OVERHANGS);
        self.push(stack.0.iter().map(|column| (cover & !column).count_ones()).sum::<u32>().div_ceil(2), GAPS_OVER_HOLE);
    }

    /// The well is the lowest column. The rows that an I in it would clear, and the gaps in its two lowest rows.
    #[inline(always)]
    fn push_well(&mut self, stack: &Stack, heights: &[i32; WIDTH]) {
        // The height above the column's number, so that one minimum finds both. Of equal columns it is the rightmost.
        let lowest = (0..WIDTH).fold(i32::MAX, |lowest, x| lowest.min(heights[x] << 4 | (WIDTH - 1 - x) as i32));
        let (well, floor) = (WIDTH - 1 - (lowest & 15) as usize, (lowest >> 4) as u32);
        let above = stack.0.map(|column| column.unbounded_shr(floor));
        let ready = (0..WIDTH).fold(u32::MAX, |ready, x| ready & if x == well { u32::MAX } else { above[x] });
        self.push(ready.trailing_ones().min(5) + 6 * u32::from(well == WIDTH - 1), READY_ROWS);
        for row in 0..2 {
            self.push(above.iter().map(|column| !column >> row & 1).sum::<u32>().saturating_sub(1), GAPS_IN_ROW);
        }
    }
}
