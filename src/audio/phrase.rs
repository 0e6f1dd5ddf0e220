//! Turns steps into notes, for tunes and effects alike. `docs/sound.md` explains the notation.

use super::harmony::{self, Chord, Key};
use super::instrument::{self, Instrument};

#[derive(Clone, Copy, Debug)]
pub struct Note {
    /// In seconds, as is `length`.
    pub start: f32,
    pub length: f32,
    pub instrument: &'static Instrument,
    /// A drum has none.
    pub key: Option<Key>,
    pub velocity: f32,
}

impl Note {
    /// The note's frequency. For a drum it is 1, since its layers give their own pitch.
    pub fn hertz(&self) -> f32 {
        self.key.map_or(1.0, |key| 440.0 * ((key - 69) as f32 / 12.0).exp2())
    }
}

/// When a step is played, and what its text refers to.
pub struct Step {
    pub start: f32,
    pub end: f32,
    pub velocity: f32,
    pub instrument: Option<&'static Instrument>,
    /// The chord of the moment, and the lowest note that a pattern may pick from it.
    pub pattern: Option<(Chord, Key)>,
}

#[derive(Default)]
pub struct Phrase {
    notes: Vec<Note>,
    /// The notes from this index on are still held.
    first_held: usize,
}

impl Phrase {
    pub fn add(&mut self, text: &str, step: &Step) -> Result<(), String> {
        if text == "-" {
            for note in &mut self.notes[self.first_held..] {
                note.length = step.end - note.start;
            }
            return Ok(());
        }
        self.first_held = self.notes.len();
        if text != "." {
            for name in text.split('+') {
                self.notes.push(note(name, step).ok_or_else(|| format!("{name:?} cannot be played here"))?);
            }
        }
        Ok(())
    }

    pub fn into_notes(self) -> Box<[Note]> {
        self.notes.into()
    }
}

fn note(name: &str, step: &Step) -> Option<Note> {
    let (instrument, key) = if name.starts_with(char::is_uppercase) {
        (instrument::named(name)?, None)
    } else {
        let from_chord = || step.pattern.and_then(|(chord, lowest)| chord.pick(name, lowest));
        (step.instrument?, Some(harmony::parse_key(name).or_else(from_chord)?))
    };
    Some(Note { start: step.start, length: step.end - step.start, instrument, key, velocity: step.velocity })
}
