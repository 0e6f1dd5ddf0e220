//! Turns the mix down just before it would clip. It holds one block back, to see the peak coming.

use super::block::{Ramp, SILENCE, Stereo};

/// 1.4 dB below full scale, which leaves room for peaks between samples.
const CEILING: f32 = 0.85;
/// The gain that comes back in each block: from a half to full in a sixth of a second.
const RECOVERY: f32 = 0.004;

pub struct Limiter {
    held: Stereo,
    /// The highest gain that `held` allows.
    held_limit: f32,
    gain: f32,
}

impl Limiter {
    pub fn new() -> Self {
        Self { held: SILENCE, held_limit: 1.0, gain: 1.0 }
    }

    /// Takes a block, and gives the one before it.
    pub fn pass(&mut self, block: &Stereo) -> Stereo {
        let limit = CEILING / peak(block).max(CEILING);
        let gain = (self.gain + RECOVERY).min(self.held_limit).min(limit);
        let mut out = std::mem::replace(&mut self.held, *block);
        Ramp::new(self.gain, gain).scale(&mut out);
        self.held_limit = limit;
        self.gain = gain;
        out
    }
}

fn peak(block: &Stereo) -> f32 {
    // The bits of positive floats sort as the floats do, and a maximum of integers vectorises.
    f32::from_bits(block.as_flattened().iter().map(|sample| sample.abs().to_bits()).fold(0, u32::max))
}
