//! Builds one frame's scene from calls in layout units.

use std::sync::Arc;

use foldhash::HashMap;

use super::blocks::{self, Tile};
use super::viewport::CellGrid;
use super::{BLOCK, Extent, Palette, Texts, Theme, Viewport};
use crate::gfx::{Color, Face, Item, Panel, PixelSize, Rect, Scene, Texture, Typesetter};
use crate::input::Intent;
use crate::settings::Preferences;

/// What outlives a frame: glyphs and sprites.
#[derive(Default)]
pub struct RenderCache {
    pub typesetter: Typesetter,
    sprites: HashMap<(Tile, i32), Arc<Texture>>,
    sprites_for: SpriteStyle,
}

#[derive(Default, PartialEq)]
struct SpriteStyle {
    theme: String,
    block: i32,
    patterns: bool,
}

/// The height of a capital letter.
#[derive(Clone, Copy, PartialEq)]
pub struct TextSize(pub i32);

impl TextSize {
    pub const BODY: Self = Self(14);
    pub const LARGE: Self = Self(21);
    pub const HUGE: Self = Self(28);
}

#[derive(Clone, Copy, PartialEq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// What a click in an area, in layout units, does.
pub struct Hotspot {
    pub area: Rect,
    pub intent: Intent,
}

pub struct Frame {
    pub scene: Scene,
    pub viewport: Viewport,
    /// Back to front.
    pub hotspots: Vec<Hotspot>,
    /// The name of the menu row that is selected.
    pub selected_row: Option<String>,
    /// Texts that had to be squeezed or cut, or that lie outside their panel.
    pub overflows: Vec<String>,
}

pub struct Painter<'a> {
    pub theme: &'a Theme,
    pub texts: Texts,
    pub preferences: Preferences,
    pub palette: Palette,
    /// The whole layout.
    pub area: Rect,
    cache: &'a mut RenderCache,
    frame: Frame,
}

impl<'a> Painter<'a> {
    /// Centres the layout in the window.
    pub fn new(
        cache: &'a mut RenderCache,
        theme: &'a Theme,
        texts: Texts,
        preferences: Preferences,
        extent: Extent,
        window: PixelSize,
    ) -> Self {
        let viewport = Viewport::fit(extent, window);
        let block = viewport.block;
        let sprites_for =
            SpriteStyle { theme: theme.name.clone(), block, patterns: theme.patterns || preferences.patterns };
        if cache.sprites_for != sprites_for {
            cache.sprites = HashMap::default();
            cache.sprites_for = sprites_for;
        }
        let scene =
            Scene { width: window.width, height: window.height, backdrop: theme.colors.backdrop, panels: Vec::new() };
        let frame = Frame { scene, viewport, hotspots: Vec::new(), selected_row: None, overflows: Vec::new() };
        Self { theme, texts, preferences, palette: Palette::of(theme), area: extent.area(), cache, frame }
    }

    pub fn finish(self) -> Frame {
        self.frame
    }

    pub fn scale(&self, length: i32) -> i32 {
        self.frame.viewport.scale(length)
    }

    /// What is drawn from now on goes into this panel.
    pub fn panel(&mut self, area: Rect, background: Color) {
        self.panel_in_pixels(self.frame.viewport.to_pixels(area), background);
    }

    pub fn panel_in_pixels(&mut self, area: Rect, background: Color) {
        self.frame.scene.panels.push(Panel { area, background, items: Vec::new() });
    }

    /// A panel through which whatever lies under it shows.
    pub fn transparent_panel(&mut self, area: Rect) {
        self.panel(area, Color::CLEAR);
    }

    /// Lets what sticks out of the last panel show in `area`, which is in pixels.
    pub fn spill_into(&mut self, area: Rect) {
        let Some(panel) = self.frame.scene.panels.last() else { return };
        let items = panel.items.iter().filter(|item| item.bounds().overlap(area).is_some()).cloned().collect();
        self.frame.scene.panels.push(Panel { area, background: Color::CLEAR, items });
    }

    /// A panel with a border and cut corners.
    pub fn card(&mut self, area: Rect, background: Color) {
        self.panel(area, background);
        let area = self.frame.viewport.to_pixels(area);
        let line = self.scale(2).max(1);
        let (across, down) = (area.inset(line, 0), area.inset(0, line));
        let edges = [
            { across }.take_top(line),
            { across }.take_bottom(line),
            { down }.take_left(line),
            { down }.take_right(line),
        ];
        edges.into_iter().for_each(|edge| self.fill_pixels(edge, self.theme.colors.border));
    }

    /// Darkens everything so far, and puts it out of the pointer's reach.
    pub fn dim(&mut self) {
        let scene = &self.frame.scene;
        self.panel_in_pixels(Rect::new(0, 0, scene.width, scene.height), Color::BLACK.faded(160));
        self.frame.hotspots.clear();
    }

    pub fn hotspot(&mut self, area: Rect, intent: Intent) {
        self.frame.hotspots.push(Hotspot { area, intent });
    }

    pub(super) fn note_selected_row(&mut self, name: &str) {
        self.frame.selected_row = Some(name.into());
    }

    fn push(&mut self, item: Item) {
        if let Some(panel) = self.frame.scene.panels.last_mut() {
            panel.items.push(item);
        }
    }

    pub fn fill(&mut self, area: Rect, color: Color) {
        self.fill_pixels(self.frame.viewport.to_pixels(area), color);
    }

    pub fn fill_pixels(&mut self, area: Rect, color: Color) {
        self.push(Item::Fill(area, color));
    }

    pub fn grid(&self, x: i32, y: i32, cell: i32) -> CellGrid {
        let corner = self.frame.viewport.to_pixels(Rect::new(x, y, 0, 0));
        CellGrid { x: corner.x, y: corner.y, cell: self.scale(cell).max(1) }
    }

    /// A grid whose `columns` by `rows` cells lie in the middle of `area`.
    pub fn centred_grid(&self, area: Rect, columns: i32, rows: i32, cell: i32) -> CellGrid {
        let area = self.frame.viewport.to_pixels(area);
        let cell = self.scale(cell).max(1);
        CellGrid { x: area.x + (area.width - columns * cell) / 2, y: area.y + (area.height - rows * cell) / 2, cell }
    }

    /// `place` is a square, in pixels.
    pub fn tile(&mut self, place: Rect, tile: Tile) {
        let patterns = self.cache.sprites_for.patterns;
        let make = || Arc::new(blocks::sprite(tile, place.width, self.theme, patterns));
        let texture = self.cache.sprites.entry((tile, place.width)).or_insert_with(make).clone();
        self.push(Item::Sprite { texture, x: place.x, y: place.y });
    }

    /// The pixel face is rounded to a crisp size when one is near.
    fn text_pixels(&self, size: TextSize) -> i32 {
        let crisp = |caps: i32| (caps + Face::PIXEL_CAPS / 2) / Face::PIXEL_CAPS * Face::PIXEL_CAPS;
        let caps = if self.theme.face == Face::Pixel { crisp(size.0) } else { size.0 };
        let pixels = ((caps * self.frame.viewport.block + BLOCK / 2) / BLOCK).max(1);
        let is_near = (pixels * 85..=pixels * 108).contains(&(crisp(pixels) * 100));
        if self.theme.face == Face::Pixel && is_near { crisp(pixels) } else { pixels }
    }

    /// In layout units, rounded up.
    pub fn text_width(&mut self, size: TextSize, text: &str) -> i32 {
        let width = self.cache.typesetter.line(text, self.theme.face, self.text_pixels(size)).width;
        (width + 1) * BLOCK / self.frame.viewport.block + 1
    }

    /// One line, with its capitals centred on the area's height. Too long, it is made smaller and then cut.
    pub fn text(&mut self, area: Rect, align: Align, size: TextSize, color: Color, text: &str) {
        let area = self.frame.viewport.to_pixels(area);
        let face = self.theme.face;
        let wanted = self.text_pixels(size);
        let mut caps = wanted;
        let mut line = self.cache.typesetter.line(text, face, wanted);
        if line.width > area.width {
            self.frame.overflows.push(text.into());
            caps = (wanted * area.width / line.width.max(1)).max(wanted * 2 / 3).max(1);
            let kept = self.fitting_length(text, caps, area.width);
            line = self.cache.typesetter.line(&text[..kept], face, caps);
        }
        let is_in_panel = self.frame.scene.panels.last().is_some_and(|panel| panel.area.overlap(area).is_some());
        if !is_in_panel && !text.is_empty() {
            self.frame.overflows.push(text.into());
        }
        let x = match align {
            Align::Left => area.x,
            Align::Centre => area.x + (area.width - line.width) / 2,
            Align::Right => area.right() - line.width,
        };
        self.push(Item::Text { line, x, baseline: area.y + (area.height + caps) / 2, color });
    }

    /// The bytes of `text` that fit in `width` pixels.
    fn fitting_length(&mut self, text: &str, caps: i32, width: i32) -> usize {
        let mut pen = 0.0;
        for (index, letter) in text.char_indices() {
            pen += self.cache.typesetter.advance(letter, self.theme.face, caps);
            if pen > width as f32 {
                return index;
            }
        }
        text.len()
    }

    /// Breaks at spaces, or anywhere in Japanese except before its punctuation.
    pub fn wrap<'t>(&mut self, mut text: &'t str, width: i32) -> Vec<&'t str> {
        let (mut lines, caps) = (Vec::new(), self.text_pixels(TextSize::BODY));
        while let Some(first) = text.chars().next() {
            let fits = self.fitting_length(text, caps, self.scale(width) - 1).max(first.len_utf8());
            let may_start_line =
                |&(_, letter): &(usize, char)| letter == ' ' || (letter >= '\u{3041}' && !"ー）".contains(letter));
            let breaks = text.char_indices().skip(1).take_while(|&(index, _)| index <= fits).filter(may_start_line);
            let end = if fits == text.len() { fits } else { breaks.last().map_or(fits, |(index, _)| index) };
            lines.push(&text[..end]);
            text = text[end..].trim_start();
        }
        lines
    }

    /// Wrapped body text from the top of the area. Returns the part of the area below it.
    pub fn paragraph(&mut self, mut area: Rect, align: Align, color: Color, text: &str) -> Rect {
        for line in self.wrap(text, area.width) {
            if area.height < Self::LINE {
                self.frame.overflows.push(text.into());
                break;
            }
            self.text(area.take_top(Self::LINE), align, TextSize::BODY, color, line);
        }
        area
    }

    /// The height of a line of body text.
    pub const LINE: i32 = 26;
}
