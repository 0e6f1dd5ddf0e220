//! Which choices of pieces the unsolved queues can still place. The threads share it.
//!
//! A group is the queues that have the same pieces, in any order. A choice is the pieces that a group can place: with
//! hold, all but any one. Each choice is a node, and so is every subset of one. A node says which kinds can be added to
//! it on the way to a choice that is still wanted, so that the tiling tries no others.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize};
use std::sync::{Arc, Mutex, PoisonError};

use foldhash::HashMap;

use super::batch::{self, Batch};
use super::queue::Counts;
use super::{Hold, Queue};

const NO_NODE: u32 = u32::MAX;

struct Node {
    counts: Counts,
    /// By kind: the node with one more of it.
    larger: [u32; 7],
    /// By kind: the node with one fewer.
    smaller: [u32; 7],
    /// A bit for each kind that leads on to an unsolved queue.
    wanted: AtomicU8,
}

#[derive(Default)]
struct Choice {
    /// The groups that can place it.
    groups: Vec<usize>,
    unsolved_groups: AtomicUsize,
}

#[derive(Default)]
struct Group {
    /// Indices in the list of all queues.
    members: Vec<u32>,
    choices: Vec<usize>,
    unsolved: AtomicUsize,
    /// None until a tiling first needs them.
    batches: Mutex<Option<Arc<[Batch]>>>,
}

pub struct Demand<'a> {
    queues: &'a [Queue],
    pieces: usize,
    hold: Hold,
    /// The first are the whole choices, and the last is the empty one.
    nodes: Vec<Node>,
    choices: Vec<Choice>,
    groups: Vec<Group>,
    is_solved: Vec<AtomicBool>,
    solved: AtomicUsize,
}

impl<'a> Demand<'a> {
    /// Each queue has `pieces` pieces, or one more.
    pub fn new(queues: &'a [Queue], pieces: usize, hold: Hold) -> Self {
        let mut demand = Self {
            queues,
            pieces,
            hold,
            nodes: Vec::new(),
            choices: Vec::new(),
            groups: groups_of(queues),
            is_solved: queues.iter().map(|_| AtomicBool::new(false)).collect(),
            solved: AtomicUsize::new(0),
        };
        let mut indices = HashMap::default();
        demand.add_choices(&mut indices);
        demand.add_subsets(&mut indices);
        demand
    }

    fn node_for(&mut self, counts: Counts, indices: &mut HashMap<Counts, usize>) -> usize {
        *indices.entry(counts).or_insert_with(|| {
            self.nodes.push(Node { counts, larger: [NO_NODE; 7], smaller: [NO_NODE; 7], wanted: AtomicU8::new(0) });
            self.nodes.len() - 1
        })
    }

    fn add_choices(&mut self, indices: &mut HashMap<Counts, usize>) {
        for group in 0..self.groups.len() {
            let queue = self.queues[self.groups[group].members[0] as usize];
            let (counts, has_spare) = (queue.counts(), queue.len() > self.pieces);
            let all_but_one = (0..7).filter(|_| has_spare).filter_map(|kind| counts.without(kind));
            for placed in all_but_one.chain((!has_spare).then_some(counts)) {
                let node = self.node_for(placed, indices);
                self.choices.resize_with(self.nodes.len(), Choice::default);
                self.choices[node].groups.push(group);
                *self.choices[node].unsolved_groups.get_mut() += 1;
                self.groups[group].choices.push(node);
            }
        }
    }

    fn add_subsets(&mut self, indices: &mut HashMap<Counts, usize>) {
        let mut whole = 0;
        while whole < self.nodes.len() {
            for kind in 0..7 {
                let Some(counts) = self.nodes[whole].counts.without(kind) else { continue };
                let part = self.node_for(counts, indices);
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

    /// A bit for each kind that is worth adding to a node.
    pub fn wanted(&self, node: usize) -> u8 {
        self.nodes[node].wanted.load(Relaxed)
    }

    /// The node with one more of a wanted kind.
    pub fn with(&self, node: usize, kind: usize) -> usize {
        self.nodes[node].larger[kind] as usize
    }

    pub fn solved(&self) -> usize {
        self.solved.load(Relaxed)
    }

    /// The groups that can place a whole choice, and have unsolved queues.
    pub fn groups_for(&self, choice: usize) -> impl Iterator<Item = usize> {
        self.choices[choice].groups.iter().copied().filter(|&group| self.batches_needed(group) > 0)
    }

    pub fn batches_needed(&self, group: usize) -> usize {
        self.groups[group].unsolved.load(Relaxed).div_ceil(batch::SIZE)
    }

    /// A group's unsolved queues. They are packed anew once that saves a third of the batches.
    pub fn batches(&self, group: usize) -> Arc<[Batch]> {
        let Group { members, batches, .. } = &self.groups[group];
        let mut batches = batches.lock().unwrap_or_else(PoisonError::into_inner);
        let unsolved: Vec<u32> = match &*batches {
            Some(old) if 3 * self.batches_needed(group) > 2 * old.len() => return old.clone(),
            Some(old) => old.iter().flat_map(|batch| batch.members_in(batch.unsolved.load(Relaxed))).collect(),
            None => members.clone(),
        };
        let batch = |members: &[u32]| Batch::new(members, self.queues, self.pieces, self.hold);
        batches.insert(unsolved.chunks(batch::SIZE).map(batch).collect()).clone()
    }

    /// Two threads may solve one queue at once, so each is counted by its own flag.
    pub fn note_solved(&self, group: usize, batch: &Batch, bits: u64) {
        batch.unsolved.fetch_and(!bits, Relaxed);
        let mut newly_solved = 0;
        for member in batch.members_in(bits) {
            let was_solved = self.is_solved[member as usize].swap(true, Relaxed);
            newly_solved += usize::from(!was_solved);
        }
        self.solved.fetch_add(newly_solved, Relaxed);
        let unsolved_before = self.groups[group].unsolved.fetch_sub(newly_solved, Relaxed);
        if newly_solved == 0 || unsolved_before > newly_solved {
            return;
        }
        for &choice in &self.groups[group].choices {
            let groups_before = self.choices[choice].unsolved_groups.fetch_sub(1, Relaxed);
            if groups_before == 1 {
                self.retire(choice);
            }
        }
    }

    /// Stops every subset from leading to this node, and likewise to each subset that led only here.
    fn retire(&self, node: usize) {
        for (kind, &part) in self.nodes[node].smaller.iter().enumerate().filter(|&(_, &part)| part != NO_NODE) {
            let wanted = self.nodes[part as usize].wanted.fetch_and(!(1 << kind), Relaxed);
            if wanted == 1 << kind {
                self.retire(part as usize);
            }
        }
    }
}

fn groups_of(queues: &[Queue]) -> Vec<Group> {
    let (mut groups, mut indices) = (Vec::<Group>::new(), HashMap::default());
    for (queue, index) in queues.iter().zip(0..) {
        let group = *indices.entry(queue.counts()).or_insert_with(|| {
            groups.push(Group::default());
            groups.len() - 1
        });
        groups[group].members.push(index);
        *groups[group].unsolved.get_mut() += 1;
    }
    groups
}
