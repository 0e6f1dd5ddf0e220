//! One seat's dealings with the others in a round of an online match. It knows them only by its own log.

use std::collections::VecDeque;

use super::{Arrival, RoundCall};
use crate::game::{Ending, Event, Micros, Moment, Random, Seat, Setup, WIDTH, Well};

/// However late an attack comes, it waits this long on the meter.
const LEAST_WARNING: Micros = Micros::from_ms(100);

#[derive(Clone)]
struct Opponent {
    seat: Seat,
    is_gone: bool,
    attacks_taken: u32,
    attacks_sent: u32,
    /// The rows left of the last attacks sent, which it is not known to have taken. Oldest first.
    in_flight: VecDeque<u32>,
}

impl Opponent {
    /// Attacks that cross cancel each other. The other end works out the same number. Returns the rows that are left.
    fn cancel_in_flight(&mut self, arrival: &Arrival) -> u32 {
        let unseen = self.attacks_sent.saturating_sub(arrival.seen) as usize;
        self.in_flight.drain(..self.in_flight.len().saturating_sub(unseen));
        let mut rows = arrival.rows;
        while let Some(oldest) = self.in_flight.front_mut() {
            if *oldest > rows {
                *oldest -= rows;
                return 0;
            }
            rows -= *oldest;
            self.in_flight.pop_front();
        }
        rows
    }
}

#[derive(Clone)]
pub struct OnlineRound {
    seed: u64,
    round: u32,
    is_score_race: bool,
    /// In the order in which they are aimed at, the next one first.
    opponents: VecDeque<Opponent>,
    /// The best score of the opponents that are gone.
    best_score: Option<u64>,
}

impl OnlineRound {
    pub fn new(setup: &Setup, own: Seat, call: &RoundCall) -> Self {
        let count = setup.seats.len();
        let in_turn = (1..count).map(|step| Seat((own.0 + step) % count)).filter(|&seat| call.seats.contains(seat));
        let opponent =
            |seat| Opponent { seat, is_gone: false, attacks_taken: 0, attacks_sent: 0, in_flight: VecDeque::new() };
        Self {
            seed: setup.seed,
            round: call.round,
            is_score_race: setup.kind.is_score_race(),
            opponents: in_turn.map(opponent).collect(),
            best_score: None,
        }
    }

    pub fn take_attack(&mut self, arrival: &Arrival, well: &mut Well, moment: &mut Moment) {
        let Some(sender) = self.opponents.iter_mut().find(|opponent| opponent.seat == arrival.from) else { return };
        sender.attacks_taken += 1;
        let rows = sender.cancel_in_flight(arrival);
        if rows > 0 {
            let ready_at = (arrival.sent_at + well.travel_time()).max(moment.now + LEAST_WARNING);
            well.receive_with_hole(rows, arrival.hole, ready_at);
            moment.emit(Event::Attacked { by: arrival.from, rows });
        }
    }

    pub fn note_gone(&mut self, seat: Seat, score: Option<u64>) {
        if let Some(opponent) = self.opponents.iter_mut().find(|opponent| opponent.seat == seat) {
            opponent.is_gone = true;
        }
        self.best_score = self.best_score.max(score);
    }

    /// Sends the seat's attack, and stops its field once it has won.
    pub fn after_action(&mut self, well: &mut Well, moment: &mut Moment) {
        if well.has_outgoing() {
            self.send_attacks(well, moment);
        }
        let is_last = self.opponents.iter().all(|opponent| opponent.is_gone);
        if is_last && (!self.is_score_race || Some(well.stats().score) > self.best_score) {
            well.end(Ending::GoalReached, moment);
        }
    }

    fn send_attacks(&mut self, well: &mut Well, moment: &mut Moment) {
        let volley = well.take_outgoing();
        let Some(next) = self.opponents.iter().position(|opponent| !opponent.is_gone) else { return };
        let cancels = well.rules().attack.is_some_and(|attack| attack.garbage.cancels);
        let from = moment.seat();
        let target = &mut self.opponents[next];
        let mut holes = Random::for_holes(self.seed, self.round, from, well.stats().pieces);
        for rows in volley {
            // Each part draws, so that its hole does not depend on what was cancelled.
            let hole = holes.below(WIDTH) as u8;
            if rows == 0 {
                continue;
            }
            target.attacks_sent += 1;
            if cancels {
                target.in_flight.push_back(rows);
            }
            let arrival = Arrival { from, rows, hole, seen: target.attacks_taken, sent_at: moment.now };
            moment.emit(Event::Sent { to: target.seat, arrival });
        }
        self.opponents.rotate_left(next + 1);
    }
}
