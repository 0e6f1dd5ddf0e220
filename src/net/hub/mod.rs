//! The hub: in a host's game it has one room, and in `serve` many.

mod member;
mod output;
mod room;
mod umpire;

use std::collections::BTreeMap;

pub use output::{ConnectionId, Output};

use super::allowance::Allowance;
use super::fault::{Fault, Parting};
use super::limits::{LONGEST_GREETING, MOST_CONNECTIONS, MOST_ROOMS, PACKETS};
use super::message::MemberId;
use super::packet::{self, ClientPacket, Introduction, VERSION};
use crate::game::{Micros, Random};
use crate::replay::Name;
use room::{Room, Surroundings};

/// A hub that is closing goes on this long at most, so that a last verdict can reach everyone.
const LONGEST_CLOSING: Micros = Micros::from_ms(1000);

struct Peer {
    /// None until it has said hello.
    place: Option<(Name, MemberId)>,
    connected_at: Micros,
    packets: Allowance,
}

pub struct Hub {
    /// The player in whose game it runs. Everyone is led to that one's room, whatever room they ask for.
    owner: Option<Introduction>,
    rooms: BTreeMap<Name, Room>,
    peers: BTreeMap<ConnectionId, Peer>,
    /// No peer is late with its hello before this.
    greetings_due_at: Option<Micros>,
    closes_at: Option<Micros>,
    around: Surroundings,
}

impl Hub {
    /// Its time starts at 0, which is `unix_at_start` seconds after 1970.
    pub fn new(owner: Option<Introduction>, seed: u64, unix_at_start: i64) -> Self {
        let around = Surroundings { now: Micros::ZERO, unix_at_start, seeds: Random::new(seed, 0), output: Vec::new() };
        let (rooms, peers) = Default::default();
        Self { owner, rooms, peers, greetings_due_at: None, closes_at: None, around }
    }

    pub fn connect(&mut self, connection: ConnectionId, now: Micros) {
        if self.peers.len() >= MOST_CONNECTIONS {
            return self.refuse(connection, Parting::ServerFull);
        }
        self.peers.insert(connection, Peer { place: None, connected_at: now, packets: Allowance::new(PACKETS, now) });
        self.greetings_due_at.get_or_insert(now + LONGEST_GREETING);
    }

    pub fn receive(&mut self, connection: ConnectionId, bytes: &[u8], now: Micros) {
        self.around.now = now;
        let result = self.take_packet(connection, bytes);
        self.follow_up(connection, result.err());
    }

    /// The client has said that it is leaving. A connection that is merely lost needs no call.
    pub fn leave(&mut self, connection: ConnectionId, now: Micros) {
        self.around.now = now;
        self.follow_up(connection, Some(Parting::Left));
    }

    fn take_packet(&mut self, connection: ConnectionId, bytes: &[u8]) -> Result<(), Parting> {
        let Some(peer) = self.peers.get_mut(&connection) else { return Ok(()) };
        peer.packets.take(self.around.now, Parting::Cut(Fault::TooManyPackets))?;
        if peer.place.is_none() && packet::version_of_hello(bytes).is_some_and(|version| version != VERSION) {
            return Err(Parting::OtherVersion(VERSION));
        }
        match (packet::decode_packet(bytes).map_err(Parting::Cut)?, &peer.place) {
            (ClientPacket::Hello { introduction, is_returning, .. }, None) => {
                self.admit(connection, introduction, is_returning)
            }
            (ClientPacket::Data(data), Some((name, id))) => {
                let Some(room) = self.rooms.get_mut(name) else { return Ok(()) };
                room.receive(*id, &data, &mut self.around).map_err(Parting::Cut)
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
        let room = self
            .rooms
            .entry(name.clone())
            .or_insert_with(|| Room::new(name.clone(), self.owner.as_ref().map(|owner| owner.token)));
        let id = room.admit(connection, hello, is_returning, &mut self.around)?;
        self.peers.entry(connection).and_modify(|peer| peer.place = Some((name, id)));
        Ok(())
    }

    /// Lets the peer go if there is cause, and lets its room act on what has happened.
    fn follow_up(&mut self, connection: ConnectionId, parting: Option<Parting>) {
        let Some(peer) = self.peers.get(&connection) else { return };
        let Some((name, id)) = &peer.place else {
            return parting.into_iter().for_each(|parting| self.refuse(connection, parting));
        };
        let Some(room) = self.rooms.get_mut(name) else { return };
        parting.inspect(|&parting| room.dismiss(*id, parting, &mut self.around));
        room.settle(&mut self.around);
        if room.is_empty() {
            self.rooms.remove(name);
        }
    }

    fn refuse(&mut self, connection: ConnectionId, parting: Parting) {
        self.peers.remove(&connection);
        self.around.output.extend([Output::Log(format!("a caller {parting}")), Output::parting(connection, parting)]);
    }

    pub fn deadline(&self) -> Option<Micros> {
        let rooms = self.rooms.values().map(|room| room.due_at).min();
        Micros::earliest([rooms, self.greetings_due_at, self.closes_at.filter(|_| !self.has_closed())])
    }

    pub fn advance(&mut self, now: Micros) {
        self.around.now = now;
        for room in self.rooms.values_mut().filter(|room| room.due_at <= now) {
            room.settle(&mut self.around);
        }
        self.rooms.retain(|_, room| !room.is_empty());
        if self.greetings_due_at.is_some_and(|due| due <= now) {
            self.refuse_the_silent(now);
        }
        if self.closes_at.is_some_and(|due| due <= now || self.rooms.values().all(Room::is_at_rest)) {
            self.rooms.clear();
            let peers = std::mem::take(&mut self.peers);
            self.around.output.extend(peers.into_keys().map(|connection| Output::parting(connection, Parting::Closed)));
        }
    }

    fn refuse_the_silent(&mut self, now: Micros) {
        let strangers = self.peers.iter().filter(|(_, peer)| peer.place.is_none());
        let (late, waiting): (Vec<_>, Vec<_>) =
            strangers.map(|(&id, peer)| (id, peer.connected_at + LONGEST_GREETING)).partition(|&(_, due)| due <= now);
        self.greetings_due_at = waiting.into_iter().map(|(_, due)| due).min();
        late.into_iter().for_each(|(connection, _)| self.refuse(connection, Parting::Cut(Fault::NoGreeting)));
    }

    /// It lets everyone go at one of the next advances.
    pub fn close(&mut self, now: Micros) {
        self.closes_at.get_or_insert(now + LONGEST_CLOSING);
    }

    pub fn has_closed(&self) -> bool {
        self.closes_at.is_some() && self.peers.is_empty()
    }

    pub fn take_output(&mut self) -> Vec<Output> {
        let output = std::mem::take(&mut self.around.output);
        for each in &output {
            if let Output::Close(connection, _) = each {
                self.peers.remove(connection);
            }
        }
        output
    }
}
