//! Turns scenes into pixels, redrawing only what differs from the last one.

use std::rc::Rc;

use super::{Canvas, Color, Line, Rect, Texture};

/// Positions are on the screen, in pixels.
#[derive(Clone)]
pub enum Item {
    Fill(Rect, Color),
    Sprite { texture: Rc<Texture>, x: i32, y: i32 },
    Text { line: Rc<Line>, x: i32, baseline: i32, color: Color },
}

impl Item {
    fn bounds(&self) -> Rect {
        match self {
            Self::Fill(area, _) => *area,
            Self::Sprite { texture, x, y } => texture.bounds().moved(*x, *y),
            Self::Text { line, x, baseline, .. } => line.ink.moved(*x, *baseline),
        }
    }

    fn looks_like(&self, other: &Self) -> bool {
        self.bounds() == other.bounds()
            && match (self, other) {
                (Self::Fill(_, color), Self::Fill(_, other)) => color == other,
                (Self::Sprite { texture, .. }, Self::Sprite { texture: other, .. }) => Rc::ptr_eq(texture, other),
                (Self::Text { line, color, .. }, Self::Text { line: other, color: other_color, .. }) => {
                    Rc::ptr_eq(line, other) && color == other_color
                }
                _ => false,
            }
    }

    /// Draws the part within `clip` on the texture of a panel at `panel`.
    fn draw(&self, target: &mut Texture, panel: Rect, clip: Rect) {
        let Some(clip) = self.bounds().overlap(clip).map(|clip| clip.moved(-panel.x, -panel.y)) else { return };
        match self {
            Self::Fill(_, color) => target.fill(clip, *color),
            Self::Sprite { texture, x, y } => target.blit(texture, x - panel.x, y - panel.y, clip),
            Self::Text { line, x, baseline, color } => line.draw(target, x - panel.x, baseline - panel.y, *color, clip),
        }
    }
}

/// Items are drawn in order, and clipped to the panel.
#[derive(Clone)]
pub struct Panel {
    pub area: Rect,
    pub background: Color,
    pub items: Vec<Item>,
}

impl Panel {
    fn has_texture_of(&self, other: &Self) -> bool {
        (self.area, self.background, self.items.is_empty()) == (other.area, other.background, other.items.is_empty())
    }

    /// Adds the places where `self` and `old` may differ.
    fn note_changes(&self, old: &Self, damage: &mut Damage) {
        let same = |(new, old): &(&Item, &Item)| new.looks_like(old);
        let start = self.items.iter().zip(&old.items).take_while(same).count();
        let (new, old) = (&self.items[start..], &old.items[start..]);
        let end = new.iter().rev().zip(old.iter().rev()).take_while(same).count();
        let (new, old) = (&new[..new.len() - end], &old[..old.len() - end]);
        let differs = |index: usize| !(new.len() == old.len() && new[index].looks_like(&old[index]));
        for (index, item) in new.iter().enumerate().chain(old.iter().enumerate()) {
            if differs(index) {
                damage.add(item.bounds().overlap(self.area));
            }
        }
    }
}

#[derive(Clone, Default)]
pub struct Scene {
    pub width: i32,
    pub height: i32,
    pub backdrop: Color,
    /// Back to front.
    pub panels: Vec<Panel>,
}

/// Rectangles to redraw. Close ones are merged, since each has a cost of its own.
#[derive(Default)]
struct Damage(Vec<Rect>);

impl Damage {
    const MOST: usize = 16;

    fn add(&mut self, area: Option<Rect>) {
        let Some(mut area) = area else { return };
        let is_close = |one: Rect, other: Rect| one.union(other).area() * 4 <= (one.area() + other.area()) * 5;
        while let Some(index) = self.0.iter().position(|&other| is_close(area, other) || self.0.len() >= Self::MOST) {
            area = area.union(self.0.swap_remove(index));
        }
        self.0.push(area);
    }
}

#[derive(Default)]
pub struct Compositor {
    last: Scene,
    /// One for each panel; that of a panel without items is empty.
    textures: Vec<Texture>,
    is_stale: bool,
}

impl Compositor {
    /// Makes the next frame a whole one.
    pub fn invalidate(&mut self) {
        self.is_stale = true;
    }

    /// `screen` has the scene's size, and holds the last frame if it had that size too. Returns the parts that changed.
    pub fn render(&mut self, scene: Scene, screen: &mut Canvas) -> Vec<Rect> {
        let (last, mut damage) = (std::mem::take(&mut self.last), Damage::default());
        let whole = Rect::new(0, 0, scene.width, scene.height);
        let is_stale = std::mem::take(&mut self.is_stale);
        if is_stale || (scene.width, scene.height, scene.backdrop) != (last.width, last.height, last.backdrop) {
            damage.add(whole.overlap(whole));
        }
        self.textures.resize_with(scene.panels.len(), Texture::default);
        for gone in last.panels.iter().skip(scene.panels.len()) {
            damage.add(gone.area.overlap(whole));
        }
        for (index, (panel, texture)) in scene.panels.iter().zip(&mut self.textures).enumerate() {
            let mut changes = Damage::default();
            match last.panels.get(index) {
                Some(old) if panel.has_texture_of(old) && !is_stale => panel.note_changes(old, &mut changes),
                old => {
                    damage.add(old.and_then(|old| old.area.overlap(whole)));
                    changes.add(panel.area.overlap(panel.area));
                    let area = if panel.items.is_empty() { Rect::default() } else { panel.area };
                    texture.resize(area.width, area.height);
                    texture.set_opaque(panel.background.alpha() == 255);
                }
            }
            for area in changes.0 {
                texture.paint(area.moved(-panel.area.x, -panel.area.y), panel.background);
                panel.items.iter().for_each(|item| item.draw(texture, panel.area, area));
                damage.add(area.overlap(whole));
            }
        }
        self.last = scene;
        damage.0.iter().for_each(|&area| self.composite(area, screen));
        damage.0
    }

    /// Works in bands that stay in the processor's cache while the panels pile up on them.
    fn composite(&self, mut area: Rect, screen: &mut Canvas) {
        const BAND_PIXELS: i32 = 32 * 1024;
        while area.height > 0 {
            let band = area.take_top((BAND_PIXELS / area.width + 1).min(area.height));
            let hides_band = |panel: &Panel| panel.background.alpha() == 255 && panel.area.overlap(band) == Some(band);
            let lowest = self.last.panels.iter().rposition(hides_band);
            if lowest.is_none() {
                screen.paint(band, self.last.backdrop);
            }
            for (panel, texture) in self.last.panels.iter().zip(&self.textures).skip(lowest.unwrap_or(0)) {
                match panel.area.overlap(band) {
                    Some(part) if panel.items.is_empty() => screen.fill(part, panel.background),
                    Some(part) => screen.blit(texture, panel.area.x, panel.area.y, part),
                    None => {}
                }
            }
        }
    }
}
