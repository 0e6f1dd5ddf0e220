//! The field panel: grid, stack, ghost, piece and effects.

use super::widget::{Cells, FieldLayout};
use super::{Effects, GameView, Outline, field_effects};
use crate::game::rules::parts::Stack;
use crate::game::{Block, Board, Cell, ClearDelay, Ending, Micros, Piece, Player, Seat, Target, WIDTH, Well};
use crate::gfx::{Color, Face, Rect};
use crate::ui::viewport::DOT;
use crate::ui::{Joins, Painter, Tile};

const COLUMNS: i32 = WIDTH as i32;
/// In front of a backdrop. Any other field is opaque.
const CLASSIC_OPACITY: u8 = 222;

pub fn draw(painter: &mut Painter, layout: &FieldLayout, view: &GameView, seat: Seat) {
    let colors = painter.colors;
    let grid = painter.grid(layout.area.x, layout.area.y, layout.cell);
    let rows = layout.rows();
    let cells = Cells { grid, rows };
    let opacity = if painter.has_backdrop && layout.is_classic { CLASSIC_OPACITY } else { u8::MAX };
    painter.panel(layout.outer(), colors.field.faded(opacity));
    if painter.preferences.grid && colors.grid != colors.field {
        draw_grid(painter, cells);
    }
    if layout.has_walls {
        let sides = (0..rows).flat_map(|y| [(-1, y), (COLUMNS, y)]);
        for (x, y) in sides.chain((-1..=COLUMNS).map(|x| (x, rows))) {
            painter.tile(grid.cells(x, y, 1, 1), Tile::Spent(Block::Garbage), Joins::NONE);
        }
    }
    if !view.is_hidden {
        draw_contents(painter, layout, view, seat, cells);
    }
    if layout.margin > 0 {
        painter.spill_into(grid.cells(0, -layout.margin, COLUMNS, layout.margin));
    }
}

/// `cell` is in pixels. Spaced blocks do not fill it, and so are never joined.
pub(super) fn draw_block(painter: &mut Painter, layout: &FieldLayout, cell: Rect, tile: Tile, joins: Joins) {
    if layout.has_spaced_blocks {
        let inset = painter.scale(DOT) * ((cell.width / painter.scale(DOT) + 4) / 10).max(1);
        painter.tile(cell.inset(inset, inset), tile, Joins::NONE);
    } else {
        painter.tile(cell, tile, joins);
    }
}

/// Where each block of a piece lies, in pixels, when the piece is in the middle of the area. `cell` is in layout units.
pub(super) fn centred_blocks(painter: &Painter, area: Rect, piece: Piece, cell: i32) -> [(Rect, Joins); 4] {
    let (low, high) = piece.bounds();
    let grid = painter.centred_grid(area, i32::from(high.x - low.x + 1), i32::from(high.y - low.y + 1), cell);
    let cells = piece.cells();
    cells.map(|at| (grid.cells((at.x - low.x).into(), (high.y - at.y).into(), 1, 1), Joins::among(at, &cells)))
}

/// Effects lie under the piece and its ghost, which are never hidden.
fn draw_contents(painter: &mut Painter, layout: &FieldLayout, view: &GameView, seat: Seat, cells: Cells) {
    let player = view.game.player(seat);
    let well = player.well();
    let draw_piece = |painter: &mut Painter, piece: Piece, tile: Tile| {
        let own = piece.cells();
        for cell in own {
            draw_block(painter, layout, cells.at(cell), tile, Joins::among(cell, &own));
        }
    };
    let is_original_look = layout.is_original_look(painter.theme);
    if !is_original_look {
        field_effects::draw_danger(painter, well, cells);
    }
    // A gliding piece goes under the stack, and is still drawn after it has locked.
    if let (Some(glide), Some(piece)) = (player.glide(), well.shown_piece()) {
        draw_gliding_piece(painter, piece, glide, cells);
    }
    if seat == Seat::FIRST {
        draw_outline(painter, view.outline, well.board(), cells);
    }
    let grey_rows = if is_original_look { 0 } else { grey_rows(painter, view.effects, seat, well.ending()) };
    draw_stack(painter, layout, player, grey_rows, view.game.now(), cells);
    if !is_original_look {
        if !painter.preferences.no_flashing {
            field_effects::draw(painter, view.effects, seat, well.ending(), cells);
        }
        let announced = view.effects.callout(seat).and_then(|callout| callout.clear);
        if announced.is_some_and(|clear| clear.perfect) {
            field_effects::draw_perfect_clear(painter, layout.area);
        }
    }
    if painter.preferences.ghost
        && let Some(ghost) = well.ghost()
    {
        draw_piece(painter, ghost, Tile::Ghost(Block::Piece(ghost.kind)));
    }
    for &cell in view.outline.flaws {
        painter.tile(cells.at(cell), Tile::Marker(painter.colors.bad), Joins::NONE);
    }
    if seat == Seat::FIRST
        && let Some(marker) = view.marker
    {
        draw_piece(painter, marker, Tile::Marker(painter.colors.flash));
    }
    let is_drawn_already = player.glide().is_some() || well.uncleared_lock().is_some();
    if !is_drawn_already && let Some(piece) = well.shown_piece() {
        draw_piece(painter, piece, Tile::Solid(Block::Piece(piece.kind)));
    }
}

fn draw_outline(painter: &mut Painter, outline: Outline, board: &Board, cells: Cells) {
    const UNFADED_OPACITY: u32 = 105;
    if let Some(rows) = outline.most_rows {
        let thickness = painter.scale(DOT).max(1);
        let line = Rect { height: thickness, ..cells.row(rows as i32 - 1) }.moved(0, -thickness);
        painter.fill_pixels(line, painter.colors.accent);
    }
    let opacity = (UNFADED_OPACITY * 100_u32.saturating_sub(outline.faded) / 100) as u8;
    let mut draw = |cell: Cell, block: Block, joins: Joins| {
        if opacity == 0 || !board.is_free(cell) {
            return;
        }
        // A faint grey block would pass for a real one.
        if block == Block::Garbage {
            painter.tile(cells.at(cell), Tile::Marker(painter.colors.muted.faded(opacity)), Joins::NONE);
        } else {
            painter.tile(cells.at(cell), Tile::Solid(block), joins);
            painter.fill_pixels(cells.at(cell), painter.colors.field.faded(u8::MAX - opacity));
        }
    };
    for Target { kind, cells } in outline.pieces {
        cells.iter().for_each(|&cell| draw(cell, Block::Piece(*kind), Joins::among(cell, cells)));
    }
    if let Some(shape) = outline.shape {
        shape.blocks().for_each(|(cell, block)| draw(cell, block, Joins::on_board(cell, shape)));
    }
}

/// An empty field on its own. The area is a whole number of cells, ten across.
pub(super) fn draw_empty(painter: &mut Painter, area: Rect, border: Color) -> Cells {
    let cell = area.width / COLUMNS;
    let cells = Cells { grid: painter.grid(area.x, area.y, cell), rows: area.height / cell };
    let whole = cells.grid.cells(0, 0, COLUMNS, cells.rows);
    let line = painter.scale(DOT).max(1);
    painter.panel_in_pixels(whole.inset(-line, -line), border);
    painter.panel_in_pixels(whole, painter.colors.field);
    draw_grid(painter, cells);
    cells
}

/// A board on its own, in its colours.
pub fn picture(painter: &mut Painter, area: Rect, board: &Board, outline: Outline) {
    let cells = draw_empty(painter, area, painter.colors.border);
    draw_outline(painter, outline, board, cells);
    for (cell, block) in board.blocks() {
        painter.tile(cells.at(cell), Tile::Solid(block), Joins::on_board(cell, board));
    }
}

fn draw_grid(painter: &mut Painter, Cells { grid, rows }: Cells) {
    let line = if painter.theme.face == Face::Pixel { painter.scale(DOT) } else { (grid.cell / 32).max(1) };
    let down = (1..COLUMNS).map(|x| Rect { width: line, ..grid.cells(x, 0, 0, rows) });
    let across = (0..rows).map(|y| Rect { height: line, ..grid.cells(0, y, COLUMNS, 0) });
    down.chain(across).for_each(|line| painter.fill_pixels(line, painter.colors.grid));
}

fn draw_gliding_piece(painter: &mut Painter, piece: Piece, glide: i32, cells: Cells) {
    let own = piece.cells();
    for cell in own {
        let row = cells.rows - 1 - i32::from(cell.y);
        // A glide has 80 steps to a row of 32 pixels. Classic's original rounds toward the top edge.
        let drop = (2 * (80 * row + glide) + 5) / 5 - 1 - 32 * row;
        let place = cells.at(cell).moved(0, (drop * cells.grid.cell).div_euclid(32));
        painter.tile(place, Tile::Solid(Block::Piece(piece.kind)), Joins::among(cell, &own));
    }
}

/// The rows, from the floor, that have lost their colour since the game was lost.
fn grey_rows(painter: &Painter, effects: &Effects, seat: Seat, ending: Option<Ending>) -> i32 {
    // A puzzle's pieces keep their colours, to show what went wrong.
    let is_lost = ending.is_some_and(|ending| !ending.is_finish() && ending != Ending::OutOfPieces);
    if !is_lost {
        return 0;
    }
    match effects.ending_wave_row(seat) {
        Some(row) if !painter.preferences.no_flashing => row,
        _ => i32::MAX,
    }
}

fn draw_stack(painter: &mut Painter, layout: &FieldLayout, player: &Player, grey_rows: i32, now: Micros, cells: Cells) {
    let full_rows = player.well().uncleared_lock().map(|lock| lock.rows).unwrap_or_default();
    let board = player.well().board();
    for (cell, block) in board.blocks() {
        let is_full = full_rows.contains(cell.y as usize);
        let opacity = if is_full { u8::MAX } else { opacity_of(player.well(), cell, block, now) };
        if opacity == 0 {
            continue;
        }
        let tile = match player.clear_delay() {
            Some(delay) if is_full => vanishing_tile(painter, layout, delay, cell, block),
            _ if !is_full && i32::from(cell.y) < grey_rows => Some(Tile::Spent(block)),
            _ => Some(Tile::Solid(block)),
        };
        let Some(tile) = tile else { continue };
        draw_block(painter, layout, cells.at(cell), tile, Joins::on_board(cell, board));
        if opacity < u8::MAX {
            painter.fill_pixels(cells.at(cell), painter.colors.field.faded(u8::MAX - opacity));
        }
    }
}

/// For rules that hide the stack. Garbage always shows, since the player never saw where its holes are.
fn opacity_of(well: &Well, cell: Cell, block: Block, now: Micros) -> u8 {
    const FADE: Micros = Micros::from_ms(800);
    if well.rules().stack == Stack::Visible || block == Block::Garbage || well.ending().is_some() {
        return u8::MAX;
    }
    let left = well.vanishes_at(cell).map_or(Micros::ZERO, |at| (at - now).clamp(Micros::ZERO, FADE));
    (left.0 * 255 / FADE.0) as u8
}

/// A cell of a full row while the rules wait to remove it. None once it is wiped away.
fn vanishing_tile(
    painter: &Painter,
    layout: &FieldLayout,
    delay: ClearDelay,
    cell: Cell,
    block: Block,
) -> Option<Tile> {
    let colors = painter.colors;
    let may_flash = !painter.preferences.no_flashing;
    if layout.is_classic {
        let is_lit = may_flash && delay.left.is_multiple_of(2);
        return Some(Tile::Plain(if is_lit { colors.flash } else { colors.flash_alt }));
    }
    // The row is wiped from its middle outward, a pair of cells at a time.
    let from_middle = (2 * i32::from(cell.x) - (COLUMNS - 1)).unsigned_abs() / 2;
    let wiped = (delay.total - delay.left) * 6 / delay.total.max(1);
    let tile = if from_middle == wiped && may_flash { Tile::Plain(colors.flash) } else { Tile::Solid(block) };
    (from_middle >= wiped).then_some(tile)
}
