//! All that a player has open for one room: the visit, the hub of a room of one's own, the computers that were added,
//! and the recording.

use crate::app::room_plan::{RoomPlan, RoomWay};
use crate::game::{Micros, Seat};
use crate::net::transport::{Hosting, Invitation, Link, Network, Server, ServerEvent, random};
use crate::net::{Client, Introduction, OnlineMatch, Request, Terms};
use crate::replay::{Name, Participant};
use crate::run::{ComputerGuest, Controller, HeadlessVisit, LocalInput, Visit};
use crate::store::Recorder;
use crate::util::task::Waker;

/// Its fields drop in order, so that the hub hears of the host's leaving before it closes.
pub struct Connection {
    pub visit: Visit,
    computers: Vec<ComputerGuest>,
    entrance: Entrance,
    /// For a room of one's own, once it listens.
    pub invitation: Option<Invitation>,
    recording: Recording,
}

/// Makes links to the room.
struct Entrance {
    way: RoomWay,
    network: Network,
    server: Option<Server>,
}

impl Entrance {
    fn link(&self, waker: Waker) -> Link {
        match (&self.way, &self.server) {
            (RoomWay::Join { destination, .. }, _) => Link::dial(destination.clone(), &self.network.with_waker(waker)),
            (RoomWay::Host { .. }, server) => server.as_ref().expect("a host has a server").link(waker),
        }
    }

    fn introduction(&self, who: Participant, is_watching: bool) -> Introduction {
        let room = if let RoomWay::Join { room, .. } = &self.way { room.clone() } else { who.name.clone() };
        Introduction { token: random(), room, who, is_watching }
    }
}

struct Recording {
    recorder: Recorder,
    /// The origin of the last match that has been filed.
    filed: Option<Micros>,
}

impl Recording {
    fn file(&mut self, state: &OnlineMatch, own_seat: Option<Seat>) {
        if self.filed != Some(state.origin()) {
            self.filed = Some(state.origin());
            self.recorder.close(state.header(), state.replay(), own_seat);
        }
    }
}

impl Connection {
    pub fn open(plan: RoomPlan, name: Name, network: Network, recorder: Recorder, waker: Waker) -> Self {
        let mut entrance = Entrance { way: plan.way, network, server: None };
        let introduction = entrance.introduction(Participant { name, computer: None }, plan.is_watching);
        if let RoomWay::Host { address, has_code } = entrance.way {
            let hosting = Hosting { host: Some(introduction.clone()), address, has_code, key: None };
            entrance.server = Some(Server::start(hosting, &entrance.network));
        }
        let client = Client::new(introduction, plan.terms);
        Self {
            visit: Visit::new(client, entrance.link(waker), Controller::Local(LocalInput::default())),
            computers: Vec::new(),
            entrance,
            invitation: None,
            recording: Recording { recorder, filed: None },
        }
    }

    pub fn client(&self) -> &Client {
        &self.visit.client
    }

    /// Whether the room ends when the player leaves.
    pub fn is_own_room(&self) -> bool {
        self.entrance.server.is_some()
    }

    /// On a room server.
    pub fn room_name(&self) -> Option<&Name> {
        if let RoomWay::Join { room, .. } = &self.entrance.way { Some(room) } else { None }
    }

    pub fn request(&mut self, request: &Request) {
        self.visit.client.request(request);
    }

    pub fn add_computer(&mut self, name: Name, level: u32) {
        let introduction = self.entrance.introduction(Participant { name, computer: Some(level) }, false);
        let guest = HeadlessVisit::new(introduction, Terms::default(), |waker| self.entrance.link(waker));
        self.computers.push(ComputerGuest::start(guest));
    }

    pub fn update(&mut self, now: Micros) {
        for event in self.entrance.server.iter().flat_map(|server| server.events.try_iter()) {
            match event {
                ServerEvent::Listening(invitation) => self.invitation = Some(invitation),
                ServerEvent::Failed(trouble) => self.visit.client.fail(trouble),
                ServerEvent::Log(_) => {}
            }
        }
        self.visit.update(now);
        self.record();
        if self.client().trouble().is_some() {
            self.computers.clear();
            self.entrance.server = None;
        }
    }

    fn record(&mut self) {
        let (client, recording) = (&mut self.visit.client, &mut self.recording);
        client.take_replaced().iter().for_each(|(state, seat)| recording.file(state, *seat));
        match client.current_match() {
            Some(state) if state.is_over() || client.trouble().is_some() => recording.file(state, client.seat()),
            Some(state) => recording.recorder.extend(state.header(), state.replay()),
            None => {}
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if let Some(state) = self.visit.client.current_match() {
            self.recording.file(state, self.visit.client.seat());
        }
    }
}
