//! The keys that bring a piece to a placement, by a plain search over the engine's own moves.

use std::collections::VecDeque;

use super::Placement;
use crate::game::rotation::Rotation;
use crate::game::{Board, HEIGHT, Key, Piece, Spin, Well};

/// A key, and where the piece is after it. Down is one row.
pub type Stride = (Key, Piece);

/// Every position that can be reached, nearest first, with the way to it.
pub struct Reach<'a> {
    board: &'a Board,
    /// Each state, the index of the one before it, and the key between them.
    states: Vec<(Placement, usize, Key)>,
}

impl<'a> Reach<'a> {
    /// Stops early at a state from which a hard drop gives `target`.
    pub fn explore(
        board: &'a Board,
        rotation: &Rotation,
        start: Placement,
        keys: &[Key],
        target: Option<Placement>,
    ) -> Self {
        let mut reach = Self { board, states: Vec::new() };
        // A centre can be a cell outside the board.
        let mut seen = vec![false; 12 * (HEIGHT + 2) * 4 * 3];
        let mut queue = VecDeque::from_iter(board.fits(start.piece).then_some((start, 0, Key::Drop)));
        while let Some(state @ (Placement { piece, spin }, ..)) = queue.pop_front() {
            let place = (piece.centre.y + 1) as usize * 12 + (piece.centre.x + 1) as usize;
            if std::mem::replace(&mut seen[(place * 4 + piece.orientation as usize) * 3 + spin as usize], true) {
                continue;
            }
            reach.states.push(state);
            if target.is_some_and(|target| reach.gives(state.0, target, true)) {
                break;
            }
            let index = reach.states.len() - 1;
            queue.extend(keys.iter().filter_map(|&key| Some((after(board, rotation, piece, key)?, index, key))));
        }
        reach
    }

    /// What a hard drop from a state locks.
    fn dropped(&self, state: Placement) -> Placement {
        let piece = self.board.landing(state.piece);
        Placement { piece, spin: if piece == state.piece { state.spin } else { Spin::None } }
    }

    fn gives(&self, state: Placement, target: Placement, with_spin: bool) -> bool {
        let columns = |piece: Piece| (piece.bounds().0.x, piece.bounds().1.x);
        columns(state.piece) == columns(target.piece) && {
            let locked = self.dropped(state);
            locked.piece.sorted_cells() == target.piece.sorted_cells() && (!with_spin || locked.spin == target.spin)
        }
    }

    #[cfg(test)]
    pub fn placements(&self) -> impl Iterator<Item = Placement> {
        self.states.iter().map(|&(state, ..)| self.dropped(state))
    }

    /// The strides before the hard drop, and what then locks. The cells must match; the spin does if it can.
    pub fn route(&self, target: Placement) -> Option<(Vec<Stride>, Placement)> {
        let find = |with_spin: bool| self.states.iter().position(|&(state, ..)| self.gives(state, target, with_spin));
        let last = find(true).or_else(|| find(false))?;
        let way_back =
            std::iter::successors(Some(last), |&index| Some(self.states[index].1)).take_while(|&index| index != 0);
        let mut strides: Vec<Stride> =
            way_back.map(|index| (self.states[index].2, self.states[index].0.piece)).collect();
        strides.reverse();
        Some((strides, self.dropped(self.states[last].0)))
    }
}

fn after(board: &Board, rotation: &Rotation, piece: Piece, key: Key) -> Option<Placement> {
    if let Some(turn) = key.turn() {
        let (piece, test) = rotation.turn(board, piece, turn)?;
        return Some(Placement { piece, spin: Spin::after_turn(board, piece, turn, test) });
    }
    let piece = key.direction().map_or(piece.moved(0, -1), |x| piece.moved(x, 0));
    board.fits(piece).then_some(Placement { piece, spin: Spin::None })
}

/// The way from the well's piece in play to a placement of it.
pub fn find(well: &Well, target: Placement) -> Option<(Vec<Stride>, Placement)> {
    const KEYS: [Key; 6] = [Key::Cw, Key::Ccw, Key::Left, Key::Right, Key::Down, Key::Flip];
    let start = Placement { piece: well.active().filter(|piece| piece.kind == target.piece.kind)?, spin: well.spin() };
    Reach::explore(well.board(), well.rotation(), start, &KEYS, Some(target)).route(target)
}

/// The first of the placements that can be played, as it would lock, and whether it takes a hold.
pub fn first_playable(well: &Well, placements: &[Placement]) -> Option<(Placement, bool)> {
    let mut swapped = well.clone();
    swapped.hold();
    placements.iter().find_map(|&target| {
        let holds = well.active()?.kind != target.piece.kind;
        find(if holds { &swapped } else { well }, target).map(|(_, locked)| (locked, holds))
    })
}
