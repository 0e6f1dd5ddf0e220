use std::sync::LazyLock;

use strum::VariantArray;

use super::*;
use crate::audio::band::Band;
use crate::audio::block::{FRAMES, SILENCE};
use crate::audio::phrase::Note;
use crate::audio::score::{self, PARTS, Score};
use crate::audio::tune_file::TuneFile;

/// What one pass through a tune, and a little of the next, measures at full volume.
struct Measures {
    tune: Tune,
    peak: u16,
    loudness: f64,
    /// The power of the difference between the sides, as a share of that of their sum.
    width: f64,
    sharpest_before_repeat: u16,
    sharpest_at_repeat: u16,
    peak_after_repeat: u16,
}

/// Rendering is the slow part, so the tests share it.
static MEASURES: LazyLock<Vec<Measures>> = LazyLock::new(|| Tune::VARIANTS.iter().copied().map(measure).collect());

fn measure(tune: Tune) -> Measures {
    let seconds = Score::of(tune).seconds;
    let (frames, repeat) = (opening(tune, seconds + 3.0), frames_in(seconds));
    let power = |sign: f64| -> f64 {
        frames.iter().map(|&[left, right]| (f64::from(left) + sign * f64::from(right)).powi(2)).sum()
    };
    Measures {
        tune,
        peak: peak(&frames),
        loudness: loudness(&frames),
        width: power(-1.0) / power(1.0),
        sharpest_before_repeat: sharpest(&frames[repeat - 3 * BUFFER..repeat - BUFFER]),
        sharpest_at_repeat: sharpest(&frames[repeat - BUFFER..repeat + BUFFER]),
        peak_after_repeat: peak(&frames[repeat + 2 * RATE..]),
    }
}

/// The sharpest edge of a tune's first notes, with no fade.
fn sharpest_attack(tune: Tune) -> u16 {
    let (mut band, mut frames) = (Band::new(Score::of(tune), RATE as f32), Vec::new());
    while frames.len() < BUFFER {
        let mut block = SILENCE;
        band.add_to(&mut block, &mut [0.0; FRAMES], FRAMES as f32 / RATE as f32);
        frames.extend((0..FRAMES).map(|frame| block.map(|side| (side[frame] * 32_767.0) as i16)));
    }
    sharpest(&frames)
}

/// In LUFS, by the weighting of ITU-R BS.1770 but without its gate.
fn loudness(frames: &[Frame]) -> f64 {
    let mut energy = 0.0;
    for side in 0..2 {
        let mut shelf = filter([1.535_125, -2.691_696, 1.198_393], [-1.690_659, 0.732_481]);
        let mut high_pass = filter([1.0, -2.0, 1.0], [-1.990_047_45, 0.990_072_25]);
        energy += frames.iter().map(|frame| high_pass(shelf(f64::from(frame[side]) / 32_768.0)).powi(2)).sum::<f64>();
    }
    10.0 * (energy / frames.len() as f64).log10() - 0.691
}

fn filter(forward: [f64; 3], back: [f64; 2]) -> impl FnMut(f64) -> f64 {
    let mut state = [0.0; 2];
    move |input| {
        let output = forward[0] * input + state[0];
        state = [forward[1] * input - back[0] * output + state[1], forward[2] * input - back[1] * output];
        output
    }
}

#[test]
fn each_tune_has_four_parts_and_lasts_90_seconds() {
    for &tune in Tune::VARIANTS {
        let score = Score::of(tune);
        assert!(score.seconds >= 90.0, "{tune:?}");
        for (part, notes) in PARTS.iter().zip(&score.parts) {
            assert!(notes.len() >= 50, "{tune:?} {part}");
        }
    }
}

#[test]
fn each_part_keeps_to_its_range() {
    // g4 to g6, e3 to g6, and d2 to d4.
    let ranges = [67..=91, 52..=91, 38..=62];
    for &tune in Tune::VARIANTS {
        for (notes, range) in Score::of(tune).parts.iter().zip(&ranges) {
            notes.iter().for_each(|note| assert!(range.contains(&note.key.unwrap()), "{tune:?}: {note:?}"));
        }
    }
}

#[test]
fn no_two_notes_make_a_minor_second_or_ninth_on_a_beat() {
    for &tune in Tune::VARIANTS {
        let score = Score::of(tune);
        let [tempo] = TuneFile::new(score::text_of(tune)).numbers("tempo").unwrap();
        for beat in 0..(score.seconds * tempo / 60.0) as usize {
            let time = beat as f32 * 60.0 / tempo + 0.01;
            let is_held = |note: &&Note| (note.start..note.start + note.length).contains(&time);
            let keys = Vec::from_iter(score.parts.iter().flatten().filter(is_held).filter_map(|note| note.key));
            let clashes = keys.iter().any(|low| keys.iter().any(|high| (high - low) % 12 == 1));
            assert!(!clashes, "{tune:?}, beat {beat}: {keys:?}");
        }
    }
}

#[test]
fn the_places_are_equally_loud_and_the_menu_is_quieter() {
    for Measures { tune, loudness, .. } in MEASURES.iter() {
        let wanted = if *tune == Tune::Menu { -24.0 } else { -17.0 };
        assert!((loudness - wanted).abs() < 0.5, "{tune:?} is at {loudness:.1} LUFS");
    }
}

#[test]
fn music_alone_stays_below_the_limiter() {
    MEASURES.iter().for_each(|measures| assert!(measures.peak < 27_000, "{:?}", measures.tune));
}

#[test]
fn the_sides_differ_but_do_not_cancel_in_mono() {
    MEASURES.iter().for_each(|measures| assert!((0.03..0.3).contains(&measures.width), "{:?}", measures.tune));
}

#[test]
fn each_tune_repeats_without_a_click() {
    for measures in MEASURES.iter() {
        // The first notes sound over what is left of the last, and there must be no more to it than that.
        let explained = sharpest_attack(measures.tune) + measures.sharpest_before_repeat;
        assert!(measures.sharpest_at_repeat <= explained, "{:?}", measures.tune);
        assert!(measures.peak_after_repeat > measures.peak / 5, "{:?}", measures.tune);
    }
}
