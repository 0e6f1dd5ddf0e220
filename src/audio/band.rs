//! Plays the four parts of one tune, each at its place in the stereo mix.

use super::block::{self, Mono, SILENCE, Stereo};
use super::score::Score;
use super::sequencer::Sequencer;

struct Channel {
    /// From -1 (left) to 1 (right).
    pan: f32,
    /// The share that goes to the echo.
    echo_send: f32,
}

/// Lead, counter, bass and drums.
const CHANNELS: [Channel; 4] = [
    Channel { pan: -0.25, echo_send: 0.34 },
    Channel { pan: 0.6, echo_send: 0.4 },
    Channel { pan: 0.0, echo_send: 0.0 },
    Channel { pan: 0.0, echo_send: 0.08 },
];

pub struct Band {
    sequencers: [Sequencer; 4],
    gains: [f32; 4],
    seconds: f64,
    pub echo_seconds: f32,
}

impl Band {
    pub fn new(score: Score, rate: f32) -> Self {
        let mut sequencers = score.parts.map(|notes| Sequencer::new(notes, rate));
        sequencers.iter_mut().for_each(|sequencer| sequencer.start(0));
        Self { sequencers, gains: score.gains, seconds: score.seconds.into(), echo_seconds: score.echo_seconds }
    }

    /// `score_seconds` is how much of the score this block covers.
    pub fn add_to(&mut self, out: &mut Stereo, to_echo: &mut Mono, score_seconds: f32) {
        for ((sequencer, gain), Channel { pan, echo_send }) in self.sequencers.iter_mut().zip(self.gains).zip(CHANNELS)
        {
            let mut part = SILENCE;
            sequencer.add_to(&mut part, score_seconds);
            sequencer.repeat_after(self.seconds);
            for (side, side_gain) in block::pan(pan).into_iter().enumerate() {
                block::add(&mut out[side], &part[side], gain * side_gain);
                block::add(to_echo, &part[side], gain * echo_send / 2.0);
            }
        }
    }
}
