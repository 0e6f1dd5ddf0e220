//! The usual screen: hold and figures on the left, the field, then the queue and key hints.

use super::{View, field, figures};
use crate::game::rules::Screen;
use crate::game::{Block, Key, Kind, Setup, Well};
use crate::gfx::{Color, Rect};
use crate::ui::{Align, BLOCK, Painter, Size, Tile, hints};

const SIDE_WIDTH: i32 = 160;
const TOP: i32 = 96;
const BOTTOM: i32 = 800;
const GAP: i32 = 8;

pub fn walls(setup: &Setup) -> i32 {
    (setup.rules.look.screen == Screen::Walled).into()
}

pub fn columns(setup: &Setup) -> i32 {
    22 + 2 * walls(setup)
}

pub fn field_area(setup: &Setup) -> Rect {
    let field = setup.rules.field;
    let bottom = if field.rows + field.margin <= 24 { BOTTOM - BLOCK } else { BOTTOM };
    Rect::new((6 + walls(setup)) * BLOCK, bottom - field.rows as i32 * BLOCK, 10 * BLOCK, field.rows as i32 * BLOCK)
}

pub fn draw(painter: &mut Painter, view: &View, side: usize) {
    let setup = view.game.setup();
    let well = view.game.players()[side].well();
    let width = columns(setup) * BLOCK;
    let field = field_area(setup).moved(side as i32 * width, 0);
    let column = |x: i32| {
        Rect::between(x, TOP.max(field.y), x + SIDE_WIDTH, field.bottom() + walls(setup) * BLOCK)
            .moved(side as i32 * width, 0)
    };
    let mut left = column(12);
    let mut right = column(width - 12 - SIDE_WIDTH);

    if walls(setup) == 0 {
        frame(painter, view, side, field);
    }
    field::draw(painter, view, side, field, BLOCK);
    title(painter, view, side, Rect::new(left.x, left.y - 72, SIDE_WIDTH, 60));
    if setup.has_key(Key::Hold) {
        hold(painter, well, left.take_top(120), view.hidden);
        left.take_top(GAP);
    }
    let figures = figures::all(painter.texts, view, side);
    let pitch = (left.height / figures.len() as i32).min(70);
    for figure in figures {
        let area = left.take_top(pitch).take_top(pitch - GAP / 2);
        painter.panel(area, painter.ink.panel);
        let mut inside = area.inset(10, 4);
        painter.text(inside.take_top(24), Align::Left, Size::BODY, painter.ink.muted, figure.label);
        let size = if painter.text_width(Size::LARGE, &figure.value) > inside.width { Size::BODY } else { Size::LARGE };
        painter.text(inside, Align::Right, size, figure.color(painter.ink), &figure.value);
    }

    // Key hints win over the last previews, which can be small.
    let previews = well.previews().count().min(painter.preferences.previews as usize) as i32;
    let room = right.height - view.hints[side].len() as i32 * hints::HEIGHT - GAP;
    let pitch = ((room - 120) / (previews - 1).max(1)).clamp(44, 64);
    queue(
        painter,
        well,
        right.take_top(if previews == 0 { 0 } else { 120 + (previews - 1) * pitch }),
        pitch,
        view.hidden,
    );
    hints::column(painter, right, view.hints[side]);
    label(painter, view, side, Rect::new(right.x - 4, TOP.max(field.y) - 92, SIDE_WIDTH + 8, 88));
}

/// The border, which warns of a high stack, and the meters in it.
fn frame(painter: &mut Painter, view: &View, side: usize, field: Rect) {
    const LINE: i32 = 4;
    let well = view.game.players()[side].well();
    let is_high = figures::is_high(well) && !view.hidden;
    let color = if is_high { painter.ink.bad } else { painter.theme.colors.border };
    let mut outer = field.inset(-LINE, 0);
    outer.height += LINE;
    for edge in [outer.take_bottom(LINE), outer.take_left(LINE), outer.take_right(LINE)] {
        painter.panel(edge, color);
    }
    let left = field.x - LINE - 10;
    let right = field.right() + LINE + 2;
    let ink = painter.ink;
    if view.game.bout().is_some() {
        meter(painter, left, field, well.incoming() as i32 * BLOCK, ink.bad);
    } else if let Some(best) = view.best.filter(|best| !best.splits.is_empty()) {
        let share =
            |lines: usize| (lines as i64 * i64::from(field.height) / i64::from(view.game.setup().goal.max(1))) as i32;
        let own = well.progress() as usize;
        let rival = best.splits.partition_point(|&at| at <= view.game.clock());
        meter(painter, left, field, share(own), if own >= rival { ink.good } else { ink.bad });
        meter(painter, right, field, share(rival), ink.muted);
        let labels = Rect::between(left, field.bottom() + LINE + 2, right + 8, field.bottom() + BLOCK);
        painter.bare_panel(labels);
        painter.text(labels, Align::Left, Size::BODY, ink.muted, painter.texts.get("race.own"));
        painter.text(labels, Align::Right, Size::BODY, ink.muted, painter.texts.get("stat.best"));
    }
}

fn meter(painter: &mut Painter, x: i32, field: Rect, filled: i32, color: Color) {
    let mut track = Rect::new(x, field.y, 8, field.height);
    painter.panel(track, painter.ink.panel);
    painter.fill(track.take_bottom(filled.min(field.height)), color);
}

fn title(painter: &mut Painter, view: &View, side: usize, mut area: Rect) {
    let (setup, texts) = (view.game.setup(), painter.texts);
    let (first, second) = match view.game.bout() {
        Some(bout) => (view.names[side], texts.fill("versus.round", &[&(bout.round() + 1)])),
        None => (texts.rules(setup.rules), texts.mode(setup.choice())),
    };
    painter.bare_panel(area);
    let size = if painter.text_width(Size::LARGE, first) > area.width { Size::BODY } else { Size::LARGE };
    painter.text(area.take_top(34), Align::Left, size, painter.ink.text, first);
    painter.text(area, Align::Left, Size::BODY, painter.ink.muted, &second);
}

/// A captioned box; returns the room for pieces.
fn tray(painter: &mut Painter, mut area: Rect, caption: &str) -> Rect {
    painter.card(area, painter.theme.colors.field);
    let top = area.take_top(32);
    painter.fill(top.inset(2, 2), painter.ink.panel);
    painter.text(top.inset(10, 0), Align::Left, Size::BODY, painter.ink.muted, caption);
    area
}

fn hold(painter: &mut Painter, well: &Well, area: Rect, hidden: bool) {
    let room = tray(painter, area, painter.texts.get("stat.hold"));
    if let Some(kind) = well.held().filter(|_| !hidden) {
        piece(painter, well, kind, room, BLOCK, if well.can_hold() { Tile::Solid } else { Tile::Spent });
    }
}

fn queue(painter: &mut Painter, well: &Well, area: Rect, pitch: i32, hidden: bool) {
    if area.height == 0 {
        return;
    }
    let mut room = tray(painter, area, painter.texts.get("stat.next"));
    for (index, kind) in well.previews().take(painter.preferences.previews as usize).enumerate().filter(|_| !hidden) {
        let (height, cell) = if index == 0 { (84, BLOCK) } else { (pitch, if pitch < 58 { 16 } else { 24 }) };
        piece(painter, well, kind, room.take_top(height), cell, Tile::Solid);
    }
}

fn piece(painter: &mut Painter, well: &Well, kind: Kind, area: Rect, cell: i32, tile: fn(Block) -> Tile) {
    let piece = well.choice().rules.spawned(kind);
    let (low, high) = piece.bounds();
    let grid = painter.centred_grid(area, (high.x - low.x + 1).into(), (high.y - low.y + 1).into(), cell);
    for cell in piece.cells() {
        let place = grid.cells((cell.x - low.x).into(), (high.y - cell.y).into(), 1, 1);
        painter.tile(field::spaced(place, well), tile(Block::Piece(kind)));
    }
}

/// The name of a special clear, above the queue, where the eye already is.
fn label(painter: &mut Painter, view: &View, side: usize, mut area: Rect) {
    painter.bare_panel(area);
    let lines =
        view.effects.named_clear(view.game, side).map_or(Vec::new(), |clear| figures::clear_name(painter.texts, clear));
    for (index, line) in lines.iter().take(4).enumerate().rev() {
        let color = if index == 0 { painter.ink.accent } else { painter.ink.text };
        painter.text(area.take_bottom(22), Align::Centre, Size::BODY, color, line);
    }
}
