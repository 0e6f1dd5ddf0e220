//! The fewest presses that place a piece, on an empty field and without half turns.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::LazyLock;

use crate::game::rotation::SRS;
use crate::game::{Board, Cell, HEIGHT, Key, Orientation, Piece, PieceKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Press {
    Tap(Key),
    HoldToWall(Key),
}

const PRESSES: [Press; 6] = [
    Press::HoldToWall(Key::Left),
    Press::HoldToWall(Key::Right),
    Press::Tap(Key::Left),
    Press::Tap(Key::Right),
    Press::Tap(Key::Cw),
    Press::Tap(Key::Ccw),
];

/// A piece's columns and shape, whatever its height.
type Footprint = [Cell; 4];

fn footprint(piece: Piece) -> Footprint {
    piece.moved(0, -piece.bottom()).sorted_cells()
}

static SHORTEST: LazyLock<HashMap<Footprint, Vec<Press>>> = LazyLock::new(|| {
    let spawns = PieceKind::ALL.map(|kind| SRS.piece(kind, Orientation::North, Cell::new(4, 19)));
    let mut queue: VecDeque<(Piece, Vec<Press>)> = spawns.map(|piece| (piece, Vec::new())).into();
    let (mut seen, mut shortest) = (HashSet::new(), HashMap::new());
    while let Some((piece, presses)) = queue.pop_front() {
        let is_new = seen.insert((piece.kind, piece.orientation, piece.centre.x));
        if is_new {
            queue.extend(PRESSES.map(|press| (after(piece, press), [&presses[..], &[press]].concat())));
            shortest.entry(footprint(piece)).or_insert(presses);
        }
    }
    shortest
});

fn after(piece: Piece, press: Press) -> Piece {
    let empty = Board::default();
    let (Press::Tap(key) | Press::HoldToWall(key)) = press;
    let once = |piece: &Piece| match key.turn() {
        Some(turn) => SRS.turn(&empty, *piece, turn).map(|turned| turned.piece),
        None => key.direction().map(|x| piece.moved(x, 0)).filter(|&moved| empty.fits(moved)),
    };
    let steps = if press == Press::Tap(key) { 1 } else { usize::MAX };
    std::iter::successors(once(&piece), once).take(steps).last().unwrap_or(piece)
}

pub fn shortest(piece: Piece) -> &'static [Press] {
    SHORTEST.get(&footprint(piece)).map_or(&[], Vec::as_slice)
}

/// The presses beyond the fewest. A placement that no straight drop reaches is exempt.
pub fn faults(board: &Board, piece: Piece, presses: u32) -> u32 {
    let wasted = presses.saturating_sub(shortest(piece).len() as u32);
    let open_above = |cell: Cell| (cell.y..HEIGHT as i8).all(|y| board.is_free(Cell::new(cell.x, y)));
    if wasted > 0 && piece.cells().into_iter().all(open_above) { wasted } else { 0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_minima_match_the_known_totals() {
        let known = [(17, 26, 2), (34, 76, 4), (34, 76, 4), (34, 76, 4), (17, 27, 3), (17, 27, 3), (9, 12, 2)];
        for (kind, expected) in PieceKind::ALL.into_iter().zip(known) {
            let anywhere = Orientation::ALL
                .into_iter()
                .flat_map(|way| (0..10).map(move |x| SRS.piece(kind, way, Cell::new(x, 9))));
            let places: HashMap<_, _> = anywhere
                .filter(|&piece| Board::default().fits(piece))
                .map(|piece| (footprint(piece), shortest(piece).len()))
                .collect();
            assert_eq!(
                (places.len(), places.values().sum::<usize>(), *places.values().max().unwrap()),
                expected,
                "{kind:?}"
            );
        }
    }
}
