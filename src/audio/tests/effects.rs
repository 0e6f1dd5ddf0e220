use strum::VariantArray;

use super::*;
use crate::audio::Sound;
use crate::audio::cue::EFFECTS;
use crate::audio::effect;

fn heard(cue: Cue, seconds: f32) -> Vec<Frame> {
    let mut mixer = mixer(0, 80);
    mixer.cue(cue);
    render(&mut mixer, seconds)
}

#[test]
fn an_effect_starts_within_the_first_buffer_and_ends_within_two_seconds() {
    for (&sound, line) in Sound::VARIANTS.iter().zip(EFFECTS) {
        // Some wait on purpose, to follow the sound of a clear.
        let start = frames_in(effect::parse(line).unwrap()[0].start);
        let frames = heard(Cue::Effect(sound), 2.1);
        assert!(peak(&frames[start..start + BUFFER]) > 300, "{sound:?}");
        assert_eq!(peak(&frames[2 * RATE..]), 0, "{sound:?}");
    }
}

#[test]
fn the_effect_of_a_move_is_heard_in_4_ms_and_over_in_80() {
    for sound in [Sound::Shift, Sound::Turn, Sound::SoftDrop, Sound::MenuMove] {
        let frames = heard(Cue::Effect(sound), 0.2);
        assert!(peak(&frames[..frames_in(0.004)]) > 1000, "{sound:?}");
        assert_eq!(peak(&frames[frames_in(0.08)..]), 0, "{sound:?}");
    }
}

#[test]
fn a_raised_effect_climbs_the_pentatonic_scale_and_stops_at_the_top() {
    let semitones_above_c5 = |steps: u8| {
        let frames = heard(Cue::RaisedEffect(Sound::Clear1, steps), 0.045);
        let left = Vec::from_iter(frames.iter().map(|frame| f32::from(frame[0])));
        let strength_of = |semitones: &i32| strength(&left, 523.25 * (*semitones as f32 / 12.0).exp2()) as u32;
        (0..24).max_by_key(strength_of).unwrap()
    };
    assert_eq!([0, 1, 2, 3, 4, 5, 6, 7, 8, 255].map(semitones_above_c5), [0, 2, 4, 7, 9, 12, 14, 16, 16, 16]);
}

#[test]
fn every_effect_at_once_over_any_tune_does_not_clip() {
    for &tune in Tune::VARIANTS {
        let mut mixer = mixer(100, 100);
        mixer.cue(playing(tune, 0));
        render(&mut mixer, 0.5);
        Sound::VARIANTS.iter().for_each(|&sound| mixer.cue(Cue::Effect(sound)));
        let frames = render(&mut mixer, 1.0);
        let loudest = peak(&frames);
        assert!((25_000..28_000).contains(&loudest), "{tune:?}");
        assert!(frames.windows(3).all(|run| run.iter().any(|frame| peak(&[*frame]) < loudest)), "{tune:?} is flat");
    }
}

#[test]
fn dropped_effects_are_never_heard() {
    let mut mixer = mixer(0, 80);
    mixer.cue(Cue::Effect(Sound::Best));
    mixer.drop_effects();
    assert_eq!(peak(&render(&mut mixer, 0.2)), 0);
}

#[test]
fn the_size_of_the_buffers_does_not_change_the_sound() {
    let [mut one, mut other] = [mixer(60, 80), mixer(60, 80)];
    for mixer in [&mut one, &mut other] {
        mixer.cue(playing(Tune::Tram, 0));
        mixer.cue(Cue::Effect(Sound::Clear4));
    }
    let mut pieces = vec![[0; 2]; RATE];
    pieces.chunks_mut(37).for_each(|buffer| one.render(buffer));
    assert!(pieces == render(&mut other, 1.0));
}
