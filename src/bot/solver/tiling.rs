//! Lists the tilings of a field, column by column, and shares them out among threads.

use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::cells;
use super::demand::Demand;
use super::order::Orderer;
use super::tiles::{Tile, Tiles};
use super::{Field, Hold, Moves, Queue};
use crate::game::{Piece, PieceKind};
use crate::util::task::Cancel;

/// A job is the tilings that start with the same tiles. This many keep the threads busy, and the progress smooth.
const FEWEST_JOBS: usize = 400;
/// Up to this many batches, it is quicker to try each than to ask first whether the tiling has any order.
const FEW_BATCHES: usize = 3;

#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub field: Field,
    pub moves: &'a Moves,
    pub hold: Hold,
}

pub struct Progress {
    pub jobs_done: usize,
    pub jobs: usize,
    pub solved: usize,
}

pub struct Effort<'a> {
    pub threads: usize,
    /// Once it is set, the answer means nothing.
    pub cancel: &'a Cancel,
    /// Called after each job, on any of the threads.
    pub report: &'a (dyn Fn(Progress) + Sync),
}

impl<'a> Effort<'a> {
    /// On the caller's thread alone, with no reports.
    pub fn quiet(cancel: &'a Cancel) -> Self {
        Self { threads: 1, cancel, report: &|_| () }
    }
}

pub struct Answer {
    pub solved: usize,
    /// The pieces as they lock, if there was only one queue and it is solved.
    pub way: Option<Vec<Piece>>,
}

/// A tiling that has been begun.
#[derive(Clone, Copy)]
struct Partial {
    /// The cells that are still empty, in the order of columns.
    empty: u64,
    /// What its tiles need of the order in which rows clear.
    needs: u64,
    /// The node of its pieces, in the [`Demand`].
    node: usize,
    /// Tilings without gaps are few and solve most queues, so they have a pass of their own before the others.
    allows_gaps: bool,
}

struct Job<'a> {
    tiles: Vec<&'a Tile>,
    partial: Partial,
}

struct Search<'a> {
    problem: Problem<'a>,
    tiles: &'a Tiles,
    demand: Demand<'a>,
    cancel: &'a Cancel,
    /// The first way that is found. None unless there is only one queue.
    way: Option<OnceLock<Vec<Piece>>>,
}

impl Problem<'_> {
    /// The way for one queue, if it has one.
    pub fn way(self, kinds: impl IntoIterator<Item = PieceKind>, cancel: &Cancel) -> Option<Vec<Piece>> {
        let queue = Queue::of(kinds.into_iter().take(self.hold.reach(self.field.pieces())));
        if queue.len() < self.field.pieces() { None } else { self.solve(&[queue], &Effort::quiet(cancel)).way }
    }

    /// Each queue has the field's pieces, or with hold perhaps one more. A lone queue takes one thread, so that its way
    /// is always the same.
    pub fn solve(self, queues: &[Queue], effort: &Effort) -> Answer {
        if queues.is_empty() || self.field.pieces() == 0 {
            return Answer { solved: queues.len(), way: (queues.len() == 1).then(Vec::new) };
        }
        let search = Search {
            problem: self,
            tiles: &Tiles::of(self.field, self.moves),
            demand: Demand::new(queues, self.field.pieces(), self.hold),
            cancel: effort.cancel,
            way: (queues.len() == 1).then(OnceLock::new),
        };
        let jobs = search.jobs();
        let (taken, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let work = || {
            let mut orderer = Orderer::new(self.field, self.moves);
            for job in std::iter::from_fn(|| jobs.get(taken.fetch_add(1, Relaxed))) {
                orderer.tiles.clone_from(&job.tiles);
                search.complete(job.partial, &mut orderer);
                let jobs_done = done.fetch_add(1, Relaxed) + 1;
                (effort.report)(Progress { jobs_done, jobs: jobs.len(), solved: search.demand.solved() });
            }
        };
        match effort.threads.min(queues.len()) {
            0 | 1 => work(),
            // The caller only waits: a new thread can be kept for milliseconds behind the one that started it.
            threads => std::thread::scope(|scope| {
                for _ in 0..threads {
                    scope.spawn(work);
                }
            }),
        }
        Answer { solved: search.demand.solved(), way: search.way.and_then(OnceLock::into_inner) }
    }
}

impl<'a> Search<'a> {
    /// Begins the tilings breadth first, until there are enough to share out.
    fn jobs(&self) -> Vec<Job<'a>> {
        let field = self.problem.field;
        let empty = cells::by_column(cells::lowest_rows(field.rows) & !field.filled);
        let start = |allows_gaps| Partial { empty, needs: 0, node: self.demand.empty_choice(), allows_gaps };
        let mut jobs =
            Vec::from([false, true].map(|allows_gaps| Job { tiles: Vec::new(), partial: start(allows_gaps) }));
        for _ in 0..field.pieces() {
            if jobs.len() >= FEWEST_JOBS {
                break;
            }
            for job in std::mem::take(&mut jobs) {
                self.for_each_next(job.partial, |tile, partial| {
                    jobs.push(Job { tiles: [&job.tiles[..], &[tile]].concat(), partial });
                });
            }
        }
        jobs
    }

    /// Visits each tile that covers the first empty cell, and whose kind is still wanted.
    #[inline(always)]
    fn for_each_next(&self, partial: Partial, mut visit: impl FnMut(&'a Tile, Partial)) {
        let Partial { empty, needs, node, allows_gaps } = partial;
        let mut kinds = self.demand.wanted(node);
        while kinds != 0 {
            let kind = kinds.trailing_zeros() as usize;
            kinds &= kinds - 1;
            for tile in self.tiles.starting_at(empty.trailing_zeros() as usize, kind) {
                if tile.gaps != 0 && !allows_gaps {
                    break;
                }
                if tile.by_column & !empty == 0 && tile.forbids & needs == 0 {
                    let node = self.demand.with(node, kind);
                    visit(
                        tile,
                        Partial { empty: empty ^ tile.by_column, needs: needs | tile.needs, node, allows_gaps },
                    );
                }
            }
        }
    }

    fn complete(&self, partial: Partial, orderer: &mut Orderer<'a>) {
        if partial.empty == 0 {
            let is_of_this_pass = (partial.needs != 0) == partial.allows_gaps;
            if is_of_this_pass {
                self.try_queues(partial.node, orderer);
            }
        } else if !self.cancel.is_set() {
            self.for_each_next(partial, |tile, next| {
                orderer.tiles.push(tile);
                self.complete(next, orderer);
                orderer.tiles.pop();
            });
        }
    }

    fn try_queues(&self, choice: usize, orderer: &mut Orderer) {
        let demand = &self.demand;
        orderer.begin_tiling();
        // Most tilings have no order at all, which one search shows for every batch.
        let batches: usize = demand.groups_for(choice).map(|group| demand.batches_needed(group)).sum();
        let is_worth_trying = batches <= FEW_BATCHES || orderer.has_order();
        for group in demand.groups_for(choice).filter(|_| is_worth_trying) {
            for batch in demand.batches(group).iter() {
                let solved = orderer.playable(batch);
                if solved != 0 {
                    demand.note_solved(group, batch, solved);
                    self.way.iter().for_each(|way| _ = way.get_or_init(|| orderer.way()));
                }
            }
        }
    }
}
