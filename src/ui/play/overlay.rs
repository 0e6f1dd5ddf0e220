//! The frame of a pause or a result.

use super::layout::{GameLayout, OverlayStyle};
use crate::gfx::{Color, Rect};
use crate::ui::{Align, Painter, Palette, TextSize};

const HEADING_HEIGHT: i32 = 56;

/// Dims the picture, writes a heading, and returns an area of this size under it for more.
pub fn overlay(painter: &mut Painter, layout: &GameLayout, heading: &str, width: i32, height: i32) -> Rect {
    painter.dim();
    let screen = painter.area;
    let whole_height = HEADING_HEIGHT + height;
    let top = match layout.overlay {
        OverlayStyle::Card => (screen.height - whole_height) / 2,
        // Higher than the middle only if what follows needs the room.
        OverlayStyle::OnScreen => ((screen.height - HEADING_HEIGHT) / 2).min(screen.height - whole_height - 8),
    };
    let whole = Rect::new((screen.width - width) / 2, top, width, whole_height);
    let mut body = whole;
    let heading_area = body.take_top(HEADING_HEIGHT);
    match layout.overlay {
        OverlayStyle::Card => painter.card(whole.inset(-16, -12), painter.theme.colors.backdrop),
        OverlayStyle::OnScreen => {
            painter.palette = Palette::ON_DIM;
            painter.transparent_panel(whole.inset(-16, -8));
            if height > 0 {
                painter.fill(body.inset(-16, -4).moved(0, 4), Color::rgb(0x14_1414));
            }
        }
    }
    painter.text(heading_area, Align::Centre, TextSize(26), painter.palette.text, heading);
    body
}
