//! Builds one frame's scene from calls in layout units.

use std::sync::Arc;

use super::backdrop::{self, SceneryView};
use super::blocks::SpriteStyle;
use super::viewport::{CellGrid, DOT};
use super::{Colors, Joins, Picture, RenderCache, Texts, Theme, Tile, Viewport};
use crate::gfx::{Color, Face, Item, Panel, PixelSize, Rect, Scene, TextStyle};
use crate::input::Intent;
use crate::settings::Preferences;

/// In front of a backdrop. Any other card is opaque.
const CARD_OPACITY: u8 = 242;
/// The index of the second of [`SceneryView::panels`], with which a scene starts.
const SPECKS_PANEL: usize = 1;

#[derive(Clone, Copy, PartialEq)]
pub struct TextSize {
    /// The height of a capital letter. The pixel face takes the nearest that is made of whole dots.
    pub caps: i32,
    pub is_bold: bool,
}

impl TextSize {
    pub const BODY: Self = Self { caps: 14, is_bold: false };
    pub const STRONG: Self = Self { caps: 14, is_bold: true };
    pub const LARGE: Self = Self { caps: 21, is_bold: false };
    pub const HUGE: Self = Self { caps: 26, is_bold: true };
    pub const GIANT: Self = Self { caps: 38, is_bold: true };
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
    /// Texts that were given an ellipsis.
    pub shortened: Vec<String>,
    /// Every line that was drawn.
    #[cfg(test)]
    pub texts: Vec<String>,
}

impl Frame {
    fn new(scene: Scene, viewport: Viewport) -> Self {
        Self {
            scene,
            viewport,
            hotspots: Vec::new(),
            selected_row: None,
            overflows: Vec::new(),
            shortened: Vec::new(),
            #[cfg(test)]
            texts: Vec::new(),
        }
    }
}

/// What the player's settings make of a frame.
#[derive(Clone, Copy)]
pub struct Appearance<'a> {
    pub theme: &'a Arc<Theme>,
    /// None if it is turned off. The theme may have none in any case.
    pub scenery: Option<SceneryView>,
    pub texts: Texts,
    pub preferences: Preferences,
}

pub struct Painter<'a> {
    pub theme: &'a Theme,
    pub texts: Texts,
    pub preferences: Preferences,
    pub colors: Colors,
    /// The whole window.
    pub area: Rect,
    /// The place that is on show.
    pub scenery: Option<SceneryView>,
    /// Whether a place or a picture lies behind, on which bare text could not be read.
    pub has_backdrop: bool,
    /// The cards and fields, in pixels. No speck is drawn behind them.
    covers: Vec<Rect>,
    card_opacity: u8,
    sprite_style: SpriteStyle,
    cache: &'a mut RenderCache,
    frame: Frame,
}

/// Panels and shapes.
impl<'a> Painter<'a> {
    /// It starts with the backdrop drawn.
    pub fn new(cache: &'a mut RenderCache, appearance: Appearance<'a>, window: PixelSize) -> Self {
        let Appearance { theme, texts, preferences, .. } = appearance;
        let viewport = Viewport { snaps: theme.face == Face::Pixel, ..Viewport::of(window) };
        let patterns = theme.patterns || preferences.patterns;
        let sprite_style = SpriteStyle { theme: theme.clone(), dot: viewport.dot, patterns };
        cache.use_style(&sprite_style);
        let whole = Rect::new(0, 0, window.width, window.height);
        let scenery = appearance.scenery.filter(|_| theme.has_places());
        let panels = match (scenery, &theme.pictures.backdrop) {
            (Some(scenery), _) => scenery.panels(cache, whole, viewport.dot).into(),
            (None, Some(picture)) if appearance.scenery.is_some() => vec![backdrop::own_picture(picture, whole)],
            (None, _) => Vec::new(),
        };
        let colors = match scenery {
            Some(scenery) if theme.takes_tint => theme.colors.tinted_by(scenery.place),
            _ => theme.colors,
        };
        let has_backdrop = !panels.is_empty();
        let scene = Scene { width: window.width, height: window.height, backdrop: theme.colors.backdrop, panels };
        Self {
            theme,
            texts,
            preferences,
            colors,
            area: viewport.area,
            scenery,
            has_backdrop,
            covers: Vec::new(),
            card_opacity: if has_backdrop { CARD_OPACITY } else { u8::MAX },
            sprite_style,
            cache,
            frame: Frame::new(scene, viewport),
        }
    }

    pub fn finish(mut self) -> Frame {
        if self.scenery.is_some() {
            backdrop::hide_covered(&mut self.frame.scene.panels[SPECKS_PANEL], &self.covers);
        }
        self.frame
    }

    /// What is drawn from now on lies this much lower. The pointer finds it where it will come to rest.
    pub fn slide(&mut self, down: i32) {
        self.frame.viewport.slide = down;
    }

    /// Layout units in pixels.
    pub fn scale(&self, length: i32) -> i32 {
        self.frame.viewport.scale(length)
    }

    /// What is drawn from now on goes into this panel.
    pub fn panel(&mut self, area: Rect, background: Color) {
        self.panel_in_pixels(self.frame.viewport.to_pixels(area), background);
    }

    pub fn panel_in_pixels(&mut self, area: Rect, background: Color) {
        if background != Color::CLEAR {
            self.covers.push(area);
        }
        self.frame.scene.panels.push(Panel { area, background, items: Vec::new() });
    }

    /// A panel through which whatever lies under it shows.
    pub fn transparent_panel(&mut self, area: Rect) {
        self.panel(area, Color::CLEAR);
    }

    /// Stands in for a panel that is absent, so that those after it keep their index and are not drawn again.
    pub fn placeholder_panel(&mut self) {
        self.transparent_panel(Rect::default());
    }

    /// Lets what sticks out of the last panel show in `area`, which is in pixels.
    pub fn spill_into(&mut self, area: Rect) {
        let Some(panel) = self.frame.scene.panels.last() else { return };
        let items = panel.items.iter().filter(|item| item.bounds().overlap(area).is_some()).cloned().collect();
        self.frame.scene.panels.push(Panel { area, background: Color::CLEAR, items });
    }

    /// A card whose border shows only in front of a backdrop.
    pub fn plate(&mut self, area: Rect) {
        self.card_with_border(area, if self.has_backdrop { self.colors.border } else { self.colors.backdrop }, DOT);
    }

    pub fn card(&mut self, area: Rect) {
        self.card_with_border(area, self.colors.border, DOT);
    }

    pub fn accent_card(&mut self, area: Rect) {
        self.card_with_border(area, self.colors.accent, DOT);
    }

    /// A panel with a border and cut corners.
    pub fn card_with_border(&mut self, area: Rect, border: Color, thickness: i32) {
        self.transparent_panel(area.inset(-DOT, -DOT));
        if self.has_backdrop {
            self.outline(area.inset(-DOT, -DOT), DOT, self.colors.field.faded(150));
        }
        self.cover(area.inset(DOT, DOT), self.colors.backdrop.faded(self.card_opacity));
        self.outline(area, thickness, border);
    }

    /// A fill behind which nothing moves.
    pub fn cover(&mut self, area: Rect, color: Color) {
        self.covers.push(self.frame.viewport.to_pixels(area));
        self.fill(area, color);
    }

    /// A frame just inside the area, without the dots at its corners.
    pub fn outline(&mut self, area: Rect, thickness: i32, color: Color) {
        for edge in area.edges(thickness, DOT) {
            self.fill(edge, color);
        }
    }

    /// Darkens everything so far, and puts it out of the pointer's reach.
    pub fn dim(&mut self) {
        let scene = &mut self.frame.scene;
        let area = Rect::new(0, 0, scene.width, scene.height);
        let background = Color::BLACK.faded(if self.has_backdrop { 110 } else { 160 });
        scene.panels.push(Panel { area, background, items: Vec::new() });
        self.frame.hotspots.clear();
        // The dimmed text would show through a translucent card.
        self.card_opacity = u8::MAX;
    }

    pub fn hotspot(&mut self, area: Rect, intent: Intent) {
        self.frame.hotspots.push(Hotspot { area, intent });
    }

    pub fn note_selected_row(&mut self, name: &str) {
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
        let whole = area.centred(columns * cell, rows * cell);
        CellGrid { x: self.frame.viewport.snap(whole.x), y: self.frame.viewport.snap(whole.y), cell }
    }

    /// `place` is a square, in pixels.
    pub fn tile(&mut self, place: Rect, tile: Tile, joins: Joins) {
        let texture = self.cache.sprite(tile, joins, place.width, &self.sprite_style);
        self.push(Item::Sprite { texture, x: place.x, y: place.y });
    }

    /// In the middle of the area, as large as fits in whole dots.
    pub fn picture(&mut self, area: Rect, picture: Picture) {
        let texture = self.cache.picture(picture, self.theme);
        let PixelSize { width, height } = texture.bounds().size();
        let scale = DOT * (area.width / DOT / width).min(area.height / DOT / height).max(1);
        let grid = self.centred_grid(area, width, height, scale);
        let place = grid.cells(0, 0, width, height);
        self.push(Item::Picture { texture, place, shown: place });
    }
}

/// Text.
impl Painter<'_> {
    /// The height of a line of body text.
    pub const LINE: i32 = 26;

    fn style(&self, size: TextSize) -> TextStyle {
        let (face, dot) = (self.theme.face, self.frame.viewport.dot);
        let dots = (size.caps + Face::PIXEL_CAPS) / (Face::PIXEL_CAPS * DOT);
        let caps = if face == Face::Pixel { dots * Face::PIXEL_CAPS * dot } else { size.caps * dot / DOT };
        TextStyle { face, caps, is_bold: size.is_bold }
    }

    /// In layout units, in this theme's face.
    pub fn cap_height(&self, size: TextSize) -> i32 {
        self.style(size).caps * DOT / self.frame.viewport.dot
    }

    /// In layout units, rounded up to whole dots.
    pub fn text_width(&mut self, size: TextSize, text: &str) -> i32 {
        let width = self.cache.typesetter.line(text, self.style(size)).width;
        let dot = self.frame.viewport.dot;
        (width + dot - 1) / dot * DOT
    }

    /// The first of the sizes at which the text fits, or else that of body text.
    pub fn size_that_fits(&mut self, sizes: &[TextSize], text: &str, width: i32) -> TextSize {
        sizes.iter().copied().find(|&size| self.text_width(size, text) <= width).unwrap_or(TextSize::BODY)
    }

    /// One line, with its capitals centred on the area's height. Too long, it is made smaller and then cut.
    pub fn text(&mut self, area: Rect, align: Align, size: TextSize, color: Color, text: &str) {
        #[cfg(test)]
        self.frame.texts.push(text.into());
        let viewport = self.frame.viewport;
        let area = viewport.to_pixels(area);
        let mut style = self.style(size);
        let mut line = self.cache.typesetter.line(text, style);
        if line.width > area.width {
            self.frame.overflows.push(text.into());
            style = self.squeezed(style, text, area.width);
            let kept = self.fitting_length(text, style, area.width);
            line = self.cache.typesetter.line(&text[..kept], style);
        }
        let is_in_panel = self.frame.scene.panels.last().is_some_and(|panel| panel.area.overlap(area).is_some());
        if !is_in_panel && !text.is_empty() {
            self.frame.overflows.push(text.into());
        }
        let x = match align {
            Align::Left => area.x,
            Align::Centre => area.x + (area.width - line.width + viewport.dot) / 2,
            Align::Right => area.right() - line.width,
        };
        let baseline = viewport.snap(area.y + (area.height + style.caps) / 2);
        self.push(Item::Text { line, x: viewport.snap(x), baseline, color });
    }

    /// A smaller style in which the text fits `width` pixels, but no less than two thirds of the size.
    fn squeezed(&mut self, style: TextStyle, text: &str, width: i32) -> TextStyle {
        // Only the sans face comes in every size.
        let sans = TextStyle { face: Face::Sans, ..style };
        let full_width = self.cache.typesetter.line(text, sans).width.max(1);
        TextStyle { caps: (sans.caps * width / full_width).clamp(sans.caps * 2 / 3, sans.caps).max(1), ..sans }
    }

    /// One line of body text.
    pub fn label(&mut self, area: Rect, align: Align, color: Color, text: &str) {
        self.text(area, align, TextSize::BODY, color, text);
    }

    /// One line of text from outside, which ends in an ellipsis if it is too long.
    pub fn text_with_ellipsis(&mut self, area: Rect, align: Align, size: TextSize, color: Color, text: &str) {
        if self.text_width(size, text) <= area.width {
            return self.text(area, align, size, color, text);
        }
        self.frame.shortened.push(text.into());
        let room = area.width - self.text_width(size, "…") - DOT;
        let kept = self.fitting_length(text, self.style(size), self.scale(room));
        self.text(area, align, size, color, &format!("{}…", text[..kept].trim_end()));
    }

    /// The bytes of `text` that fit in `width` pixels.
    fn fitting_length(&mut self, text: &str, style: TextStyle, width: i32) -> usize {
        let mut pen = 0.0;
        for (index, letter) in text.char_indices() {
            pen += self.cache.typesetter.advance(letter, style);
            if pen > width as f32 {
                return index;
            }
        }
        text.len()
    }

    /// Breaks at spaces, or anywhere in Japanese except before its punctuation.
    pub fn wrap<'t>(&mut self, mut text: &'t str, width: i32) -> Vec<&'t str> {
        const FIRST_KANA: char = '\u{3041}';
        let style = self.style(TextSize::BODY);
        let mut lines = Vec::new();
        while let Some(first) = text.chars().next() {
            let fits = self.fitting_length(text, style, self.scale(width - DOT)).max(first.len_utf8());
            let may_start_line =
                |&(_, letter): &(usize, char)| letter == ' ' || (letter >= FIRST_KANA && !"ー）".contains(letter));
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
            self.label(area.take_top(Self::LINE), align, color, line);
        }
        area
    }
}
