//! The hub's time, as a client works it out from pings.

use std::collections::VecDeque;

use crate::game::Micros;
use crate::net::fault::Fault;
use crate::net::online_match::LATEST_HUB_TIME;
use crate::net::packet::{Ping, Pong};

const SAMPLES: usize = 8;
/// Pings go this often until there are enough samples.
const FIRST_PING_INTERVAL: Micros = Micros::from_ms(40);
const PING_INTERVAL: Micros = Micros::from_ms(1000);

#[derive(Clone, Copy)]
struct Sample {
    round_trip: Micros,
    /// The hub's time, less the client's.
    offset: Micros,
}

#[derive(Default)]
pub struct HubClock {
    /// Oldest first.
    samples: VecDeque<Sample>,
    last_ping_at: Option<Micros>,
    /// When the latest ping that has been answered was sent.
    answered: Option<Micros>,
}

impl HubClock {
    pub fn is_set(&self) -> bool {
        self.samples.len() == SAMPLES
    }

    /// The hub's time less the client's, by the quickest of the last pings, which has waited least on the way.
    pub fn offset(&self) -> Option<Micros> {
        self.samples.iter().min_by_key(|sample| sample.round_trip).map(|sample| sample.offset)
    }

    pub fn next_ping_at(&self) -> Micros {
        let interval = if self.is_set() { PING_INTERVAL } else { FIRST_PING_INTERVAL };
        self.last_ping_at.map_or(Micros::ZERO, |last| last + interval)
    }

    /// None unless one is due. It tells the median round trip.
    pub fn ping(&mut self, now: Micros) -> Option<Ping> {
        if now < self.next_ping_at() {
            return None;
        }
        self.last_ping_at = Some(now);
        let mut round_trips: Vec<i64> = self.samples.iter().map(|sample| sample.round_trip.as_ms()).collect();
        round_trips.sort_unstable();
        let median = round_trips.get(round_trips.len() / 2).copied().unwrap_or(0);
        Some(Ping { sent_at: now, round_trip_ms: median.try_into().unwrap_or(u16::MAX) })
    }

    pub fn note(&mut self, pong: Pong, now: Micros) -> Result<(), Fault> {
        if !(Micros::ZERO..=now).contains(&pong.sent_at) || !(Micros::ZERO..LATEST_HUB_TIME).contains(&pong.hub_time) {
            return Err(Fault::Unreadable);
        }
        if Some(pong.sent_at) <= self.answered {
            return Ok(());
        }
        self.answered = Some(pong.sent_at);
        if self.is_set() {
            self.samples.pop_front();
        }
        let round_trip = now - pong.sent_at;
        self.samples.push_back(Sample { round_trip, offset: pong.hub_time + round_trip / 2 - now });
        Ok(())
    }
}
