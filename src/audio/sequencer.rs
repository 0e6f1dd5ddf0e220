//! Keeps a place in a list of notes, and sounds each when its time comes.

use super::block::Stereo;
use super::phrase::Note;
use super::voice::Voice;

pub struct Sequencer {
    rate: f32,
    notes: Box<[Note]>,
    next: usize,
    /// The seconds of the score that have been played.
    clock: f64,
    raised_semitones: i32,
    /// Each note has its own voices, so that it rings on under the next.
    voices: Vec<Voice>,
}

impl Sequencer {
    /// It is silent until it is started.
    pub fn new(notes: Box<[Note]>, rate: f32) -> Self {
        Self { rate, next: notes.len(), notes, clock: 0.0, raised_semitones: 0, voices: Vec::new() }
    }

    pub fn start(&mut self, raised_semitones: i32) {
        self.voices.iter_mut().for_each(Voice::damp);
        self.next = 0;
        self.clock = 0.0;
        self.raised_semitones = raised_semitones;
    }

    pub fn stop(&mut self) {
        self.voices.clear();
        self.next = self.notes.len();
    }

    pub fn is_playing(&self) -> bool {
        self.next < self.notes.len() || !self.voices.is_empty()
    }

    /// Goes back to the top once `seconds` have been played. The last notes ring on.
    pub fn repeat_after(&mut self, seconds: f64) {
        if self.clock >= seconds {
            self.clock -= seconds;
            self.next = 0;
        }
    }

    /// `score_seconds` is how much of the score this block covers.
    pub fn add_to(&mut self, out: &mut Stereo, score_seconds: f32) {
        self.clock += f64::from(score_seconds);
        while let Some(note) = self.notes.get(self.next)
            && f64::from(note.start) < self.clock
        {
            let layers = note.instrument.layers.iter();
            self.voices.extend(layers.map(|layer| Voice::new(layer, note, self.raised_semitones, self.rate)));
            self.next += 1;
        }
        self.voices.iter_mut().for_each(|voice| voice.add_to(out, score_seconds));
        self.voices.retain(|voice| !voice.is_over());
    }
}
