//! Text in the pixel fonts or a TTF one, with a cache of glyphs.

use std::cell::{Cell, OnceCell};
use std::sync::Arc;

use ab_glyph::{Font, FontArc, PxScale, ScaleFont};
use foldhash::HashMap;
use strum::{IntoStaticStr, VariantArray};

use super::pixel_font::{PixelFont, ROWS_ABOVE_BASELINE};
use super::{Canvas, Color, JapaneseFont, Rect};

/// Bounds the memory that resizing the window can use up.
const MOST_GLYPHS: usize = 4000;
/// A running clock makes new lines without end.
const MOST_LINES: usize = 500;

/// In every face these come from the pixel font, since the others lack them.
const SIGNS: &str = "○□△←→↑↓◀▶▲▼★☆✓";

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TextStyle {
    pub face: Face,
    /// The height of a capital letter in pixels, which keeps the faces interchangeable.
    pub caps: i32,
    /// The sans face is always bold.
    pub is_bold: bool,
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

pub struct Typesetter {
    sans: FontArc,
    /// The system's font, looked for only when it is first needed.
    japanese: OnceCell<JapaneseFont>,
    /// Whether that font comes through `set_japanese`. Until it does, its letters show as `?`.
    is_search_deferred: bool,
    has_needed_japanese: Cell<bool>,
    glyphs: HashMap<(TextStyle, char), Arc<Glyph>>,
    lines: HashMap<TextStyle, HashMap<String, Arc<Line>>>,
    lines_cached: usize,
}

impl Default for Typesetter {
    fn default() -> Self {
        Self {
            sans: FontArc::try_from_slice(notosans::BOLD_TTF).expect("the embedded font is valid"),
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

    /// Leaves the slow search for a Japanese font to the caller, who then calls `set_japanese`.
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

    /// Whether the embedded font has the letter, with a width of its own.
    pub fn can_always_draw(&self, letter: char) -> bool {
        let id = self.sans.glyph_id(letter);
        id.0 != 0 && self.sans.h_advance_unscaled(id) > 0.0
    }

    /// The same text gives the same `Arc`, by which a scene knows that it has not changed.
    pub fn line(&mut self, text: &str, style: TextStyle) -> Arc<Line> {
        if let Some(line) = self.lines.get(&style).and_then(|lines| lines.get(text)) {
            return line.clone();
        }
        if self.lines_cached >= MOST_LINES {
            self.lines = HashMap::default();
            self.lines_cached = 0;
        }
        let mut pen = 0.0_f32;
        let mut ink = Rect::default();
        let mut glyphs = Vec::new();
        for letter in text.chars() {
            let glyph = self.glyph(letter, style);
            let x = pen.round() as i32;
            ink = ink.union(glyph.place.moved(x, 0));
            pen += glyph.advance;
            glyphs.push((x, glyph));
        }
        let line = Arc::new(Line { glyphs, width: pen.round() as i32, ink });
        self.lines.entry(style).or_default().insert(text.to_owned(), line.clone());
        self.lines_cached += 1;
        line
    }

    /// How far the letter moves the pen.
    pub fn advance(&mut self, letter: char, style: TextStyle) -> f32 {
        self.glyph(letter, style).advance
    }

    fn glyph(&mut self, letter: char, style: TextStyle) -> Arc<Glyph> {
        if let Some(glyph) = self.glyphs.get(&(style, letter)) {
            return glyph.clone();
        }
        if self.glyphs.len() >= MOST_GLYPHS {
            self.glyphs.clear();
        }
        let glyph = Arc::new(self.rasterise(letter, style));
        self.glyphs.insert((style, letter), glyph.clone());
        glyph
    }

    fn rasterise(&self, letter: char, style: TextStyle) -> Glyph {
        // The height of each font's capitals, in ems.
        const SANS: f32 = 0.714;
        const JAPANESE: f32 = 0.76;
        let pixel_font = if style.is_bold { PixelFont::BOLD } else { PixelFont::PLAIN };
        let prefers_pixels = style.face == Face::Pixel || SIGNS.contains(letter);
        let has = |font: &FontArc| font.glyph_id(letter).0 != 0;
        if prefers_pixels && let Some(rows) = pixel_font.glyph(letter) {
            enlarge(&rows, style.caps)
        } else if has(&self.sans) {
            outline(&self.sans, letter, style.caps as f32 / SANS)
        } else if let Some(font) = self.japanese().filter(|font| has(font)) {
            let glyph = outline(font, letter, style.caps as f32 / JAPANESE);
            // The system's font is thin and soft beside ours.
            let extra = if style.is_bold { style.caps / 14 } else { style.caps / 28 };
            if style.face == Face::Pixel { harden(&glyph, extra) } else { glyph }
        } else {
            self.rasterise('?', style)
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

/// The glyph with sharper edges, and upright strokes that are `extra` pixels thicker.
fn harden(glyph: &Glyph, extra: i32) -> Glyph {
    let Rect { width, height, .. } = glyph.place;
    let cover = |x: i32, y: i32| if (0..width).contains(&x) { glyph.coverage[(y * width + x) as usize] } else { 0 };
    let thickened = |x: i32, y: i32| (x - extra..=x).map(|x| cover(x, y)).max().unwrap_or(0);
    let coverage =
        (0..height).flat_map(|y| (0..width + extra).map(move |x| thickened(x, y).saturating_sub(32).saturating_mul(2)));
    Glyph { place: Rect { width: width + extra, ..glyph.place }, coverage: coverage.collect(), advance: glyph.advance }
}

/// Scales a pixel glyph by the whole number that comes nearest to `caps`, and centres it on that height.
fn enlarge(rows: &[&str], caps: i32) -> Glyph {
    let dot = ((caps + Face::PIXEL_CAPS / 2) / Face::PIXEL_CAPS).max(1);
    let width = rows[0].len() as i32 * dot;
    let first = rows.iter().position(|row| row.contains('#')).unwrap_or(0);
    let rows = &rows[first..=rows.iter().rposition(|row| row.contains('#')).unwrap_or(0)];
    let height = rows.len() as i32 * dot;
    let is_ink = |x: i32, y: i32| rows[(y / dot) as usize].as_bytes()[(x / dot) as usize] == b'#';
    let coverage = (0..width * height).map(|index| 255 * u8::from(is_ink(index % width, index / width))).collect();
    let top = (first as i32 - ROWS_ABOVE_BASELINE) * dot - (caps - Face::PIXEL_CAPS * dot) / 2;
    Glyph { place: Rect::new(0, top, width, height), coverage, advance: (width + dot) as f32 }
}
