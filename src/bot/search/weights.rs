//! What the computer values. The numbers are in `assets/weights*.txt`, which `examples/tune.rs` writes.

use std::ops::Index;
use std::sync::LazyLock;

use strum::{EnumCount, VariantNames};

use crate::bot::model::Style;

#[derive(Clone, Copy, Debug, EnumCount, VariantNames)]
pub enum Feature {
    // Of a board.
    Height,
    HeightOver10,
    HeightOver15,
    /// Squared, for the columns where pieces appear.
    MiddleOver12,
    Cells,
    Steps,
    StepsSquared,
    /// Rows past the second, up to three, by which a column other than the well lies below both its neighbours.
    Pits,
    RowTransitions,
    /// Empty cells under a block, which a piece can or cannot slide into from the side.
    Overhangs,
    Cavities,
    RowsWithHoles,
    /// Rows whose holes all lie under another hole, as in the garbage of one attack.
    ShaftRows,
    /// Blocks within six rows over a hole, and rows with a block over the highest hole of all.
    Cover,
    TopCover,
    /// Rows that an I in the lowest column would clear: the first four, and the next eight.
    WellRows,
    DeepWellRows,
    WellAtWall,
    WellSecond,
    WellThird,
    /// A place for a T-spin, by the rows that it would clear.
    Slot0,
    Slot1,
    Slot2,
    Slot3,
    /// Two level cells with a gap between them, which one overhang makes a slot.
    Notch,
    BackToBack,
    /// For each back-to-back clear in the chain.
    Surge,
    Combo,
    HeldT,
    HeldI,
    Garbage,
    // Of a placement.
    Attack,
    Single,
    Double,
    Triple,
    Quad,
    SpinSingle,
    SpinDouble,
    SpinTriple,
    MiniClear,
    WastedT,
    /// For each line of attack, and each placement that it comes before the search's horizon.
    Haste,
    /// For each line of attack, and each that the clears just before it made.
    Burst,
    /// The height over 6 at a lock that clears nothing, and the square of that over 11.
    Exposed,
    ExposedOver11,
    Line,
    GarbageRow,
}

#[derive(Clone, Copy)]
pub struct Weights(pub [i32; Feature::COUNT]);

impl Index<Feature> for Weights {
    type Output = i32;

    #[inline(always)]
    fn index(&self, feature: Feature) -> &i32 {
        &self.0[feature as usize]
    }
}

impl Weights {
    /// A game for score has a network instead, and falls back on those for lines.
    pub fn of(style: Style) -> &'static Self {
        static ALL: LazyLock<[Weights; 4]> = LazyLock::new(|| {
            [
                include_str!("../../../assets/weights.txt"),
                include_str!("../../../assets/weights-league.txt"),
                include_str!("../../../assets/weights-dig.txt"),
                include_str!("../../../assets/weights-lines.txt"),
            ]
            .map(|text| WeightFile::parse(text).expect("the tests read the weights").weights)
        });
        match style {
            Style::Attack => &ALL[0],
            Style::League => &ALL[1],
            Style::Dig => &ALL[2],
            Style::Lines | Style::Score => &ALL[3],
        }
    }

    /// A value as hundredths of a line of attack, or in a race of about half a hole.
    pub fn to_hundredths(self, value: i32) -> i32 {
        value.saturating_mul(100) / self[Feature::Attack].max(150)
    }
}

/// A feature that it does not name has no weight, and tuning leaves it so.
pub struct WeightFile {
    pub weights: Weights,
    named: Vec<usize>,
}

#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not a feature's name and a small whole number")]
pub struct BadWeight(String);

impl WeightFile {
    /// A name and a number on each line.
    pub fn parse(text: &str) -> Result<Self, BadWeight> {
        let mut file = Self { weights: Weights([0; Feature::COUNT]), named: Vec::new() };
        for line in text.lines().filter(|line| !line.starts_with('#') && !line.trim().is_empty()) {
            let read = || {
                let (name, value) = line.split_once(' ')?;
                Some((Feature::VARIANTS.iter().position(|&known| known == name)?, value.trim().parse::<i16>().ok()?))
            };
            let (index, value) = read().ok_or_else(|| BadWeight(line.into()))?;
            file.weights.0[index] = value.into();
            file.named.push(index);
        }
        Ok(file)
    }

    /// By the feature's place among all.
    pub fn names(&self, index: usize) -> bool {
        self.named.contains(&index)
    }

    /// The file, with other weights.
    pub fn text_with(&self, weights: Weights) -> String {
        let named = (0..Feature::COUNT).filter(|&index| self.names(index));
        named.map(|index| format!("{} {}\n", Feature::VARIANTS[index], weights.0[index])).collect()
    }
}
