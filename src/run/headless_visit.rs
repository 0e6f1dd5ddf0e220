//! A visit with no window: the computer at a seat, or a spectator that only keeps the replay.

use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use super::{Controller, Opponent, Visit};
use crate::bot::BotDriver;
use crate::game::Micros;
use crate::net::transport::{Link, random};
use crate::net::{Client, Introduction, Request, Terms};
use crate::util::task::Waker;

pub struct HeadlessVisit {
    pub visit: Visit,
    woken: Receiver<()>,
    pub(super) waker: Waker,
    started: Instant,
    /// The number of the roster that it has last answered.
    answered: Option<u32>,
}

impl HeadlessVisit {
    /// The computer plays if the introduction names its level. `link` is given what wakes this visit.
    pub fn new(introduction: Introduction, opening_terms: Terms, link: impl FnOnce(Waker) -> Link) -> Self {
        let (wake, woken) = mpsc::sync_channel(1);
        let waker = Waker::new(move || _ = wake.try_send(()));
        let player =
            introduction.who.computer.and_then(|level| Opponent::Computer(level).controller(random(), &waker).ok());
        let client = Client::new(introduction, opening_terms);
        let visit = Visit::new(client, link(waker.clone()), player.unwrap_or(Controller::Vacant));
        Self { visit, woken, waker, started: Instant::now(), answered: None }
    }

    /// The time since the visit began.
    pub fn now(&self) -> Micros {
        self.started.elapsed().into()
    }

    /// Sleeps until something is due or has come, and does it.
    pub fn step(&mut self) {
        match self.visit.deadline() {
            Some(due) => _ = self.woken.recv_timeout((due - self.now()).into()),
            None => _ = self.woken.recv(),
        }
        self.visit.update(self.now());
        self.visit.client.take_events();
    }

    /// The computer takes a seat and says that it is ready, whatever the rules are.
    pub fn answer_roster(&mut self) {
        let client = &mut self.visit.client;
        let is_computer = client.me().is_some_and(|me| me.who.computer.is_some());
        if !is_computer || client.is_in_match() || self.answered == Some(client.roster().number) {
            return;
        }
        self.answered = Some(client.roster().number);
        client.request(&Request::Watch(false));
        client.say_ready(BotDriver::HANDLING);
    }
}
