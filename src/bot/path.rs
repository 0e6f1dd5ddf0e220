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
    /// The steps before the hard drop.
    pub steps: Vec<PathStep>,
    /// What the hard drop locks.
    pub locked: Placement,
}

#[derive(Clone, Copy)]
struct Node {
    state: Placement,
    /// The index of the node before it, and the key from there. None at the start.
    from: Option<(usize, Key)>,
}

/// Every position that can be reached, nearest first, with the way to it.
pub struct Reach<'a> {
    board: &'a Board,
    nodes: Vec<Node>,
}

// A piece's centre can be one cell outside the board.
const COLUMNS: usize = WIDTH + 2;
/// A state is a centre, one of four orientations, and one of three spins.
const STATES: usize = COLUMNS * (HEIGHT + 2) * 4 * 3;

fn state_index(Placement { piece, spin }: Placement) -> usize {
    let cell = (piece.centre.y + 1) as usize * COLUMNS + (piece.centre.x + 1) as usize;
    (cell * 4 + piece.orientation as usize) * 3 + spin as usize
}

impl<'a> Reach<'a> {
    /// With the three-corner rule for spins.
    #[cfg(test)]
    pub fn explore(
        board: &'a Board,
        rotation: &Rotation,
        start: Placement,
        keys: &[Key],
        target: Option<Placement>,
    ) -> Self {
        Self::explore_by(board, start, keys, target, |piece, key| {
            after_key(board, rotation, Spins::ThreeCorner, piece, key)
        })
    }

    /// Breadth first. It stops early at a state from which a hard drop gives `target`.
    fn explore_by(
        board: &'a Board,
        start: Placement,
        keys: &[Key],
        target: Option<Placement>,
        press: impl Fn(Piece, Key) -> Option<Placement>,
    ) -> Self {
        let mut reach = Self { board, nodes: Vec::new() };
        let mut seen = vec![false; STATES];
        let mut queue = VecDeque::new();
        if board.fits(start.piece) {
            queue.push_back(Node { state: start, from: None });
        }
        while let Some(node) = queue.pop_front() {
            if seen[state_index(node.state)] {
                continue;
            }
            seen[state_index(node.state)] = true;
            let index = reach.nodes.len();
            reach.nodes.push(node);
            if target.is_some_and(|target| reach.gives_exactly(node.state, target)) {
                break;
            }
            for &key in keys {
                if let Some(state) = press(node.state.piece, key) {
                    queue.push_back(Node { state, from: Some((index, key)) });
                }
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
        self.nodes.iter().map(|node| self.dropped(node.state))
    }

    /// The cells must match; the spin does if it can.
    fn path_to(&self, target: Placement) -> Option<Path> {
        let exact = self.nodes.iter().find(|node| self.gives_exactly(node.state, target));
        let last = exact.or_else(|| self.nodes.iter().find(|node| self.gives_cells(node.state, target)))?;
        let mut steps = Vec::new();
        let mut node = last;
        while let Some((previous, key)) = node.from {
            steps.push(PathStep { key, piece: node.state.piece });
            node = &self.nodes[previous];
        }
        steps.reverse();
        Some(Path { steps, locked: self.dropped(last.state) })
    }
}

/// None if the key does not move the piece.
fn after_key(board: &Board, rotation: &Rotation, spins: Spins, piece: Piece, key: Key) -> Option<Placement> {
    if let Some(turn) = key.turn() {
        let turned = rotation.turn(board, piece, turn)?;
        return Some(Placement { piece: turned.piece, spin: Spin::by_rule(spins, board, turned, turn) });
    }
    let piece = key.direction().map_or(piece.moved(0, -1), |x| piece.moved(x, 0));
    board.fits(piece).then_some(Placement { piece, spin: Spin::None })
}

/// None unless the piece in play is of the target's kind.
fn start_for(well: &Well, target: Placement) -> Option<Placement> {
    let piece = well.active()?;
    (piece.kind == target.piece.kind).then_some(Placement { piece, spin: well.spin() })
}

/// The way from the well's piece in play to a placement of it. Down is one row.
pub fn find(well: &Well, target: Placement) -> Option<Path> {
    const KEYS: [Key; 6] = [Key::Cw, Key::Ccw, Key::Left, Key::Right, Key::Down, Key::Flip];
    let start = start_for(well, target)?;
    let keys: Vec<Key> = KEYS.into_iter().filter(|&key| well.rules().keys.contains(key)).collect();
    let step = |piece: Piece, key: Key| after_key(well.board(), well.rotation(), well.rules().spins, piece, key);
    Reach::explore_by(well.board(), start, &keys, Some(target), step).path_to(target)
}

/// Like [`find`], but as a beginner would go: without a half turn, and with each soft drop all the way down.
pub fn find_plain(well: &Well, target: Placement) -> Option<Path> {
    const KEYS: [Key; 5] = [Key::Cw, Key::Ccw, Key::Left, Key::Right, Key::Down];
    let start = start_for(well, target)?;
    let board = well.board();
    let step = |piece: Piece, key: Key| {
        let next = after_key(board, well.rotation(), well.rules().spins, piece, key)?;
        Some(if key == Key::Down { Placement { piece: board.landing(piece), ..next } } else { next })
    };
    let path = Reach::explore_by(board, start, &KEYS, Some(target), step).path_to(target)?;
    (path.locked.spin >= target.spin).then_some(path)
}

/// Whether the piece in play is well above the stack, and only has to be dropped on the target.
fn is_plain_drop(well: &Well, target: Placement) -> bool {
    let board = well.board();
    let top = board.height() as i8;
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
