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
    /// Holes that a piece can slide into from the side.
    Overhangs,
    /// The other holes.
    Cavities,
    RowsWithHoles,
    /// Rows whose holes all lie under another hole, as in the garbage of one attack.
    ShaftRows,
    /// Blocks within six rows over a hole.
    Cover,
    /// Rows with a block over the highest hole of all.
    TopCover,
    /// Rows that an I in the lowest column would clear, up to four.
    WellRows,
    /// Up to eight more such rows.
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
    /// Lines of attack, times the placements by which they come before the search's horizon.
    Haste,
    /// Lines of attack, times those that the clears just before made.
    Burst,
    /// The height over 6, at a lock that clears nothing.
    Exposed,
    /// The square of the height over 11, at such a lock.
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
    /// [`Style::Score`] has a network instead. Where it needs weights, it gets those for lines.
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

/// A file of weights. A feature that it does not list has the weight 0, and is not tuned.
pub struct WeightFile {
    pub weights: Weights,
    listed: Vec<usize>,
}

#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not a feature's name and a small whole number")]
pub struct BadWeight(String);

impl WeightFile {
    /// A name and a number on each line.
    pub fn parse(text: &str) -> Result<Self, BadWeight> {
        let mut file = Self { weights: Weights([0; Feature::COUNT]), listed: Vec::new() };
        for line in text.lines().filter(|line| !line.starts_with('#') && !line.trim().is_empty()) {
            let read = || {
                let (name, value) = line.split_once(' ')?;
                Some((Feature::VARIANTS.iter().position(|&known| known == name)?, value.trim().parse::<i16>().ok()?))
            };
            let (index, value) = read().ok_or_else(|| BadWeight(line.into()))?;
            file.weights.0[index] = value.into();
            file.listed.push(index);
        }
        Ok(file)
    }

    pub fn lists(&self, feature_index: usize) -> bool {
        self.listed.contains(&feature_index)
    }

    /// The file, with other weights.
    pub fn text_with(&self, weights: Weights) -> String {
        let listed = (0..Feature::COUNT).filter(|&index| self.lists(index));
        listed.map(|index| format!("{} {}\n", Feature::VARIANTS[index], weights.0[index])).collect()
    }
}
