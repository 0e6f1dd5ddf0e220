//! An echo that crosses from side to side, duller each time.

use super::block::{self, FRAMES, Mono, SILENCE, Stereo};

/// What is left of a sound after each crossing.
const FEEDBACK: f32 = 0.55;

#[derive(Default)]
pub struct Echo {
    /// A ring of the blocks that are yet to be heard.
    line: Vec<Stereo>,
    next: usize,
    /// The last two samples that went into each side.
    recent: [[f32; 2]; 2],
}

impl Echo {
    /// Forgets what it holds, and takes a new delay.
    pub fn reset(&mut self, delay_frames: f32) {
        let blocks = (delay_frames as usize / FRAMES).max(1);
        *self = Self { line: vec![SILENCE; blocks], ..Self::default() };
    }

    pub fn add_to(&mut self, out: &mut Stereo, input: &Mono) {
        let heard = self.line[self.next];
        let mut fed = [*input, [0.0; FRAMES]];
        for side in 0..2 {
            block::add(&mut out[side], &heard[side], 1.0);
            block::add(&mut fed[side], &heard[1 - side], FEEDBACK);
            self.line[self.next][side] = low_pass(&fed[side], &mut self.recent[side]);
        }
        self.next = (self.next + 1) % self.line.len();
    }
}

/// The mean of each three samples.
fn low_pass(samples: &Mono, recent: &mut [f32; 2]) -> Mono {
    let mut joined = [0.0; FRAMES + 2];
    joined[..2].copy_from_slice(recent);
    joined[2..].copy_from_slice(samples);
    recent.copy_from_slice(&joined[FRAMES..]);
    std::array::from_fn(|frame| (joined[frame] + joined[frame + 1] + joined[frame + 2]) * (1.0 / 3.0))
}
