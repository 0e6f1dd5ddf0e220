//! Version and credits.

use crate::app::context::Context;
use crate::app::screen::{Reply, Screen, ScreenEvent};
use crate::input::Intent;
use crate::ui::{Align, Painter, Text, home, menu};

pub struct About;

impl Screen for About {
    fn draw(&self, painter: &mut Painter, context: &Context) {
        let (colors, texts) = (painter.colors, context.texts);
        let mut area = menu::frame(painter, Text::TitleAbout, &[context.legend().back()], 680, 400);
        home::logo(painter, area.take_top(88));
        let version = texts.fill(Text::AboutVersion, &[&env!("CARGO_PKG_VERSION")]);
        painter.label(area.take_top(40), Align::Centre, colors.accent, &version);
        for (text, color) in [
            (Text::AboutGame, colors.text),
            (Text::AboutIndependent, colors.text),
            (Text::AboutSdl, colors.muted),
            (Text::AboutFonts, colors.muted),
            (Text::AboutCrates, colors.muted),
        ] {
            area = painter.paragraph(area, Align::Left, color, texts.get(text));
            area.take_top(8);
        }
    }

    fn handle(&mut self, event: ScreenEvent, _context: &mut Context) -> Reply {
        match event {
            ScreenEvent::Intent(Intent::Back | Intent::Confirm) => Reply::Back,
            _ => Reply::Ignored,
        }
    }
}
