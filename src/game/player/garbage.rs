//! Rows that come up from below: a mode's, or an opponent's.

use std::collections::VecDeque;

use crate::game::time::ms;
use crate::game::{Micros, Random, WIDTH};

/// An attack can be cancelled at once, but enters only after 20 frames.
pub const TRAVEL_TIME: Micros = Micros(ms(20 * 1000).0 / 60);
pub const MOST_PER_PIECE: u8 = 8;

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
    outgoing: u32,
}

impl Garbage {
    pub fn new(random: Random) -> Self {
        Self { random, last_hole: None, incoming: VecDeque::new(), incoming_rows: 0, outgoing: 0 }
    }

    /// A row with one hole, never under the previous row's.
    pub fn cheese(&mut self) -> u16 {
        let hole = match self.last_hole {
            Some(last) => (last + 1 + self.random.below(WIDTH - 1)) % WIDTH,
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
            self.incoming.push_back(Incoming { rows, hole, ready_at });
            self.incoming_rows += rows;
        }
    }

    /// Spends an attack on the incoming rows, oldest first. What is left of it is outgoing.
    pub fn attack(&mut self, rows: u32) {
        let cancelled = self.incoming().min(rows);
        (0..cancelled).for_each(|_| self.remove_oldest_row());
        self.outgoing += rows - cancelled;
    }

    pub fn has_outgoing(&self) -> bool {
        self.outgoing > 0
    }

    pub fn take_outgoing(&mut self) -> u32 {
        std::mem::take(&mut self.outgoing)
    }

    pub fn incoming(&self) -> u32 {
        self.incoming_rows
    }

    pub fn ready(&self, now: Micros) -> u32 {
        self.incoming.iter().take_while(|attack| attack.ready_at <= now).map(|attack| attack.rows).sum()
    }

    /// The rows that enter after a lock at `now` that cleared nothing.
    pub fn take_arrivals(&mut self, now: Micros) -> Vec<u16> {
        let mut arrivals = Vec::new();
        while arrivals.len() < MOST_PER_PIECE.into()
            && let Some(attack) = self.incoming.front().filter(|attack| attack.ready_at <= now)
        {
            arrivals.push(!(1 << attack.hole));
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
