//! The network that judges a stack: one hidden layer, in which each input has a row of weights.

use std::array::from_fn;
use std::hint::black_box;
use std::sync::LazyLock;

use super::inputs::{INPUTS, Inputs};
use crate::game::Random;

const HIDDEN: usize = 32;
/// The slope of the leaky ReLU below zero.
const LEAK: f32 = 0.125;
/// A file holds each weight times this, as a little-endian `i16`.
const FILE_SCALE: f32 = 2048.0;
const FILE_SIZE: usize = 2 * HIDDEN * (INPUTS + 1);

type Row = [f32; HIDDEN];

/// Aligned to fill two cache lines, and not parts of three.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct AlignedRow(Row);

#[derive(Clone)]
pub struct Network {
    rows: Vec<AlignedRow>,
    output: Row,
}

#[derive(Debug, thiserror::Error)]
#[error("a network has {FILE_SIZE} bytes, not {0}")]
pub struct WrongSize(usize);

#[inline(always)]
fn activated(sum: f32) -> f32 {
    if sum > 0.0 { sum } else { LEAK * sum }
}

impl Network {
    pub fn tuned() -> &'static Self {
        static TUNED: LazyLock<Network> = LazyLock::new(|| {
            Network::parse(include_bytes!("../../../assets/weights-score.bin")).expect("the tests read the network")
        });
        &TUNED
    }

    /// An untrained network.
    pub fn random(random: &mut Random) -> Self {
        let mut row = |size: f32| -> Row { from_fn(|_| size * (random.below(2001) as f32 / 1000.0 - 1.0)) };
        Self { output: row(0.4), rows: (0..INPUTS).map(|_| AlignedRow(row(0.05))).collect() }
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, WrongSize> {
        let weights: Vec<f32> =
            bytes.as_chunks().0.iter().map(|&pair| f32::from(i16::from_le_bytes(pair)) / FILE_SCALE).collect();
        match weights.as_chunks() {
            ([rows @ .., output], []) if rows.len() == INPUTS => {
                Ok(Self { rows: rows.iter().copied().map(AlignedRow).collect(), output: *output })
            }
            _ => Err(WrongSize(bytes.len())),
        }
    }

    pub fn bytes(&self) -> Vec<u8> {
        let weights = self.rows.iter().map(|row| &row.0).chain([&self.output]).flatten();
        weights.flat_map(|weight| ((weight * FILE_SCALE).round() as i16).to_le_bytes()).collect()
    }

    #[inline(always)]
    fn sums(&self, inputs: &Inputs) -> Row {
        let mut sums = [0.0; HIDDEN];
        for input in inputs.active {
            let row = &self.rows[usize::from(input)].0;
            (0..HIDDEN).for_each(|unit| sums[unit] += row[unit]);
        }
        sums
    }

    #[inline(always)]
    pub fn value(&self, inputs: &Inputs) -> f32 {
        // Without the two `black_box`es, the compiler works on only two numbers at a time, not eight.
        let sums = black_box(self.sums(inputs));
        let mut totals = [0.0; 8];
        for (sums, weights) in sums.as_chunks::<8>().0.iter().zip(self.output.as_chunks::<8>().0) {
            (0..8).for_each(|lane| totals[lane] += activated(sums[lane]) * weights[lane]);
        }
        black_box(totals).iter().sum()
    }

    /// One step of gradient descent toward giving `target` for these inputs.
    pub fn learn(&mut self, inputs: &Inputs, target: f32, rate: f32) {
        let sums = self.sums(inputs);
        let step = rate * (target - self.value(inputs));
        let change: Row = from_fn(|unit| step * self.output[unit] * if sums[unit] > 0.0 { 1.0 } else { LEAK });
        for input in inputs.active {
            let row = &mut self.rows[usize::from(input)].0;
            (0..HIDDEN).for_each(|unit| row[unit] += change[unit]);
        }
        // Every input moves the output's weights, so they take smaller steps.
        (0..HIDDEN).for_each(|unit| self.output[unit] += 0.02 * step * activated(sums[unit]));
    }
}
