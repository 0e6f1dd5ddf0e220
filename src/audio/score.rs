//! Reads the tunes and effects in `assets`. `assets/sounds.txt` explains the notation.

use super::cue::EFFECTS;
use super::voice::{Tone, Wave};

const TUNES: [&str; 3] = [
    include_str!("../../assets/tunes/first-snow.txt"),
    include_str!("../../assets/tunes/night-tram.txt"),
    include_str!("../../assets/tunes/paper-lanterns.txt"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Note {
    Strike(Tone),
    Hold,
    Rest,
}

pub struct Track {
    pub step_seconds: f32,
    pub notes: Vec<Note>,
}

/// Melody, bass and drums, of equal length.
pub type Tune = [Track; 3];

const fn tone(wave: Wave, hertz: f32, loudness: f32, decay: f32, pitch_decay: f32) -> Tone {
    Tone { wave, hertz, loudness, decay, pitch_decay }
}

fn instrument(name: &str) -> Option<Tone> {
    let steady = |wave: Wave, loudness: f32, decay: f32| Some(tone(wave, 0.0, loudness, decay, f32::INFINITY));
    match name {
        "melody" => steady(Wave::Pulse(0.25), 0.085, 0.55),
        "bass" => steady(Wave::Triangle, 0.17, 0.9),
        "blip" => steady(Wave::Pulse(0.5), 0.06, 0.05),
        "chime" => steady(Wave::Pulse(0.25), 0.09, 0.25),
        "soft" => steady(Wave::Triangle, 0.15, 0.1),
        "drums" => steady(Wave::Noise, 0.0, 1.0),
        _ => None,
    }
}

fn note(token: &str, instrument: Tone) -> Option<Note> {
    Some(match token {
        "-" => Note::Hold,
        "." => Note::Rest,
        "K" => Note::Strike(tone(Wave::Triangle, 150.0, 0.22, 0.07, 0.08)),
        "S" => Note::Strike(tone(Wave::Noise, 7000.0, 0.07, 0.05, 0.3)),
        "H" => Note::Strike(tone(Wave::Noise, 16_000.0, 0.03, 0.015, f32::INFINITY)),
        _ => {
            let (name, octave) = token.split_at_checked(token.len() - 1)?;
            let semitone = "c c# d d# e f f# g g# a a# b".split(' ').position(|known| known == name)?;
            let above_a4 = 12.0 * (octave.parse::<f32>().ok()? - 4.0) + semitone as f32 - 9.0;
            Note::Strike(Tone { hertz: 440.0 * (above_a4 / 12.0).exp2(), ..instrument })
        }
    })
}

fn notes(tokens: &str, instrument_name: &str) -> Option<Vec<Note>> {
    let instrument = instrument(instrument_name)?;
    tokens.split_whitespace().filter(|&token| token != "|").map(|token| note(token, instrument)).collect()
}

/// Each line's words before the colon, and the rest.
fn lines(text: &str) -> impl Iterator<Item = (Vec<&str>, &str)> {
    let lines = text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(':'));
    lines.map(|(head, rest)| (head.split_whitespace().collect(), rest.trim()))
}

fn parse_tune(text: &str) -> Option<Tune> {
    let all = |wanted: Vec<&'static str>| lines(text).filter(move |(head, _)| *head == wanted).map(|(_, rest)| rest);
    let tempo = all(vec!["tempo"]).next()?.parse::<f32>().ok()?;
    let order = all(vec!["order"]).next()?;
    let part = |section: &str, name: &str| {
        let bars: Vec<&str> = lines(text).filter(|(head, _)| *head == [section, name]).map(|(_, rest)| rest).collect();
        notes(&bars.join(" "), name)
    };
    let track = |name: &str| {
        let mut notes = Vec::new();
        for section in order.split_whitespace() {
            notes.extend(part(section, name)?.into_iter().cycle().take(part(section, "melody")?.len()));
        }
        Some(Track { step_seconds: 30.0 / tempo, notes })
    };
    Some([track("melody")?, track("bass")?, track("drums")?])
}

pub fn tunes() -> Vec<Tune> {
    TUNES.iter().map(|text| parse_tune(text).expect("the tests read every tune")).collect()
}

/// In the order of [`super::Sound`].
pub fn effects() -> Vec<Track> {
    let parse = |line: &str| {
        let (head, steps) = lines(line).next()?;
        let [_name, instrument, step_ms] = head[..] else { return None };
        Some(Track { step_seconds: step_ms.parse::<f32>().ok()? / 1000.0, notes: notes(steps, instrument)? })
    };
    EFFECTS.iter().map(|line| parse(line).expect("the tests read every effect")).collect()
}
