//! A field's border, and the meters beside it.

use super::widget::{BORDER, FieldLayout};
use super::{BestView, GameView, is_stack_high};
use crate::game::{Block, PieceKind, Seat, Well};
use crate::gfx::{Color, Rect};
use crate::ui::viewport::{DOT, whole_dots};
use crate::ui::{Align, Painter, Text, TextSize};

const RACE_METER_WIDTH: i32 = 8;

/// `sag` is how far the field has sunk below its layout. The panel stays where it is.
pub fn draw(painter: &mut Painter, layout: &FieldLayout, sag: i32, view: &GameView, seat: Seat) {
    let colors = painter.colors;
    painter.transparent_panel(layout.outer().inset(-2 * BORDER, -3 * layout.cell));
    let field = layout.outer().moved(0, sag);
    let is_open_at_top = layout.margin > 0;
    if is_open_at_top {
        draw_ceiling(painter, field, layout.cell);
    }
    let has_no_border = layout.has_walls || (layout.is_classic && colors.border == colors.field);
    if has_no_border {
        return;
    }
    let well = view.game.well(seat);
    let is_in_play = !view.is_hidden && well.ending().is_none();
    let calm = if painter.has_backdrop { colors.border.mixed(colors.text, 110) } else { colors.border };
    let (color, thickness) = if is_in_play && is_stack_high(well) { (colors.bad, 2 * BORDER) } else { (calm, BORDER) };
    let mut outer = field.inset(-thickness, -thickness);
    let top = outer.take_top(thickness).inset(DOT, 0);
    let bottom = outer.take_bottom(thickness).inset(DOT, 0);
    let (left, right) = (outer.take_left(thickness), outer.take_right(thickness));
    for edge in [left, right, bottom] {
        painter.fill(edge, color);
    }
    if !is_open_at_top {
        painter.fill(top, color);
    }
    if is_in_play {
        draw_combo(painter, left, well, layout.cell);
        draw_combo(painter, right, well, layout.cell);
    }
}

/// A dashed line, above which a piece must not come to rest.
fn draw_ceiling(painter: &mut Painter, field: Rect, cell: i32) {
    if painter.has_backdrop {
        // New pieces appear up here, and must stand out from the sky.
        for (row, opacity) in [(1, 232), (2, 200)] {
            painter.fill(Rect { y: field.y - row * cell, height: cell, ..field }, painter.colors.field.faded(opacity));
        }
    }
    for column in 0..field.width / cell {
        let dash = Rect::new(field.x + column * cell, field.y - DOT, cell, DOT).inset(whole_dots(cell / 4), 0);
        painter.fill(dash, painter.colors.border);
    }
}

/// While a combo lasts, lights climb the sides: two rows for each clear.
fn draw_combo(painter: &mut Painter, mut side: Rect, well: &Well, cell: i32) {
    let clears = i32::from(well.chain().clears);
    if clears < 2 || !well.rules().scoring.names_bonuses() {
        return;
    }
    for _ in 0..(2 * clears).min(side.height / cell) {
        painter.fill(side.take_bottom(cell).inset(-DOT, DOT), painter.colors.good);
    }
}

/// A notch for each row, under their number. Those that the next lock would let in are red; the rest are narrower and
/// amber until they are ready.
pub fn draw_garbage_meter(painter: &mut Painter, meter: Rect, cell: i32, view: &GameView, seat: Seat) {
    let (colors, well) = (painter.colors, view.game.well(seat));
    let mut track = Rect { height: meter.height + BORDER, ..meter };
    painter.transparent_panel(track.inset(-12, 0));
    painter.fill(track, colors.border);
    track = track.inset(DOT, DOT);
    painter.fill(track, colors.field);
    track.height -= DOT;
    let (waiting, ready) = (well.incoming(), well.incoming_ready(view.game.now()));
    let [red, amber] = if painter.has_backdrop {
        [PieceKind::Z, PieceKind::O].map(|kind| painter.theme.color_of(Block::Piece(kind)))
    } else {
        [colors.bad, colors.accent]
    };
    for row in 0..waiting.min((meter.height / cell - 2).max(0) as u32) {
        let notch = track.take_bottom(cell).take_bottom(cell - DOT);
        if row < ready { painter.fill(notch, red) } else { painter.fill(notch.inset(DOT, 0), amber) }
    }
    if waiting > 0 {
        let number = waiting.min(99).to_string();
        let badge = track.take_bottom(24);
        let badge = badge.centred((painter.text_width(TextSize::BODY, &number) + 8).max(meter.width), badge.height);
        painter.fill(badge, colors.text);
        painter.label(badge, Align::Centre, colors.backdrop, &number);
    }
}

/// The lines that the player has, and those that the best game had by now.
pub fn draw_race_meters(painter: &mut Painter, field: Rect, best: BestView, view: &GameView) {
    let colors = painter.colors;
    let goal = view.game.setup().kind.goal.max(1);
    let own_lines = view.game.well(Seat::FIRST).progress().rows_done() as usize;
    let best_lines = best.splits.partition_point(|&at| at <= view.game.clock());
    let mut draw_meter = |x: i32, lines: usize, color: Color| {
        let mut track = Rect { x, width: RACE_METER_WIDTH, ..field };
        painter.panel(track, colors.panel);
        let filled = (lines as i64 * i64::from(track.height) / i64::from(goal)) as i32;
        painter.fill(track.take_bottom(filled.min(track.height)), color);
    };
    let own_color = if own_lines >= best_lines { colors.good } else { colors.bad };
    draw_meter(field.x - BORDER - RACE_METER_WIDTH, own_lines, own_color);
    draw_meter(field.right() + BORDER, best_lines, colors.muted);
    let mut labels = Rect::new(field.x - 12, field.bottom() + 10, field.width + 24, 26);
    for (plate, text) in [(labels.take_left(76), Text::RaceOwn), (labels.take_right(76), best.label())] {
        painter.plate(plate);
        painter.label(plate, Align::Centre, colors.muted, painter.texts.get(text));
    }
}
