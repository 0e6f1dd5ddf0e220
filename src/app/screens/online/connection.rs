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
    connector: Connector,
    /// How others join a room of one's own. None until its server listens.
    pub invitation: Option<Invitation>,
    recording: Recording,
}

/// Makes links to the room.
struct Connector {
    way: RoomWay,
    network: Network,
    server: Option<Server>,
}

impl Connector {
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
    /// The origin of the last match that has been saved, so that none is saved twice.
    finished: Option<Micros>,
}

impl Recording {
    fn finish(&mut self, state: &OnlineMatch, own_seat: Option<Seat>) {
        if self.finished != Some(state.origin()) {
            self.finished = Some(state.origin());
            self.recorder.close(state.header(), state.replay(), own_seat);
        }
    }
}

impl Connection {
    pub fn open(plan: RoomPlan, name: Name, network: Network, recorder: Recorder, waker: Waker) -> Self {
        let mut connector = Connector { way: plan.way, network, server: None };
        let introduction = connector.introduction(Participant { name, computer: None }, plan.is_watching);
        if let RoomWay::Host { address, has_code } = connector.way {
            let hosting = Hosting { host: Some(introduction.clone()), address, has_code, key: None };
            connector.server = Some(Server::start(hosting, &connector.network));
        }
        let client = Client::new(introduction, plan.terms);
        Self {
            visit: Visit::new(client, connector.link(waker), Controller::Local(LocalInput::default())),
            computers: Vec::new(),
            connector,
            invitation: None,
            recording: Recording { recorder, finished: None },
        }
    }

    pub fn client(&self) -> &Client {
        &self.visit.client
    }

    /// Whether the room ends when the player leaves.
    pub fn is_own_room(&self) -> bool {
        self.connector.server.is_some()
    }

    /// The name that was asked for on joining. Only a room server heeds it.
    pub fn room_name(&self) -> Option<&Name> {
        if let RoomWay::Join { room, .. } = &self.connector.way { Some(room) } else { None }
    }

    pub fn request(&mut self, request: &Request) {
        self.visit.client.request(request);
    }

    pub fn add_computer(&mut self, name: Name, level: u32) {
        let introduction = self.connector.introduction(Participant { name, computer: Some(level) }, false);
        let guest = HeadlessVisit::new(introduction, Terms::default(), |waker| self.connector.link(waker));
        self.computers.push(ComputerGuest::start(guest));
    }

    pub fn update(&mut self, now: Micros) {
        for event in self.connector.server.iter().flat_map(|server| server.events.try_iter()) {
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
            self.connector.server = None;
        }
    }

    fn record(&mut self) {
        let (client, recording) = (&mut self.visit.client, &mut self.recording);
        for (state, seat) in client.take_replaced() {
            recording.finish(&state, seat);
        }
        match client.current_match() {
            Some(state) if state.is_over() || client.trouble().is_some() => recording.finish(state, client.seat()),
            Some(state) => recording.recorder.extend(state.header(), state.replay()),
            None => {}
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        if let Some(state) = self.visit.client.current_match() {
            self.recording.finish(state, self.visit.client.seat());
        }
    }
}
