//! Which choices of pieces the unsolved queues can still place. The threads share it.
//!
//! A family is the queues that can place one choice. Every part of a family's choice is a node, which says what kinds
//! are worth adding to it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;

use super::batch::{self, Batch};
use super::queue::Counts;
use super::{Hold, Queue};

const NO_NODE: u32 = u32::MAX;

struct Node {
    counts: Counts,
    /// By kind: the nodes with one more of it, and with one fewer.
    larger: [u32; 7],
    smaller: [u32; 7],
    /// A bit for each kind that leads on to an unsolved queue.
    wanted: AtomicU8,
}

#[derive(Default)]
struct Family {
    /// Until a tiling first needs the batches.
    unpacked: Vec<u32>,
    batches: Arc<[Batch]>,
    /// How many of all the queues were solved when the batches were last brought up to date.
    checked_at: usize,
}

pub struct Demand<'a> {
    queues: &'a [Queue],
    hold: Hold,
    /// The first nodes are the families' own.
    nodes: Vec<Node>,
    families: Vec<Mutex<Family>>,
    is_solved: Vec<AtomicBool>,
    solved: AtomicUsize,
}

impl<'a> Demand<'a> {
    /// Each queue has `pieces` pieces, or one more.
    pub fn new(queues: &'a [Queue], pieces: usize, hold: Hold) -> Self {
        let mut demand = Self {
            queues,
            hold,
            nodes: Vec::new(),
            families: Vec::new(),
            is_solved: queues.iter().map(|_| AtomicBool::new(false)).collect(),
            solved: AtomicUsize::new(0),
        };
        let mut places = HashMap::default();
        let mut members: Vec<Vec<u32>> = Vec::new();
        for (queue, index) in queues.iter().zip(0..) {
            let (counts, has_spare) = (queue.counts(), queue.len() > pieces);
            let all_but_one = (0..7).filter(|_| has_spare).filter_map(|kind| counts.without(kind));
            for placed in all_but_one.chain((!has_spare).then_some(counts)) {
                let node = demand.node_for(placed, &mut places);
                members.resize_with(demand.nodes.len(), Vec::new);
                members[node].push(index);
            }
        }
        demand.families = members.into_iter().map(|unpacked| Family { unpacked, ..Family::default() }.into()).collect();
        demand.add_parts(&mut places);
        demand
    }

    fn node_for(&mut self, counts: Counts, places: &mut HashMap<Counts, usize>) -> usize {
        *places.entry(counts).or_insert_with(|| {
            self.nodes.push(Node { counts, larger: [NO_NODE; 7], smaller: [NO_NODE; 7], wanted: AtomicU8::new(0) });
            self.nodes.len() - 1
        })
    }

    /// The empty choice comes last.
    fn add_parts(&mut self, places: &mut HashMap<Counts, usize>) {
        let mut whole = 0;
        while whole < self.nodes.len() {
            for kind in 0..7 {
                let Some(counts) = self.nodes[whole].counts.without(kind) else { continue };
                let part = self.node_for(counts, places);
                self.nodes[whole].smaller[kind] = part as u32;
                self.nodes[part].larger[kind] = whole as u32;
                *self.nodes[part].wanted.get_mut() |= 1 << kind;
            }
            whole += 1;
        }
    }

    pub fn empty_choice(&self) -> usize {
        self.nodes.len() - 1
    }

    pub fn wanted(&self, node: usize) -> u8 {
        self.nodes[node].wanted.load(Relaxed)
    }

    pub fn with(&self, node: usize, kind: usize) -> usize {
        self.nodes[node].larger[kind] as usize
    }

    pub fn counts(&self, node: usize) -> Counts {
        self.nodes[node].counts
    }

    pub fn solved(&self) -> usize {
        self.solved.load(Relaxed)
    }

    fn family(&self, node: usize) -> MutexGuard<'_, Family> {
        self.families[node].lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether a family's unsolved queues may fill more than one batch.
    pub fn is_large(&self, node: usize) -> bool {
        let family = self.family(node);
        family.unpacked.len() > batch::SIZE || family.batches.len() > 1
    }

    /// A family's queues, without those that another family has solved. If none is left, it is no longer wanted.
    pub fn batches(&self, node: usize) -> Arc<[Batch]> {
        let mut family = self.family(node);
        if !family.unpacked.is_empty() {
            let members = std::mem::take(&mut family.unpacked);
            family.batches = self.pack(node, members.into_iter());
        } else if family.checked_at != self.solved() {
            family.checked_at = self.solved();
            let left: usize = family.batches.iter().map(|batch| self.drop_solved(batch)).sum();
            // Fewer batches are quicker, but packing takes time too.
            if 4 * left.div_ceil(batch::SIZE) <= 3 * family.batches.len() {
                let unsolved = family.batches.iter().flat_map(|batch| batch.members_in(batch.unsolved.load(Relaxed)));
                family.batches = self.pack(node, unsolved.map(|(_, member)| member));
            }
        }
        if family.batches.is_empty() {
            self.give_up(node);
        }
        family.batches.clone()
    }

    fn pack(&self, node: usize, members: impl Iterator<Item = u32>) -> Arc<[Batch]> {
        let unsolved: Vec<u32> = members.filter(|&member| !self.is_solved[member as usize].load(Relaxed)).collect();
        let batch = |members: &[u32]| Batch::new(members, self.queues, self.counts(node), self.hold);
        unsolved.chunks(batch::SIZE).map(batch).collect()
    }

    /// Returns how many are left.
    fn drop_solved(&self, batch: &Batch) -> usize {
        let members = batch.members_in(batch.unsolved.load(Relaxed));
        let solved = members.filter(|&(_, member)| self.is_solved[member as usize].load(Relaxed));
        let left = !solved.map(|(bit, _)| bit).sum::<u64>();
        (batch.unsolved.fetch_and(left, Relaxed) & left).count_ones() as usize
    }

    pub fn note_solved(&self, batch: &Batch, bits: u64) {
        batch.unsolved.fetch_and(!bits, Relaxed);
        let mut newly_solved = 0;
        for (_, member) in batch.members_in(bits) {
            let was_solved = self.is_solved[member as usize].swap(true, Relaxed);
            newly_solved += usize::from(!was_solved);
        }
        if self.solved.fetch_add(newly_solved, Relaxed) + newly_solved == self.queues.len() {
            self.nodes.iter().for_each(|node| node.wanted.store(0, Relaxed));
        }
    }

    /// No part leads to this node any more, nor to a part that led only here.
    fn give_up(&self, node: usize) {
        for (kind, &part) in self.nodes[node].smaller.iter().enumerate().filter(|&(_, &part)| part != NO_NODE) {
            let wanted = self.nodes[part as usize].wanted.fetch_and(!(1 << kind), Relaxed);
            if wanted == 1 << kind {
                self.give_up(part as usize);
            }
        }
    }
}
