//! Version and credits.

use crate::app::{Context, Screen, Step};
use crate::input::Intent;
use crate::ui::{Align, Painter, Size, hints, menu};

pub struct About;

impl Screen for About {
    fn draw(&self, painter: &mut Painter, context: &Context) {
        let mut area = painter.area.inset(8, 12);
        let ink = painter.ink;
        let texts = &context.texts;
        painter.bare_panel(area);
        menu::logo(painter, area.take_top(136));
        let version = texts.fill("about.version", &[&env!("CARGO_PKG_VERSION")]);
        painter.text(area.take_top(44), Align::Centre, Size::BODY, ink.accent, &version);
        hints::row(painter, area.take_bottom(hints::HEIGHT), &[context.menu_hint(&[Intent::Back], "hint.back")]);
        area = area.inset(24, 4);
        for (part, color) in [
            ("game", ink.text),
            ("independent", ink.text),
            ("sdl", ink.muted),
            ("fonts", ink.muted),
            ("crates", ink.muted),
        ] {
            area = painter.paragraph(area, Align::Left, color, texts.of("about", part));
            area.take_top(14);
        }
    }

    fn intent(&mut self, intent: Intent, _context: &mut Context) -> Step {
        if matches!(intent, Intent::Back | Intent::Confirm) { Step::Back } else { Step::Stay }
    }
}
