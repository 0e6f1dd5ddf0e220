use super::*;
use crate::audio::band::Band;
use crate::audio::block::{FRAMES, SILENCE};
use crate::audio::echo::Echo;
use crate::audio::score::Score;
use crate::audio::wave::{Oscillator, Wave};

#[test]
fn a_high_bright_note_has_no_alias_within_50_db_and_no_offset() {
    const HERTZ: f32 = 1760.0;
    for (wave, brightness) in
        [(Wave::Pulse { duty: 0.25 }, 40.0), (Wave::Fm { ratio: 1.0 }, 5.0), (Wave::Fm { ratio: 4.0 }, 5.0)]
    {
        let (mut oscillator, mut blocks) = (Oscillator::new(wave, 0), vec![[0.0; FRAMES]; 100]);
        blocks.iter_mut().for_each(|block| oscillator.fill(block, HERTZ / RATE as f32, [brightness; 2]));
        let samples = blocks.as_flattened();
        assert!(strength(samples, HERTZ) > 0.1, "{wave:?}");
        let aliases = (16..28).map(|overtone| RATE as f32 - overtone as f32 * HERTZ);
        for hertz in aliases.chain([0.0]) {
            assert!(strength(samples, hertz) < 0.003, "{wave:?} at {hertz}");
        }
    }
}

/// A low, dull note has no edges of its own, so any jump in it is a click.
#[test]
fn nothing_jumps_between_notes_or_where_the_tune_repeats() {
    let text = "tempo: 190\nbeats: 3\nswing: 50\necho: 1\nmix: 0 0 0 0\norder: A\n\
                [A]\nchords: C\nlead flute: .\ncounter koto: .\nbass deep: c2 g2 e2\ndrums: .";
    let (mut band, mut left) = (Band::new(Score::parse(text).unwrap(), RATE as f32), Vec::new());
    while left.len() < 5 * RATE {
        let mut block = SILENCE;
        band.add_to(&mut block, &mut [0.0; FRAMES], FRAMES as f32 / RATE as f32);
        left.extend(block[0]);
    }
    assert!(left[4 * RATE..].iter().any(|&sample| sample > 0.1));
    assert!(left.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 0.012));
}

#[test]
fn the_echo_crosses_from_side_to_side_and_dies_away() {
    let mut echo = Echo::default();
    echo.reset(2.0 * FRAMES as f32);
    let percentages = [1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0].map(|level| {
        let mut block = SILENCE;
        echo.add_to(&mut block, &[level; FRAMES]);
        block.map(|side| (100.0 * side[FRAMES / 2]).round() as u32)
    });
    assert_eq!(percentages, [[0, 0], [0, 0], [100, 0], [0, 0], [0, 55], [0, 0], [30, 0]]);
}
