//! The oscillators. Phases are in cycles, and a step is the cycles in one frame.

use std::f32::consts::{PI, TAU};

use super::block::{FRAMES, Mono, ROUNDER, Ramp};

/// Overtones are kept below this step, 14 kHz at 48 kHz, so that high notes neither alias nor pierce.
const HIGHEST_OVERTONE: f32 = 0.3;
/// A pulse's edge takes at least this many frames, for the same reason.
const SHARPEST_EDGE: f32 = 7.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wave {
    /// A sine bent by another at `ratio` times its pitch. Brightness is the depth of that, in radians.
    Fm { ratio: f32 },
    /// High for `duty` of each cycle, at most a half. Brightness is about the number of overtones.
    Pulse { duty: f32 },
    /// A band around the pitch, whose `width` is a multiple of the pitch.
    Noise { width: f32 },
}

pub struct Oscillator {
    wave: Wave,
    phase: f32,
    modulator_phase: f32,
    random: u32,
    /// The noise filter's last two inputs and outputs, newest first.
    inputs: [f32; 2],
    outputs: [f32; 2],
}

impl Oscillator {
    pub fn new(wave: Wave, seed: u32) -> Self {
        Self { wave, phase: 0.0, modulator_phase: 0.0, random: seed, inputs: [0.0; 2], outputs: [0.0; 2] }
    }

    /// `brightness` is that at the block's start and at its end.
    #[inline(always)]
    pub fn fill(&mut self, samples: &mut Mono, step: f32, brightness: [f32; 2]) {
        match self.wave {
            Wave::Fm { ratio } => self.fm(samples, step, ratio, brightness),
            Wave::Pulse { duty } => self.pulse(samples, step, duty, brightness),
            Wave::Noise { width } => self.noise(samples, step, width),
        }
    }

    #[inline(always)]
    fn fm(&mut self, samples: &mut Mono, step: f32, ratio: f32, brightness: [f32; 2]) {
        // Sidebands reach about two further than the depth.
        let deepest = ((HIGHEST_OVERTONE / step - 1.0) / ratio - 2.0).max(0.0);
        let [from, to] = brightness.map(|depth| depth.min(deepest) / TAU);
        let depths = Ramp::new(from, to);
        let modulator = advance(&mut self.modulator_phase, step * ratio);
        let phases = advance(&mut self.phase, step);
        for (frame, sample) in samples.iter_mut().enumerate() {
            *sample = sine(phases.at(frame) + depths.at(frame) * sine(modulator.at(frame)));
        }
    }

    #[inline(always)]
    fn pulse(&mut self, samples: &mut Mono, step: f32, duty: f32, brightness: [f32; 2]) {
        let edge = |overtones: f32| overtones.recip().max(SHARPEST_EDGE * step).min(duty);
        let slopes = Ramp::new(2.0 / edge(brightness[0]), 2.0 / edge(brightness[1]));
        let mean = 2.0 * duty - 1.0;
        let phases = advance(&mut self.phase, step);
        for (frame, sample) in samples.iter_mut().enumerate() {
            let inside = duty / 2.0 - wrap(phases.at(frame)).abs();
            *sample = round_corners((inside * slopes.at(frame)).clamp(-1.0, 1.0)) - mean;
        }
    }

    /// White noise through a band-pass filter of two poles.
    fn noise(&mut self, samples: &mut Mono, step: f32, width: f32) {
        let radius = (-PI * step * width).exp();
        let feedback = [2.0 * radius * (TAU * step).cos(), -radius * radius];
        // Gives a narrow band as much power as a wide one.
        let gain = (1.0 - radius * radius).sqrt();
        for sample in samples {
            self.random = self.random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let white = self.random.cast_signed() as f32 / i32::MAX as f32;
            *sample = gain * (white - self.inputs[1]) + feedback[1] * self.outputs[1] + feedback[0] * self.outputs[0];
            self.inputs = [white, self.inputs[0]];
            self.outputs = [*sample, self.outputs[0]];
        }
    }
}

/// Moves the phase on by a block, and gives its value at each frame.
fn advance(phase: &mut f32, step: f32) -> Ramp {
    let start = *phase;
    let end = start + step * FRAMES as f32;
    *phase = wrap(end);
    Ramp::new(start, end)
}

/// The same phase, between -0.5 and 0.5.
fn wrap(phase: f32) -> f32 {
    phase - ((phase + ROUNDER) - ROUNDER)
}

/// Taylor's series over the quarter cycle on each side of zero. The error is under 0.0002.
pub fn sine(phase: f32) -> f32 {
    let angle = TAU * (0.25 - wrap(phase - 0.25).abs());
    let square = angle * angle;
    angle * (1.0 - square * (1.0 / 6.0 - square * (1.0 / 120.0 - square * (1.0 / 5040.0))))
}

/// An S from -1 to 1 that is flat at both ends.
fn round_corners(level: f32) -> f32 {
    let square = level * level;
    level * (1.875 - square * (1.25 - square * 0.375))
}
