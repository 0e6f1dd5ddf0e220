//! Reads `assets/tunes/instruments.txt`, which explains each field.

use std::sync::LazyLock;

use super::wave::Wave;

static INSTRUMENTS: LazyLock<Vec<Instrument>> = LazyLock::new(|| {
    parse(include_str!("../../assets/tunes/instruments.txt")).expect("the tests read every instrument")
});

#[derive(Debug)]
pub struct Instrument {
    name: &'static str,
    /// All layers sound at once.
    pub layers: Vec<Layer>,
}

/// One oscillator and its envelopes. Times are in seconds.
#[derive(Debug)]
pub struct Layer {
    pub wave: Wave,
    pub pitch: f32,
    pub level: f32,
    pub pan: f32,
    pub attack: f32,
    pub decay: f32,
    pub release: f32,
    pub first_brightness: f32,
    pub last_brightness: f32,
    pub brightness_time: f32,
    /// In semitones, as is `bend`.
    pub vibrato: f32,
    pub bend: f32,
    pub bend_time: f32,
}

pub fn named(name: &str) -> Option<&'static Instrument> {
    INSTRUMENTS.iter().find(|instrument| instrument.name == name)
}

fn parse(text: &'static str) -> Option<Vec<Instrument>> {
    let mut instruments: Vec<Instrument> = Vec::new();
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (name, fields) = line.split_once(' ')?;
        if name != "+" {
            instruments.push(Instrument { name, layers: Vec::new() });
        }
        instruments.last_mut()?.layers.push(parse_layer(fields)?);
    }
    Some(instruments)
}

fn parse_layer(fields: &str) -> Option<Layer> {
    let mut words = fields.split_whitespace();
    let wave = words.next()?;
    let mut number = || words.next()?.parse::<f32>().ok();
    Some(Layer {
        wave: match wave {
            "fm" => Wave::Fm { ratio: number()? },
            "pulse" => Wave::Pulse { duty: number()? },
            "noise" => Wave::Noise { width: number()? },
            _ => return None,
        },
        pitch: number()?,
        level: number()? / 1000.0,
        pan: number()?,
        attack: number()? / 1000.0,
        decay: number()? / 1000.0,
        release: number()? / 1000.0,
        first_brightness: number()?,
        last_brightness: number()?,
        brightness_time: number()? / 1000.0,
        vibrato: number()?,
        bend: number()?,
        bend_time: number()? / 1000.0,
    })
}
