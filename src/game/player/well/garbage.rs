//! Rows that come up from below: a mode's, or an opponent's.

use std::collections::VecDeque;

use crate::game::rules::{GarbageRules, Volley};
use crate::game::{Micros, Random, WIDTH};

/// What is left of one attack.
#[derive(Clone, Copy, PartialEq)]
struct Incoming {
    rows: u32,
    hole: u8,
    ready_at: Micros,
}

/// Makes rows, as masks of their filled columns.
#[derive(Clone, PartialEq)]
pub struct Garbage {
    random: Random,
    last_hole: Option<usize>,
    /// Oldest first.
    incoming: VecDeque<Incoming>,
    incoming_rows: u32,
    /// Attack that is left after cancelling, until the referee passes it on.
    outgoing: Volley,
    /// Rows sent so far, after cancelling.
    sent: u32,
    /// Rows that the clock has brought, but that wait for a clear to end.
    overdue: u32,
}

impl Garbage {
    pub fn new(random: Random) -> Self {
        Self {
            random,
            last_hole: None,
            incoming: VecDeque::new(),
            incoming_rows: 0,
            outgoing: Volley::default(),
            sent: 0,
            overdue: 0,
        }
    }

    /// Rows with one hole each, never under the previous row's.
    pub fn cheese(&mut self, count: u32) -> Vec<u16> {
        (0..count).map(|_| self.messy_row(100)).collect()
    }

    pub fn add_overdue(&mut self) {
        self.overdue += 1;
    }

    pub fn take_overdue(&mut self, messiness: u32) -> Vec<u16> {
        let count = std::mem::take(&mut self.overdue);
        (0..count).map(|_| self.messy_row(messiness)).collect()
    }

    /// A row with one hole, which has moved from the previous row's with a chance of `messiness` percent.
    fn messy_row(&mut self, messiness: u32) -> u16 {
        let hole = match self.last_hole {
            Some(last) => next_hole(last, messiness, &mut self.random),
            None => self.random.below(WIDTH),
        };
        self.last_hole = Some(hole);
        !(1 << hole)
    }

    /// A row that is 4 to 8 cells full.
    pub fn rubble(&mut self) -> u16 {
        let mut columns: [u16; WIDTH] = std::array::from_fn(|x| 1 << x);
        self.random.shuffle(&mut columns);
        columns[..4 + self.random.below(5)].iter().sum()
    }

    pub fn receive(&mut self, rows: u32, ready_at: Micros) {
        if rows > 0 {
            let hole = self.random.below(WIDTH) as u8;
            self.receive_with_hole(rows, hole, ready_at);
        }
    }

    pub fn receive_with_hole(&mut self, rows: u32, hole: u8, ready_at: Micros) {
        self.incoming.push_back(Incoming { rows, hole, ready_at });
        self.incoming_rows += rows;
    }

    /// Spends each attack on the incoming rows, oldest first. What is left of it is outgoing.
    pub fn attack(&mut self, volley: Volley, rules: GarbageRules, pieces: u32) {
        for (index, rows) in volley.into_iter().enumerate().filter(|&(_, rows)| rows > 0) {
            let is_opening = pieces <= rules.opening_pieces && self.incoming() >= self.sent;
            let cancelled_per_row = u32::from(rules.cancels) + u32::from(is_opening);
            let cancelled = self.incoming().min(cancelled_per_row * rows);
            (0..cancelled).for_each(|_| self.remove_oldest_row());
            let left = rows.saturating_sub(cancelled);
            self.outgoing[index] += left;
            self.sent += left;
        }
    }

    pub fn has_outgoing(&self) -> bool {
        self.outgoing != Volley::default()
    }

    pub fn take_outgoing(&mut self) -> Volley {
        std::mem::take(&mut self.outgoing)
    }

    pub fn incoming(&self) -> u32 {
        self.incoming_rows
    }

    pub fn ready(&self, now: Micros) -> u32 {
        self.incoming.iter().take_while(|attack| attack.ready_at <= now).map(|attack| attack.rows).sum()
    }

    /// The rows that enter after a lock at `now` that cleared nothing.
    pub fn take_arrivals(&mut self, now: Micros, rules: GarbageRules) -> Vec<u16> {
        let mut arrivals = Vec::new();
        while arrivals.len() < rules.most_per_piece.into()
            && let Some(attack) = self.incoming.front_mut().filter(|attack| attack.ready_at <= now)
        {
            arrivals.push(!(1 << attack.hole));
            attack.hole = next_hole(attack.hole.into(), rules.messiness, &mut self.random) as u8;
            self.remove_oldest_row();
        }
        arrivals
    }

    fn remove_oldest_row(&mut self) {
        let Some(attack) = self.incoming.front_mut() else { return };
        self.incoming_rows -= 1;
        attack.rows -= 1;
        if attack.rows == 0 {
            self.incoming.pop_front();
        }
    }
}

/// At a messiness of 0 or 100 no number is drawn to decide whether it moves. Stored games depend on that.
fn next_hole(last: usize, messiness: u32, random: &mut Random) -> usize {
    let moves = match messiness {
        0 => false,
        100.. => true,
        _ => random.below(100) < messiness as usize,
    };
    if moves { (last + 1 + random.below(WIDTH - 1)) % WIDTH } else { last }
}
