//! Builds one frame's scene from calls in layout units.

use foldhash::HashMap;
use std::sync::Arc;

use super::blocks::{self, Tile};
use super::{BLOCK, Extent, Texts, Theme};
use crate::gfx::{Color, Face, Item, Panel, Rect, Scene, Texture, Typesetter};
use crate::input::Intent;
use crate::store::Preferences;

/// What outlives a frame: glyphs and sprites.
#[derive(Default)]
pub struct Kit {
    pub typesetter: Typesetter,
    sprites: HashMap<(Tile, i32), Arc<Texture>>,
    sprites_for: Style,
}

#[derive(Default, PartialEq)]
struct Style {
    theme: String,
    block: i32,
    patterns: bool,
}

/// Where a layout lies in the window.
#[derive(Clone, Copy, Debug)]
pub struct Viewport {
    block: i32,
    x: i32,
    y: i32,
}

impl Viewport {
    fn scale(self, length: i32) -> i32 {
        (length * self.block).div_euclid(BLOCK)
    }

    /// Lines stay at least a pixel thick.
    fn to_pixels(self, area: Rect) -> Rect {
        let (left, top) = (self.scale(area.x), self.scale(area.y));
        let size = |start: i32, end: i32, length: i32| (self.scale(end) - start).max(length.min(1));
        Rect::new(
            self.x + left,
            self.y + top,
            size(left, area.right(), area.width),
            size(top, area.bottom(), area.height),
        )
    }

    pub fn to_layout(self, x: i32, y: i32) -> (i32, i32) {
        (((x - self.x) * BLOCK).div_euclid(self.block), ((y - self.y) * BLOCK).div_euclid(self.block))
    }
}

/// Equal square cells, in pixels.
#[derive(Clone, Copy)]
pub struct Grid {
    x: i32,
    y: i32,
    pub cell: i32,
}

impl Grid {
    /// Rows count down from the grid's corner.
    pub fn cells(self, column: i32, row: i32, columns: i32, rows: i32) -> Rect {
        Rect::new(self.x + column * self.cell, self.y + row * self.cell, columns * self.cell, rows * self.cell)
    }
}

/// The height of a capital letter.
#[derive(Clone, Copy, PartialEq)]
pub struct Size(pub i32);

impl Size {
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

/// The colours that widgets use.
#[derive(Clone, Copy)]
pub struct Ink {
    pub text: Color,
    pub muted: Color,
    pub accent: Color,
    pub on_accent: Color,
    pub panel: Color,
    pub good: Color,
    pub bad: Color,
}

impl Ink {
    /// For what is written over Classic's dimmed screen.
    pub const ON_DIM: Self = Self {
        text: Color::WHITE,
        muted: Color::rgb(0xE0_E0E0),
        accent: Color::WHITE,
        on_accent: Color::BLACK,
        panel: Color::rgb(0x2F_2F2F),
        good: Color::rgb(0xFF_F080),
        bad: Color::rgb(0xFF_A0A0),
    };

    pub fn of(theme: &Theme) -> Self {
        let super::theme::Colors { text, muted, accent, on_accent, panel, good, bad, .. } = theme.colors;
        Self { text, muted, accent, on_accent, panel, good, bad }
    }
}

pub struct Frame {
    pub scene: Scene,
    pub viewport: Viewport,
    /// What a click does, back to front, in layout units.
    pub hotspots: Vec<(Rect, Intent)>,
    /// Texts that had to be squeezed or cut.
    pub overflows: Vec<String>,
}

pub struct Painter<'a> {
    pub theme: &'a Theme,
    pub texts: &'a Texts,
    pub preferences: Preferences,
    pub ink: Ink,
    /// The whole layout.
    pub area: Rect,
    kit: &'a mut Kit,
    frame: Frame,
}

impl<'a> Painter<'a> {
    /// Centres the layout in a window of `width` by `height` pixels.
    pub fn new(
        kit: &'a mut Kit,
        theme: &'a Theme,
        texts: &'a Texts,
        preferences: Preferences,
        extent: Extent,
        (width, height): (i32, i32),
    ) -> Self {
        let block = extent.block_size_in(width, height);
        let viewport =
            Viewport { block, x: (width - extent.columns * block) / 2, y: (height - extent.rows * block) / 2 };
        let sprites_for = Style { theme: theme.name.clone(), block, patterns: theme.patterns || preferences.patterns };
        if kit.sprites_for != sprites_for {
            kit.sprites = HashMap::default();
            kit.sprites_for = sprites_for;
        }
        let scene = Scene { width, height, backdrop: theme.colors.backdrop, panels: Vec::new() };
        let frame = Frame { scene, viewport, hotspots: Vec::new(), overflows: Vec::new() };
        Self { theme, texts, preferences, ink: Ink::of(theme), area: extent.area(), kit, frame }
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

    /// A panel that blends into the backdrop.
    pub fn bare_panel(&mut self, area: Rect) {
        self.panel(area, self.theme.colors.backdrop);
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
        self.frame.hotspots.push((area, intent));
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

    pub fn grid(&self, x: i32, y: i32, cell: i32) -> Grid {
        let corner = self.frame.viewport.to_pixels(Rect::new(x, y, 0, 0));
        Grid { x: corner.x, y: corner.y, cell: self.scale(cell).max(1) }
    }

    /// A grid whose `columns` by `rows` cells lie in the middle of `area`.
    pub fn centred_grid(&self, area: Rect, columns: i32, rows: i32, cell: i32) -> Grid {
        let area = self.frame.viewport.to_pixels(area);
        let cell = self.scale(cell).max(1);
        Grid { x: area.x + (area.width - columns * cell) / 2, y: area.y + (area.height - rows * cell) / 2, cell }
    }

    /// `place` is a square, in pixels.
    pub fn tile(&mut self, place: Rect, tile: Tile) {
        let patterns = self.kit.sprites_for.patterns;
        let make = || Arc::new(blocks::sprite(tile, place.width, self.theme, patterns));
        let texture = self.kit.sprites.entry((tile, place.width)).or_insert_with(make).clone();
        self.push(Item::Sprite { texture, x: place.x, y: place.y });
    }

    /// The pixel face is rounded to a crisp size when one is near.
    fn text_pixels(&self, size: Size) -> i32 {
        let crisp = |caps: i32| (caps + Face::PIXEL_CAPS / 2) / Face::PIXEL_CAPS * Face::PIXEL_CAPS;
        let caps = if self.theme.face == Face::Pixel { crisp(size.0) } else { size.0 };
        let pixels = ((caps * self.frame.viewport.block + BLOCK / 2) / BLOCK).max(1);
        let is_near = (pixels * 85..=pixels * 108).contains(&(crisp(pixels) * 100));
        if self.theme.face == Face::Pixel && is_near { crisp(pixels) } else { pixels }
    }

    /// In layout units, rounded up.
    pub fn text_width(&mut self, size: Size, text: &str) -> i32 {
        let width = self.kit.typesetter.line(text, self.theme.face, self.text_pixels(size)).width;
        (width + 1) * BLOCK / self.frame.viewport.block + 1
    }

    /// One line, with its capitals centred on the area's height. Too long, it is made smaller and then cut.
    pub fn text(&mut self, area: Rect, align: Align, size: Size, color: Color, text: &str) {
        let area = self.frame.viewport.to_pixels(area);
        let face = self.theme.face;
        let wanted = self.text_pixels(size);
        let mut caps = wanted;
        let mut line = self.kit.typesetter.line(text, face, wanted);
        if line.width > area.width {
            self.frame.overflows.push(text.into());
            caps = (wanted * area.width / line.width.max(1)).max(wanted * 2 / 3).max(1);
            let kept = self.fitting_length(text, caps, area.width);
            line = self.kit.typesetter.line(&text[..kept], face, caps);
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
        let sticks_out = |&(_, letter): &(usize, char)| {
            pen += self.kit.typesetter.advance(letter, self.theme.face, caps);
            pen > width as f32
        };
        text.char_indices().find(sticks_out).map_or(text.len(), |(index, _)| index)
    }

    /// Breaks at spaces, or anywhere in Japanese except before its punctuation.
    pub fn wrap<'t>(&mut self, mut text: &'t str, width: i32) -> Vec<&'t str> {
        let (mut lines, caps) = (Vec::new(), self.text_pixels(Size::BODY));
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
            self.text(area.take_top(Self::LINE), align, Size::BODY, color, line);
        }
        area
    }

    /// The height of a line of body text.
    pub const LINE: i32 = 26;
}
