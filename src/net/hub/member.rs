//! Someone in a room, and what has been sent to them.

use std::sync::Arc;

use super::output::ConnectionId;
use super::shared::SharedState;
use crate::game::{Handling, Micros, SeatSetup};
use crate::net::channel::Channel;
use crate::net::fault::Fault;
use crate::net::limits::{AWAY_AFTER, REQUESTS};
use crate::net::message::{Entrant, MemberId, MemberView, Record, Request, Update};
use crate::net::online_match::OnlineMatch;
use crate::net::packet::{self, HubData, HubPacket, Introduction, PACKET_INTERVAL, Ping, Pong};
use crate::net::rate_limiter::RateLimiter;
use crate::replay::Participant;

/// How often a member is sent a packet while it catches up with a long stream.
const BACKLOG_INTERVAL: Micros = Micros::from_ms(10);
const IDLE_INTERVAL: Micros = Micros::from_ms(1000);
/// Between two seats each packet is passed on as it comes, so this is only for when none does.
const DUEL_INTERVAL: Micros = Micros::from_ms(80);
const AWAY_INTERVAL: Micros = Micros::from_ms(250);

/// The log of the match before this one, while a slow member still lacks a part of it.
struct EarlierLog {
    records: Arc<[Record]>,
    sent: usize,
}

pub struct Member {
    pub id: MemberId,
    pub token: u64,
    pub who: Participant,
    pub connection: ConnectionId,
    pub channel: Channel,
    requests: RateLimiter,
    pub came_to_watch: bool,
    pub is_watching: bool,
    /// Set while it is ready.
    pub handling: Option<Handling>,
    pub handicap: u32,
    pub heard_at: Micros,
    /// Its next packet goes at once.
    pub is_urgent: bool,
    records_sent: usize,
    earlier_log: Option<EarlierLog>,
    /// The counts of changes at which it was last sent the terms and the roster.
    terms_sent: u32,
    roster_sent: u32,
    sent_at: Micros,
    ping_ms: u16,
    pong: Option<Pong>,
}

impl Member {
    /// A match that is over is not sent to a newcomer.
    pub fn new(id: MemberId, hello: Introduction, connection: ConnectionId, shared: &SharedState, now: Micros) -> Self {
        let mut channel = Channel::default();
        channel.send(&Update::Welcome(id));
        let is_over = shared.match_state().is_some_and(OnlineMatch::is_over);
        Self {
            id,
            token: hello.token,
            who: hello.who,
            connection,
            channel,
            requests: RateLimiter::new(REQUESTS, now),
            came_to_watch: hello.is_watching,
            is_watching: hello.is_watching,
            handling: None,
            handicap: 0,
            heard_at: now,
            is_urgent: true,
            records_sent: if is_over { shared.log().len() } else { 0 },
            earlier_log: None,
            terms_sent: 0,
            roster_sent: 0,
            sent_at: now,
            ping_ms: 0,
            pong: None,
        }
    }

    pub fn is_away(&self, now: Micros) -> bool {
        now - self.heard_at > AWAY_AFTER
    }

    pub fn view(&self, now: Micros) -> MemberView {
        let Self { id, is_watching, ping_ms, handicap, .. } = *self;
        let is_ready = self.handling.is_some();
        MemberView { id, who: self.who.clone(), is_watching, is_ready, is_away: self.is_away(now), ping_ms, handicap }
    }

    /// None unless it could play now.
    pub fn entrant(&self, now: Micros) -> Option<Entrant> {
        if self.is_away(now) {
            return None;
        }
        let handling = self.handling?;
        Some(Entrant { member: self.id, who: self.who.clone(), setup: SeatSetup { handling, handicap: self.handicap } })
    }

    pub fn next_request(&mut self, now: Micros) -> Result<Option<Request>, Fault> {
        let request = self.channel.next_message()?;
        if !matches!(request, None | Some(Request::Step(_))) {
            self.requests.count(now, Fault::TooManyRequests)?;
        }
        Ok(request)
    }

    pub fn answer_ping(&mut self, ping: Ping, now: Micros) {
        self.ping_ms = ping.round_trip_ms;
        self.pong = Some(Pong { sent_at: ping.sent_at, hub_time: now });
        self.is_urgent = true;
    }

    pub fn has_everything(&self, shared: &SharedState) -> bool {
        self.records_sent == shared.log().len() && !self.channel.has_unacknowledged()
    }

    /// Terms go before the roster that is about them, and that before the records.
    pub fn queue_updates(&mut self, shared: &SharedState) {
        if !self.channel.has_room() {
            return;
        }
        if self.terms_sent != shared.terms_changes {
            self.channel.send(&shared.terms.clone().map_or(Update::NoTerms, |terms| Update::Terms(Box::new(terms))));
        }
        if self.roster_sent != shared.roster_changes {
            self.channel.send(&Update::Roster(shared.roster.clone()));
        }
        self.terms_sent = shared.terms_changes;
        self.roster_sent = shared.roster_changes;
        if let Some(earlier) = &mut self.earlier_log {
            send_records(&earlier.records, &mut earlier.sent, &mut self.channel);
            if earlier.sent < earlier.records.len() {
                return;
            }
        }
        self.earlier_log = None;
        send_records(shared.log(), &mut self.records_sent, &mut self.channel);
    }

    /// A match begins. If it has had a part of the last one's log, it gets the rest first.
    pub fn turn_to_next_log(&mut self, last: &Arc<[Record]>) {
        if (1..last.len()).contains(&self.records_sent) {
            self.earlier_log = Some(EarlierLog { records: last.clone(), sent: self.records_sent });
        }
        self.records_sent = 0;
        self.is_urgent = true;
    }

    pub fn next_packet_at(&self, shared: &SharedState, now: Micros) -> Micros {
        let is_quiet = !self.channel.has_unacknowledged() && !self.channel.owes_acknowledgement();
        let interval = if self.is_away(now) {
            AWAY_INTERVAL
        } else if self.is_urgent {
            Micros::ZERO
        } else if self.channel.has_backlog() {
            BACKLOG_INTERVAL
        } else {
            match shared.seats_in_round() {
                0 if is_quiet => IDLE_INTERVAL,
                2 => DUEL_INTERVAL,
                _ => PACKET_INTERVAL,
            }
        };
        self.sent_at + interval
    }

    pub fn packet(&mut self, shared: &SharedState, now: Micros) -> Vec<u8> {
        let segment = self.channel.segment(now);
        let is_up_to_date = self.records_sent == shared.log().len() && !self.channel.has_unsent();
        let promises = match &shared.latest_match {
            Some(hub_match) if is_up_to_date => hub_match.promises(),
            _ => Vec::new(),
        };
        self.is_urgent = false;
        self.sent_at = now;
        packet::encode(&HubPacket::Data(HubData { segment, pong: self.pong.take(), promises }))
    }
}

fn send_records(log: &[Record], sent: &mut usize, channel: &mut Channel) {
    while *sent < log.len() && channel.has_room() {
        channel.send(&Update::Record(log[*sent].clone()));
        *sent += 1;
    }
}
