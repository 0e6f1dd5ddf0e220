//! One layer of one note, from its attack until it has died away.

use super::block::{self, FRAMES, Ramp, Stereo};
use super::instrument::Layer;
use super::phrase::Note;
use super::wave::{self, Oscillator};
use crate::util::simd;

/// 66 dB below full scale.
const INAUDIBLE: f32 = 0.0005;
const VIBRATO_HERTZ: f32 = 5.4;
/// Vibrato grows over this many seconds, so that short notes have none to speak of.
const VIBRATO_ONSET: f32 = 0.5;
/// The release of a note that is cut short, in seconds.
const DAMPING: f32 = 0.004;

/// A value that shrinks by the same factor in each block.
struct Decay {
    value: f32,
    factor: f32,
}

impl Decay {
    fn new(value: f32, seconds: f32, block_seconds: f32) -> Self {
        Self { value, factor: (-block_seconds / seconds).exp() }
    }

    fn advance(&mut self) {
        // Left alone it would become denormal, and slow to multiply.
        self.value = if self.value.abs() < 1e-6 { 0.0 } else { self.value * self.factor };
    }
}

pub struct Voice {
    layer: &'static Layer,
    oscillator: Oscillator,
    block_seconds: f32,
    /// Cycles a frame, before bend and vibrato.
    step: f32,
    pan_gains: [f32; 2],
    age: f32,
    /// The seconds of the score until the note is let go. None once it has been.
    held_for: Option<f32>,
    /// The level at the end of the last block.
    level: f32,
    loudness: Decay,
    extra_brightness: Decay,
    bend: Decay,
}

impl Voice {
    pub fn new(layer: &'static Layer, note: &Note, raised_semitones: i32, rate: f32) -> Self {
        let block_seconds = FRAMES as f32 / rate;
        let decay = |value, seconds| Decay::new(value, seconds, block_seconds);
        Self {
            layer,
            oscillator: Oscillator::new(layer.wave, note.start.to_bits() ^ layer.pitch.to_bits()),
            block_seconds,
            step: note.hertz() * layer.pitch * (raised_semitones as f32 / 12.0).exp2() / rate,
            pan_gains: block::pan(layer.pan),
            age: 0.0,
            held_for: Some(note.length),
            level: 0.0,
            loudness: decay(layer.level * note.velocity, layer.decay),
            extra_brightness: decay(layer.first_brightness - layer.last_brightness, layer.brightness_time),
            bend: decay(layer.bend, layer.bend_time),
        }
    }

    pub fn is_over(&self) -> bool {
        self.loudness.value < INAUDIBLE
    }

    pub fn damp(&mut self) {
        self.release(DAMPING);
    }

    fn release(&mut self, seconds: f32) {
        self.held_for = None;
        self.loudness = Decay::new(self.loudness.value, seconds, self.block_seconds);
    }

    /// `score_seconds` is how much of the score this block covers.
    pub fn add_to(&mut self, out: &mut Stereo, score_seconds: f32) {
        let (level, brightness) = (self.level, self.brightness());
        let step = self.bent_step();
        self.advance(score_seconds);
        let (levels, brightness) = (Ramp::new(level, self.level), [brightness, self.brightness()]);
        simd::with_wide_vectors(
            #[inline(always)]
            || self.sound(out, step, levels, brightness),
        );
    }

    #[inline(always)]
    fn sound(&mut self, out: &mut Stereo, step: f32, levels: Ramp, brightness: [f32; 2]) {
        let mut samples = [0.0; FRAMES];
        self.oscillator.fill(&mut samples, step, brightness);
        let [left, right] = self.pan_gains;
        for (frame, sample) in samples.iter().enumerate() {
            let sample = sample * levels.at(frame);
            out[0][frame] += sample * left;
            out[1][frame] += sample * right;
        }
    }

    fn advance(&mut self, score_seconds: f32) {
        self.age += self.block_seconds;
        self.held_for = self.held_for.map(|seconds| seconds - score_seconds);
        if self.held_for.is_some_and(|seconds| seconds <= 0.0) {
            self.release(self.layer.release);
        }
        self.loudness.advance();
        self.extra_brightness.advance();
        self.bend.advance();
        let attack = (self.age / self.layer.attack).min(1.0);
        self.level = if self.is_over() { 0.0 } else { attack * self.loudness.value };
    }

    fn brightness(&self) -> f32 {
        self.layer.last_brightness + self.extra_brightness.value
    }

    fn bent_step(&self) -> f32 {
        if self.layer.vibrato == 0.0 && self.bend.value == 0.0 {
            return self.step;
        }
        let depth = self.layer.vibrato * (self.age / VIBRATO_ONSET).min(1.0);
        let semitones = self.bend.value + depth * wave::sine(VIBRATO_HERTZ * self.age);
        self.step * (semitones / 12.0).exp2()
    }
}
