//! Renders sound, and measures the samples.

mod effects;
mod fades;
mod notation;
mod synthesis;
mod tunes;

use super::{Cue, Mixer, Music, Tune};

type Frame = [i16; 2];

const RATE: usize = 48_000;
const BUFFER: usize = 512;

fn mixer(music: u32, effects: u32) -> Mixer {
    let mut mixer = Mixer::new(RATE as u32);
    mixer.cue(Cue::Volumes { music, effects });
    mixer
}

fn playing(tune: Tune, game: usize) -> Cue {
    Cue::Music(Music::Playing { tune, game, hurried: false })
}

fn frames_in(seconds: f32) -> usize {
    (seconds * RATE as f32) as usize
}

fn render(mixer: &mut Mixer, seconds: f32) -> Vec<Frame> {
    let mut frames = vec![[0; 2]; frames_in(seconds)];
    frames.chunks_mut(BUFFER).for_each(|buffer| mixer.render(buffer));
    frames
}

/// The first `seconds` of a tune at full volume.
fn opening(tune: Tune, seconds: f32) -> Vec<Frame> {
    let mut mixer = mixer(100, 0);
    mixer.cue(playing(tune, 0));
    render(&mut mixer, seconds)
}

fn peak(frames: &[Frame]) -> u16 {
    frames.as_flattened().iter().map(|sample| sample.unsigned_abs()).max().unwrap()
}

/// The largest change from one sample to the next.
fn sharpest(frames: &[Frame]) -> u16 {
    frames.windows(2).map(|pair| pair[0][0].abs_diff(pair[1][0]).max(pair[0][1].abs_diff(pair[1][1]))).max().unwrap()
}

/// The amplitude at one pitch, through a Hann window.
fn strength(samples: &[f32], hertz: f32) -> f32 {
    use std::f64::consts::TAU;
    let (mut real, mut imaginary) = (0.0, 0.0);
    for (index, &sample) in samples.iter().enumerate() {
        let weighted = f64::from(sample) * (1.0 - (TAU * index as f64 / samples.len() as f64).cos());
        let angle = TAU * f64::from(hertz) * index as f64 / RATE as f64;
        real += weighted * angle.cos();
        imaginary += weighted * angle.sin();
    }
    (2.0 * f64::hypot(real, imaginary) / samples.len() as f64) as f32
}
