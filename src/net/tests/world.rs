//! The simulated hub, clients and network.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::bot::{BotDriver, Brain, Computer, Position, path};
use crate::game::{GameKind, Key, Micros, Mode, Random, Seat, Session, TimedEvent, rules};
use crate::net::hub::{ConnectionId, Hub, Output};
use crate::net::{Client, Introduction, LiveView, OnlineMatch, Terms};
use crate::replay::{Name, Participant, Replay};
use crate::util::task::Cancel;

pub fn ms(count: i64) -> Micros {
    Micros::from_ms(count)
}

pub fn terms(rules: &str, players: Option<usize>, goal: u32) -> Terms {
    Terms::new(&GameKind { goal, ..GameKind::new(rules::named(rules).unwrap(), Mode::Versus) }, players)
}

pub fn introduction(name: &str, token: u64) -> Introduction {
    let who = Participant { name: Name::from_text(name, "?"), computer: None };
    Introduction { token, room: Name::from_text("room", "?"), who, is_watching: false }
}

/// Of one client's link, each way. Jitter reorders packets.
#[derive(Clone, Copy, Default)]
pub struct Conditions {
    pub delay_ms: i64,
    pub jitter_ms: usize,
    pub loss_percent: usize,
    pub repeat_percent: usize,
    pub damage_percent: usize,
}

impl Conditions {
    pub fn delayed(delay_ms: i64) -> Self {
        Self { delay_ms, ..Self::default() }
    }
}

/// Places a piece at fixed times, by what is on its field alone. Without a brain it drops each where it is.
pub struct Robot {
    brain: Option<Computer>,
    interval: Micros,
    /// Its field at each move.
    pub boards: Vec<(Micros, Vec<String>)>,
}

impl Robot {
    pub fn new(level: u32, interval_ms: i64, seed: u64) -> Self {
        let brain = (level > 0).then(|| Computer::new(level, Duration::ZERO, seed));
        Self { brain, interval: ms(interval_ms), boards: Vec::new() }
    }

    fn play_until(&mut self, time: Micros, seat: Seat, session: &mut Session) {
        loop {
            let due = session.game().now().next_multiple(self.interval);
            if due > time {
                return;
            }
            session.advance_to(due);
            let well = session.game().well(seat);
            if well.active().is_none() {
                continue;
            }
            self.boards.push((due, well.board().text()));
            let position = Position { incoming: 0, is_hold_used: true, ..Position::of(well) };
            let choices = self.brain.iter_mut().flat_map(|brain| brain.think(&position, &Cancel::default()).unwrap());
            let mut paths = choices.filter_map(|target| path::find(well, target));
            let straight = paths.find(|path| path.steps.iter().all(|step| step.key != Key::Down));
            straight.into_iter().flat_map(|path| path.steps).for_each(|step| session.tap(seat, step.key));
            session.tap(seat, Key::Drop);
        }
    }
}

pub struct Peer {
    pub client: Client,
    pub robot: Robot,
    pub conditions: Conditions,
    pub connection: ConnectionId,
    pub is_link_down: bool,
    /// Its program does not run.
    pub is_stalled: bool,
    /// It says that it is ready so many more times.
    pub matches_wanted: u32,
    /// Its clock, less the world's.
    pub skew: Micros,
    pub view: Option<LiveView>,
    /// Those of its own field, as they happened.
    pub events: Vec<TimedEvent>,
    answered: Option<u32>,
}

impl Peer {
    pub fn state(&self) -> &OnlineMatch {
        self.client.current_match().unwrap()
    }

    pub fn is_done(&self) -> bool {
        self.client.current_match().is_some_and(OnlineMatch::is_over)
    }

    pub fn replay(&self) -> Replay {
        Replay::of(self.state().header().clone(), self.state().replay())
    }

    pub fn wins(&self) -> Vec<u32> {
        self.state().replay().game().referee().unwrap().wins()
    }

    fn deadline(&self) -> Option<Micros> {
        let playing = self.client.own_field().filter(|_| self.client.is_playing());
        let moves_at =
            playing.and_then(|(_, field)| self.client.when(field.game().now().next_multiple(self.robot.interval)));
        let shown = self.view.as_ref().zip(self.client.current_match()).and_then(|(view, state)| view.deadline(state));
        let due = Micros::earliest([self.client.deadline(), moves_at, shown.and_then(|time| self.client.when(time))]);
        due.filter(|_| !self.is_stalled && self.client.trouble().is_none()).map(|due| due - self.skew)
    }

    fn run(&mut self, arrived: Vec<Vec<u8>>, world_time: Micros) -> Vec<Vec<u8>> {
        let now = world_time + self.skew;
        if let (Some(time), Some((seat, session))) = (self.client.game_time(now), self.client.playing_field()) {
            self.robot.play_until(time, seat, session);
        }
        arrived.iter().for_each(|packet| self.client.receive(packet, now));
        let roster = Some(self.client.roster().number);
        let can_answer = self.client.me().is_some() && self.client.terms().is_some() && !self.client.is_in_match();
        if can_answer && self.matches_wanted > 0 && self.answered != roster {
            self.answered = roster;
            self.matches_wanted -= 1;
            self.client.say_ready(BotDriver::HANDLING);
        }
        let packets = self.client.advance(now);
        if !self.view.as_ref().is_some_and(|view| view.is_current(&self.client)) {
            self.view = LiveView::new(&self.client, now);
        }
        let events = self.client.take_events();
        self.events.extend(&events);
        if let Some(view) = &mut self.view {
            view.follow(&self.client, events, now);
        }
        packets
    }
}

enum Delivery {
    ToHub(ConnectionId, Vec<u8>),
    ToClient(ConnectionId, Vec<u8>),
}

pub struct World {
    pub now: Micros,
    pub hub: Hub,
    pub peers: Vec<Peer>,
    pub terms: Terms,
    random: Random,
    pub log: Vec<String>,
    /// What the hub has sent on connections that no peer has, such as a test's own.
    pub strays: Vec<(ConnectionId, Vec<u8>)>,
    /// By time, and then in the order sent.
    in_flight: BTreeMap<(Micros, usize), Delivery>,
    sent: usize,
    connections: u64,
}

impl World {
    pub fn new(terms: Terms, seed: u64) -> Self {
        let (hub, random) = (Hub::new(None, seed, 1_800_000_000), Random::new(seed, 1));
        let (peers, log, strays, in_flight) = Default::default();
        Self { now: Micros::ZERO, hub, peers, terms, random, log, strays, in_flight, sent: 0, connections: 0 }
    }

    pub fn connect(&mut self) -> ConnectionId {
        self.connections += 1;
        self.hub.connect(ConnectionId(self.connections), self.now);
        ConnectionId(self.connections)
    }

    /// Returns its place among the peers.
    pub fn join_as(
        &mut self,
        introduction: Introduction,
        level: u32,
        interval_ms: i64,
        conditions: Conditions,
    ) -> usize {
        let (index, skew) = (self.peers.len(), ms(1000 + 7777 * self.peers.len() as i64));
        let (mut client, connection) = (Client::new(introduction, self.terms.clone()), self.connect());
        client.connect(self.now + skew);
        self.peers.push(Peer {
            client,
            robot: Robot::new(level, interval_ms, index as u64),
            conditions,
            connection,
            is_link_down: false,
            is_stalled: false,
            matches_wanted: 1,
            skew,
            view: None,
            events: Vec::new(),
            answered: None,
        });
        index
    }

    /// A [`Robot`] of this level, where 0 has no brain, that places a piece every `interval_ms`.
    pub fn join(&mut self, level: u32, interval_ms: i64, conditions: Conditions) -> usize {
        let number = self.peers.len();
        self.join_as(introduction(&format!("P{number}"), number as u64), level, interval_ms, conditions)
    }

    pub fn watch(&mut self, conditions: Conditions) -> usize {
        let introduction = Introduction { is_watching: true, ..introduction("Spectator", self.peers.len() as u64) };
        self.join_as(introduction, 0, 1000, conditions)
    }

    /// Its link is back, on a new connection.
    pub fn reconnect(&mut self, index: usize) {
        let connection = self.connect();
        let peer = &mut self.peers[index];
        peer.connection = connection;
        peer.is_link_down = false;
        peer.client.connect(self.now + peer.skew);
    }

    pub fn leave(&mut self, index: usize) {
        self.hub.leave(self.peers[index].connection, self.now);
        self.peers[index].is_stalled = true;
    }

    fn post(&mut self, index: usize, packet: Vec<u8>, delivery: fn(ConnectionId, Vec<u8>) -> Delivery) {
        let Peer { conditions, connection, is_link_down, .. } = self.peers[index];
        assert!(packet.len() <= crate::net::limits::LARGEST_PACKET);
        let copies = 1 + usize::from(self.random.below(100) < conditions.repeat_percent);
        for mut packet in vec![packet; copies] {
            if is_link_down || self.random.below(100) < conditions.loss_percent {
                continue;
            }
            if self.random.below(100) < conditions.damage_percent {
                super::fuzz::damage(&mut packet, &mut self.random);
            }
            let delay = ms(conditions.delay_ms + self.random.below(conditions.jitter_ms + 1) as i64);
            self.sent += 1;
            self.in_flight.insert((self.now + delay, self.sent), delivery(connection, packet));
        }
    }

    fn peer_on(&self, connection: ConnectionId) -> Option<usize> {
        self.peers.iter().position(|peer| peer.connection == connection)
    }

    /// Does all that is due now.
    fn settle(&mut self) {
        let mut arrived = vec![Vec::new(); self.peers.len()];
        while let Some(first) = self.in_flight.first_entry().filter(|first| first.key().0 <= self.now) {
            match first.remove() {
                Delivery::ToHub(connection, packet) => self.hub.receive(connection, &packet, self.now),
                Delivery::ToClient(connection, packet) => {
                    let Some(index) = self.peer_on(connection) else { continue };
                    arrived[index].push(packet);
                }
            }
        }
        self.hub.advance(self.now);
        for output in self.hub.take_output() {
            match output {
                Output::Send(connection, packet) | Output::Close(connection, Some(packet)) => {
                    match self.peer_on(connection) {
                        Some(index) => self.post(index, packet, Delivery::ToClient),
                        None => self.strays.push((connection, packet)),
                    }
                }
                Output::Close(_, None) => {}
                Output::Log(line) => self.log.push(line),
            }
        }
        for (index, arrived) in arrived.into_iter().enumerate() {
            let peer = &mut self.peers[index];
            if !peer.is_stalled && (!arrived.is_empty() || peer.deadline().is_some_and(|due| due <= self.now)) {
                peer.run(arrived, self.now).into_iter().for_each(|packet| self.post(index, packet, Delivery::ToHub));
            }
        }
    }

    /// Wakes only at deadlines. Says whether the condition came true within that time.
    pub fn run_until(&mut self, longest_ms: i64, mut is_done: impl FnMut(&Self) -> bool) -> bool {
        let (end, mut rounds_at_once) = (self.now + ms(longest_ms), 0);
        loop {
            self.settle();
            if is_done(self) {
                return true;
            }
            if self.now == end {
                return false;
            }
            let arrival = self.in_flight.keys().next().map(|&(at, _)| at);
            let deadlines = self.peers.iter().map(Peer::deadline).chain([self.hub.deadline(), arrival]);
            let due = Micros::earliest(deadlines).unwrap_or(end).clamp(self.now, end);
            rounds_at_once = if due == self.now { rounds_at_once + 1 } else { 0 };
            assert!(rounds_at_once < 100, "something would spin without sleeping");
            self.now = due;
        }
    }

    pub fn wait(&mut self, time_ms: i64) {
        self.run_until(time_ms, |_| false);
    }

    /// Until the first peer's game has reached this time.
    #[track_caller]
    pub fn play_to(&mut self, time_ms: i64) {
        let time = |world: &Self| world.peers[0].client.game_time(world.now + world.peers[0].skew);
        assert!(self.run_until(20_000, |world| time(world).is_some()), "no match begins");
        self.wait(time_ms - time(self).unwrap().as_ms());
    }

    /// Until everyone who is still there has seen the match end.
    #[track_caller]
    pub fn finish(&mut self) {
        let is_done = |peer: &Peer| peer.is_done() || peer.is_stalled || peer.client.trouble().is_some();
        assert!(self.run_until(900_000, |world| world.peers.iter().all(is_done)), "the match does not end");
    }
}
