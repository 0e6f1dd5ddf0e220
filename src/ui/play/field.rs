//! The field panel: grid, stack, ghost, piece and effects.

use super::effects::{Running, Trail};
use super::layout::{FieldLayout, FullRows};
use super::{Effects, GameView};
use crate::game::{Block, Board, Cell, ClearDelay, Ending, Piece, Player, Seat, WIDTH};
use crate::gfx::Rect;
use crate::ui::viewport::CellGrid;
use crate::ui::{Painter, Tile};

const COLUMNS: i32 = WIDTH as i32;

/// Finds a field's cells in the window's pixels.
#[derive(Clone, Copy)]
struct Cells {
    grid: CellGrid,
    rows: i32,
}

impl Cells {
    fn at(self, cell: Cell) -> Rect {
        self.grid.cells(cell.x.into(), self.rows - 1 - i32::from(cell.y), 1, 1)
    }

    fn row(self, y: i32) -> Rect {
        self.grid.cells(0, self.rows - 1 - y, COLUMNS, 1)
    }
}

pub fn draw(painter: &mut Painter, layout: &FieldLayout, view: &GameView, seat: Seat) {
    let colors = painter.theme.colors;
    let grid = painter.grid(layout.area.x, layout.area.y, layout.cell);
    let rows = layout.rows();
    let walls = i32::from(layout.has_walls);
    painter.panel_in_pixels(grid.cells(-walls, 0, COLUMNS + 2 * walls, rows + walls), colors.field);
    if painter.preferences.grid && colors.grid != colors.field {
        let line = (grid.cell / 32).max(1);
        let down = (1..COLUMNS).map(|x| Rect { width: line, ..grid.cells(x, 0, 0, rows) });
        let across = (0..rows).map(|y| Rect { height: line, ..grid.cells(0, y, COLUMNS, 0) });
        down.chain(across).for_each(|line| painter.fill_pixels(line, colors.grid));
    }
    if layout.has_walls {
        let sides = (0..rows).flat_map(|y| [(-1, y), (COLUMNS, y)]);
        for (x, y) in sides.chain((-1..=COLUMNS).map(|x| (x, rows))) {
            painter.tile(grid.cells(x, y, 1, 1), Tile::Spent(Block::Garbage));
        }
    }
    if !view.is_hidden {
        draw_contents(painter, layout, view, seat, Cells { grid, rows });
    }
    if layout.margin > 0 {
        painter.spill_into(grid.cells(0, -layout.margin, COLUMNS, layout.margin));
    }
}

/// A board on its own, with one piece pointed out.
pub fn diagram(painter: &mut Painter, area: Rect, cell: i32, board: &Board, piece: Piece, marker: Tile) {
    let (rows, colors) = (area.height / cell, painter.theme.colors);
    let cells = Cells { grid: painter.grid(area.x, area.y, cell), rows };
    let whole = cells.grid.cells(0, 0, COLUMNS, rows);
    let line = painter.scale(2).max(1);
    painter.panel_in_pixels(whole.inset(-line, -line), colors.border);
    painter.panel_in_pixels(whole, colors.field);
    board.blocks().for_each(|(cell, block)| painter.tile(cells.at(cell), Tile::Spent(block)));
    piece.cells().into_iter().for_each(|cell| painter.tile(cells.at(cell).inset(line / 2, line / 2), marker));
}

/// A block's place within its cell, both in pixels.
pub(super) fn block_in(cell: Rect, layout: &FieldLayout) -> Rect {
    let inset = if layout.has_spaced_blocks { (cell.width + 5) / 10 } else { 0 };
    cell.inset(inset, inset)
}

fn draw_contents(painter: &mut Painter, layout: &FieldLayout, view: &GameView, seat: Seat, cells: Cells) {
    let player = view.game.player(seat);
    let well = player.well();
    let draw_piece = |painter: &mut Painter, piece: Piece, tile: Tile| {
        piece.cells().into_iter().for_each(|cell| painter.tile(block_in(cells.at(cell), layout), tile));
    };
    // A gliding piece goes under the stack, and is still drawn after it has locked.
    if let (Some(glide), Some(piece)) = (player.glide(), well.shown_piece()) {
        draw_gliding_piece(painter, piece, glide, cells);
    }
    let grey_rows = if layout.greys_out { grey_rows(painter, view.effects, seat, well.ending()) } else { 0 };
    draw_stack(painter, layout, player, grey_rows, cells);
    if painter.preferences.ghost
        && let Some(ghost) = well.ghost()
    {
        draw_piece(painter, ghost, Tile::Ghost(Block::Piece(ghost.kind)));
    }
    if seat == Seat::FIRST
        && let Some(marker) = view.marker
    {
        draw_piece(painter, marker, Tile::Marker(painter.theme.colors.flash));
    }
    let is_drawn_already = player.glide().is_some() || well.uncleared_lock().is_some();
    if !is_drawn_already && let Some(piece) = well.shown_piece() {
        draw_piece(painter, piece, Tile::Solid(Block::Piece(piece.kind)));
    }
    if !painter.preferences.no_flashing {
        draw_effects(painter, view.effects, seat, well.ending(), cells);
    }
}

fn draw_gliding_piece(painter: &mut Painter, piece: Piece, glide: i32, cells: Cells) {
    for cell in piece.cells() {
        let row = cells.rows - 1 - i32::from(cell.y);
        // A glide has 80 steps to a row of 32 pixels. Classic's original rounds toward the top edge.
        let drop = (2 * (80 * row + glide) + 5) / 5 - 1 - 32 * row;
        painter.tile(cells.at(cell).moved(0, painter.scale(drop)), Tile::Solid(Block::Piece(piece.kind)));
    }
}

/// The rows, from the floor, that have lost their colour since the game was lost.
fn grey_rows(painter: &Painter, effects: &Effects, seat: Seat, ending: Option<Ending>) -> i32 {
    let is_lost = ending.is_some_and(|ending| !ending.is_finish());
    match effects.ending(seat) {
        _ if !is_lost => 0,
        Some(row) if !painter.preferences.no_flashing => row,
        _ => i32::MAX,
    }
}

fn draw_stack(painter: &mut Painter, layout: &FieldLayout, player: &Player, grey_rows: i32, cells: Cells) {
    let full_rows = player.well().uncleared_lock().map(|lock| lock.rows).unwrap_or_default();
    for (cell, block) in player.well().board().blocks() {
        let is_full = full_rows.contains(cell.y as usize);
        let tile = match player.clear_delay() {
            Some(delay) if is_full => vanishing_tile(painter, layout.full_rows, delay, cell, block),
            _ if !is_full && i32::from(cell.y) < grey_rows => Some(Tile::Spent(block)),
            _ => Some(Tile::Solid(block)),
        };
        if let Some(tile) = tile {
            painter.tile(block_in(cells.at(cell), layout), tile);
        }
    }
}

/// A cell of a full row while the rules wait to remove it. None once it is wiped away.
fn vanishing_tile(painter: &Painter, style: FullRows, delay: ClearDelay, cell: Cell, block: Block) -> Option<Tile> {
    let colors = painter.theme.colors;
    let may_flash = !painter.preferences.no_flashing;
    if style == FullRows::Blink {
        return Some(Tile::Plain(if delay.left.is_multiple_of(2) && may_flash {
            colors.flash
        } else {
            colors.flash_alt
        }));
    }
    let from_middle = (2 * i32::from(cell.x) - 9).unsigned_abs() / 2;
    let wiped = (delay.total - delay.left) * 6 / delay.total.max(1);
    let tile = if from_middle == wiped && may_flash { Tile::Plain(colors.flash) } else { Tile::Solid(block) };
    (from_middle >= wiped).then_some(tile)
}

fn draw_effects(painter: &mut Painter, effects: &Effects, seat: Seat, ending: Option<Ending>, cells: Cells) {
    if let Some(trail) = effects.trail(seat) {
        draw_trail(painter, trail, cells);
    }
    if let Some(Running { what: rows, progress }) = effects.burst(seat) {
        rows.iter().for_each(|y| draw_burst(painter, cells.row(y as i32), y as i32, progress));
    }
    if ending.is_some_and(Ending::is_finish)
        && let Some(front) = effects.ending(seat)
    {
        for (y, opacity) in (0..=front).rev().zip([150, 90, 45, 20]) {
            painter.fill_pixels(cells.row(y), painter.palette.accent.faded(opacity));
        }
    }
}

/// Streaks above a dropped piece, which shorten and fade, and a glint on the piece.
fn draw_trail(painter: &mut Painter, trail: Running<Trail>, cells: Cells) {
    let Running { what: Trail { landed: piece, rows }, progress } = trail;
    let color = painter.theme.color_of(Block::Piece(piece.kind));
    let left = 255 - progress;
    for cell in piece.cells() {
        let place = cells.at(cell);
        painter.fill_pixels(place, painter.theme.colors.flash.faded((left / 2) as u8));
        if !piece.cells().contains(&(cell + Cell::new(0, 1))) {
            let step = i32::from(rows.min(9)) * place.height * left / 255 / 3;
            for (part, opacity) in (1..).zip([64, 36, 16]) {
                painter.fill_pixels(
                    Rect::new(place.x, place.y - part * step, place.width, step),
                    color.faded((opacity * left / 255) as u8),
                );
            }
        }
    }
}

/// A cleared row collapses to a line, and sparks fly off it.
fn draw_burst(painter: &mut Painter, row: Rect, y: i32, progress: i32) {
    let (colors, left) = (painter.theme.colors, 255 - progress);
    let squeezed = (row.height * progress / 256).min(row.height / 2);
    painter.fill_pixels(row.inset(0, squeezed), colors.flash.faded((left * 7 / 8) as u8));
    for spark in 0..10 {
        let scatter = (spark * 7 + y * 5) % 9 - 4;
        let size = (row.height * left / 1024).max(1);
        let x = row.x + row.width * (2 * spark + 1) / 20 + (spark - 4) * row.height * progress / 1024;
        let top = row.y + row.height / 2 + scatter * row.height * progress / 512;
        painter.fill_pixels(Rect::new(x, top, size, size), colors.flash_alt.faded(left as u8));
    }
}
