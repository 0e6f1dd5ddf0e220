//! A hub, with the pipe to each of its clients.

use std::collections::BTreeMap;

use super::pipe::{HubEvent, LinkEvent, Pipe};
use crate::game::Micros;
use crate::net::hub::{ConnectionId, Hub, Output};

pub struct Switchboard {
    pub hub: Hub,
    pipes: BTreeMap<ConnectionId, Pipe>,
}

impl Switchboard {
    pub fn new(hub: Hub) -> Self {
        Self { hub, pipes: BTreeMap::new() }
    }

    pub fn handle(&mut self, event: HubEvent, now: Micros) {
        match event {
            HubEvent::Connected(connection, pipe) => {
                if let Pipe::Local(client) = &pipe {
                    client.put(LinkEvent::Connected);
                }
                self.pipes.insert(connection, pipe);
                self.hub.connect(connection, now);
            }
            HubEvent::Packet(connection, packet) => self.hub.receive(connection, &packet, now),
            HubEvent::Left(connection) => self.hub.leave(connection, now),
        }
    }

    /// Sends what the hub has to send, and returns its lines for the log.
    pub fn advance(&mut self, now: Micros) -> Vec<String> {
        self.hub.advance(now);
        let mut lines = Vec::new();
        for output in self.hub.take_output() {
            match output {
                Output::Send(connection, packet) => {
                    if let Some(pipe) = self.pipes.get(&connection) {
                        pipe.send(packet);
                    }
                }
                Output::Close(connection, last) => {
                    if let Some(pipe) = self.pipes.remove(&connection) {
                        pipe.close(last);
                    }
                }
                Output::Log(line) => lines.push(line),
            }
        }
        lines
    }
}
