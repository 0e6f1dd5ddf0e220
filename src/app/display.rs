//! Draws the screen on show, and remembers what the pointer can find in the last frame.

use super::ambience::Ambience;
use super::context::Context;
use super::screen::Screen;
use crate::gfx::{Canvas, Compositor, Rect};
use crate::input::Intent;
use crate::ui::{Appearance, Frame, Hotspot, Painter, RenderCache, Viewport, menu};

/// Where things were in the last frame.
pub struct PointerMap {
    pub viewport: Viewport,
    hotspots: Vec<Hotspot>,
}

impl PointerMap {
    /// What a click at a point, in layout units, does.
    pub fn intent_at(&self, x: i32, y: i32) -> Option<Intent> {
        self.hotspots.iter().rfind(|hotspot| hotspot.area.contains(x, y)).map(|hotspot| hotspot.intent)
    }
}

#[derive(Default)]
pub struct Display {
    pub cache: RenderCache,
    pub ambience: Ambience,
    compositor: Compositor,
    pointer_map: Option<PointerMap>,
    selected_row: Option<String>,
}

impl Display {
    pub fn describe(&mut self, screen: &dyn Screen, context: &Context) -> Frame {
        let status = screen.status(context);
        let appearance = Appearance {
            theme: context.theme(status.theme),
            scenery: self.ambience.scenery(&status, context),
            texts: context.texts,
            preferences: context.settings.preferences,
        };
        let mut painter = Painter::new(&mut self.cache, appearance, context.window);
        let colors = painter.colors;
        painter.slide(self.ambience.slide());
        screen.draw(&mut painter, context);
        painter.slide(0);
        painter.colors = colors;
        if let Some(message) = context.feedback.message() {
            menu::toast(&mut painter, message, status.window.is_playing);
        }
        painter.finish()
    }

    /// Returns the parts that changed. Unless `is_blank`, the canvas holds the last frame.
    pub fn draw(&mut self, screen: &dyn Screen, context: &Context, canvas: Canvas, is_blank: bool) -> Vec<Rect> {
        if is_blank {
            self.compositor.invalidate();
        }
        let Frame { scene, viewport, hotspots, selected_row, .. } = self.describe(screen, context);
        self.pointer_map = Some(PointerMap { viewport, hotspots });
        self.selected_row = selected_row;
        self.compositor.render(scene, canvas)
    }

    /// None before the first frame.
    pub fn pointer_map(&self) -> Option<&PointerMap> {
        self.pointer_map.as_ref()
    }

    pub fn forget_hotspots(&mut self) {
        if let Some(map) = &mut self.pointer_map {
            map.hotspots.clear();
        }
    }

    pub fn selected_row(&self) -> Option<&str> {
        self.selected_row.as_deref()
    }
}
