//! What the computer values. The numbers are in `assets/weights.txt`, which `examples/tune.rs` writes.

use std::ops::Index;
use std::sync::LazyLock;

use strum::{EnumCount, VariantNames};

use crate::game::Objective;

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
    RowTransitions,
    /// Empty cells under a block, which a piece can or cannot slide into from the side.
    Overhangs,
    Cavities,
    RowsWithHoles,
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
    // These count only toward other goals than a match's, so tuning leaves them at 0.
    Line,
    GarbageRow,
}

/// The features that self-play tunes are the first so many.
pub const TUNED: usize = Feature::Line as usize;

#[derive(Clone, Copy)]
pub struct Weights(pub [i32; Feature::COUNT]);

#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not a feature's name and a small whole number")]
pub struct BadWeight(String);

impl Index<Feature> for Weights {
    type Output = i32;

    #[inline(always)]
    fn index(&self, feature: Feature) -> &i32 {
        &self.0[feature as usize]
    }
}

impl Weights {
    pub fn tuned() -> Self {
        static TUNED: LazyLock<Weights> = LazyLock::new(|| {
            Weights::parse(include_str!("../../../assets/weights.txt")).expect("the tests read the weights")
        });
        *TUNED
    }

    /// A race cares for clean lines, or for the garbage, and nothing for spins or attack.
    pub fn for_objective(objective: Objective) -> Self {
        use Feature::*;
        let values: &[(Feature, i32)] = match objective {
            Objective::Score { .. }
            | Objective::ScoreInTime { .. }
            | Objective::SendRows(_)
            | Objective::WinRounds(_) => return Self::tuned(),
            Objective::ClearLines(_) => &[(Line, 20), (RowsWithHoles, -260), (Cover, -20)],
            Objective::ClearGarbage(_) | Objective::Survive { .. } => {
                &[(GarbageRow, 150), (RowsWithHoles, -260), (Cover, -12), (TopCover, -45)]
            }
        };
        let shared = [
            (Height, -12),
            (HeightOver15, -150),
            (MiddleOver12, -12),
            (Steps, -14),
            (StepsSquared, -4),
            (RowTransitions, -12),
            (Overhangs, -50),
            (Cavities, -90),
        ];
        let mut weights = Self([0; Feature::COUNT]);
        shared.iter().chain(values).for_each(|&(feature, value)| weights.0[feature as usize] = value);
        weights
    }

    /// A difference in value as hundredths of a line of attack, or in a race of about half a hole.
    pub fn to_hundredths(self, value: i32) -> i32 {
        value.saturating_mul(100) / self[Feature::Attack].max(150)
    }

    /// A name and a number on each line.
    pub fn parse(text: &str) -> Result<Self, BadWeight> {
        let mut weights = Self([0; Feature::COUNT]);
        for line in text.lines().filter(|line| !line.starts_with('#') && !line.trim().is_empty()) {
            let read = || {
                let (name, value) = line.split_once(' ')?;
                Some((Feature::VARIANTS.iter().position(|&known| known == name)?, value.trim().parse::<i16>().ok()?))
            };
            let (index, value) = read().ok_or_else(|| BadWeight(line.into()))?;
            weights.0[index] = value.into();
        }
        Ok(weights)
    }

    pub fn text(&self) -> String {
        Feature::VARIANTS.iter().zip(self.0).take(TUNED).map(|(name, value)| format!("{name} {value}\n")).collect()
    }
}
