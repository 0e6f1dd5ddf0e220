//! TTF text, with a cache of glyphs.

use std::cell::{Cell, OnceCell};
use std::sync::Arc;

use ab_glyph::{Font, FontArc, PxScale, ScaleFont};
use foldhash::HashMap;
use strum::{IntoStaticStr, VariantArray};

use super::{Canvas, Color, JapaneseFont, Rect};

/// Bounds the memory that resizing the window can use up.
const MOST_CACHED: usize = 4000;

/// Signs that the fonts lack, seven pixels high.
const SIGNS: [(char, [&str; 7]); 10] = [
    ('○', ["..###..", ".#...#.", "#.....#", "#.....#", "#.....#", ".#...#.", "..###.."]),
    ('□', ["#######", "#.....#", "#.....#", "#.....#", "#.....#", "#.....#", "#######"]),
    ('△', ["...#...", "...#...", "..#.#..", "..#.#..", ".#...#.", ".#...#.", "#######"]),
    ('←', [".......", "..#....", ".##....", "#######", ".##....", "..#....", "......."]),
    ('→', [".......", "....#..", "....##.", "#######", "....##.", "....#..", "......."]),
    ('↑', ["..#..", ".###.", "#####", "..#..", "..#..", "..#..", "..#.."]),
    ('↓', ["..#..", "..#..", "..#..", "..#..", "#####", ".###.", "..#.."]),
    ('◀', ["...#", "..##", ".###", "####", ".###", "..##", "...#"]),
    ('▶', ["#...", "##..", "###.", "####", "###.", "##..", "#..."]),
    ('★', ["...#...", "...#...", "#######", ".#####.", "..###..", ".##.##.", ".#...#."]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Face {
    Pixel,
    Sans,
}

impl Face {
    /// The pixel face's capitals are this many of its own pixels high, so it is crisp at multiples of this.
    pub const PIXEL_CAPS: i32 = 7;
}

struct Glyph {
    /// Relative to the pen on the baseline.
    place: Rect,
    coverage: Vec<u8>,
    advance: f32,
}

/// A line of text, laid out from a pen at 0, 0 on the baseline.
pub struct Line {
    glyphs: Vec<(i32, Arc<Glyph>)>,
    pub width: i32,
    pub ink: Rect,
}

impl Line {
    pub fn draw(&self, target: &mut Canvas, x: i32, baseline: i32, color: Color, clip: Rect) {
        for (pen, glyph) in &self.glyphs {
            target.stencil(&glyph.coverage, glyph.place.moved(x + pen, baseline), color, clip);
        }
    }
}

/// Sizes are the height of a capital letter in pixels, which keeps the faces interchangeable.
pub struct Typesetter {
    pixel: FontArc,
    sans: FontArc,
    /// The system's, looked for only when it is first needed.
    japanese: OnceCell<JapaneseFont>,
    /// Whether the owner looks for it, and hands it over. Until then its letters show as `?`.
    is_search_deferred: bool,
    has_needed_japanese: Cell<bool>,
    glyphs: HashMap<(Face, i32, char), Arc<Glyph>>,
    lines: HashMap<(Face, i32), HashMap<String, Arc<Line>>>,
    lines_cached: usize,
}

impl Default for Typesetter {
    fn default() -> Self {
        let embedded = |bytes| FontArc::try_from_slice(bytes).expect("the embedded fonts are valid");
        Self {
            pixel: embedded(m5x7::BYTES),
            sans: embedded(notosans::BOLD_TTF),
            japanese: OnceCell::new(),
            is_search_deferred: false,
            has_needed_japanese: Cell::new(false),
            glyphs: HashMap::default(),
            lines: HashMap::default(),
            lines_cached: 0,
        }
    }
}

impl Typesetter {
    /// As on a system with no Japanese font.
    #[cfg(test)]
    pub fn without_japanese() -> Self {
        Self { japanese: OnceCell::from(JapaneseFont(None)), ..Self::default() }
    }

    pub fn has_japanese(&self) -> bool {
        self.japanese().is_some()
    }

    /// From now on it never reads the disk itself.
    pub fn defer_font_search(&mut self) {
        self.is_search_deferred = true;
    }

    pub fn is_waiting_for_japanese(&self) -> bool {
        self.has_needed_japanese.get() && self.japanese.get().is_none()
    }

    pub fn set_japanese(&mut self, font: JapaneseFont) {
        self.japanese = font.into();
        self.glyphs.clear();
        self.lines.clear();
    }

    /// Whether the fonts in the executable show it, by itself.
    pub fn can_always_draw(&self, letter: char) -> bool {
        let id = self.sans.glyph_id(letter);
        id.0 != 0 && self.sans.h_advance_unscaled(id) > 0.0
    }

    /// The same text gives the same `Arc`, by which a scene knows that it has not changed.
    pub fn line(&mut self, text: &str, face: Face, size: i32) -> Arc<Line> {
        if let Some(line) = self.lines.get(&(face, size)).and_then(|lines| lines.get(text)) {
            return line.clone();
        }
        // A running clock makes new lines without end.
        if self.lines_cached >= MOST_CACHED / 8 {
            self.lines = HashMap::default();
            self.lines_cached = 0;
        }
        let mut pen = 0.0_f32;
        let mut ink = Rect::default();
        let mut glyphs = Vec::new();
        for letter in text.chars() {
            let glyph = self.glyph(letter, face, size);
            let x = pen.round() as i32;
            ink = ink.union(glyph.place.moved(x, 0));
            pen += glyph.advance;
            glyphs.push((x, glyph));
        }
        let line = Arc::new(Line { glyphs, width: pen.round() as i32, ink });
        self.lines.entry((face, size)).or_default().insert(text.to_owned(), line.clone());
        self.lines_cached += 1;
        line
    }

    /// How far the letter moves the pen.
    pub fn advance(&mut self, letter: char, face: Face, size: i32) -> f32 {
        self.glyph(letter, face, size).advance
    }

    fn glyph(&mut self, letter: char, face: Face, size: i32) -> Arc<Glyph> {
        if let Some(glyph) = self.glyphs.get(&(face, size, letter)) {
            return glyph.clone();
        }
        if self.glyphs.len() >= MOST_CACHED {
            self.glyphs.clear();
        }
        let glyph = Arc::new(self.rasterise(letter, face, size));
        self.glyphs.insert((face, size, letter), glyph.clone());
        glyph
    }

    fn rasterise(&self, letter: char, face: Face, size: i32) -> Glyph {
        // The height of each font's capitals, in ems.
        const PIXEL: f32 = 7.0 / 16.0;
        const SANS: f32 = 0.714;
        const JAPANESE: f32 = 0.76;
        if let Some((_, rows)) = SIGNS.iter().find(|(sign, _)| *sign == letter) {
            return sign(rows, ((size + 3) / Face::PIXEL_CAPS).max(1), size);
        }
        let has = |font: &FontArc| font.glyph_id(letter).0 != 0;
        let size = size as f32;
        if face == Face::Pixel && has(&self.pixel) {
            outline(&self.pixel, letter, size / PIXEL)
        } else if has(&self.sans) {
            outline(&self.sans, letter, size / SANS)
        } else if let Some(font) = self.japanese().filter(|font| has(font)) {
            outline(font, letter, size / JAPANESE)
        } else {
            self.rasterise('?', face, size as i32)
        }
    }

    fn japanese(&self) -> Option<&FontArc> {
        self.has_needed_japanese.set(true);
        let font =
            if self.is_search_deferred { self.japanese.get()? } else { self.japanese.get_or_init(JapaneseFont::find) };
        font.0.as_ref()
    }
}

fn outline(font: &FontArc, letter: char, em: f32) -> Glyph {
    let scale = PxScale::from(em * font.height_unscaled() / font.units_per_em().unwrap_or(1000.0));
    let id = font.glyph_id(letter);
    let advance = font.as_scaled(scale).h_advance(id);
    let Some(outline) = font.outline_glyph(id.with_scale(scale)) else {
        return Glyph { place: Rect::default(), coverage: Vec::new(), advance };
    };
    let bounds = outline.px_bounds();
    let place = Rect::new(bounds.min.x as i32, bounds.min.y as i32, bounds.width() as i32, bounds.height() as i32);
    let mut coverage = vec![0; place.area() as usize];
    outline.draw(|x, y, cover| coverage[(y * place.width as u32 + x) as usize] = (cover * 255.0).round() as u8);
    Glyph { place, coverage, advance }
}

fn sign(rows: &[&str; 7], dot: i32, size: i32) -> Glyph {
    let (width, height) = (rows[0].len() as i32 * dot, 7 * dot);
    let is_ink = |x: i32, y: i32| rows[(y / dot) as usize].as_bytes()[(x / dot) as usize] == b'#';
    let coverage = (0..width * height).map(|index| 255 * u8::from(is_ink(index % width, index / width))).collect();
    Glyph { place: Rect::new(0, -(size + height) / 2, width, height), coverage, advance: (width + dot) as f32 }
}
