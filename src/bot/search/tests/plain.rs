//! The evaluation's features, worked out cell by cell. `evaluate.rs` must give the same with its bit tricks.

use strum::{EnumCount, VariantNames};

use super::*;
use crate::game::{Block, Cell, Orientation, Random, Spin};
use Feature::*;

fn columns() -> std::ops::Range<i32> {
    0..10
}

fn rows() -> std::ops::Range<i32> {
    0..30
}

struct Plain(Board);

fn count(items: impl Iterator) -> i32 {
    items.count() as i32
}

fn cells() -> impl Iterator<Item = (i32, i32)> {
    columns().flat_map(|x| rows().map(move |y| (x, y)))
}

impl Plain {
    /// The walls are filled.
    fn is_filled(&self, x: i32, y: i32) -> bool {
        !self.0.is_free(Cell::new(x as i8, y as i8))
    }

    fn height(&self, x: i32) -> i32 {
        rows().rfind(|&y| self.is_filled(x, y)).map_or(0, |top| top + 1)
    }

    fn is_hole(&self, x: i32, y: i32) -> bool {
        y < self.height(x) && !self.is_filled(x, y)
    }

    /// The highest cell of a run of holes.
    fn is_hole_top(&self, x: i32, y: i32) -> bool {
        y >= 0 && self.is_hole(x, y) && self.is_filled(x, y + 1)
    }

    fn is_open_from_a_side(&self, x: i32, y: i32) -> bool {
        [-1, 1].into_iter().any(|side| self.height(x + side) <= y && self.height(x + 2 * side) <= y)
    }

    fn height_features(&self, garbage: i32) -> Vec<(Feature, i32)> {
        let height = columns().map(|x| self.height(x)).max().unwrap() + garbage;
        let middle = (3..=6).map(|x| self.height(x)).max().unwrap() + garbage;
        vec![
            (Height, height),
            (HeightOver10, (height - 10).max(0)),
            (HeightOver15, (height - 15).max(0)),
            (MiddleOver12, (middle - 12).max(0).pow(2)),
            (Garbage, garbage),
        ]
    }

    fn surface_features(&self) -> Vec<(Feature, i32)> {
        let heights: Vec<i32> = columns().map(|x| self.height(x)).collect();
        let well = columns().min_by_key(|&x| self.height(x)).unwrap();
        let is_ready = |y: &i32| columns().all(|x| x == well || self.is_filled(x, *y));
        let ready_rows = count((self.height(well)..).take_while(is_ready));
        let beside_well: Vec<i32> = columns().filter(|&x| x != well).map(|x| self.height(x)).collect();
        let steps: Vec<i32> = beside_well.windows(2).map(|pair| (pair[0] - pair[1]).abs()).collect();
        let has_notch = heights.windows(3).any(|three| three[0] == three[2] && three[1] < three[0]);
        let transitions = |y: i32| count((0..=10).filter(|&x| self.is_filled(x - 1, y) != self.is_filled(x, y)));
        let used_rows = rows().filter(|&y| columns().any(|x| self.is_filled(x, y)));
        let wall = |x: i32| if columns().contains(&x) { self.height(x) } else { 32 };
        let pit = |x: i32| (wall(x - 1).min(wall(x + 1)) - self.height(x) - 2).clamp(0, 3);
        let from_wall = well.min(9 - well);
        vec![
            (WellAtWall, (from_wall == 0).into()),
            (WellSecond, (from_wall == 1).into()),
            (WellThird, (from_wall == 2).into()),
            (WellRows, ready_rows.min(4)),
            (DeepWellRows, (ready_rows - 4).clamp(0, 8)),
            (Steps, steps.iter().sum()),
            (StepsSquared, steps.iter().map(|step| step * step).sum()),
            (Pits, columns().filter(|&x| x != well).map(pit).sum()),
            (Notch, has_notch.into()),
            (RowTransitions, used_rows.map(|y| transitions(y) - 2).sum()),
            (Cells, heights.iter().sum::<i32>() / 4),
        ]
    }

    fn hole_features(&self) -> Vec<(Feature, i32)> {
        let hole_rows: Vec<i32> = rows().filter(|&y| columns().any(|x| self.is_hole_top(x, y))).collect();
        let is_cover = |&(x, y): &(i32, i32)| self.is_filled(x, y) && (1..=6).any(|down| self.is_hole_top(x, y - down));
        let covers_highest = |y: &i32| {
            let is_over = |highest: &i32| columns().any(|x| self.is_hole_top(x, *highest) && self.is_filled(x, *y));
            hole_rows.last().is_some_and(|highest| y > highest && is_over(highest))
        };
        vec![
            (Overhangs, count(cells().filter(|&(x, y)| self.is_hole(x, y) && self.is_open_from_a_side(x, y)))),
            (Cavities, count(cells().filter(|&(x, y)| self.is_hole_top(x, y) && !self.is_open_from_a_side(x, y)))),
            (RowsWithHoles, hole_rows.len() as i32),
            (ShaftRows, count(rows().filter(|&y| !hole_rows.contains(&y) && columns().any(|x| self.is_hole(x, y))))),
            (Cover, count(cells().filter(is_cover))),
            (TopCover, count(rows().filter(covers_highest))),
        ]
    }

    /// The highest place for a T-spin, and of those the leftmost.
    fn slot(&self) -> Option<PackedPlacement> {
        let mut found = Vec::new();
        for (middle, side, y) in
            (1..9).flat_map(|x| [1, -1].map(|side| (x, side))).flat_map(|(x, side)| rows().map(move |y| (x, side, y)))
        {
            let (open, roofed, behind) = (middle - side, middle + side, middle + 2 * side);
            // A column from row y up: `#` filled, `.` empty, `?` either.
            let looks = |x: i32, pattern: &str| {
                pattern.chars().zip(y..).all(|(cell, y)| cell == '?' || self.is_filled(x, y) == (cell == '#'))
            };
            let t = |orientation: Orientation, x: i32| PackedPlacement {
                kind: PieceKind::T,
                orientation: orientation as u8,
                x: x as u8,
                y: y as u8,
                spin: Spin::Full,
            };
            if self.height(open) == y + 1 && self.height(middle) <= y && looks(roofed, "#.#") {
                found.push(t(Orientation::South, middle - 1));
            }
            let is_ledge = self.height(middle) == y + 3 && looks(middle, "#.#") && self.height(open) <= y + 3;
            if is_ledge && looks(roofed, "....#") && looks(behind, "#?##") {
                found.push(if side == 1 { t(Orientation::West, middle) } else { t(Orientation::East, roofed) });
            }
        }
        found.into_iter().min_by_key(|slot| Reverse(slot.y))
    }
}

/// Columns of like heights with a few holes, so that wells, notches and slots all come up.
fn any_board(random: &mut Random) -> Board {
    let (mut board, base, holes) = (Board::default(), random.below(17), random.pick(&[0, 5, 30]));
    let well = random.below(14) as i32;
    for x in columns().filter(|&x| x != well) {
        for y in 0..base + random.below(6) {
            board.set(Cell::new(x as i8, y as i8), (random.below(100) >= holes).then_some(Block::Garbage));
        }
    }
    board
}

/// A slot for a triple, which chance alone hardly makes, on either side and with a few cells flipped.
fn near_a_triple_slot(random: &mut Random) -> Board {
    let rows = ["GGGG......", "GGG.......", "GGG.GGGGGG", "GGG..GGGGG", "GGG.GGGGGG", "GGGGGGGGG."];
    let is_mirrored = random.below(2) == 0;
    let row = |row: &str| if is_mirrored { row.chars().rev().collect() } else { row.to_owned() };
    let mut board = Board::parse(&rows.map(row)).unwrap();
    for _ in 0..random.below(4) {
        let cell = Cell::new(random.below(10) as i8, random.below(7) as i8);
        board.set(cell, board.is_free(cell).then_some(Block::Garbage));
    }
    board
}

#[test]
fn each_feature_is_what_counting_cells_gives() {
    let mut random = Random::new(1, 0);
    let mut has_been_seen = [false; Feature::COUNT];
    for round in 0..400 {
        let (plain, garbage) = (Plain(any_board(&mut random)), random.below(5));
        for (feature, expected) in
            [plain.height_features(garbage as i32), plain.surface_features(), plain.hole_features()].concat()
        {
            let mut only_this = Weights([0; Feature::COUNT]);
            only_this.0[feature as usize] = 1;
            let mut batch = Batch::default();
            batch.set(round % LANES, &Stack::of(&plain.0), garbage as i32, 0);
            assert_eq!(batch.evaluate(&only_this)[round % LANES], expected, "{feature:?} of {:#?}", plain.0);
            has_been_seen[feature as usize] |= expected > 0;
        }
    }
    let seen = Feature::VARIANTS.iter().zip(has_been_seen).filter(|&(_, is_seen)| is_seen);
    assert_eq!(seen.count(), 22, "every feature of a stack must come up");
}

#[test]
fn the_slot_is_the_one_that_looking_at_each_place_finds() {
    let mut random = Random::new(2, 0);
    let mut orientations = std::collections::BTreeSet::new();
    for round in 0..4000 {
        let plain = Plain(if round % 2 == 0 { any_board(&mut random) } else { near_a_triple_slot(&mut random) });
        let slot = plain.slot();
        assert_eq!(find_slot(&Stack::of(&plain.0)), slot, "{:#?}", plain.0);
        orientations.extend(slot.map(|slot| slot.orientation));
    }
    assert_eq!(orientations.len(), 3, "doubles, and triples on both sides, must come up");
}
