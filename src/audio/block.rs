//! Sound is made a block at a time. Notes and envelopes move once a block, which leaves loops that vectorise.

/// 1.3 ms at 48 kHz.
pub const FRAMES: usize = 64;

pub type Mono = [f32; FRAMES];
/// Left, then right.
pub type Stereo = [Mono; 2];

pub const SILENCE: Stereo = [[0.0; FRAMES]; 2];

/// A float this large has no fraction, so adding it rounds, and leaves the integer in the sum's low bits. Unlike `round`
/// and `as`, that vectorises on plain x86-64.
pub const ROUNDER: f32 = 12_582_912.0;

/// `level` must lie between -1 and 1.
pub fn to_integer(level: f32) -> i16 {
    (level * f32::from(i16::MAX) + ROUNDER).to_bits() as i16
}

/// A straight line that would reach `to` on the next block's first frame. A level that jumped there would click.
#[derive(Clone, Copy)]
pub struct Ramp {
    from: f32,
    step: f32,
}

impl Ramp {
    pub fn new(from: f32, to: f32) -> Self {
        Self { from, step: (to - from) / FRAMES as f32 }
    }

    pub fn at(self, frame: usize) -> f32 {
        // Only a 32-bit integer converts to a float four at a time.
        self.from + self.step * frame as i32 as f32
    }

    pub fn scale(self, block: &mut Stereo) {
        for side in block {
            side.iter_mut().enumerate().for_each(|(frame, sample)| *sample *= self.at(frame));
        }
    }
}

pub fn add(sum: &mut Mono, samples: &Mono, gain: f32) {
    for (sum, sample) in sum.iter_mut().zip(samples) {
        *sum += sample * gain;
    }
}

/// The gain of each side, for a position from -1 (left) to 1 (right). The power is the same everywhere.
pub fn pan(position: f32) -> [f32; 2] {
    [(1.0 - position).sqrt(), (1.0 + position).sqrt()]
}

/// A gain that moves at a steady speed.
#[derive(Default)]
pub struct Fader {
    level: f32,
}

impl Fader {
    pub fn is_closed(&self) -> bool {
        self.level == 0.0
    }

    pub fn jump_to(&mut self, level: f32) {
        self.level = level;
    }

    /// Scales the block while moving toward `target` by at most `step`.
    pub fn apply(&mut self, block: &mut Stereo, target: f32, step: f32) {
        let next = target.clamp(self.level - step, self.level + step);
        Ramp::new(self.level, next).scale(block);
        self.level = next;
    }
}
