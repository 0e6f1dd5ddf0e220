//! Layers made of sprites. A sprite's position is the middle of its bottom edge.
//!
//! Each takes the options `flip`, `swap=abc:xyz` to paint it in other letters, `over=LETTERS` to paint it only where
//! those lie, and `reflect=ROWS` for a sprite that stands in water.

use std::collections::BTreeMap;

use super::args::Args;
use super::canvas::{CLEAR, LetterCanvas, LetterMap, unchanged};
use crate::gfx::Art;

pub struct Sprites {
    art: Art,
    /// Finding a section reads the file, so each is found once.
    found: BTreeMap<&'static str, Vec<&'static str>>,
}

struct Style {
    is_flipped: bool,
    letters: LetterMap,
    over: Option<&'static [u8]>,
    reflected_rows: i32,
}

impl Style {
    fn read(args: &Args) -> Self {
        let mut letters = unchanged();
        let swap = args.option("swap").unwrap_or(":");
        let (old, new) = swap.split_once(':').unwrap_or_else(|| args.expected("swap=OLD:NEW"));
        for (old, new) in old.bytes().zip(new.bytes()) {
            letters[usize::from(old)] = new;
        }
        let over = args.option("over").map(str::as_bytes);
        Self { is_flipped: args.has("flip"), letters, over, reflected_rows: args.number_or("reflect", 0) }
    }
}

impl Sprites {
    pub fn new(art: Art) -> Self {
        Self { art, found: BTreeMap::new() }
    }

    /// `sprite NAME POSITION`
    pub fn one(&mut self, canvas: &mut LetterCanvas, mut args: Args) {
        let (name, position) = (args.word(), args.point());
        stamp(canvas, self.rows(name), position, &Style::read(&args));
    }

    /// `scatter NAME,NAME AREA STEP`: one of the sprites about every `STEP` pixels across, at any height in the area,
    /// facing either way. With `even` they are exactly that far apart and face one way.
    pub fn scatter(&mut self, canvas: &mut LetterCanvas, mut args: Args) {
        let names: Vec<_> = args.word().split(',').collect();
        let (area, step, noise) = (args.area(), args.number(), args.noise());
        let mut style = Style::read(&args);
        let is_even = args.has("even");
        let mut spots = Vec::new();
        for (x, index) in (area.x..area.right()).step_by(step as usize).zip(0..) {
            let noise = noise.branch(index);
            spots.push((x, area.y + noise.below(0, area.height), noise));
        }
        // The lower ones are nearer, so they are painted last.
        spots.sort_by_key(|&(_, y, _)| y);
        for (x, y, noise) in spots {
            let aside = if is_even { 0 } else { noise.below(1, step) };
            style.is_flipped = !is_even && noise.below(2, 2) == 1;
            let name = names[noise.below(3, names.len() as i32) as usize];
            stamp(canvas, self.rows(name), (x + aside, y), &style);
        }
    }

    /// `wire FROM TO SAG LETTER`, from left to right. With `hang=NAME` that sprite hangs `every=` so many pixels.
    pub fn wire(&mut self, canvas: &mut LetterCanvas, mut args: Args) {
        let (span, sag, letter) = (args.area(), args.number(), args.letters()[0]);
        let height_at = |along: i32| {
            let part = along as f32 / span.width as f32;
            span.y + (span.height as f32 * part + (4 * sag) as f32 * part * (1.0 - part)).round() as i32
        };
        for along in 0..span.width {
            let (here, next) = (height_at(along), height_at(along + 1));
            for y in here.min(next + 1)..=here.max(next - 1) {
                canvas.put(span.x + along, y, letter);
            }
        }
        let Some(name) = args.option("hang") else { return };
        let rows = self.rows(name);
        let style = Style::read(&args);
        let every = args.number_or("every", 10);
        for along in (every / 2..span.width).step_by(every as usize) {
            stamp(canvas, rows, (span.x + along, height_at(along) + rows.len() as i32), &style);
        }
    }

    fn rows(&mut self, name: &'static str) -> &[&'static str] {
        let rows = self.found.entry(name).or_insert_with(|| self.art.section(name));
        assert!(!rows.is_empty(), "there is no sprite named {name}");
        rows
    }
}

fn stamp(canvas: &mut LetterCanvas, rows: &[&str], (middle, foot): (i32, i32), style: &Style) {
    const RIPPLES: [i32; 7] = [0, 1, 0, -1, 1, 0, -1];
    let width = rows.iter().map(|row| row.len()).max().unwrap_or(0) as i32;
    let left = middle - width / 2;
    for (row, rise) in rows.iter().rev().zip(0..) {
        // A reflection breaks up toward its end.
        let is_reflected = rise < style.reflected_rows && (rise < style.reflected_rows / 2 || rise % 2 == 0);
        for (letter, column) in row.bytes().zip(0..).filter(|(letter, _)| *letter != CLEAR) {
            let (x, y) = (left + if style.is_flipped { width - 1 - column } else { column }, foot - 1 - rise);
            let letter = style.letters[usize::from(letter)];
            if style.over.is_none_or(|over| over.contains(&canvas.get(x, y))) {
                canvas.put(x, y, letter);
            }
            if is_reflected {
                canvas.put(x + RIPPLES[rise as usize % RIPPLES.len()], foot + rise, canvas.shaded(letter));
            }
        }
    }
}
