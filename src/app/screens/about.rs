//! Version and credits.

use crate::app::context::Context;
use crate::app::screen::{Reply, Screen, ScreenEvent};
use crate::input::Intent;
use crate::ui::{Align, Painter, Text, TextSize, hints, menu};

pub struct About;

impl Screen for About {
    fn draw(&self, painter: &mut Painter, context: &Context) {
        let mut area = painter.area.inset(8, 12);
        let palette = painter.palette;
        let texts = context.texts;
        painter.transparent_panel(area);
        menu::logo(painter, area.take_top(136));
        let version = texts.fill(Text::AboutVersion, &[&env!("CARGO_PKG_VERSION")]);
        painter.text(area.take_top(44), Align::Centre, TextSize::BODY, palette.accent, &version);
        hints::row(painter, area.take_bottom(hints::HEIGHT), &[context.legend().back()]);
        area = area.inset(24, 4);
        for (text, color) in [
            (Text::AboutGame, palette.text),
            (Text::AboutIndependent, palette.text),
            (Text::AboutSdl, palette.muted),
            (Text::AboutFonts, palette.muted),
            (Text::AboutCrates, palette.muted),
        ] {
            area = painter.paragraph(area, Align::Left, color, texts.get(text));
            area.take_top(14);
        }
    }

    fn handle(&mut self, event: ScreenEvent, _context: &mut Context) -> Reply {
        match event {
            ScreenEvent::Intent(Intent::Back | Intent::Confirm) => Reply::Back,
            _ => Reply::Ignored,
        }
    }
}
