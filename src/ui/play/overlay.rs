//! The frame of a pause or a result.

use super::GameLayout;
use crate::gfx::{Color, Rect};
use crate::ui::{Align, Painter, TextSize};

const HEADING_HEIGHT: i32 = 56;

/// Dims the picture, writes a heading, and returns an area under it for more: of this size, if the window allows.
pub fn overlay(painter: &mut Painter, layout: &GameLayout, heading: &str, width: i32, height: i32) -> Rect {
    painter.dim();
    let room = painter.area.inset(24, 12);
    let mut body = room.centred(width.min(room.width), (HEADING_HEIGHT + height).min(room.height));
    let is_original_look = layout.is_original_look(painter.theme);
    if is_original_look {
        // The original writes its heading in the very middle. It is higher only if what follows needs the room.
        body.y = ((painter.area.height - HEADING_HEIGHT) / 2).min(room.bottom() - body.height);
        painter.colors = painter.colors.on_dim();
        painter.transparent_panel(body.inset(-16, -8));
    } else {
        painter.card(body.inset(-16, -4));
    }
    let heading_area = body.take_top(HEADING_HEIGHT);
    if is_original_look && height > 0 {
        painter.fill(body.inset(-16, -4).moved(0, 4), Color::rgb(0x14_1414));
    }
    painter.text(heading_area, Align::Centre, TextSize::HUGE, painter.colors.text, heading);
    body
}
