//! The names of notes and chords.

/// Semitones, counted as MIDI does: 60 is c4.
pub type Key = i32;

/// Each chord's suffix, and its semitones above the root. They start with the root, the third and the fifth.
const QUALITIES: [(&str, &[i32]); 9] = [
    ("", &[0, 4, 7]),
    ("m", &[0, 3, 7]),
    ("7", &[0, 4, 7, 10]),
    ("m7", &[0, 3, 7, 10]),
    ("M7", &[0, 4, 7, 11]),
    ("m7b5", &[0, 3, 6, 10]),
    ("add9", &[0, 4, 7, 2]),
    ("sus2", &[0, 2, 7]),
    ("sus4", &[0, 5, 7]),
];

/// Reads a name such as `f#5` or `bb2`.
pub fn parse_key(name: &str) -> Option<Key> {
    let (class, octave) = split_class(name)?;
    Some(12 * (octave.parse::<i32>().ok()? + 1) + class)
}

/// The semitones above C of the letter and accidental that `name` begins with, and the rest of it.
fn split_class(name: &str) -> Option<(i32, &str)> {
    let letter = name.chars().next()?.to_ascii_lowercase();
    let natural = [0, 2, 4, 5, 7, 9, 11]["cdefgab".find(letter)?];
    Some(match name[1..].split_at_checked(1) {
        Some(("#", rest)) => (natural + 1, rest),
        Some(("b", rest)) => (natural - 1, rest),
        _ => (natural, &name[1..]),
    })
}

#[derive(Clone, Copy, Debug)]
pub struct Chord {
    root: i32,
    bass: i32,
    intervals: &'static [i32],
}

impl Chord {
    /// Reads a name such as `Am7` or `C/Bb`.
    pub fn parse(name: &str) -> Option<Self> {
        let (upper, bass) = name.split_once('/').unwrap_or((name, name));
        let (root, suffix) = split_class(upper)?;
        let (_, intervals) = QUALITIES.iter().find(|(known, _)| *known == suffix)?;
        Some(Self { root, bass: split_class(bass)?.0, intervals })
    }

    pub fn has(&self, key: Key) -> bool {
        self.intervals.contains(&(key - self.root).rem_euclid(12))
    }

    /// The note that a pattern's step stands for. A number counts the chord's notes upward from `lowest`, so that an
    /// arpeggio stays in one place as the chords change. The letters are root, third, fifth and octave.
    pub fn pick(&self, step: &str, lowest: Key) -> Option<Key> {
        let at_or_above = |floor: Key, class: i32| floor + (class - floor).rem_euclid(12);
        let bass = at_or_above(lowest, self.bass);
        match step {
            "r" => Some(bass),
            "t" => Some(at_or_above(bass, self.root + self.intervals[1])),
            "f" => Some(at_or_above(bass, self.root + self.intervals[2])),
            "o" => Some(bass + 12),
            _ => (lowest..).filter(|&key| self.has(key)).nth(step.parse::<usize>().ok()?.checked_sub(1)?),
        }
    }
}
