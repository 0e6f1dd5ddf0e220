//! How good a stack is, and how good a placement was.
//!
//! A column is a word whose bit y is the cell in row y, so `column >> 1` asks each cell about the one above it. Eight
//! stacks are judged at once, a lane each. `tests/plain.rs` works the same features out cell by cell: read it first.

use super::lanes::{LANES, Lanes};
use super::weights::Feature::{self, *};
use super::weights::Weights;
use crate::bot::movegen::PackedPlacement;
use crate::bot::stack::Stack;
use crate::game::Orientation::{self, East, South, West};
use crate::game::{Clear, PieceKind, Spin, WIDTH};

#[inline(always)]
pub fn reward(weights: &Weights, kind: PieceKind, clear: Clear) -> i32 {
    let wasted =
        if kind == PieceKind::T && (clear.lines == 0 || clear.spin != Spin::Full) { weights[WastedT] } else { 0 };
    let feature = match (clear.spin, clear.lines) {
        (_, 0) => return wasted,
        (Spin::None, lines) => [Single, Double, Triple, Quad][usize::from(lines.min(4)) - 1],
        (Spin::Mini, _) => MiniClear,
        (Spin::Full, lines) => [SpinSingle, SpinDouble, SpinTriple][usize::from(lines.min(3)) - 1],
    };
    wasted + weights[feature] + weights[Line] * i32::from(clear.lines)
}

/// The risk of a lock that clears nothing, and so lets garbage in. Only the last stack of a branch is evaluated, but an
/// attack can come at any lock on the way.
#[inline(always)]
pub fn exposure(weights: &Weights, height: i32) -> i32 {
    weights[Exposed] * (height - 6).max(0) + weights[ExposedOver11] * (height - 11).max(0).pow(2)
}

type Columns = [Lanes; WIDTH];

/// Eight stacks, which are judged together and almost without a branch.
#[derive(Default)]
pub struct Batch {
    columns: Columns,
    /// The rows that will have come up under each.
    garbage: Lanes,
    /// How many slots each may count, which is the Ts that are soon to be had.
    spins: Lanes,
}

impl Batch {
    #[inline(always)]
    pub fn set(&mut self, lane: usize, stack: &Stack, garbage: i32, spins: u8) {
        (0..WIDTH).for_each(|x| self.columns[x].0[lane] = stack.0[x] as i32);
        self.garbage.0[lane] = garbage;
        self.spins.0[lane] = spins.into();
    }

    /// The value of each stack. It changes them, so they must be set again afterwards.
    #[inline(always)]
    pub fn evaluate(&mut self, weights: &Weights) -> [i32; LANES] {
        let mut under = shadows(&self.columns);
        let mut value = WeightedSum { total: Lanes::ZERO, weights };
        add_height_features(&mut value, &under, self.garbage);
        // A slot's overhang looks like a fault, so a stack is judged as it will be after the spin.
        while self.spins.0 != [0; LANES] {
            let (places, rows) = slots(&self.columns, &under);
            let spins = std::mem::take(&mut self.spins);
            for lane in (0..LANES).filter(|&lane| rows.0[lane] != 0 && spins.0[lane] > 0) {
                let mut after = Stack(std::array::from_fn(|x| self.columns[x].0[lane] as u32));
                let cleared = after.place(slot_placement(places.0[lane], rows.0[lane])).count_ones().min(3);
                value.total.0[lane] += weights[[Slot0, Slot1, Slot2, Slot3][cleared as usize]];
                if cleared >= 2 {
                    self.set(lane, &after, 0, spins.0[lane] as u8 - 1);
                }
            }
            under = shadows(&self.columns);
        }
        add_surface_features(&mut value, &self.columns, &under);
        add_hole_features(&mut value, &self.columns, &under);
        value.total.0
    }
}

struct WeightedSum<'a> {
    total: Lanes,
    weights: &'a Weights,
}

impl WeightedSum<'_> {
    #[inline(always)]
    fn add(&mut self, feature: Feature, amount: Lanes) {
        self.total = self.total + amount * Lanes::all(self.weights[feature]);
    }

    #[inline(always)]
    fn add_if(&mut self, feature: Feature, condition: Lanes) {
        self.total = self.total + (condition & Lanes::all(self.weights[feature]));
    }
}

/// Each column filled up to its top. Its bits are counted to get its height.
#[inline(always)]
fn shadows(columns: &Columns) -> Columns {
    let mut under = *columns;
    for column in &mut under {
        *column = column.shadow();
    }
    under
}

#[inline(always)]
fn add_height_features(value: &mut WeightedSum, under: &Columns, garbage: Lanes) {
    let middle = under[3] | under[4] | under[5] | under[6];
    let height = (middle | under[0] | under[1] | under[2] | under[7] | under[8] | under[9]).count_ones() + garbage;
    let middle = (middle.count_ones() + garbage).over(12);
    value.add(Height, height);
    value.add(HeightOver10, height.over(10));
    value.add(HeightOver15, height.over(15));
    value.add(MiddleOver12, middle * middle);
    value.add(Garbage, garbage);
}

/// The well is the lowest column. It is no fault, so the steps pass over it.
///
/// ```text
/// # . . . . . . . . .
/// # # . # . . . . . .    a notch: column 2 lies lower than its two level neighbours
/// # # # # # # # # # .    two well rows: full but for the well, from the well's floor up
/// # # # # # # # # # .
/// ```
#[inline(always)]
fn add_surface_features(value: &mut WeightedSum, columns: &Columns, under: &Columns) {
    let mut heights = *under;
    let mut lowest = Lanes::all(i32::MAX);
    let mut rows = Lanes::ZERO;
    let mut total = Lanes::ZERO;
    for x in 0..WIDTH {
        heights[x] = under[x].count_ones();
        // The height above the column's number, so that one minimum finds both.
        lowest = lowest.min(heights[x] << 4 | Lanes::all(x as i32));
        rows = rows | columns[x];
        total = total + heights[x];
    }
    let (well, floor) = (lowest & Lanes::all(15), lowest >> 4);
    // Every row that is not full has two transitions, which tell nothing.
    let mut transitions = (rows & !columns[0]).count_ones() - (rows.count_ones() << 1);
    let mut ready = Lanes::all(-1);
    for x in 0..WIDTH {
        transitions = transitions + (columns[x] ^ if x + 1 < WIDTH { columns[x + 1] } else { rows }).count_ones();
        ready = ready & (columns[x] | well.equals(Lanes::all(x as i32)));
    }
    // With the rows under the floor set too, adding 1 carries through just the unbroken run of ready rows.
    let in_order = ready | !(Lanes::all(-1) << floor);
    let depth = (in_order & !(in_order + Lanes::all(1))).count_ones() - floor;
    let mut steps = Lanes::ZERO;
    let mut squares = Lanes::ZERO;
    let mut has_notch = Lanes::ZERO;
    for x in 0..WIDTH - 2 {
        let left = heights[x];
        let middle = heights[x + 1];
        let right = heights[x + 2];
        let x = x as i32;
        let step =
            Lanes::all(x).is_less(well).choose(left, middle) - Lanes::all(x + 1).is_less(well).choose(middle, right);
        steps = steps + step.max(Lanes::ZERO - step);
        squares = squares + step * step;
        has_notch = has_notch | left.equals(right) & middle.is_less(left);
    }
    let mut pits = Lanes::ZERO;
    for x in 0..WIDTH {
        let wall = Lanes::all(32);
        let beside = heights.get(x.wrapping_sub(1)).unwrap_or(&wall).min(*heights.get(x + 1).unwrap_or(&wall));
        pits = pits + ((beside - heights[x]).over(2).min(Lanes::all(3)) & !well.equals(Lanes::all(x as i32)));
    }
    value.add(Pits, pits);
    let from_wall = well.min(Lanes::all(WIDTH as i32 - 1) - well);
    value.add_if(WellAtWall, from_wall.equals(Lanes::ZERO));
    value.add_if(WellSecond, from_wall.equals(Lanes::all(1)));
    value.add_if(WellThird, from_wall.equals(Lanes::all(2)));
    value.add(WellRows, depth.min(Lanes::all(4)));
    value.add(DeepWellRows, depth.over(4).min(Lanes::all(8)));
    value.add(Steps, steps);
    value.add(StepsSquared, squares);
    value.add_if(Notch, has_notch);
    value.add(RowTransitions, transitions);
    value.add(Cells, total >> 2);
}

/// A hole is an empty cell under a block. It is an overhang if the two columns on one side of it are open to the sky
/// in its row, so that a piece can slide in, and otherwise a cavity.
///
/// ```text
/// . . # . # . c # . .    c: cover, the blocks in the six rows over a hole
/// . . o # # # c # # .    o: an overhang
/// # # # # # # x # # .    x: a cavity, and the top of a shaft
/// # # # # # # . # # .
/// ```
#[inline(always)]
fn add_hole_features(value: &mut WeightedSum, columns: &Columns, under: &Columns) {
    let mut walled = [Lanes::all(-1); WIDTH + 4];
    walled[2..WIDTH + 2].copy_from_slice(under);
    let (mut tops, mut rows) = (*columns, Lanes::ZERO);
    let [mut overhangs, mut cavities, mut cover, mut top_cover, mut shafts] = [Lanes::ZERO; 5];
    for x in 0..WIDTH {
        let holes = under[x] & !columns[x];
        let shut_in = (walled[x] | walled[x + 1]) & (walled[x + 3] | walled[x + 4]);
        // A shaft in one column, as an attack leaves it, is dug out in one go, so only its top counts.
        tops[x] = holes & columns[x] >> 1;
        rows = rows | tops[x];
        shafts = shafts | holes & !tops[x];
        overhangs = (holes & !shut_in).count_ones() + overhangs;
        cavities = (tops[x] & shut_in).count_ones() + cavities;
    }
    let highest = rows & !(rows.shadow() >> 1);
    for x in 0..WIDTH {
        let three_over = tops[x] << 1 | tops[x] << 2 | tops[x] << 3;
        cover = (columns[x] & (three_over | three_over << 3)).count_ones() + cover;
        // Negating a single bit sets it and all above it.
        top_cover = top_cover | columns[x] & (Lanes::ZERO - (tops[x] & highest));
    }
    value.add(Overhangs, overhangs);
    value.add(Cavities, cavities);
    value.add(RowsWithHoles, rows.count_ones());
    value.add(ShaftRows, (shafts & !rows).count_ones());
    value.add(Cover, cover);
    value.add(TopCover, top_cover.count_ones());
}

/// A place, open to the sky, into which a T can spin: stem down for a double, or kicked under a ledge for a triple.
/// Returns the highest such [`slot`], and its lowest row as a bit, or 0 if there is none. Each also comes mirrored.
///
/// ```text
///           a double                      a triple
///     open  middle  roofed      open  middle  roofed  behind
///                                               #
///                                .      .       .       #
///                     #                 #       T       #
///      T      T       T                 T       T
///      #      T       #                 #       T       #
/// ```
#[inline(always)]
fn slots(columns: &Columns, under: &Columns) -> (Lanes, Lanes) {
    let mut found = (Lanes::ZERO, Lanes::ZERO);
    for middle in 1..WIDTH - 1 {
        let ledge = (under[middle] ^ under[middle] >> 1) >> 2 & columns[middle] & !(columns[middle] >> 1);
        for (open, roofed, upright) in
            [(middle - 1, middle + 1, slot(middle, West)), (middle + 1, middle - 1, slot(middle - 1, East))]
        {
            let roof = columns[roofed];
            let behind = *columns.get((2 * roofed).wrapping_sub(middle)).unwrap_or(&Lanes::all(-1));
            let shaft = !(roof | roof >> 1 | roof >> 2 | roof >> 3) & roof >> 4;
            let triple = ledge & shaft & !(under[open] >> 3) & behind & behind >> 2 & behind >> 3;
            let double = (under[open] ^ under[open] >> 1) & !under[middle] & roof & !(roof >> 1) & roof >> 2;
            for (row, place) in [(double, slot(middle - 1, South)), (triple, upright)] {
                let is_higher = found.1.is_less(row);
                found = (is_higher.choose(Lanes::all(place), found.0), found.1.max(row));
            }
        }
    }
    found
}

/// A T's leftmost column and its orientation, in one lane.
const fn slot(left: usize, orientation: Orientation) -> i32 {
    4 * left as i32 + orientation as i32
}

fn slot_placement(place: i32, row: i32) -> PackedPlacement {
    PackedPlacement {
        kind: PieceKind::T,
        orientation: place as u8 % 4,
        x: place as u8 / 4,
        y: row.trailing_zeros() as u8,
        spin: Spin::Full,
    }
}

/// The highest place where a T can spin for a double or a triple.
pub fn find_slot(stack: &Stack) -> Option<PackedPlacement> {
    let mut batch = Batch::default();
    batch.set(0, stack, 0, 1);
    let (places, rows) = slots(&batch.columns, &shadows(&batch.columns));
    (rows.0[0] != 0).then(|| slot_placement(places.0[0], rows.0[0]))
}
