//! A visit to a room: a client, its link, and whoever plays its seat.

use super::controller::play_until;
use super::{Controller, HeldButton};
use crate::game::{Micros, RoundCall};
use crate::input::{Button, Device};
use crate::net::Client;
use crate::net::transport::{Link, LinkEvent};

/// `now` is always the program's time. There is no pause: after a stall the field catches up.
pub struct Visit {
    pub client: Client,
    /// None once the visit has ended.
    link: Option<Link>,
    controller: Controller,
    /// The match, by its origin, and the round that the controller has been started in.
    started: Option<(Micros, Option<RoundCall>)>,
}

impl Visit {
    pub fn new(client: Client, link: Link, controller: Controller) -> Self {
        Self { client, link: Some(link), controller, started: None }
    }

    /// Its own field gets up to date before anything that has come can reach it.
    pub fn update(&mut self, now: Micros) {
        self.let_controller_act(now);
        for event in self.link.iter().flat_map(Link::arrivals) {
            match event {
                LinkEvent::Connected => self.client.connect(now),
                LinkEvent::Packet(packet) => self.client.receive(&packet, now),
                LinkEvent::Failed(trouble) => self.client.fail(trouble),
            }
        }
        self.send(now);
        self.start_controller_in_new_round();
        if self.client.trouble().is_some() {
            self.link = None;
        }
    }

    fn send(&mut self, now: Micros) {
        if let Some(link) = &self.link {
            self.client.advance(now).into_iter().for_each(|packet| link.send(packet));
        }
    }

    fn start_controller_in_new_round(&mut self) {
        let round = self.client.current_match().map(|state| (state.origin(), state.call()));
        if self.started != round
            && let Some((seat, session)) = self.client.playing_field()
        {
            self.started = round;
            self.controller.start(seat, session);
        }
    }

    fn let_controller_act(&mut self, now: Micros) {
        let (Some(time), Some((seat, session))) = (self.client.game_time(now), self.client.playing_field()) else {
            return;
        };
        // Entries are sent in whole milliseconds. Only an outside bot can forfeit, and none plays online.
        play_until(time, session, std::slice::from_mut(&mut self.controller), seat, Micros::ceil_ms);
    }

    pub fn deadline(&self) -> Option<Micros> {
        let acts_at = if self.client.is_playing() { self.controller.deadline() } else { None };
        Micros::earliest([self.client.deadline(), acts_at.and_then(|time| self.client.when(time))])
    }

    /// Between rounds the button is only noted, so that a held direction charges in the countdown.
    pub fn press(&mut self, pressed: HeldButton) {
        if let Controller::Local(input) = &mut self.controller {
            input.press(pressed, self.client.playing_field());
        }
    }

    pub fn release(&mut self, device: Device, button: Button) {
        if let Controller::Local(input) = &mut self.controller {
            input.release(device, button, self.client.playing_field());
        }
    }

    pub fn release_keys(&mut self) {
        self.controller.release_keys(self.client.playing_field());
    }
}
