//! What moves: small rectangles whose place and colour follow from the tick alone.
//!
//! A line of `[motion]` is `KIND COUNT LETTERS SIZES AREA`, then the options that [`Path`] lists for the kind. A speck
//! goes through the sizes, such as `2x1,1x2`, in turn. With `over=LETTERS` it shows only where those lie, and so passes
//! behind everything else. Speeds are in tenths of a pixel a tick.

use std::f32::consts::TAU;

use super::noise::Noise;
use super::sheet::{CLEAR, Sheet};
use super::words::Words;
use crate::gfx::{Color, Rect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speck {
    pub area: Rect,
    pub color: Color,
}

enum Path {
    /// `fall`: crosses the area again and again in one of the letters, at `down=` and `across=`, swinging by `sway=`.
    Fall { down: i32, across: i32, sway: i32 },
    /// `blink`: goes through the letters in `ticks=`, then does so somewhere else.
    Blink,
    /// `burst`: the specks fly from the area's middle to its edge in `ticks=`, sinking and going through the letters.
    Burst,
    /// `shoot`: the specks form one streak, a letter each, which starts in the area every `ticks=` and runs down to
    /// the left.
    Shoot,
}

pub struct Motion {
    path: Path,
    count: i32,
    letters: &'static [u8],
    sizes: Vec<(i32, i32)>,
    area: Rect,
    ticks: i32,
    over: Option<&'static [u8]>,
    noise: Noise,
}

/// A speck's offset within the area, and its letter.
type Spot = (i32, i32, u8);

/// Time starts again after this many ticks, which is about a day and keeps the arithmetic from overflowing.
const LAST_TICK: u32 = 1 << 20;

impl Motion {
    pub fn read(mut words: Words) -> Self {
        let path = match words.word() {
            "fall" => Path::Fall {
                down: words.number_or("down", 10),
                across: words.number_or("across", 0),
                sway: words.number_or("sway", 0),
            },
            "blink" => Path::Blink,
            "burst" => Path::Burst,
            "shoot" => Path::Shoot,
            _ => words.fault("a kind of motion"),
        };
        let (count, letters, sizes, area) = (words.number(), words.letters(), words.word(), words.area());
        let sizes = sizes.split(',').map(|size| size.split_once('x').unwrap_or_else(|| words.fault("a size")));
        Self {
            path,
            count,
            letters,
            sizes: sizes.map(|(width, height)| (words.parse(width), words.parse(height))).collect(),
            area: Rect { width: area.width.max(1), height: area.height.max(1), ..area },
            ticks: words.number_or("ticks", 36),
            over: words.option("over").map(str::as_bytes),
            noise: words.noise(),
        }
    }

    pub fn specks(&self, tick: u32, sheet: &Sheet) -> impl Iterator<Item = Speck> {
        let tick = (tick % LAST_TICK) as i32;
        (0..self.count).map(move |index| {
            let (x, y, letter) = match self.path {
                Path::Fall { down, across, sway } => self.fall(index, tick, (across, down), sway),
                Path::Blink => self.blink(index, tick),
                Path::Burst => self.burst(index, tick),
                Path::Shoot => self.shoot(index, tick),
            };
            let (width, height) = self.sizes[((tick + index * 7) / 4) as usize % self.sizes.len()];
            let area = Rect::new(self.area.x + x, self.area.y + y, width, height);
            Speck { area, color: sheet.color(if self.shows(area, sheet) { letter } else { CLEAR }) }
        })
    }

    fn shows(&self, area: Rect, sheet: &Sheet) -> bool {
        let ends = [sheet.get(area.x, area.y), sheet.get(area.right() - 1, area.bottom() - 1)];
        self.over.is_none_or(|over| ends.iter().all(|letter| over.contains(letter)))
    }

    fn letter_at_age(&self, age: i32) -> u8 {
        self.letters[age as usize * self.letters.len() / self.ticks as usize]
    }

    fn fall(&self, index: i32, tick: i32, (across, down): (i32, i32), sway: i32) -> Spot {
        let luck = self.noise.branch(index);
        let pace = 8 + luck.below(0, 5);
        let travelled = self.area.height * index / self.count + tick * down * pace / 100;
        let fallen = travelled.rem_euclid(self.area.height);
        // Each time round it starts from a new place.
        let start = luck.branch(1).below(travelled.div_euclid(self.area.height), self.area.width);
        let drift = (fallen - self.area.height / 2) * across / down;
        let swing = (((tick + luck.below(2, 36)) % 36) as f32 * TAU / 36.0).sin() * sway as f32;
        let x = start + drift + swing.round() as i32;
        (x, fallen, self.letters[index as usize % self.letters.len()])
    }

    fn blink(&self, index: i32, tick: i32) -> Spot {
        let time = tick + self.ticks * index / self.count;
        let luck = self.noise.branch(index).branch(time / self.ticks);
        (luck.below(0, self.area.width), luck.below(1, self.area.height), self.letter_at_age(time % self.ticks))
    }

    fn burst(&self, index: i32, tick: i32) -> Spot {
        // The sparks leave one after another, so that there is no flash.
        let time = tick + self.noise.below(index, self.ticks);
        let age = time % self.ticks;
        let life = age as f32 / self.ticks as f32;
        let (sine, cosine) = (self.noise.branch(index).below(time / self.ticks, 360) as f32).to_radians().sin_cos();
        let reach = 1.0 - 0.7 * (1.0 - life).powi(3);
        let x = (1.0 + cosine * reach) * self.area.width as f32 / 2.0;
        let y = (1.0 + sine * reach + 1.2 * life * life) * self.area.height as f32 / 2.0;
        (x as i32, y as i32, self.letter_at_age(age))
    }

    fn shoot(&self, index: i32, tick: i32) -> Spot {
        const STEPS: i32 = 26;
        let time = tick + self.noise.below(-1, self.ticks);
        let luck = self.noise.branch(time / self.ticks);
        let step = (time % self.ticks * 2 - index).clamp(-1, STEPS);
        let letter = if (0..STEPS).contains(&step) { self.letters[index as usize % self.letters.len()] } else { CLEAR };
        (luck.below(0, self.area.width) - step * 2, luck.below(1, self.area.height) + step, letter)
    }
}
