//! Plays the music and the effects together.

use super::block::{self, FRAMES, Fader, SILENCE};
use super::cue::EFFECTS;
use super::jukebox::Jukebox;
use super::limiter::Limiter;
use super::sequencer::Sequencer;
use super::{Cue, Music, Sound, effect};

/// The seconds that a volume takes to cross its whole range.
const VOLUME_GLIDE: f32 = 0.03;

pub struct Mixer {
    block_seconds: f32,
    music: Music,
    jukebox: Jukebox,
    /// One for each [`Sound`], so that an effect restarts itself and never cuts another short.
    effects: Vec<Sequencer>,
    music_gain: f32,
    effects_gain: f32,
    music_fader: Fader,
    effects_fader: Fader,
    limiter: Limiter,
    /// The last block, of which `frames_given` have been rendered.
    ready: [[i16; 2]; FRAMES],
    frames_given: usize,
}

impl Mixer {
    pub fn new(frames_per_second: u32) -> Self {
        let rate = frames_per_second as f32;
        let effects = EFFECTS.iter().map(|line| effect::parse(line).expect("the tests read every effect"));
        Self {
            block_seconds: FRAMES as f32 / rate,
            music: Music::Paused,
            jukebox: Jukebox::new(rate),
            effects: effects.map(|notes| Sequencer::new(notes, rate)).collect(),
            music_gain: 0.0,
            effects_gain: 0.0,
            music_fader: Fader::default(),
            effects_fader: Fader::default(),
            limiter: Limiter::new(),
            ready: [[0; 2]; FRAMES],
            frames_given: FRAMES,
        }
    }

    pub fn cue(&mut self, cue: Cue) {
        // Squared, since the ear hears loudness roughly as the square root of the gain.
        let gain = |volume: u32| (volume as f32 / 100.0).powi(2);
        match cue {
            Cue::Effect(sound) => self.start_effect(sound, 0),
            Cue::RaisedEffect(sound, steps) => self.start_effect(sound, steps),
            Cue::Music(music) => self.music = music,
            Cue::Volumes { music, effects } => {
                self.music_gain = gain(music);
                self.effects_gain = gain(effects);
            }
        }
    }

    fn start_effect(&mut self, sound: Sound, steps: u8) {
        if !self.has_effects() {
            return;
        }
        // The first effect must not lose its attack to the glide.
        if self.effects_fader.is_closed() {
            self.drop_effects();
            self.effects_fader.jump_to(self.effects_gain);
        }
        self.effects[sound as usize].start(effect::semitones_up(steps));
    }

    /// Whether an effect would be heard.
    pub fn has_effects(&self) -> bool {
        self.effects_gain > 0.0
    }

    /// Effects that found no device must not all sound when one appears.
    pub fn drop_effects(&mut self) {
        self.effects.iter_mut().for_each(Sequencer::stop);
    }

    /// Whether a tune is wanted. Its fade is over within a second of this ending, and an effect within two.
    pub fn has_music(&self) -> bool {
        self.music != Music::Paused && self.music_gain > 0.0
    }

    /// A frame is a left sample and a right one.
    pub fn render(&mut self, mut out: &mut [[i16; 2]]) {
        while !out.is_empty() {
            if self.frames_given == FRAMES {
                self.mix_block();
            }
            let ready = &self.ready[self.frames_given..];
            let (now, later) = out.split_at_mut(ready.len().min(out.len()));
            now.copy_from_slice(&ready[..now.len()]);
            self.frames_given += now.len();
            out = later;
        }
    }

    fn mix_block(&mut self) {
        let glide = self.block_seconds / VOLUME_GLIDE;
        let mut mix = self.jukebox.next_block(if self.has_music() { self.music } else { Music::Paused });
        self.music_fader.apply(&mut mix, self.music_gain, glide);

        let mut effects = SILENCE;
        for effect in self.effects.iter_mut().filter(|effect| effect.is_playing()) {
            effect.add_to(&mut effects, self.block_seconds);
        }
        self.effects_fader.apply(&mut effects, self.effects_gain, glide);
        for (side, effects) in mix.iter_mut().zip(&effects) {
            block::add(side, effects, 1.0);
        }

        let [left, right] = self.limiter.pass(&mix);
        for (index, frame) in self.ready.iter_mut().enumerate() {
            *frame = [block::to_integer(left[index]), block::to_integer(right[index])];
        }
        self.frames_given = 0;
    }
}
