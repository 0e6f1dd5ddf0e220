//! What moves: small rectangles whose place and colour follow from the tick alone.
//!
//! A line of `[motion]` is `KIND COUNT LETTERS SIZES AREA`, then the options that [`Kind`] lists for it. A speck
//! goes through the sizes, such as `2x1,1x2`, in turn. With `over=LETTERS` it shows only where those lie, and so passes
//! behind everything else. Speeds are in tenths of a pixel a tick.

use std::f32::consts::TAU;

use super::args::Args;
use super::canvas::{CLEAR, LetterCanvas};
use super::noise::Noise;
use crate::gfx::{Color, Rect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Speck {
    pub area: Rect,
    pub color: Color,
}

enum Kind {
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
    kind: Kind,
    count: i32,
    letters: &'static [u8],
    sizes: Vec<(i32, i32)>,
    area: Rect,
    ticks: i32,
    over: Option<&'static [u8]>,
    noise: Noise,
}

/// Where a speck is, from the area's top left, and its letter.
struct Spot {
    x: i32,
    y: i32,
    letter: u8,
}

/// Time starts again after this many ticks, which is about a day and keeps the arithmetic from overflowing.
const LAST_TICK: u32 = 1 << 20;

impl Motion {
    pub fn read(mut args: Args) -> Self {
        let kind = match args.word() {
            "fall" => Kind::Fall {
                down: args.number_or("down", 10),
                across: args.number_or("across", 0),
                sway: args.number_or("sway", 0),
            },
            "blink" => Kind::Blink,
            "burst" => Kind::Burst,
            "shoot" => Kind::Shoot,
            _ => args.expected("a kind of motion"),
        };
        let (count, letters, sizes, area) = (args.number(), args.letters(), args.word(), args.area());
        let sizes = sizes.split(',').map(|size| size.split_once('x').unwrap_or_else(|| args.expected("a size")));
        Self {
            kind,
            count,
            letters,
            sizes: sizes.map(|(width, height)| (args.parse(width), args.parse(height))).collect(),
            area: Rect { width: area.width.max(1), height: area.height.max(1), ..area },
            ticks: args.number_or("ticks", 36),
            over: args.option("over").map(str::as_bytes),
            noise: args.noise(),
        }
    }

    pub fn specks(&self, tick: u32, canvas: &LetterCanvas) -> impl Iterator<Item = Speck> {
        let tick = (tick % LAST_TICK) as i32;
        (0..self.count).map(move |index| {
            let Spot { x, y, letter } = match self.kind {
                Kind::Fall { down, across, sway } => self.fall(index, tick, down, across, sway),
                Kind::Blink => self.blink(index, tick),
                Kind::Burst => self.burst(index, tick),
                Kind::Shoot => self.shoot(index, tick),
            };
            let (width, height) = self.sizes[((tick + index * 7) / 4) as usize % self.sizes.len()];
            let area = Rect::new(self.area.x + x, self.area.y + y, width, height);
            Speck { area, color: canvas.color(if self.shows(area, canvas) { letter } else { CLEAR }) }
        })
    }

    fn shows(&self, area: Rect, canvas: &LetterCanvas) -> bool {
        let ends = [canvas.get(area.x, area.y), canvas.get(area.right() - 1, area.bottom() - 1)];
        self.over.is_none_or(|over| ends.iter().all(|letter| over.contains(letter)))
    }

    fn letter_of_speck(&self, index: i32) -> u8 {
        self.letters[index as usize % self.letters.len()]
    }

    fn letter_at_age(&self, age: i32) -> u8 {
        self.letters[age as usize * self.letters.len() / self.ticks as usize]
    }

    fn fall(&self, index: i32, tick: i32, down: i32, across: i32, sway: i32) -> Spot {
        const SWAY_TICKS: i32 = 36;
        let noise = self.noise.branch(index);
        let pace = 8 + noise.below(0, 5);
        let travelled = self.area.height * index / self.count + tick * down * pace / 100;
        let fallen = travelled.rem_euclid(self.area.height);
        // Each time round it starts from a new place.
        let start = noise.branch(1).below(travelled.div_euclid(self.area.height), self.area.width);
        let drift = (fallen - self.area.height / 2) * across / down;
        let swing =
            (((tick + noise.below(2, SWAY_TICKS)) % SWAY_TICKS) as f32 * TAU / SWAY_TICKS as f32).sin() * sway as f32;
        let x = start + drift + swing.round() as i32;
        Spot { x, y: fallen, letter: self.letter_of_speck(index) }
    }

    fn blink(&self, index: i32, tick: i32) -> Spot {
        let time = tick + self.ticks * index / self.count;
        let noise = self.noise.branch(index).branch(time / self.ticks);
        let letter = self.letter_at_age(time % self.ticks);
        Spot { x: noise.below(0, self.area.width), y: noise.below(1, self.area.height), letter }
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
        Spot { x: x as i32, y: y as i32, letter: self.letter_at_age(age) }
    }

    fn shoot(&self, index: i32, tick: i32) -> Spot {
        const STEPS: i32 = 26;
        let time = tick + self.noise.below(-1, self.ticks);
        let noise = self.noise.branch(time / self.ticks);
        let step = (time % self.ticks * 2 - index).clamp(-1, STEPS);
        let letter = if (0..STEPS).contains(&step) { self.letter_of_speck(index) } else { CLEAR };
        Spot { x: noise.below(0, self.area.width) - step * 2, y: noise.below(1, self.area.height) + step, letter }
    }
}
