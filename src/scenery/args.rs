//! Reads a line of `[layers]` or `[motion]`: a kind, its arguments in order, then options such as `flip` or `seed=3`.
//!
//! A position is an anchor and an offset in pixels, as in `left+20`, `horizon-8` or `100%-30`. `left` and `right` are
//! the canvas's edges at the usual widths, and move inward on a wide canvas and outward on a narrow one. An area is
//! two positions: its top left and its bottom right.

use super::noise::Noise;
use crate::gfx::{PixelSize, Rect};

/// Where the anchors lie on one canvas.
#[derive(Clone, Copy)]
pub struct Anchors {
    size: PixelSize,
    horizon: i32,
    inset: i32,
}

impl Anchors {
    pub fn new(size: PixelSize, horizon_percent: i32) -> Self {
        // Sprites that stand at an edge reach 24 pixels past it, so the inset may be no greater.
        let inward = ((size.width - 320) / 4).clamp(0, 24);
        let outward = ((220 - size.width) / 4).clamp(0, 18);
        Self { size, horizon: size.height * horizon_percent / 100, inset: inward - outward }
    }
}

/// The words of one line, taken in order. The files are the game's own, and the tests paint them all, so a fault
/// in a line is a panic.
pub struct Args {
    line: &'static str,
    words: Vec<&'static str>,
    taken: usize,
    anchors: Anchors,
}

impl Args {
    pub fn new(line: &'static str, anchors: Anchors) -> Self {
        Self { line, words: line.split_ascii_whitespace().collect(), taken: 0, anchors }
    }

    pub fn expected(&self, what: &str) -> ! {
        panic!("expected {what} in \"{}\"", self.line)
    }

    pub fn word(&mut self) -> &'static str {
        self.taken += 1;
        self.words.get(self.taken - 1).unwrap_or_else(|| self.expected("more words"))
    }

    pub fn letters(&mut self) -> &'static [u8] {
        self.word().as_bytes()
    }

    pub fn number(&mut self) -> i32 {
        let word = self.word();
        self.parse(word)
    }

    fn x(&mut self) -> i32 {
        self.position(self.anchors.size.width)
    }

    pub fn y(&mut self) -> i32 {
        self.position(self.anchors.size.height)
    }

    pub fn point(&mut self) -> (i32, i32) {
        (self.x(), self.y())
    }

    /// On a small canvas its corners may cross, which gives it a negative size.
    pub fn area(&mut self) -> Rect {
        Rect::between(self.x(), self.y(), self.x(), self.y())
    }

    pub fn has(&self, flag: &str) -> bool {
        self.words[self.taken..].contains(&flag)
    }

    pub fn option(&self, name: &str) -> Option<&'static str> {
        self.words.iter().find_map(|word| word.strip_prefix(name)?.strip_prefix('='))
    }

    pub fn number_or(&self, name: &str, default: i32) -> i32 {
        self.option(name).map_or(default, |value| self.parse(value))
    }

    /// Seeded by `seed=`, or else by the line's text, so that no line changes when another is added.
    pub fn noise(&self) -> Noise {
        let text = self.option("seed").unwrap_or(self.line);
        text.bytes().fold(Noise(0), |noise, byte| noise.branch(byte.into()))
    }

    pub fn parse(&self, digits: &str) -> i32 {
        digits.parse().unwrap_or_else(|_| self.expected("a number"))
    }

    fn position(&mut self, extent: i32) -> i32 {
        let word = self.word();
        let (anchor, offset) = word.find(['+', '-']).map_or((word, "0"), |sign| word.split_at(sign));
        let origin = match anchor {
            "left" => self.anchors.inset,
            "right" => self.anchors.size.width - self.anchors.inset,
            "horizon" => self.anchors.horizon,
            _ => extent * self.parse(anchor.strip_suffix('%').unwrap_or_else(|| self.expected("an anchor"))) / 100,
        };
        origin + self.parse(offset)
    }
}
