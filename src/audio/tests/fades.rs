use strum::VariantArray;

use super::*;

const PAUSE: Cue = Cue::Music(Music::Paused);
const MUTE: Cue = Cue::Volumes { music: 0, effects: 0 };

/// Plays each cue for so many seconds, and gives what the last one sounded like.
fn last_of(cues: &[(Cue, f32)]) -> Vec<Frame> {
    let mut mixer = mixer(100, 0);
    let mut frames = Vec::new();
    for &(cue, seconds) in cues {
        mixer.cue(cue);
        frames = render(&mut mixer, seconds);
    }
    frames
}

fn difference(one: &[Frame], other: &[Frame]) -> u16 {
    one.as_flattened().iter().zip(other.as_flattened()).map(|(one, other)| one.abs_diff(*other)).max().unwrap()
}

/// Whether the end of `heard` is, note for note, a part of `whole` that ends within a second of `seconds`.
fn ends_near(heard: &[Frame], whole: &[Frame], seconds: f32) -> bool {
    let end = &heard[heard.len() - BUFFER..];
    let near = &whole[frames_in(seconds - 1.0)..frames_in(seconds + 1.0)];
    // What is left of an echo may differ.
    near.windows(BUFFER).step_by(64).any(|part| difference(part, end) < peak(end) / 8)
}

#[test]
fn music_fades_in() {
    for &tune in Tune::VARIANTS {
        let frames = opening(tune, 1.0);
        assert!(peak(&frames[..frames_in(0.005)]) < peak(&frames) / 20, "{tune:?}");
    }
}

#[test]
fn a_pause_or_muting_fades_to_silence_within_a_second() {
    for &tune in Tune::VARIANTS {
        let unbroken = &opening(tune, 2.1)[2 * RATE..];
        for stop in [PAUSE, MUTE] {
            let fade = last_of(&[(playing(tune, 0), 2.0), (stop, 1.0)]);
            assert!(difference(&fade[..96], unbroken) < peak(unbroken) / 20, "{tune:?} jumps at {stop:?}");
            let end = fade.iter().rposition(|&frame| frame != [0; 2]).unwrap();
            assert!(end < frames_in(0.9), "{tune:?} goes on after {stop:?}");
            assert!(peak(&fade[end - 48..]) < peak(unbroken) / 20, "{tune:?} is cut off by {stop:?}");
        }
    }
}

#[test]
fn travelling_fades_one_tune_out_and_the_next_in() {
    for pair in Tune::VARIANTS[1..].windows(2) {
        let (old, new) = (opening(pair[0], 3.0), opening(pair[1], 4.0));
        let change = last_of(&[(playing(pair[0], 0), 2.0), (playing(pair[1], 0), 3.0)]);
        assert!(difference(&change[..BUFFER], &old[2 * RATE..]) < peak(&old) / 50, "{pair:?}");
        assert!(peak(&change[frames_in(0.697)..frames_in(0.705)]) < peak(&new) / 20, "{pair:?}");
        assert!(sharpest(&change) <= sharpest(&old).max(sharpest(&new)), "{pair:?}");
        assert!(ends_near(&change, &new, 2.3), "{pair:?}");
    }
}

#[test]
fn a_game_keeps_its_place_behind_the_menu_and_a_new_game_starts_from_the_top() {
    let whole = opening(Tune::Falls, 8.0);
    let after_menu = |game| {
        last_of(&[(playing(Tune::Falls, 0), 4.0), (playing(Tune::Menu, 0), 2.0), (playing(Tune::Falls, game), 2.0)])
    };
    assert!(ends_near(&after_menu(0), &whole, 6.0));
    assert!(ends_near(&after_menu(1), &whole, 2.0));
    assert!(!ends_near(&after_menu(1), &whole, 6.0));
}

#[test]
fn the_menu_keeps_its_place_through_a_pause_and_a_game() {
    let heard = last_of(&[
        (playing(Tune::Menu, 0), 4.0),
        (PAUSE, 2.0),
        (playing(Tune::Sea, 1), 2.0),
        (playing(Tune::Menu, 2), 4.0),
    ]);
    assert!(ends_near(&heard, &opening(Tune::Menu, 10.0), 8.6));
}

#[test]
fn a_hurried_tune_is_a_fifth_faster() {
    // The first drum of this tune is on the second beat, and nothing before it has such sharp edges.
    let first_drum = |hurried| {
        let frames = last_of(&[(Cue::Music(Music::Playing { tune: Tune::Falls, game: 0, hurried }), 1.0)]);
        let bend = |run: &[Frame]| (i32::from(run[0][0]) - 2 * i32::from(run[1][0]) + i32::from(run[2][0])).abs();
        frames.windows(3).position(|run| bend(run) > 400).unwrap() as f32
    };
    assert!((first_drum(false) / first_drum(true) - 1.2).abs() < 0.02);
}
