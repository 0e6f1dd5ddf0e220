//! The hub: in a host's game it has one room, and in `serve` many.

mod hub_match;
mod member;
mod output;
mod room;
mod shared;

use std::collections::BTreeMap;

pub use output::{ConnectionId, Output};

use super::fault::{Fault, Parting};
use super::limits::{LONGEST_GREETING, MOST_CONNECTIONS, MOST_ROOMS, PACKETS};
use super::message::MemberId;
use super::packet::{self, ClientPacket, Introduction, VERSION};
use super::rate_limiter::RateLimiter;
use crate::game::{Micros, Random};
use crate::replay::Name;
use room::{HubContext, Room};

/// A hub that is closing goes on this long at most, so that a last verdict can reach everyone.
const LONGEST_CLOSING: Micros = Micros::from_ms(1000);

struct Peer {
    /// Its room, and who it is there. None until it has said hello.
    membership: Option<(Name, MemberId)>,
    connected_at: Micros,
    packets: RateLimiter,
}

pub struct Hub {
    /// The player in whose game it runs. Everyone is led to that one's room, whatever room they ask for.
    owner: Option<Introduction>,
    rooms: BTreeMap<Name, Room>,
    peers: BTreeMap<ConnectionId, Peer>,
    /// No peer is late with its hello before this.
    greetings_due_at: Option<Micros>,
    closes_at: Option<Micros>,
    context: HubContext,
}

impl Hub {
    /// Its time starts at 0, which is `unix_at_start` seconds after 1970.
    pub fn new(owner: Option<Introduction>, seed: u64, unix_at_start: i64) -> Self {
        let context = HubContext { now: Micros::ZERO, unix_at_start, seeds: Random::new(seed, 0), output: Vec::new() };
        Self { owner, rooms: BTreeMap::new(), peers: BTreeMap::new(), greetings_due_at: None, closes_at: None, context }
    }

    pub fn connect(&mut self, connection: ConnectionId, now: Micros) {
        if self.peers.len() >= MOST_CONNECTIONS {
            return self.refuse(connection, Parting::ServerFull);
        }
        let peer = Peer { membership: None, connected_at: now, packets: RateLimiter::new(PACKETS, now) };
        self.peers.insert(connection, peer);
        self.greetings_due_at.get_or_insert(now + LONGEST_GREETING);
    }

    pub fn receive(&mut self, connection: ConnectionId, bytes: &[u8], now: Micros) {
        self.context.now = now;
        let result = self.handle_packet(connection, bytes);
        self.follow_up(connection, result.err());
    }

    /// The client has said that it is leaving. A connection that is merely lost needs no call.
    pub fn leave(&mut self, connection: ConnectionId, now: Micros) {
        self.context.now = now;
        self.follow_up(connection, Some(Parting::Left));
    }

    fn handle_packet(&mut self, connection: ConnectionId, bytes: &[u8]) -> Result<(), Parting> {
        let Some(peer) = self.peers.get_mut(&connection) else { return Ok(()) };
        peer.packets.count(self.context.now, Parting::Cut(Fault::TooManyPackets))?;
        if peer.membership.is_none() && packet::version_of_hello(bytes).is_some_and(|version| version != VERSION) {
            return Err(Parting::OtherVersion(VERSION));
        }
        match (packet::decode_packet(bytes).map_err(Parting::Cut)?, &peer.membership) {
            (ClientPacket::Hello { introduction, is_returning, .. }, None) => {
                self.admit(connection, introduction, is_returning)
            }
            (ClientPacket::Data(data), Some((name, id))) => {
                let Some(room) = self.rooms.get_mut(name) else { return Ok(()) };
                room.receive(*id, &data, &mut self.context).map_err(Parting::Cut)
            }
            // A repeated hello, or data that has overtaken the hello.
            _ => Ok(()),
        }
    }

    fn admit(&mut self, connection: ConnectionId, hello: Introduction, is_returning: bool) -> Result<(), Parting> {
        let name = self.owner.as_ref().unwrap_or(&hello).room.in_lower_case();
        let is_new = !self.rooms.contains_key(&name);
        if is_new && is_returning {
            return Err(Parting::Silent);
        }
        if is_new && self.rooms.len() >= MOST_ROOMS {
            return Err(Parting::ServerFull);
        }
        let owner_token = self.owner.as_ref().map(|owner| owner.token);
        let room = self.rooms.entry(name.clone()).or_insert_with(|| Room::new(name.clone(), owner_token));
        let id = room.admit(connection, hello, is_returning, &mut self.context)?;
        if let Some(peer) = self.peers.get_mut(&connection) {
            peer.membership = Some((name, id));
        }
        Ok(())
    }

    /// Lets the peer go if there is cause, and lets its room act on what has happened.
    fn follow_up(&mut self, connection: ConnectionId, parting: Option<Parting>) {
        let Some(peer) = self.peers.get(&connection) else { return };
        let Some((name, id)) = &peer.membership else {
            if let Some(parting) = parting {
                self.refuse(connection, parting);
            }
            return;
        };
        let Some(room) = self.rooms.get_mut(name) else { return };
        if let Some(parting) = parting {
            room.dismiss(*id, parting, &mut self.context);
        }
        room.advance(&mut self.context);
        if room.is_empty() {
            self.rooms.remove(name);
        }
    }

    fn refuse(&mut self, connection: ConnectionId, parting: Parting) {
        self.peers.remove(&connection);
        self.context.output.extend([Output::Log(format!("a caller {parting}")), Output::parting(connection, parting)]);
    }

    pub fn deadline(&self) -> Option<Micros> {
        let rooms = self.rooms.values().map(|room| room.due_at).min();
        let closing = if self.has_closed() { None } else { self.closes_at };
        Micros::earliest([rooms, self.greetings_due_at, closing])
    }

    pub fn advance(&mut self, now: Micros) {
        self.context.now = now;
        for room in self.rooms.values_mut().filter(|room| room.due_at <= now) {
            room.advance(&mut self.context);
        }
        self.rooms.retain(|_, room| !room.is_empty());
        if self.greetings_due_at.is_some_and(|due| due <= now) {
            self.refuse_silent_callers(now);
        }
        if self.closes_at.is_some_and(|due| due <= now || self.rooms.values().all(Room::is_idle)) {
            self.rooms.clear();
            for connection in std::mem::take(&mut self.peers).into_keys() {
                self.context.output.push(Output::parting(connection, Parting::Closed));
            }
        }
    }

    fn refuse_silent_callers(&mut self, now: Micros) {
        let strangers = self.peers.iter().filter(|(_, peer)| peer.membership.is_none());
        let (late, waiting): (Vec<_>, Vec<_>) =
            strangers.map(|(&id, peer)| (id, peer.connected_at + LONGEST_GREETING)).partition(|&(_, due)| due <= now);
        self.greetings_due_at = waiting.into_iter().map(|(_, due)| due).min();
        for (connection, _) in late {
            self.refuse(connection, Parting::Cut(Fault::NoGreeting));
        }
    }

    /// It lets everyone go at one of the next advances.
    pub fn close(&mut self, now: Micros) {
        self.closes_at.get_or_insert(now + LONGEST_CLOSING);
    }

    pub fn has_closed(&self) -> bool {
        self.closes_at.is_some() && self.peers.is_empty()
    }

    pub fn take_output(&mut self) -> Vec<Output> {
        let output = std::mem::take(&mut self.context.output);
        for each in &output {
            if let Output::Close(connection, _) = each {
                self.peers.remove(connection);
            }
        }
        output
    }
}
