//! Every way in which one piece can cover empty cells of a field.
//!
//! Rows are counted as at the start, so a tile has gaps where it spans rows that have cleared before it.

use super::cells::{self, MOST_ROWS};
use super::moves::Form;
use super::{Field, Moves};
use crate::game::WIDTH;

pub struct Tile {
    pub cells: u64,
    /// The same cells, in the order of [`cells::by_column`].
    pub by_column: u64,
    /// The rows that it spans without a cell in them.
    pub gaps: u8,
    /// Bit `8 * a + b` says that row `a` must clear before row `b`.
    pub needs: u64,
    /// The same pairs the other way round, which no other tile may need.
    pub forbids: u64,
    pub kind: usize,
    pub orientation: usize,
    pub x: usize,
    pub lowest_row: usize,
}

/// By a tile's first cell in the order of columns, and then by its kind. Those without gaps come first.
pub struct Tiles(Vec<[Vec<Tile>; 7]>);

impl Tiles {
    pub fn of(field: Field, moves: &Moves) -> Self {
        let mut tiles: Vec<[Vec<Tile>; 7]> = (0..MOST_ROWS * WIDTH).map(|_| Default::default()).collect();
        for (orientation, form) in moves.forms.iter().flat_map(|forms| forms.iter().enumerate()) {
            let (_, corner) = form.piece.bounds();
            let has_its_height = |rows: &u8| rows.count_ones() == corner.y as u32 + 1;
            for rows in (0..1 << field.rows).filter(has_its_height).filter(|_| form.canonical == orientation) {
                let cells = spread(form.cells, rows);
                for x in (0..WIDTH - corner.x as usize).filter(|x| cells << x & field.filled == 0) {
                    let tile = Tile::new(form, cells, rows, x);
                    tiles[tile.by_column.trailing_zeros() as usize][tile.kind].push(tile);
                }
            }
        }
        tiles.iter_mut().flatten().for_each(|list| list.sort_by_key(|tile| tile.gaps.count_ones()));
        Self(tiles)
    }

    pub fn starting_at(&self, cell: usize, kind: usize) -> &[Tile] {
        &self.0[cell][kind]
    }
}

fn rows_in(rows: u8) -> impl Iterator<Item = usize> + Clone {
    (0..MOST_ROWS).filter(move |y| rows >> y & 1 == 1)
}

/// Moves a form's rows apart, into the given ones.
fn spread(form: u64, rows: u8) -> u64 {
    rows_in(rows).enumerate().map(|(own, y)| cells::row(form, own) << (y * WIDTH)).sum()
}

impl Tile {
    fn new(form: &Form, cells: u64, rows: u8, x: usize) -> Self {
        let lowest_row = rows.trailing_zeros() as usize;
        let gaps = ((2 << rows.ilog2()) - (1 << lowest_row)) & !rows;
        let pairs = rows_in(gaps).flat_map(|gap| rows_in(rows).map(move |own| (gap, own)));
        Self {
            cells: cells << x,
            by_column: cells::by_column(cells << x),
            gaps,
            needs: pairs.clone().map(|(gap, own)| 1 << (8 * gap + own)).sum(),
            forbids: pairs.map(|(gap, own)| 1 << (8 * own + gap)).sum(),
            kind: form.piece.kind.index(),
            orientation: form.piece.orientation as usize,
            x,
            lowest_row,
        }
    }

    /// The row of its corner, once these rows have cleared.
    pub fn row_after(&self, cleared: u8) -> usize {
        self.lowest_row - (cleared & ((1 << self.lowest_row) - 1)).count_ones() as usize
    }
}
