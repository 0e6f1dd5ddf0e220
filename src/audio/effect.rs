//! Reads the effects in `assets/sounds.txt`, and says how far a combo raises one.

use super::instrument;
use super::phrase::{Note, Phrase, Step};

/// The major pentatonic scale, in semitones. From C, it lies within the key of every tune.
const PENTATONIC: [i32; 8] = [0, 2, 4, 7, 9, 12, 14, 16];

pub fn semitones_up(steps: u8) -> i32 {
    PENTATONIC[usize::from(steps).min(PENTATONIC.len() - 1)]
}

pub fn parse(line: &str) -> Result<Box<[Note]>, String> {
    let malformed = || format!("{line:?} is not \"name instrument milliseconds: steps\"");
    let (head, steps) = line.split_once(':').ok_or_else(malformed)?;
    let [_name, instrument, step_ms] = Vec::from_iter(head.split_whitespace())[..] else { return Err(malformed()) };
    let step_seconds = step_ms.parse::<f32>().map_err(|_| malformed())? / 1000.0;
    let instrument = instrument::named(instrument);
    let mut phrase = Phrase::default();
    for (index, text) in steps.split_whitespace().enumerate() {
        let start = index as f32 * step_seconds;
        phrase.add(text, &Step { start, end: start + step_seconds, velocity: 1.0, instrument, pattern: None })?;
    }
    Ok(phrase.into_notes())
}
