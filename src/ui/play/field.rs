//! The field panel: grid, stack, ghost and piece.

use super::View;
use crate::game::rules::Screen;
use crate::game::{Block, Board, Cell, Piece, Player, WIDTH, Well};
use crate::gfx::Rect;
use crate::ui::painter::Grid;
use crate::ui::{Painter, Tile};

const COLUMNS: i32 = WIDTH as i32;

/// Finds cells on the screen.
#[derive(Clone, Copy)]
pub(super) struct Cells {
    grid: Grid,
    rows: i32,
}

impl Cells {
    pub fn at(self, cell: Cell) -> Rect {
        self.grid.cells(cell.x.into(), self.rows - 1 - i32::from(cell.y), 1, 1)
    }

    pub fn row(self, y: usize) -> Rect {
        self.grid.cells(0, self.rows - 1 - y as i32, COLUMNS, 1)
    }
}

/// `area` is the field without its margin, and `cell` the size of a cell in it.
pub fn draw(painter: &mut Painter, view: &View, side: usize, area: Rect, cell: i32) {
    let player = &view.game.players()[side];
    let rules = view.game.setup().rules;
    let colors = painter.theme.colors;
    let grid = painter.grid(area.x, area.y, cell);
    let rows = rules.field.rows as i32;
    let margin = rules.field.margin as i32;
    let cells = Cells { grid, rows };
    let walls = i32::from(rules.look.screen == Screen::Walled);
    painter.panel_in_pixels(grid.cells(-walls, -margin, COLUMNS + 2 * walls, margin + rows + walls), colors.field);
    if margin > 0 {
        painter.fill_pixels(grid.cells(0, -margin, COLUMNS, margin), colors.backdrop);
    }
    if painter.preferences.grid && colors.grid != colors.field {
        let line = (grid.cell / 32).max(1);
        let down = (1..COLUMNS).map(|x| Rect { width: line, ..grid.cells(x, 0, 0, rows) });
        let across = (0..rows).map(|y| Rect { height: line, ..grid.cells(0, y, COLUMNS, 0) });
        down.chain(across).for_each(|line| painter.fill_pixels(line, colors.grid));
    }
    if walls > 0 {
        let sides = (0..rows).flat_map(|y| [(-1, y), (COLUMNS, y)]);
        for (x, y) in sides.chain((-1..=COLUMNS).map(|x| (x, rows))) {
            painter.tile(grid.cells(x, y, 1, 1), Tile::Spent(Block::Garbage));
        }
    }
    if !view.hidden {
        contents(painter, view, side, player, cells);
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

fn contents(painter: &mut Painter, view: &View, side: usize, player: &Player, cells: Cells) {
    let well = player.well();
    let spent_rows = view.effects.spent_rows(view.game, side, painter.preferences.no_flashing);
    let place = |painter: &mut Painter, piece: Piece, tile: Tile| {
        piece.cells().into_iter().for_each(|cell| painter.tile(spaced(cells.at(cell), well), tile));
    };
    // A gliding piece goes under the stack, and is still drawn after it has locked.
    if let (Some(glide), Some(piece)) = (player.glide(), well.shown()) {
        for cell in piece.cells() {
            let row = cells.rows - 1 - i32::from(cell.y);
            // The reference game's rounding, toward the top edge, of a row's 80ths to its 32 pixels.
            let drop = (2 * (80 * row + glide) + 5) / 5 - 1 - 32 * row;
            painter.tile(cells.at(cell).moved(0, painter.scale(drop)), Tile::Solid(Block::Piece(piece.kind)));
        }
    }
    for (cell, block) in well.board().blocks() {
        let tile = match well.clearing().filter(|lock| lock.rows.contains(cell.y as usize)) {
            Some(_) => vanishing(painter, player, cell, block),
            None => Some(if i32::from(cell.y) < spent_rows { Tile::Spent(block) } else { Tile::Solid(block) }),
        };
        if let Some(tile) = tile {
            painter.tile(spaced(cells.at(cell), well), tile);
        }
    }
    if let Some(ghost) = well.ghost().filter(|_| painter.preferences.ghost) {
        place(painter, ghost, Tile::Ghost(Block::Piece(ghost.kind)));
    }
    if let Some(marker) = view.marker.filter(|_| side == 0) {
        place(painter, marker, Tile::Marker(painter.theme.colors.flash));
    }
    if let Some(piece) = well.shown().filter(|_| player.glide().is_none() && well.clearing().is_none()) {
        place(painter, piece, Tile::Solid(Block::Piece(piece.kind)));
    }
    if !painter.preferences.no_flashing {
        view.effects.draw(painter, view.game, side, cells);
    }
}

/// A cell of a full row while the rules wait to remove it: it blinks on Classic's screen, and elsewhere is wiped away.
fn vanishing(painter: &Painter, player: &Player, cell: Cell, block: Block) -> Option<Tile> {
    let colors = painter.theme.colors;
    let calm = painter.preferences.no_flashing;
    let Some((left, total)) = player.clear_delay() else { return Some(Tile::Solid(block)) };
    if player.well().choice().rules.look.screen == Screen::Original {
        return Some(Tile::Plain(if left % 2 == 0 && !calm { colors.flash } else { colors.flash_alt }));
    }
    let from_middle = (2 * i32::from(cell.x) - 9).unsigned_abs() / 2;
    let wiped = (total - left) * 6 / total.max(1);
    (from_middle >= wiped).then_some(if from_middle == wiped && !calm {
        Tile::Plain(colors.flash)
    } else {
        Tile::Solid(block)
    })
}

/// In one rule set a block fills 8/10 of its cell.
pub(super) fn spaced(place: Rect, well: &Well) -> Rect {
    let inset = if well.choice().rules.look.screen == Screen::Spaced { (place.width + 5) / 10 } else { 0 };
    place.inset(inset, inset)
}
