//! Textures as a looping GIF, whose frames hold only the pixels that changed.
//!
//! A frame has 255 colours, and scenery behind cards has more. Those left out are shown by the nearest, and put right
//! in the frames that follow.

use std::io::Write;

use foldhash::HashMap;

use super::{Color, Rect, Texture};

const MOST_COLORS: usize = 255;
/// The index of a pixel that stays as it is. The colours come after it.
const TRANSPARENT: u8 = 0;

pub struct GifWriter<W: Write> {
    encoder: gif::Encoder<W>,
    /// Held back until its delay is known.
    pending: Option<gif::Frame<'static>>,
    width: i32,
    /// What the frames so far add up to.
    shown: Vec<u32>,
    /// The part of `shown` that only has the nearest colour so far.
    inexact: Option<Rect>,
}

/// Adjacent pixels of a row that must change to one colour.
struct Run {
    place: Rect,
    color: u32,
}

impl<W: Write> GifWriter<W> {
    pub fn new(out: W, size: Rect) -> Result<Self, gif::EncodingError> {
        let mut encoder = gif::Encoder::new(out, size.width as u16, size.height as u16, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self { encoder, pending: None, width: size.width, shown: vec![0; size.area() as usize], inexact: None })
    }

    pub fn add(&mut self, screen: &Texture, changed: &[Rect], centiseconds: u16) -> Result<(), gif::EncodingError> {
        let inexact = self.inexact.take();
        let to_compare = changed.iter().copied().chain(inexact).reduce(Rect::union);
        let runs = to_compare.map_or(Vec::new(), |area| self.differences(screen, area));
        if let Some(area) = runs.iter().map(|run| run.place).reduce(Rect::union) {
            self.flush()?;
            self.pending = Some(self.frame(area, &runs));
        }
        if let Some(frame) = &mut self.pending {
            frame.delay = frame.delay.saturating_add(centiseconds);
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<W, gif::EncodingError> {
        self.flush()?;
        self.encoder.into_inner()
    }

    fn flush(&mut self) -> Result<(), gif::EncodingError> {
        match self.pending.take() {
            Some(frame) => self.encoder.write_frame(&frame),
            None => Ok(()),
        }
    }

    fn differences(&self, screen: &Texture, area: Rect) -> Vec<Run> {
        let mut runs = Vec::new();
        for (row, y) in screen.rows(area).zip(area.y..) {
            let shown = &self.shown[(y * self.width + area.x) as usize..][..row.len()];
            if shown == row {
                continue;
            }
            let mut x = 0;
            for run in row.chunk_by(|one, other| one == other) {
                if shown[x..x + run.len()] != *run {
                    runs.push(Run { place: Rect::new(area.x + x as i32, y, run.len() as i32, 1), color: run[0] });
                }
                x += run.len();
            }
        }
        runs
    }

    fn frame(&mut self, area: Rect, runs: &[Run]) -> gif::Frame<'static> {
        let (palette, indices) = choose_palette(runs);
        let mut pixels = vec![TRANSPARENT; area.area() as usize];
        for &Run { place, color } in runs {
            let (index, length) = (indices[&color], place.width as usize);
            pixels[((place.y - area.y) * area.width + place.x - area.x) as usize..][..length].fill(index as u8 + 1);
            self.shown[(place.y * self.width + place.x) as usize..][..length].fill(palette[index]);
            if palette[index] != color {
                self.inexact = Some(self.inexact.map_or(place, |inexact| inexact.union(place)));
            }
        }
        let bytes: Vec<u8> = [0].iter().chain(&palette).flat_map(|&color| Color(color).channels()).collect();
        let (width, height) = (area.width as u16, area.height as u16);
        gif::Frame {
            left: area.x as u16,
            top: area.y as u16,
            dispose: gif::DisposalMethod::Keep,
            ..gif::Frame::from_palette_pixels(width, height, pixels, bytes, Some(TRANSPARENT))
        }
    }
}

/// The palette, and each colour's index in it. It takes the colour that is worst served so far, again and again.
fn choose_palette(runs: &[Run]) -> (Vec<u32>, HashMap<u32, usize>) {
    /// More than the squared distance between any two colours.
    const UNSERVED: u64 = 1 << 20;
    struct Wanted {
        color: u32,
        weight: u64,
        nearest: usize,
        distance: u64,
    }
    let mut counts: HashMap<u32, u64> = HashMap::default();
    for run in runs {
        *counts.entry(run.color).or_default() += run.place.width as u64;
    }
    // The square root keeps a small, bright thing from losing to the shades of a large one.
    let unserved = |(color, count): (u32, u64)| Wanted { color, weight: count.isqrt(), nearest: 0, distance: UNSERVED };
    let mut wanted: Vec<Wanted> = counts.into_iter().map(unserved).collect();
    let mut palette = Vec::new();
    while palette.len() < MOST_COLORS {
        let missing = wanted.iter().filter(|one| one.distance > 0);
        let Some(worst) = missing.max_by_key(|one| (one.weight * one.distance, one.color)) else { break };
        let taken = worst.color;
        for one in &mut wanted {
            let distance = squared_distance(one.color, taken);
            if distance < one.distance {
                one.nearest = palette.len();
                one.distance = distance;
            }
        }
        palette.push(taken);
    }
    (palette, wanted.iter().map(|one| (one.color, one.nearest)).collect())
}

fn squared_distance(one: u32, other: u32) -> u64 {
    let pairs = Color(one).channels().into_iter().zip(Color(other).channels());
    pairs.map(|(one, other)| u64::from(one.abs_diff(other)).pow(2)).sum()
}
