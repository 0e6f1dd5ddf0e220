//! Damaged packets, both ways, and room logs that are well formed but untrue. Nothing may panic or spin.
//!
//! `OCHIMONO_FUZZ_ROUNDS` multiplies their length.

use super::*;
use crate::game::{Arrival, Key, Micros, News, Random, RoundCall, Seat, SeatSet, SeatSetup};
use crate::net::channel::Channel;
use crate::net::message::{Beginning, Entrant, Record, Step, StepAction, Update};
use crate::net::packet::{self, ClientPacket, HubData, HubPacket, Pong};
use crate::net::{Client, LiveView, MemberId, Request, Trouble};
use crate::replay::Replay;

fn rounds(usual: u64) -> u64 {
    std::env::var("OCHIMONO_FUZZ_ROUNDS").map_or(usual, |times| usual * times.parse::<u64>().unwrap())
}

pub fn damage(bytes: &mut Vec<u8>, random: &mut Random) {
    let place = random.below(bytes.len());
    match random.below(8) {
        0 => bytes.truncate(place),
        1 => drop(bytes.splice(place..=place, [0xFF; 9].into_iter().chain([1]))),
        2 => bytes.insert(place, random.below(256) as u8),
        3 => bytes[place] = random.pick(&[0, 1, 7, 8, 0x7F, 0x80, 0xFF]),
        4 => bytes[place] = bytes[place].wrapping_add(random.pick(&[1, 2, 254, 255])),
        _ => bytes[place] ^= 1 << random.below(8),
    }
}

#[test]
fn random_bytes_are_refused_or_read_by_every_decoder() {
    let mut random = Random::new(1, 0);
    let mut read = 0;
    for _ in 0..rounds(100_000) {
        let largest = random.pick(&[3, 8, 256]);
        let bytes: Vec<u8> = (0..random.below(16)).map(|_| random.below(largest) as u8).collect();
        read +=
            usize::from(packet::decode::<ClientPacket>(&bytes).is_ok() || packet::decode::<HubPacket>(&bytes).is_ok());
        read += usize::from(packet::decode::<Request>(&bytes).is_ok() || packet::decode::<Update>(&bytes).is_ok());
    }
    assert!(read > 1000, "only {read} were read");
}

#[test]
fn a_link_that_damages_packets_harms_only_its_own_client() {
    let mut ended = 0;
    for seed in 0..rounds(150) {
        let mut world = World::new(terms("modern", None, 2), seed);
        world.join(0, 100, Conditions::default());
        world.join(0, 120, Conditions::default());
        let victim = world.join(3, 80, Conditions::delayed(5));
        world.wait(seed as i64 % 40 * 80);
        world.peers[victim].conditions.damage_percent = 10;
        world.wait(3000);
        ended += u64::from(world.peers[victim].client.trouble().is_some());
        assert_eq!([0, 1].map(|index| world.peers[index].client.trouble()), [None, None], "seed {seed}");
    }
    assert!(ended > rounds(100), "only {ended} visits ended");
}

/// A hub that sends whatever comes into its head, mostly near enough to the truth to be taken.
struct FalseHub {
    random: Random,
    channel: Channel,
    time_ms: i32,
}

impl FalseHub {
    fn seat(&mut self) -> Seat {
        Seat(self.random.pick(&[0, 0, 0, 1, 1, 1, 1, 2, 2, 7, 8, usize::MAX]))
    }

    fn time(&mut self) -> i32 {
        self.time_ms += self.random.pick(&[0, 0, 1, 30, 30, 500, 60_000]);
        if self.random.below(60) == 0 { self.random.pick(&[i32::MIN, i32::MAX, -1500, 0]) } else { self.time_ms }
    }

    fn entrant(&mut self, number: u32) -> Entrant {
        let mut who = introduction("P", 0).who;
        who.computer = self.random.pick(&[None, Some(0), Some(u32::MAX)]);
        Entrant {
            member: MemberId(number),
            who,
            setup: SeatSetup { handicap: self.random.pick(&[0, 10]), ..Default::default() },
        }
    }

    fn record(&mut self, client: &Client) -> Record {
        let Some(state) = client.current_match().filter(|state| !state.is_over() && self.random.below(50) > 0) else {
            self.time_ms = -1500;
            let entrants = (1..=self.random.pick(&[0, 2, 3, 3, 3, 8, 9])).map(|number| self.entrant(number)).collect();
            let terms = terms(self.random.pick(&["modern", "league", "nes-match", "classic"]), None, 2);
            let last = client.current_match().map_or(0, |state| state.origin().0);
            let origin =
                Micros(last.saturating_add(self.random.pick(&[0, 1, 1_500_000, 1_500_000, 1 << 53, i64::MAX])));
            let started_unix = self.random.pick(&[0, i64::MIN, i64::MAX]);
            return Record::Begin(Box::new(Beginning { terms, seed: u64::MAX, started_unix, origin, entrants }));
        };
        let (seat, time) = (self.seat(), self.time());
        let step = |action| Record::Step(seat, Step { at_ms: time, action });
        let news = |news| step(StepAction::News(Box::new(news)));
        let owed = state.owed_to(seat).next().map(|owed| owed.news);
        let wild = Micros(self.random.pick(&[i64::MIN, i64::MAX, 0]));
        let seats = SeatSet::of(state.seats().filter(|_| self.random.below(6) > 0));
        let round = state.call().map_or(0, |call| call.round + 1);
        match self.random.below(24) {
            0..3 => Record::Call(RoundCall { round, seats, at: Micros::from_ms(time.into()) }),
            3 => Record::Call(RoundCall { round, seats, at: wild }),
            4 => Record::NewSeat(Box::new(self.entrant(1))),
            5 => Record::Cut(seat, time),
            6 => Record::Leave(seat, time),
            7 => news(News::Arrive(Arrival { from: self.seat(), rows: u32::MAX, hole: 99, seen: 0, sent_at: wild })),
            8..11 => news(owed.unwrap_or(News::Cut)),
            11..16 => news(state.call().map_or(News::Cut, News::Round)),
            16..18 => Record::Reached(seat, time),
            18..21 => step(StepAction::Press(self.random.pick(&[Key::Drop, Key::Left, Key::Undo]))),
            _ => step(StepAction::Release(Key::Drop)),
        }
    }

    fn packet(&mut self, updates: &[Update], now: Micros) -> Vec<u8> {
        updates.iter().for_each(|update| self.channel.send(update));
        let pong = Some(Pong { sent_at: now, hub_time: Micros(self.random.pick(&[now.0, now.0, now.0, 0, 1 << 54])) });
        let promises = Vec::from_iter((self.random.below(9) == 0).then(|| (self.seat(), self.time())));
        packet::encode(&HubPacket::Data(HubData { segment: self.channel.segment(Micros::ZERO), pong, promises }))
    }
}

#[test]
fn a_false_hub_cannot_crash_a_guest_or_leave_it_a_replay_that_does_not_open() {
    let mut entries = 0;
    for seed in 0..rounds(300) {
        let mut hub = FalseHub { random: Random::new(seed, 0), channel: Channel::default(), time_ms: 0 };
        let mut client = Client::new(introduction("Aki", 1), terms("modern", None, 1));
        let (mut view, mut updates): (Option<LiveView>, _) = (None, vec![Update::Welcome(MemberId(1))]);
        client.connect(Micros::ZERO);
        for now in (1..150).map(|step| Micros::from_ms(400 * step)) {
            for _ in 0..hub.random.pick(&[1, 1, 5]) {
                updates.push(Update::Record(hub.record(&client)));
                client.receive(&hub.packet(&std::mem::take(&mut updates), now), now);
                // A guest leaves at the first fault. This one stays, to be led into further states.
                assert!(matches!(client.overlook_trouble(), None | Some(Trouble::BadHost(_))));
            }
            client.advance(now);
            client.deadline();
            view = view.filter(|view| view.is_current(&client)).or_else(|| LiveView::new(&client, now));
            let events = client.take_events();
            if let (Some(view), Some(state)) = (&mut view, client.current_match()) {
                view.follow(&client, events, now);
                view.deadline(state).and_then(|time| client.when(time));
            }
        }
        for state in client.take_replaced().iter().map(|(state, _)| state).chain(client.current_match()) {
            let bytes = Replay::of(state.header().clone(), state.replay()).encode().unwrap();
            entries += Replay::decode(&bytes).unwrap().replay.play().unwrap().log().len();
        }
    }
    assert!(entries > 3000, "only {entries} entries were taken");
}
