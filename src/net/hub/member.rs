//! Someone in a room, and what has been sent to them.

use std::sync::Arc;

use super::output::ConnectionId;
use super::umpire::Umpire;
use crate::game::{Handling, Micros, SeatSetup};
use crate::net::allowance::Allowance;
use crate::net::channel::Channel;
use crate::net::limits::{AWAY_AFTER, REQUESTS};
use crate::net::message::{Entrant, MemberId, MemberView, Record, Roster, Update};
use crate::net::packet::{self, BEAT, HubData, HubPacket, Introduction, Ping, Pong};
use crate::net::terms::Terms;
use crate::replay::Participant;

/// Between packets: while a long stream is caught up with, and when there is nothing to say.
const BULK: Micros = Micros::from_ms(10);
const IDLE: Micros = Micros::from_ms(1000);
/// Between two seats each packet is passed on as it comes, so this is only for when none does.
const BUSY_IN_DUEL: Micros = Micros::from_ms(80);
const WHILE_AWAY: Micros = Micros::from_ms(250);

/// What everyone in a room is told. Each member is sent the latest as its stream has room.
#[derive(Default)]
pub struct Bulletin {
    pub terms: Option<Terms>,
    pub terms_changes: u32,
    pub roster: Roster,
    pub roster_changes: u32,
    /// Of the match that is on, or else the last one.
    pub umpire: Option<Umpire>,
}

impl Bulletin {
    pub fn running(&mut self) -> Option<&mut Umpire> {
        self.umpire.as_mut().filter(|umpire| !umpire.state().is_over())
    }

    /// 0 between rounds.
    pub fn seats_in_round(&self) -> usize {
        let open = self.umpire.as_ref().map(Umpire::state).filter(|state| state.is_round_open());
        open.and_then(|state| state.call()).map_or(0, |call| call.seats.iter().count())
    }

    fn log_length(&self) -> usize {
        self.umpire.as_ref().map_or(0, |umpire| umpire.log().len())
    }
}

pub struct Member {
    pub id: MemberId,
    pub token: u64,
    pub who: Participant,
    pub connection: ConnectionId,
    pub channel: Channel,
    pub requests: Allowance,
    pub came_to_watch: bool,
    pub is_watching: bool,
    /// Set while it is ready.
    pub handling: Option<Handling>,
    pub handicap: u32,
    pub heard_at: Micros,
    /// Its next packet goes at once.
    pub is_urgent: bool,
    records_sent: usize,
    /// With how much of it has been sent.
    earlier_log: Option<(Arc<[Record]>, usize)>,
    terms_sent: u32,
    roster_sent: u32,
    sent_at: Micros,
    ping_ms: u16,
    pong: Option<Pong>,
}

impl Member {
    /// A match that is over is not sent to a newcomer.
    pub fn new(id: MemberId, hello: Introduction, connection: ConnectionId, bulletin: &Bulletin, now: Micros) -> Self {
        let mut channel = Channel::default();
        channel.send(&Update::Welcome(id));
        let is_over = bulletin.umpire.as_ref().is_some_and(|umpire| umpire.state().is_over());
        Self {
            id,
            token: hello.token,
            who: hello.who,
            connection,
            channel,
            requests: Allowance::new(REQUESTS, now),
            came_to_watch: hello.is_watching,
            is_watching: hello.is_watching,
            handling: None,
            handicap: 0,
            heard_at: now,
            is_urgent: true,
            records_sent: if is_over { bulletin.log_length() } else { 0 },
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
        let (who, is_ready, is_away) = (self.who.clone(), self.handling.is_some(), self.is_away(now));
        MemberView { id, who, is_watching, is_ready, is_away, ping_ms, handicap }
    }

    /// None unless it could play now.
    pub fn entrant(&self, now: Micros) -> Option<Entrant> {
        let handling = self.handling.filter(|_| !self.is_away(now))?;
        Some(Entrant { member: self.id, who: self.who.clone(), setup: SeatSetup { handling, handicap: self.handicap } })
    }

    pub fn answer(&mut self, ping: Ping, now: Micros) {
        self.ping_ms = ping.round_trip_ms;
        self.pong = Some(Pong { sent_at: ping.sent_at, hub_time: now });
        self.is_urgent = true;
    }

    pub fn has_everything(&self, bulletin: &Bulletin) -> bool {
        self.records_sent == bulletin.log_length() && !self.channel.has_unacknowledged()
    }

    /// Terms go before the roster that is about them, and that before the records.
    pub fn top_up(&mut self, bulletin: &Bulletin) {
        if !self.channel.has_room() {
            return;
        }
        if self.terms_sent != bulletin.terms_changes {
            self.channel.send(&bulletin.terms.clone().map_or(Update::NoTerms, |terms| Update::Terms(Box::new(terms))));
        }
        if self.roster_sent != bulletin.roster_changes {
            self.channel.send(&Update::Roster(bulletin.roster.clone()));
        }
        self.terms_sent = bulletin.terms_changes;
        self.roster_sent = bulletin.roster_changes;
        if let Some((log, sent)) = &mut self.earlier_log {
            send_records(log, sent, &mut self.channel);
            if *sent < log.len() {
                return;
            }
        }
        self.earlier_log = None;
        let log = bulletin.umpire.as_ref().map_or(&[][..], Umpire::log);
        send_records(log, &mut self.records_sent, &mut self.channel);
    }

    /// A match begins. If it has had a part of the last one's log, it gets the rest first.
    pub fn turn_to_next_log(&mut self, last: &Arc<[Record]>) {
        if (1..last.len()).contains(&self.records_sent) {
            self.earlier_log = Some((last.clone(), self.records_sent));
        }
        self.records_sent = 0;
        self.is_urgent = true;
    }

    pub fn next_packet_at(&self, bulletin: &Bulletin, now: Micros) -> Micros {
        let interval = match bulletin.seats_in_round() {
            _ if self.is_away(now) => WHILE_AWAY,
            _ if self.is_urgent => Micros::ZERO,
            _ if self.channel.has_backlog() => BULK,
            2 => BUSY_IN_DUEL,
            0 if !self.channel.has_unacknowledged() && !self.channel.owes_acknowledgement() => IDLE,
            _ => BEAT,
        };
        self.sent_at + interval
    }

    pub fn packet(&mut self, bulletin: &Bulletin, now: Micros) -> Vec<u8> {
        let segment = self.channel.segment(now);
        let is_up_to_date = self.records_sent == bulletin.log_length() && !self.channel.has_unsent();
        let promises = bulletin.umpire.as_ref().filter(|_| is_up_to_date).map_or(Vec::new(), Umpire::promises);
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
