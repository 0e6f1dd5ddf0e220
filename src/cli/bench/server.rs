//! Loads a room server on this machine with computers that play each other, match after match.

use std::net::Ipv4Addr;

use anyhow::{Result, anyhow, ensure};
use serde_json::{Value, json};

use crate::cli::room;
use crate::game::{Micros, Seat};
use crate::net::transport::{Destination, Link, Network, random};
use crate::net::{Client, Introduction, Terms};
use crate::replay::{Name, Participant};
use crate::run::HeadlessVisit;
use crate::util::task::Waker;

/// Two pieces a second, for little thought.
const LEVEL: u32 = 8;
/// Everyone has connected by then.
const WARM_UP: Micros = Micros::from_ms(5000);

/// A delay runs from the game time up to which one seat has sent its keys, until the other has them. So it includes both
/// clients.
pub fn measure(port: u16, rooms: u32, seconds: u32) -> Result<Value> {
    let network = Network::new(Waker::default());
    let length = WARM_UP + Micros::from_ms(1000) * seconds.into();
    let start = |number: u32| {
        let network = network.clone();
        // Rooms that started together would send together.
        std::thread::sleep((WARM_UP / 2 / (2 * rooms).into()).into());
        std::thread::spawn(move || play(port, number / 2, &network, length))
    };
    let players: Vec<_> = (0..2 * rooms).map(start).collect();
    let mut delays = Vec::new();
    for player in players {
        delays.extend(player.join().map_err(|_| anyhow!("a player has failed"))??);
    }
    network.wait_for_farewells();
    ensure!(!delays.is_empty(), "no match was played");
    delays.sort_unstable();
    let at = |percent: usize| delays[(delays.len() - 1) * percent / 100].0 as f64 / 1000.0;
    let delay = json!({"median": at(50), "p99": at(99), "most": at(100)});
    Ok(json!({"rooms": rooms, "seconds": seconds, "packets_timed": delays.len(), "delay_ms": delay}))
}

fn play(port: u16, room: u32, network: &Network, length: Micros) -> Result<Vec<Micros>> {
    let who = Participant { name: Name::from_text("", "bench"), computer: Some(LEVEL) };
    let room = Name::from_text(&format!("bench-{}-{room}", std::process::id()), "bench");
    let server = Destination::Addresses(vec![(Ipv4Addr::LOCALHOST, port).into()], None);
    let introduction = Introduction { token: random(), room, who, is_watching: false };
    let mut guest =
        HeadlessVisit::new(introduction, Terms::default(), |waker| Link::dial(server, &network.with_waker(waker)));
    let mut delays = Vec::new();
    let mut last = None;
    while guest.now() < length {
        guest.answer_roster();
        guest.step();
        guest.visit.client.take_replaced();
        if let Some(trouble) = guest.visit.client.trouble() {
            return Err(room::explain(trouble));
        }
        let known_until = opponent_known_until(&guest.visit.client);
        if let Some(time) = known_until
            && known_until != last
            && guest.now() > WARM_UP
        {
            delays.push(guest.now() - time);
        }
        last = known_until;
    }
    Ok(delays)
}

/// Up to when the other seat's keys have come, by this client's clock. None unless both are playing.
fn opponent_known_until(client: &Client) -> Option<Micros> {
    let state = client.current_match()?;
    let other = if client.seat()? == Seat::FIRST { Seat::SECOND } else { Seat::FIRST };
    let is_playing = client.is_playing() && state.well(other).active().is_some();
    if is_playing { client.when(state.field(other).upto) } else { None }
}
