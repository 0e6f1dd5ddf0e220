//! TTF text, with a cache of glyphs.

use std::cell::OnceCell;
use std::sync::Arc;

use ab_glyph::{Font, FontArc, FontVec, PxScale, ScaleFont};
use foldhash::HashMap;
use strum::{IntoStaticStr, VariantArray};

use super::{Canvas, Color, Rect};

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
    japanese: OnceCell<Option<FontArc>>,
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
        Self { japanese: OnceCell::from(None), ..Self::default() }
    }

    pub fn has_japanese(&self) -> bool {
        self.japanese().is_some()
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
        self.japanese.get_or_init(find_japanese_font).as_ref()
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

fn find_japanese_font() -> Option<FontArc> {
    const BEST_FIRST: [&str; 7] =
        ["Noto Sans CJK JP", "Noto Sans JP", "Hiragino", "Yu Gothic", "Meiryo", "IPA", "Gothic"];
    let mut system = fontdb::Database::new();
    system.load_system_fonts();
    let mut faces: Vec<_> = system.faces().collect();
    faces.sort_by_cached_key(|face| {
        let is_named = |wanted: &&str| face.families.iter().any(|(name, _)| name.contains(wanted));
        (BEST_FIRST.iter().position(is_named).unwrap_or(usize::MAX), face.weight.0.abs_diff(500))
    });
    let load = |data: &[u8], index: u32| {
        let font = ab_glyph::FontRef::try_from_slice_and_index(data, index).ok()?;
        let covers = "落ち物ゲ"
            .chars()
            .all(|letter| font.glyph_id(letter).0 != 0 && font.outline(font.glyph_id(letter)).is_some());
        covers.then(|| FontVec::try_from_vec_and_index(data.to_vec(), index).ok())?
    };
    faces.into_iter().find_map(|face| system.with_face_data(face.id, load)?).map(FontArc::new)
}
