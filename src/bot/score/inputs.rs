//! What the network is told of a stack: a fixed number of facts, each with one of a few answers.

use crate::bot::model::Model;
use crate::bot::stack::Stack;
use crate::game::WIDTH;

/// The rows that a piece falls between two taps, at each speed that the network tells apart.
pub const SPEEDS: [f32; 6] = [0.35, 0.69, 1.03, 1.69, 2.53, 3.6];

const FACTS: usize = 2 * WIDTH + (WIDTH - 2) + 7;
/// Of all the facts together.
pub const ANSWERS: usize = WIDTH * (21 + 11) + (WIDTH - 2) * 81 + 8 + 4 + 12 + 2 * 7 + 16 + SPEEDS.len();

/// For each fact, the number of its answer among all.
pub struct Inputs {
    pub answers: [u16; FACTS],
    facts_told: usize,
    next_answer: u16,
}

impl Inputs {
    pub const EMPTY: Self = Self { answers: [0; FACTS], facts_told: 0, next_answer: 0 };

    #[inline(always)]
    fn tell(&mut self, answer: u32, choices: u16) {
        self.answers[self.facts_told] = self.next_answer + (answer as u16).min(choices - 1);
        self.facts_told += 1;
        self.next_answer += choices;
    }

    /// In place, because copying answers that have just been written stalls the processor.
    #[inline(always)]
    pub fn describe(&mut self, stack: &Stack, model: &Model) {
        (self.facts_told, self.next_answer) = (0, 0);
        let heights = stack.heights();
        for height in heights {
            self.tell(height as u32, 21);
        }
        for x in 0..WIDTH - 2 {
            let step = |x: usize| ((heights[x + 1] - heights[x]).clamp(-4, 4) + 4) as u32;
            self.tell(9 * step(x) + step(x + 1), 81);
        }
        self.tell_holes(stack, &heights);
        self.tell_well(stack, &heights);
        let slower = SPEEDS.iter().filter(|&&speed| speed < model.drops.rows_per_tap);
        self.tell(slower.count() as u32, SPEEDS.len() as u16);
        debug_assert_eq!((self.facts_told, usize::from(self.next_answer)), (FACTS, ANSWERS));
    }

    /// For each column the blocks over its highest hole, and whether it has more than one. Then the rows with holes,
    /// the holes that a piece could slide into, and the gaps in the rows that must go to open the highest hole.
    #[inline(always)]
    fn tell_holes(&mut self, stack: &Stack, heights: &[i32; WIDTH]) {
        let under = heights.map(|height| u32::MAX.unbounded_shr(32 - height as u32));
        let holes: [u32; WIDTH] = std::array::from_fn(|x| under[x] & !stack.0[x]);
        let rows = holes.iter().fold(0, |rows, holes| rows | holes);
        if rows == 0 {
            (0..WIDTH).for_each(|_| self.tell(0, 11));
            return [8, 4, 16].into_iter().for_each(|choices| self.tell(0, choices));
        }
        let (mut overhangs, mut cover) = (0, 0);
        for (x, holes) in holes.into_iter().enumerate() {
            let Some(top) = holes.checked_ilog2() else {
                self.tell(0, 11);
                continue;
            };
            let over = stack.0[x] >> top;
            self.tell(over.count_ones().min(5) + 5 * u32::from(holes.count_ones() > 1), 11);
            let wall = |away: isize| *under.get(x.wrapping_add_signed(away)).unwrap_or(&u32::MAX);
            overhangs += (holes & !((wall(-1) | wall(-2)) & (wall(1) | wall(2)))).count_ones();
            cover |= if top == rows.ilog2() { over << top } else { 0 };
        }
        self.tell(rows.count_ones(), 8);
        self.tell(overhangs, 4);
        self.tell(stack.0.iter().map(|column| (cover & !column).count_ones()).sum::<u32>().div_ceil(2), 16);
    }

    /// The well is the lowest column. The rows that an I in it would clear, and the gaps in its two lowest rows.
    #[inline(always)]
    fn tell_well(&mut self, stack: &Stack, heights: &[i32; WIDTH]) {
        let lowest = (0..WIDTH).fold(i32::MAX, |lowest, x| lowest.min(heights[x] << 4 | (WIDTH - 1 - x) as i32));
        let (well, floor) = (WIDTH - 1 - (lowest & 15) as usize, (lowest >> 4) as u32);
        let above = stack.0.map(|column| column.unbounded_shr(floor));
        let ready = (0..WIDTH).fold(u32::MAX, |ready, x| ready & if x == well { u32::MAX } else { above[x] });
        self.tell(ready.trailing_ones().min(5) + 6 * u32::from(well == WIDTH - 1), 12);
        for row in 0..2 {
            self.tell(above.iter().map(|column| !column >> row & 1).sum::<u32>().saturating_sub(1), 7);
        }
    }
}
