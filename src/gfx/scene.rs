//! The description of a frame, and where two of them differ. Positions are on the screen, in pixels.

use std::sync::Arc;

use super::{Canvas, Color, Line, Rect, Texture};

#[derive(Clone, Default)]
pub struct Scene {
    pub width: i32,
    pub height: i32,
    pub backdrop: Color,
    /// Back to front.
    pub panels: Vec<Panel>,
}

/// Items are drawn in order, and clipped to the panel.
#[derive(Clone)]
pub struct Panel {
    pub area: Rect,
    pub background: Color,
    pub items: Vec<Item>,
}

impl Panel {
    pub(super) fn is_opaque(&self) -> bool {
        self.background.alpha() == 255
    }

    /// A transparent panel only groups and clips its items, which are drawn on whatever lies under it.
    pub(super) fn is_transparent(&self) -> bool {
        self.background == Color::CLEAR
    }

    pub(super) fn has_area_and_background_of(&self, other: &Self) -> bool {
        (self.area, self.background) == (other.area, other.background)
    }

    /// The places where `self` and `old` may differ.
    pub(super) fn changes_since(&self, old: &Self) -> Damage {
        let same = |(new, old): &(&Item, &Item)| new.looks_like(old);
        let start = self.items.iter().zip(&old.items).take_while(same).count();
        let (new, old) = (&self.items[start..], &old.items[start..]);
        let end = new.iter().rev().zip(old.iter().rev()).take_while(same).count();
        let new = &new[..new.len() - end];
        let old = &old[..old.len() - end];
        let differs = |&(index, _): &(usize, &Item)| !(new.len() == old.len() && new[index].looks_like(&old[index]));
        let changed = new.iter().enumerate().chain(old.iter().enumerate()).filter(differs);
        Damage::within(self.area, changed.map(|(_, item)| item.bounds()))
    }

    pub(super) fn draw_items(&self, target: &mut Canvas, clip: Rect) {
        self.items.iter().for_each(|item| item.draw(target, clip));
    }
}

#[derive(Clone)]
pub enum Item {
    Fill(Rect, Color),
    Sprite {
        texture: Arc<Texture>,
        x: i32,
        y: i32,
    },
    /// Stretched to fill `place`. Only its part within `shown` is drawn.
    Picture {
        texture: Arc<Texture>,
        place: Rect,
        shown: Rect,
    },
    Text {
        line: Arc<Line>,
        x: i32,
        baseline: i32,
        color: Color,
    },
}

impl Item {
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Fill(area, _) => *area,
            Self::Sprite { texture, x, y } => texture.bounds().moved(*x, *y),
            Self::Picture { shown, .. } => *shown,
            Self::Text { line, x, baseline, .. } => line.ink.moved(*x, *baseline),
        }
    }

    fn looks_like(&self, other: &Self) -> bool {
        self.bounds() == other.bounds()
            && match (self, other) {
                (Self::Fill(_, color), Self::Fill(_, other)) => color == other,
                (Self::Sprite { texture, .. }, Self::Sprite { texture: other, .. }) => Arc::ptr_eq(texture, other),
                (Self::Picture { texture, place, .. }, Self::Picture { texture: other, place: other_place, .. }) => {
                    Arc::ptr_eq(texture, other) && place == other_place
                }
                (Self::Text { line, color, .. }, Self::Text { line: other, color: other_color, .. }) => {
                    Arc::ptr_eq(line, other) && color == other_color
                }
                _ => false,
            }
    }

    fn draw(&self, target: &mut Canvas, clip: Rect) {
        let Some(clip) = self.bounds().overlap(clip) else { return };
        match self {
            Self::Fill(_, color) => target.fill(clip, *color),
            Self::Sprite { texture, x, y } => target.blit(texture, *x, *y, clip),
            Self::Picture { texture, place, .. } => target.stretch(texture, *place, clip),
            Self::Text { line, x, baseline, color } => line.draw(target, *x, *baseline, *color, clip),
        }
    }
}

/// Rectangles to redraw. Close ones are merged, since each has a cost of its own.
pub(super) struct Damage(pub Vec<Rect>);

impl Damage {
    /// The most rectangles, which is enough for all of the scenery's specks.
    const MOST: usize = 128;
    /// Redrawing this many pixels costs about as much as one more rectangle.
    const OVERHEAD: i64 = 600;

    pub fn within(clip: Rect, areas: impl IntoIterator<Item = Rect>) -> Self {
        let is_close =
            |one: Rect, other: Rect| one.union(other).area() <= (one.area() + other.area()) * 5 / 4 + Self::OVERHEAD;
        let mut merged: Vec<Rect> = Vec::new();
        for mut area in areas.into_iter().filter_map(|area| area.overlap(clip)) {
            while let Some(index) = merged.iter().position(|&other| is_close(area, other) || merged.len() >= Self::MOST)
            {
                area = area.union(merged.swap_remove(index));
            }
            merged.push(area);
        }
        Self(merged)
    }
}
