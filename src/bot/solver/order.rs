//! The search for an order in which the pieces of one tiling can be played.

use std::sync::atomic::Ordering::Relaxed;

use foldhash::HashMap;

use super::batch::{AtHand, Batch};
use super::cells::{self, MOST_PIECES};
use super::queue::Counts;
use super::tiles::Tile;
use super::{Field, Moves, Queue};
use crate::game::{Piece, WIDTH};

/// Bounds a thread's memory.
const MOST_FLOODS: usize = 1 << 18;

/// What is known of the position in which some set of the tiling's tiles has been placed.
#[derive(Clone, Copy, Default)]
struct SetState {
    /// The fields up to `batch_stamp` are stale unless this is the orderer's own, which saves clearing the table.
    tiling_stamp: u64,
    /// The tiles that would rest on something if they came next. Those found to be out of reach are removed.
    supported: u16,
    /// The supported tiles that are known to be reachable.
    reachable: u16,
    /// The filled cells, without the cleared rows.
    board: u64,
    /// A bit for each row that has cleared.
    cleared: u8,
    /// `visited` is stale unless this is the orderer's own.
    batch_stamp: u64,
    /// The queues that have been here.
    visited: u64,
}

/// Each thread has one, which keeps its tables from one tiling to the next.
pub struct Orderer<'a> {
    field: Field,
    moves: &'a Moves,
    /// The tiling, as far as it has got.
    pub tiles: Vec<&'a Tile>,
    /// By the set, which has a bit for each tile.
    sets: Vec<SetState>,
    tiling_stamp: u64,
    batch_stamp: u64,
    /// What [`Moves::reachable`] gave, by the board and the kind.
    floods: HashMap<(u64, u8), [u64; 4]>,
    /// The tile of each step, in the order that was last found.
    found: [usize; MOST_PIECES],
}

impl<'a> Orderer<'a> {
    pub fn new(field: Field, moves: &'a Moves) -> Self {
        Self {
            field,
            moves,
            tiles: Vec::new(),
            sets: vec![SetState::default(); 1 << field.pieces()],
            tiling_stamp: 0,
            batch_stamp: 0,
            floods: HashMap::default(),
            found: [0; MOST_PIECES],
        }
    }

    /// Call it when the tiles are a new, whole tiling.
    pub fn begin_tiling(&mut self) {
        self.tiling_stamp += 1;
    }

    /// Those of a batch's unsolved queues that can play the tiling.
    pub fn playable(&mut self, batch: &Batch) -> u64 {
        self.batch_stamp += 1;
        self.search(0, 0, self.field.filled, batch.first_numbers, batch.unsolved.load(Relaxed), &batch.steps)
    }

    /// Whether the tiling can be played in some order, whatever the queue.
    pub fn has_order(&mut self) -> bool {
        static ALWAYS: [AtHand; MOST_PIECES] = [[1; Queue::LONGEST]; MOST_PIECES];
        self.batch_stamp += 1;
        self.search(0, 0, self.field.filled, Counts::default(), 1, &ALWAYS) != 0
    }

    /// Those of `queues` that can play the tiles which are not in `set`. `numbers` has the number of each kind's next piece.
    fn search(&mut self, step: usize, set: usize, filled: u64, numbers: Counts, queues: u64, steps: &[AtHand]) -> u64 {
        if step == self.tiles.len() {
            return queues;
        }
        if self.sets[set].tiling_stamp != self.tiling_stamp {
            self.sets[set] = self.new_state(set, filled);
        }
        let known = &mut self.sets[set];
        let visited = if known.batch_stamp == self.batch_stamp { known.visited } else { 0 };
        (known.batch_stamp, known.visited) = (self.batch_stamp, visited | queues);
        let (mut waiting, mut candidates) = (queues & !visited, known.supported);
        while waiting != 0 && candidates != 0 {
            let index = candidates.trailing_zeros() as usize;
            candidates &= candidates - 1;
            let tile = self.tiles[index];
            let able = waiting & steps[step][numbers.of(tile.kind)];
            if able == 0 {
                continue;
            }
            self.check_reach(set, index);
            if self.sets[set].reachable >> index & 1 == 1 {
                let next = set | 1 << index;
                let solved = self.search(step + 1, next, filled | tile.cells, numbers.with(tile.kind), able, steps);
                waiting &= !solved;
                if solved != 0 {
                    self.found[step] = index;
                }
            }
        }
        queues & !visited & !waiting
    }

    fn new_state(&self, set: usize, filled: u64) -> SetState {
        let (board, cleared) = cells::clear_full_rows(filled);
        let mut state = SetState { tiling_stamp: self.tiling_stamp, board, cleared, ..SetState::default() };
        let ground = board << WIDTH | cells::ROW;
        let mut left = !set & ((1 << self.tiles.len()) - 1);
        while left != 0 {
            let index = left.trailing_zeros() as usize;
            left &= left - 1;
            let tile = self.tiles[index];
            let piece =
                self.moves.forms[tile.kind][tile.orientation].cells << (tile.row_after(cleared) * WIDTH + tile.x);
            let is_supported = tile.gaps & !cleared == 0 && piece & ground != 0;
            state.supported |= u16::from(is_supported) << index;
            state.reachable |= u16::from(is_supported && above(piece) & board == 0) << index;
        }
        state
    }

    /// Afterwards the tile is either known to be reachable, or no longer supported.
    fn check_reach(&mut self, set: usize, index: usize) {
        let (known, tile) = (&mut self.sets[set], self.tiles[index]);
        if known.reachable >> index & 1 == 1 {
            return;
        }
        if self.floods.len() >= MOST_FLOODS {
            self.floods.clear();
        }
        let flood = || self.moves.reachable(tile.kind, known.board);
        let positions = self.floods.entry((known.board, tile.kind as u8)).or_insert_with(flood)[tile.orientation];
        if positions >> (tile.row_after(known.cleared) * WIDTH + tile.x) & 1 == 1 {
            known.reachable |= 1 << index;
        } else {
            known.supported &= !(1 << index);
        }
    }

    /// After a search that has solved one queue: its pieces, each where it locks on the board of its moment.
    pub fn way(&self) -> Vec<Piece> {
        let mut filled = self.field.filled;
        let mut way = Vec::new();
        for tile in self.found[..self.tiles.len()].iter().map(|&index| self.tiles[index]) {
            let (_, cleared) = cells::clear_full_rows(filled);
            let piece = self.moves.forms[tile.kind][tile.orientation].piece;
            way.push(piece.moved(tile.x as i8, tile.row_after(cleared) as i8));
            filled |= tile.cells;
        }
        way
    }
}

/// The cells through which a piece falls if it is dropped straight into place.
fn above(piece: u64) -> u64 {
    let two_high = piece | piece << WIDTH;
    (two_high | two_high << (2 * WIDTH) | two_high << (4 * WIDTH)) << WIDTH
}
