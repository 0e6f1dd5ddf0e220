//! The keys that bring a piece to a placement where there is no clock, by a plain search over the engine's own moves.

use std::collections::VecDeque;

use super::Placement;
use crate::game::rotation::Rotation;
use crate::game::rules::parts::Spins;
use crate::game::{Board, HEIGHT, Key, Moment, Piece, Spin, WIDTH, Well};

/// A key, and where the piece is after it.
#[derive(Clone, Copy)]
pub struct PathStep {
    pub key: Key,
    pub piece: Piece,
}

pub struct Path {
    /// Up to the hard drop, which is not among them.
    pub steps: Vec<PathStep>,
    /// What then locks.
    pub locked: Placement,
}

#[derive(Clone, Copy)]
struct Visit {
    state: Placement,
    /// The index of the visit before it, and the key from there. None at the start.
    from: Option<(usize, Key)>,
}

/// Every position that can be reached, nearest first, with the way to it.
pub struct Reach<'a> {
    board: &'a Board,
    visits: Vec<Visit>,
}

// A piece's centre can be one cell outside the board.
const COLUMNS: usize = WIDTH + 2;
const STATES: usize = COLUMNS * (HEIGHT + 2) * 4 * 3;

fn state_index(Placement { piece, spin }: Placement) -> usize {
    let cell = (piece.centre.y + 1) as usize * COLUMNS + (piece.centre.x + 1) as usize;
    (cell * 4 + piece.orientation as usize) * 3 + spin as usize
}

impl<'a> Reach<'a> {
    /// Stops early at a state from which a hard drop gives `target`.
    #[cfg(test)]
    pub fn explore(
        board: &'a Board,
        rotation: &Rotation,
        start: Placement,
        keys: &[Key],
        target: Option<Placement>,
    ) -> Self {
        Self::explore_by(board, start, keys, target, |piece, key| {
            after(board, rotation, Spins::ThreeCorner, piece, key)
        })
    }

    fn explore_by(
        board: &'a Board,
        start: Placement,
        keys: &[Key],
        target: Option<Placement>,
        after: impl Fn(Piece, Key) -> Option<Placement>,
    ) -> Self {
        let mut reach = Self { board, visits: Vec::new() };
        let mut seen = vec![false; STATES];
        let mut queue = VecDeque::new();
        if board.fits(start.piece) {
            queue.push_back(Visit { state: start, from: None });
        }
        while let Some(visit) = queue.pop_front() {
            if seen[state_index(visit.state)] {
                continue;
            }
            seen[state_index(visit.state)] = true;
            let index = reach.visits.len();
            reach.visits.push(visit);
            if target.is_some_and(|target| reach.gives_exactly(visit.state, target)) {
                break;
            }
            for &key in keys {
                let next = after(visit.state.piece, key);
                queue.extend(next.map(|state| Visit { state, from: Some((index, key)) }));
            }
        }
        reach
    }

    /// What a hard drop from a state locks.
    fn dropped(&self, state: Placement) -> Placement {
        let piece = self.board.landing(state.piece);
        Placement { piece, spin: if piece == state.piece { state.spin } else { Spin::None } }
    }

    fn gives_cells(&self, state: Placement, target: Placement) -> bool {
        // Comparing the columns first saves most of the drops.
        let columns = |piece: Piece| (piece.bounds().0.x, piece.bounds().1.x);
        columns(state.piece) == columns(target.piece)
            && self.dropped(state).piece.sorted_cells() == target.piece.sorted_cells()
    }

    fn gives_exactly(&self, state: Placement, target: Placement) -> bool {
        self.gives_cells(state, target) && self.dropped(state).spin == target.spin
    }

    #[cfg(test)]
    pub fn placements(&self) -> impl Iterator<Item = Placement> {
        self.visits.iter().map(|visit| self.dropped(visit.state))
    }

    /// The cells must match; the spin does if it can.
    fn path_to(&self, target: Placement) -> Option<Path> {
        let exact = self.visits.iter().find(|visit| self.gives_exactly(visit.state, target));
        let last = exact.or_else(|| self.visits.iter().find(|visit| self.gives_cells(visit.state, target)))?;
        let mut steps = Vec::new();
        let mut visit = last;
        while let Some((previous, key)) = visit.from {
            steps.push(PathStep { key, piece: visit.state.piece });
            visit = &self.visits[previous];
        }
        steps.reverse();
        Some(Path { steps, locked: self.dropped(last.state) })
    }
}

fn after(board: &Board, rotation: &Rotation, spins: Spins, piece: Piece, key: Key) -> Option<Placement> {
    if let Some(turn) = key.turn() {
        let turned = rotation.turn(board, piece, turn)?;
        return Some(Placement { piece: turned.piece, spin: Spin::by_rule(spins, board, turned, turn) });
    }
    let piece = key.direction().map_or(piece.moved(0, -1), |x| piece.moved(x, 0));
    board.fits(piece).then_some(Placement { piece, spin: Spin::None })
}

/// The way from the well's piece in play to a placement of it. Down is one row.
pub fn find(well: &Well, target: Placement) -> Option<Path> {
    const KEYS: [Key; 6] = [Key::Cw, Key::Ccw, Key::Left, Key::Right, Key::Down, Key::Flip];
    let start = Placement { piece: well.active().filter(|piece| piece.kind == target.piece.kind)?, spin: well.spin() };
    let keys: Vec<Key> = KEYS.into_iter().filter(|&key| well.rules().keys.contains(key)).collect();
    let step = |piece: Piece, key: Key| after(well.board(), well.rotation(), well.rules().spins, piece, key);
    Reach::explore_by(well.board(), start, &keys, Some(target), step).path_to(target)
}

/// The same, as a beginner would go: without a half turn, and with each soft drop all the way down.
pub fn find_plain(well: &Well, target: Placement) -> Option<Path> {
    const KEYS: [Key; 5] = [Key::Cw, Key::Ccw, Key::Left, Key::Right, Key::Down];
    let start = Placement { piece: well.active().filter(|piece| piece.kind == target.piece.kind)?, spin: well.spin() };
    let board = well.board();
    let step = |piece: Piece, key: Key| {
        let next = after(board, well.rotation(), well.rules().spins, piece, key)?;
        Some(if key == Key::Down { Placement { piece: board.landing(piece), ..next } } else { next })
    };
    let path = Reach::explore_by(board, start, &KEYS, Some(target), step).path_to(target)?;
    (path.locked.spin >= target.spin).then_some(path)
}

/// Whether the piece in play is well above the stack, and only has to be dropped on the target.
fn is_plain_drop(well: &Well, target: Placement) -> bool {
    let (board, top) = (well.board(), well.board().height() as i8);
    let is_free = well.active().is_some_and(|piece| piece.kind == target.piece.kind && piece.bottom() >= top + 3);
    let lifted = target.piece.moved(0, top - target.piece.bottom());
    is_free && target.spin == Spin::None && board.landing(lifted) == target.piece
}

/// The first of the placements that can be played, after a hold if need be, as it would lock.
pub fn first_playable(well: &Well, placements: &[Placement]) -> Option<Placement> {
    let in_play = well.active()?.kind;
    let mut after_hold = well.clone();
    if well.rules().keys.contains(Key::Hold) {
        after_hold.hold(&mut Moment::untimed());
    }
    // An outside bot's list can be long, and a search for each entry would take seconds.
    let board = well.board();
    let at_rest = placements.iter().filter(|target| board.fits(target.piece) && !board.fits(target.piece.moved(0, -1)));
    let mut tried = Vec::new();
    for &target in at_rest {
        let cells = (target.piece.kind, target.piece.sorted_cells());
        if tried.contains(&cells) {
            continue;
        }
        tried.push(cells);
        let from = if target.piece.kind == in_play { well } else { &after_hold };
        if is_plain_drop(from, target) {
            return Some(target);
        }
        if let Some(path) = find(from, target) {
            return Some(path.locked);
        }
    }
    None
}
