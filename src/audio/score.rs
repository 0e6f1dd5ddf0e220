//! Lays a tune of `assets/tunes` out in time, as the notes of four parts.

use super::Tune;
use super::harmony::{self, Chord};
use super::instrument;
use super::phrase::{Note, Phrase, Step};
use super::tune_file::{Staff, TuneFile};

pub const PARTS: [&str; 4] = ["lead", "counter", "bass", "drums"];

pub struct Score {
    pub seconds: f32,
    pub echo_seconds: f32,
    /// In the order of [`PARTS`], as are `gains`.
    pub parts: [Box<[Note]>; 4],
    pub gains: [f32; 4],
}

pub fn text_of(tune: Tune) -> &'static str {
    match tune {
        Tune::Menu => include_str!("../../assets/tunes/menu.txt"),
        Tune::Falls => include_str!("../../assets/tunes/falls.txt"),
        Tune::Lake => include_str!("../../assets/tunes/lake.txt"),
        Tune::Tram => include_str!("../../assets/tunes/tram.txt"),
        Tune::Shrine => include_str!("../../assets/tunes/shrine.txt"),
        Tune::Festival => include_str!("../../assets/tunes/festival.txt"),
        Tune::Sea => include_str!("../../assets/tunes/sea.txt"),
    }
}

impl Score {
    pub fn of(tune: Tune) -> Self {
        Self::parse(text_of(tune)).expect("the tests read every tune")
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let file = TuneFile::new(text);
        let metre = Metre::read(&file)?;
        let mut phrases: [Phrase; 4] = Default::default();
        let mut first_bar = 0;
        for name in file.setting("order")?.split_whitespace() {
            let section = Section { metre, first_bar, chords: read_chords(&file.staff(name, "chords")?)? };
            for (part, phrase) in PARTS.iter().zip(&mut phrases) {
                let staff = file.staff(name, part)?;
                section.lay_out(&staff, phrase).map_err(|error| format!("{name} {part}: {error}"))?;
            }
            first_bar += section.chords.len();
        }
        let [echo_beats] = file.numbers("echo")?;
        Ok(Self {
            seconds: metre.seconds_at(first_bar, 0.0),
            echo_seconds: echo_beats * metre.beat_seconds,
            parts: phrases.map(Phrase::into_notes),
            gains: file.numbers("mix")?.map(|decibels| 10_f32.powf(decibels / 20.0)),
        })
    }
}

/// The chords of each bar.
fn read_chords(staff: &Staff) -> Result<Vec<Vec<Chord>>, String> {
    let read = |name: &&str| Chord::parse(name).ok_or_else(|| format!("{name:?} is no chord"));
    staff.bars.iter().map(|bar| bar.iter().map(read).collect()).collect()
}

#[derive(Clone, Copy)]
struct Metre {
    beats: f32,
    beat_seconds: f32,
    /// The share of a beat that its first half takes.
    swing: f32,
}

impl Metre {
    fn read(file: &TuneFile) -> Result<Self, String> {
        let [beats] = file.numbers("beats")?;
        let [tempo] = file.numbers("tempo")?;
        let [swing] = file.numbers("swing")?;
        Ok(Self { beats, beat_seconds: 60.0 / tempo, swing: swing / 100.0 })
    }

    /// Whether a bar may have so many steps. This catches one that was left out or doubled.
    fn fits(self, steps: usize) -> bool {
        let beats = self.beats as usize;
        steps > 0 && (steps.is_multiple_of(beats) || beats.is_multiple_of(steps))
    }

    fn seconds_at(self, bar: usize, beat: f32) -> f32 {
        let nearness_to_half = 1.0 - (2.0 * beat.fract() - 1.0).abs();
        (bar as f32 * self.beats + beat + (self.swing - 0.5) * nearness_to_half) * self.beat_seconds
    }
}

/// Notes are played harder on the beat, which is what makes even steps a rhythm.
fn velocity_at(beat: f32) -> f32 {
    match beat.fract() {
        0.0 if beat == 0.0 => 1.0,
        0.0 => 0.92,
        0.5 => 0.8,
        _ => 0.72,
    }
}

struct Section {
    metre: Metre,
    first_bar: usize,
    chords: Vec<Vec<Chord>>,
}

impl Section {
    /// Adds the staff's notes to the phrase. The staff repeats until the chords end.
    fn lay_out(&self, staff: &Staff, phrase: &mut Phrase) -> Result<(), String> {
        if !self.chords.len().is_multiple_of(staff.bars.len()) {
            return Err(format!("{} bars do not fit {} of chords", staff.bars.len(), self.chords.len()));
        }
        let instrument = staff.options.first().and_then(|name| instrument::named(name));
        let lowest = staff.options.get(1).and_then(|name| harmony::parse_key(name));
        let bars = self.chords.iter().zip(staff.bars.iter().cycle());
        for (bar, (chords, steps)) in (self.first_bar..).zip(bars) {
            if !self.metre.fits(steps.len()) {
                return Err(format!("{:?} does not fit the beats of a bar", steps.join(" ")));
            }
            let beat_of = |index: usize| index as f32 * self.metre.beats / steps.len() as f32;
            for (index, text) in steps.iter().enumerate() {
                let chord = chords.get(index * chords.len() / steps.len());
                let step = Step {
                    start: self.metre.seconds_at(bar, beat_of(index)),
                    end: self.metre.seconds_at(bar, beat_of(index + 1)),
                    velocity: velocity_at(beat_of(index)),
                    instrument,
                    pattern: chord.copied().zip(lowest),
                };
                phrase.add(text, &step)?;
            }
        }
        Ok(())
    }
}
