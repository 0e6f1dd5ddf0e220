//! The canvas while it is painted. It holds letters, so that light and reflections stay within the place's colours.

use std::array;

use crate::gfx::{Art, Color, PixelSize, Rect, Texture};

pub const CLEAR: u8 = b'.';
pub const LIGHT: u8 = b'+';
const SHADE: u8 = b'-';

/// Turns each letter into another.
pub type LetterMap = [u8; 128];

pub fn unchanged() -> LetterMap {
    array::from_fn(|letter| letter as u8)
}

pub struct LetterCanvas {
    bounds: Rect,
    letters: Vec<u8>,
    colors: [Color; 128],
    lit: LetterMap,
    shaded: LetterMap,
}

impl LetterCanvas {
    /// Filled with the first of the art's colours.
    pub fn new(art: Art, size: PixelSize) -> Self {
        let lines = art.section("colors");
        let (mut lit, mut shaded) = (unchanged(), unchanged());
        for line in &lines {
            let initials: Vec<u8> = line.split_ascii_whitespace().map(|word| word.as_bytes()[0]).collect();
            let [letter, _color, in_light, in_shade, ..] = initials[..] else { panic!("{line} is too short") };
            lit[usize::from(letter)] = in_light;
            shaded[usize::from(letter)] = in_shade;
        }
        let bounds = Rect::new(0, 0, size.width.max(0), size.height.max(0));
        let letters = vec![lines[0].as_bytes()[0]; bounds.area() as usize];
        Self { bounds, letters, colors: art.colors(), lit, shaded }
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The part of `area` that lies on the canvas, which may be empty.
    pub fn clip(&self, area: Rect) -> Rect {
        area.overlap(self.bounds).unwrap_or_default()
    }

    pub fn color(&self, letter: u8) -> Color {
        self.colors[usize::from(letter)]
    }

    pub fn shaded(&self, letter: u8) -> u8 {
        self.shaded[usize::from(letter)]
    }

    /// [`CLEAR`] off the canvas.
    pub fn get(&self, x: i32, y: i32) -> u8 {
        self.index(x, y).map_or(CLEAR, |index| self.letters[index])
    }

    /// Does nothing off the canvas.
    pub fn put(&mut self, x: i32, y: i32, letter: u8) {
        let Some(index) = self.index(x, y) else { return };
        let pixel = &mut self.letters[index];
        match letter {
            CLEAR => {}
            LIGHT => *pixel = self.lit[usize::from(*pixel)],
            SHADE => *pixel = self.shaded[usize::from(*pixel)],
            _ => *pixel = letter,
        }
    }

    /// `y` must lie on the canvas.
    pub fn row_mut(&mut self, y: i32) -> &mut [u8] {
        let width = self.bounds.width as usize;
        &mut self.letters[y as usize * width..][..width]
    }

    pub fn texture(&self) -> Texture {
        Texture::from_colors(self.bounds.width, self.letters.iter().map(|&letter| self.color(letter)))
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        self.bounds.contains(x, y).then(|| (y * self.bounds.width + x) as usize)
    }
}
