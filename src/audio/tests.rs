use strum::VariantArray;

use super::mixer::HURRY;
use super::score::{self, Note};
use super::voice::{Tone, Voice, Wave};
use super::*;

const RATE: usize = 48_000;
const BUFFER: usize = 512;

fn mixer(music: u32, effects: u32) -> Mixer {
    let mut mixer = Mixer::new(RATE as u32);
    mixer.cue(Cue::Volumes { music, effects });
    mixer
}

fn playing(game: usize) -> Cue {
    Cue::Music(Music::Playing { game, hurried: false })
}

fn render(mixer: &mut Mixer, length: usize) -> Vec<i16> {
    let mut samples = vec![0; length];
    samples.chunks_mut(BUFFER).for_each(|buffer| mixer.render(buffer));
    samples
}

fn peak(samples: &[i16]) -> u16 {
    samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap()
}

#[test]
fn each_tune_has_three_parts_in_whole_bars_and_lasts_45_seconds_even_hurried() {
    let tunes = score::tunes();
    assert!(tunes.len() >= 3);
    for tune in &tunes {
        for track in tune {
            assert!(track.notes.len() == tune[0].notes.len() && track.notes.len().is_multiple_of(8));
            assert!(track.notes.iter().any(|note| matches!(note, Note::Strike(_))));
            assert!(track.notes.len() as f32 * track.step_seconds / HURRY >= 45.0);
        }
    }
}

#[test]
fn every_written_bar_has_eight_steps() {
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/tunes")).unwrap() {
        let text = std::fs::read_to_string(file.unwrap().path()).unwrap();
        let parts = text.lines().filter_map(|line| line.split_once(':'));
        for (head, bars) in parts.filter(|(head, _)| head.contains(' ') && !head.starts_with('#')) {
            assert!(bars.split('|').all(|bar| bar.split_whitespace().count() == 8), "{head}:{bars}");
        }
    }
}

#[test]
fn an_effect_starts_within_the_first_buffer_and_ends_within_two_seconds() {
    for (&sound, track) in Sound::VARIANTS.iter().zip(score::effects()) {
        let mut mixer = mixer(0, 80);
        mixer.cue(Cue::Effect(sound));
        // Some wait on purpose, to follow the sound of a clear.
        let rests = track.notes.iter().take_while(|note| **note == Note::Rest).count();
        let first = render(&mut mixer, (rests as f32 * track.step_seconds * RATE as f32) as usize + BUFFER);
        assert!(peak(&first) > 300, "{sound:?}");
        render(&mut mixer, 2 * RATE - first.len());
        assert_eq!(peak(&render(&mut mixer, BUFFER)), 0, "{sound:?}");
    }
}

#[test]
fn everything_at_once_does_not_clip() {
    for game in 0..3 {
        let mut mixer = mixer(100, 100);
        mixer.cue(playing(game));
        Sound::VARIANTS.iter().for_each(|&sound| mixer.cue(Cue::Effect(sound)));
        assert!((10_000..31_000).contains(&peak(&render(&mut mixer, 2 * RATE))));
    }
}

#[test]
fn music_fades_when_it_starts_pauses_or_is_muted() {
    for (game, stop) in (0..3)
        .flat_map(|game| [Cue::Music(Music::Paused), Cue::Volumes { music: 0, effects: 0 }].map(|stop| (game, stop)))
    {
        let mut mixer = mixer(100, 100);
        mixer.cue(playing(game));
        let heard = render(&mut mixer, 2000);
        assert!(peak(&heard[..2]) < peak(&heard) / 10);
        mixer.cue(stop);
        let fade = render(&mut mixer, 2000);
        assert!(peak(&fade[..50]) > 300 && peak(&fade[1500..]) == 0 && !mixer.has_music());
    }
}

/// A low triangle has no edges of its own, so any jump in it is a click.
#[test]
fn a_voice_never_jumps_between_notes() {
    let tone = |wave, hertz| Tone { wave, hertz, loudness: 1.0, decay: 1.0, pitch_decay: f32::INFINITY };
    for length in (200..700).step_by(37) {
        let (mut voice, mut samples) = (Voice::new(RATE as f32), vec![0.0; 3 * length + 1]);
        for (part, hertz) in samples[1..].chunks_mut(length).zip([Some(55.0), Some(110.0), None]) {
            match hertz {
                Some(hertz) => voice.strike(tone(Wave::Triangle, hertz)),
                None => voice.strike(tone(Wave::Noise, 7000.0)),
            }
            voice.add_to(part, 1.0);
        }
        assert!(samples[..2 * length + 200].windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.03));
    }
}

#[test]
fn the_size_of_the_buffers_does_not_change_the_sound() {
    let [mut one, mut other] = [mixer(60, 80), mixer(60, 80)];
    for mixer in [&mut one, &mut other] {
        mixer.cue(playing(1));
        mixer.cue(Cue::Effect(Sound::Clear4));
    }
    let mut whole = vec![0; RATE];
    one.render(&mut whole);
    assert!(whole == render(&mut other, RATE));
}
