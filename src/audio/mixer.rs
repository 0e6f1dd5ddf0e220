//! Plays the tune and the effects together.

use super::score::{self, Note, Track, Tune};
use super::voice::Voice;
use super::{Cue, Music};

/// The tempo when the stack is high.
pub(super) const HURRY: f32 = 1.2;

/// A voice, and its place in a track.
struct Channel {
    voice: Voice,
    /// None when it is not playing.
    next_note: Option<usize>,
    samples_to_next: usize,
}

impl Channel {
    fn new(rate: f32) -> Self {
        Self { voice: Voice::new(rate), next_note: None, samples_to_next: 0 }
    }

    fn rewind(&mut self) {
        self.next_note = Some(0);
        self.samples_to_next = 0;
    }

    /// `pace` is the samples to a second of the track.
    fn play(&mut self, track: &Track, pace: f32, loops: bool, gain: f32, mut samples: &mut [f32]) {
        while !samples.is_empty()
            && let Some(index) = self.next_note
        {
            if self.samples_to_next == 0 {
                let index = if loops { index % track.notes.len() } else { index };
                match track.notes.get(index) {
                    Some(Note::Strike(tone)) => self.voice.strike(*tone),
                    Some(Note::Hold) => {}
                    Some(Note::Rest) | None => self.voice.release(),
                }
                self.next_note = (index < track.notes.len()).then_some(index + 1);
                self.samples_to_next = (track.step_seconds * pace) as usize;
            }
            let (now, later) = samples.split_at_mut(self.samples_to_next.min(samples.len()));
            self.voice.add_to(now, gain);
            self.samples_to_next -= now.len();
            samples = later;
        }
        self.voice.add_to(samples, gain);
    }
}

/// It has a channel of its own, so that it restarts itself and never cuts another short.
struct Effect {
    track: Track,
    channel: Channel,
}

pub struct Mixer {
    rate: f32,
    tunes: Vec<Tune>,
    band: [Channel; 3],
    music: Music,
    /// The game whose tune the band has its place in.
    game: Option<usize>,
    /// One for each [`super::Sound`].
    effects: Vec<Effect>,
    music_gain: f32,
    effects_gain: f32,
    mix: Vec<f32>,
}

impl Mixer {
    pub fn new(samples_per_second: u32) -> Self {
        let rate = samples_per_second as f32;
        Self {
            rate,
            tunes: score::tunes(),
            band: std::array::from_fn(|_| Channel::new(rate)),
            music: Music::Paused,
            game: None,
            effects: score::effects().into_iter().map(|track| Effect { track, channel: Channel::new(rate) }).collect(),
            music_gain: 0.0,
            effects_gain: 0.0,
            mix: Vec::new(),
        }
    }

    pub fn cue(&mut self, cue: Cue) {
        // The ear hears loudness roughly as the square root of this.
        let gain = |volume: u32| 1.5 * (volume as f32 / 100.0).powi(2);
        match cue {
            Cue::Effect(sound) if self.has_effects() => self.effects[sound as usize].channel.rewind(),
            Cue::Effect(_) => {}
            Cue::Volumes { music, effects } => {
                self.music_gain = gain(music);
                self.effects_gain = gain(effects);
            }
            Cue::Music(music) => self.set_music(music),
        }
    }

    fn set_music(&mut self, music: Music) {
        self.music = music;
        match music {
            Music::Paused => self.band.iter_mut().for_each(|channel| channel.voice.release()),
            Music::Playing { game, .. } if self.game == Some(game) => {}
            Music::Playing { game, .. } => {
                self.game = Some(game);
                self.band.iter_mut().for_each(Channel::rewind);
            }
        }
    }

    /// Whether an effect would be heard.
    pub fn has_effects(&self) -> bool {
        self.effects_gain > 0.0
    }

    /// Effects that found no device must not all sound when one appears.
    pub fn drop_effects(&mut self) {
        self.effects.iter_mut().for_each(|effect| effect.channel.next_note = None);
    }

    /// Whether the tune is being heard. Effects are over within two seconds.
    pub fn has_music(&self) -> bool {
        self.music != Music::Paused && self.music_gain > 0.0
    }

    pub fn render(&mut self, out: &mut [i16]) {
        self.mix.clear();
        self.mix.resize(out.len(), 0.0);
        for (part, channel) in self.band.iter_mut().enumerate() {
            match self.music {
                Music::Paused => channel.voice.add_to(&mut self.mix, 0.0),
                Music::Playing { game, hurried } => {
                    let pace = if hurried { self.rate / HURRY } else { self.rate };
                    channel.play(
                        &self.tunes[game % self.tunes.len()][part],
                        pace,
                        true,
                        self.music_gain,
                        &mut self.mix,
                    );
                }
            }
        }
        for Effect { track, channel } in &mut self.effects {
            channel.play(track, self.rate, false, self.effects_gain, &mut self.mix);
        }
        for (sample, &level) in out.iter_mut().zip(&self.mix) {
            // Bends toward full scale and never reaches it, however many sounds meet.
            *sample = (level / (1.0 + level * level).sqrt() * 32_000.0) as i16;
        }
    }
}
