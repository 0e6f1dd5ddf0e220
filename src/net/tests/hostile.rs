//! Clients that break the protocol, beside two that play on; and a hub that does.

use super::world::ms;
use super::*;
use crate::game::{Arrival, Change, Key, Micros, News, RoundCall, Seat, SeatSet};
use crate::net::channel::Channel;
use crate::net::fault::Fault;
use crate::net::hub::ConnectionId;
use crate::net::limits::LARGEST_MESSAGE;
use crate::net::message::{Record, Step, StepAction, Update};
use crate::net::packet::{self, ClientData, ClientPacket, HubData, HubPacket, Promise, Segment};
use crate::net::{Client, Notice, Parting, Request, Trouble, VERSION};
use crate::replay::Name;

const CHEAT: usize = 2;

/// The third seat is the one that misbehaves.
fn match_of_three() -> World {
    let mut world = World::new(terms("modern", Some(3), 1), 1);
    world.join(6, 100, Conditions::default());
    world.join(5, 150, Conditions::default());
    world.join(5, 1000, Conditions::default());
    world.play_to(2000);
    world
}

fn step(at_ms: i32, action: StepAction) -> Request {
    Request::Step(Step { at_ms, action })
}

#[track_caller]
fn assert_cut(fault: Fault, misbehave: impl FnOnce(&mut World)) {
    let mut world = match_of_three();
    misbehave(&mut world);
    world.wait(1500);
    let parting = Parting::Cut(fault);
    assert_eq!(world.peers[CHEAT].client.trouble(), Some(&Trouble::Parted(parting)));
    assert!(world.peers[0].client.take_notices().contains(&Notice::Parted(Name::from_text("P2", ""), parting)));
    assert!(world.log.contains(&format!("room \"room\": \"P2\" was cut for {fault}")));
    world.finish();
    let replay = world.peers[0].replay();
    assert!(replay == world.peers[1].replay() && replay.result.is_some());
    assert_eq!(replay.play_and_audit().unwrap().1, None);
}

#[track_caller]
fn assert_cut_for_requests(fault: Fault, requests: impl IntoIterator<Item = Request>) {
    assert_cut(fault, |world| requests.into_iter().for_each(|request| world.peers[CHEAT].client.request(&request)));
}

#[track_caller]
fn assert_cut_for_packets(fault: Fault, packets: impl IntoIterator<Item = Vec<u8>>) {
    assert_cut(fault, |world| {
        packets.into_iter().for_each(|packet| world.hub.receive(world.peers[CHEAT].connection, &packet, world.now));
    });
}

fn data(segment: Segment, promise: Option<Promise>) -> Vec<u8> {
    packet::encode(&ClientPacket::Data(ClientData { segment, ping: None, promise }))
}

fn nothing() -> Segment {
    Segment { received: 0, offset: 0, bytes: Vec::new() }
}

#[test]
fn a_client_that_lies_is_cut_and_the_room_plays_on() {
    let news = |news: News| [step(2000, StepAction::News(Box::new(news)))];
    let arrival = Arrival { from: Seat::FIRST, rows: 0, hole: 200, seen: 9, sent_at: Micros(i64::MAX) };
    assert_cut_for_requests(Fault::FalseNews, news(News::Arrive(arrival)));
    assert_cut_for_requests(Fault::FalseNews, news(News::Gone { seat: Seat::FIRST, score: None }));
    assert_cut_for_requests(Fault::FalseNews, news(News::Gone { seat: Seat(99), score: None }));
    let fresh_field = RoundCall { round: 0, seats: SeatSet::of(Seat::all(3)), at: ms(-1500) };
    assert_cut_for_requests(Fault::OutOfOrder, news(News::Round(fresh_field)));
    assert_cut_for_requests(Fault::OutOfOrder, [step(1000, StepAction::Press(Key::Hold))]);
    assert_cut_for_requests(Fault::BadTerms, [Request::Handicap(crate::net::MemberId(1), 99)]);
}

#[test]
fn an_entry_over_250_ms_ahead_is_refused_and_costs_the_round() {
    let mut world = match_of_three();
    world.peers[CHEAT].client.request(&step(2300, StepAction::Press(Key::Hold)));
    world.wait(200);
    assert!(world.peers[0].client.take_notices().contains(&Notice::TooEarly(Name::from_text("P2", ""))));
    assert_eq!(world.peers[0].state().well(Seat(CHEAT)).held(), None);
    let cheat = &world.peers[CHEAT].client;
    assert!(cheat.trouble().is_none() && cheat.is_in_match() && !cheat.is_playing());
}

#[test]
fn two_who_begin_and_give_up_match_after_match_do_not_drive_a_spectator_out() {
    let mut world = World::new(terms("modern", Some(2), 1), 1);
    for _ in 0..2 {
        world.join(0, 1000, Conditions::default());
    }
    let spectator = world.watch(Conditions::default());
    for _ in 0..100 {
        (0..2).for_each(|index| world.peers[index].client.say_ready(Default::default()));
        world.wait(100);
        [true, false].into_iter().for_each(|watches| world.peers[1].client.request(&Request::Watch(watches)));
        world.wait(100);
    }
    assert!(world.log.iter().filter(|line| line.contains("begins")).count() > 12);
    assert_eq!(world.peers[spectator].client.trouble(), None);
}

#[test]
fn a_field_that_differs_from_its_log_is_cut() {
    assert_cut(Fault::Desync, |world| {
        // A change of handling is not sent, and here makes the piece slide at once.
        let (seat, session) = world.peers[CHEAT].client.playing_field().unwrap();
        let handling = crate::game::Handling { das_ms: 0, arr_ms: 0, ..Default::default() };
        session.enter(seat, Change::Handling(Box::new(handling)));
        session.tap(seat, Key::Left);
        session.tap(seat, Key::Drop);
    });
}

#[test]
fn a_client_that_floods_is_cut_and_the_room_plays_on() {
    assert_cut_for_packets(Fault::TooManyPackets, vec![data(nothing(), None); 2001]);
    assert_cut_for_requests(Fault::TooManyRequests, vec![Request::NotReady; 101]);
    assert_cut_for_requests(Fault::TooManyKeys, vec![step(2000, StepAction::Press(Key::Left)); 601]);
}

#[test]
fn a_client_that_sends_rubbish_is_cut_and_the_room_plays_on() {
    assert_cut_for_packets(Fault::Unreadable, [b"GET / HTTP/1.1".to_vec()]);
    assert_cut_for_packets(Fault::Unreadable, [Vec::new()]);
    assert_cut_for_packets(Fault::TooLarge, [vec![1; 1101]]);
    assert_cut_for_packets(Fault::Unreadable, [data(Segment { received: 1 << 40, ..nothing() }, None)]);
    assert_cut_for_packets(Fault::Unreadable, [data(Segment { offset: u64::MAX, bytes: vec![0], ..nothing() }, None)]);
}

#[test]
fn a_seat_that_ignores_an_attack_is_cut_from_the_round_although_its_clock_keeps_up() {
    let mut world = match_of_three();
    let (_, field) = world.peers[CHEAT].client.own_field().unwrap();
    let mut field = field.clone();
    world.peers[CHEAT].is_stalled = true;
    let connection = world.peers[CHEAT].connection;
    let skew = world.peers[CHEAT].skew;
    let sent = world.peers[CHEAT].client.advance(world.now + skew + packet::PACKET_INTERVAL).pop().unwrap();
    let Ok(ClientPacket::Data(ClientData { segment, .. })) = packet::decode(&sent) else { unreachable!() };
    let end = segment.offset + segment.bytes.len() as u64;
    world.hub.receive(connection, &sent, world.now);
    let mut owed_since = None;
    while world.peers[0].state().well(Seat(CHEAT)).ending().is_none() {
        world.wait(100);
        field.advance_to(field.game().now() + ms(100));
        let checksum = crate::net::online_match::checksum(field.game().well(Seat(CHEAT)));
        let promise = Promise { upto_ms: field.game().now().as_ms() as i32, checksum };
        world.hub.receive(connection, &data(Segment { offset: end, ..nothing() }, Some(promise)), world.now);
        owed_since = owed_since.or(world.peers[0].state().owed_to(Seat(CHEAT)).next().map(|owed| owed.since));
    }
    assert!(world.peers[0].client.take_notices().contains(&Notice::TooLate(Name::from_text("P2", ""))));
    let ignored_for = world.peers[0].state().well(Seat(CHEAT)).ended_at().unwrap() - owed_since.unwrap();
    assert!((15_800..16_300).contains(&ignored_for.as_ms()), "{ignored_for}");
}

fn parting_on(world: &mut World, connection: ConnectionId) -> Option<Parting> {
    world.wait(1);
    let mut own = world.strays.iter().filter(|(to, _)| *to == connection);
    own.find_map(
        |(_, bytes)| if let Ok(HubPacket::Parting(parting)) = packet::decode(bytes) { Some(parting) } else { None },
    )
}

/// A new connection that sends these packets.
fn caller(packets: impl IntoIterator<Item = Vec<u8>>) -> Option<Parting> {
    let mut world = World::new(terms("modern", None, 1), 1);
    let connection = world.connect();
    packets.into_iter().for_each(|packet| world.hub.receive(connection, &packet, world.now));
    parting_on(&mut world, connection)
}

fn hello(name: &str) -> Vec<u8> {
    packet::encode(&(0u8, VERSION, 1u64, "room", name, None::<u32>, false, false))
}

/// After a hello.
fn caller_with_message(message: &impl serde::Serialize) -> Option<Parting> {
    let mut channel = Channel::default();
    channel.send(message);
    let segments = std::iter::from_fn(|| channel.has_unsent().then(|| data(channel.segment(Micros::ZERO), None)));
    caller([hello("Aki")].into_iter().chain(segments))
}

#[test]
fn another_version_is_told_which_the_hub_has_whatever_else_its_hello_holds() {
    assert_eq!(caller([vec![0, 2, 0xFF, 0xFF]]), Some(Parting::OtherVersion(VERSION)));
    let mut client = Client::new(introduction("Aki", 1), terms("modern", None, 1));
    client.receive(&[0, 0, 2], Micros::ZERO);
    assert_eq!(client.trouble(), Some(&Trouble::Parted(Parting::OtherVersion(2))));
}

#[test]
fn a_name_is_short_and_can_be_printed() {
    assert_eq!(caller([hello("../../{0} 落ち物 $(ls)")]), None);
    for name in ["", " ", "a\nb", "\x1b[2J", "a\u{202E}b", &"x".repeat(33)] {
        assert_eq!(caller([hello(name)]), Some(Parting::Cut(Fault::Unreadable)), "{name:?}");
    }
}

#[test]
fn rules_from_the_network_are_bounded_and_name_no_file() {
    let with_text = |text: &str| caller_with_message(&(4u8, 1u8, text, 1u32, 1u32, None::<usize>));
    let whole = crate::game::rules::file::bare(&crate::game::rules::modern());
    assert_eq!(with_text(&whole), None);
    assert_eq!(with_text("based_on = \"/etc/passwd\""), Some(Parting::Cut(Fault::Unreadable)));
    assert_eq!(with_text(&"#".repeat(LARGEST_MESSAGE)), Some(Parting::Cut(Fault::TooLarge)));
    let with_goal = |goal: u32| caller_with_message(&(4u8, 1u8, &whole, goal, 1u32, None::<usize>));
    assert_eq!([0, 99, 100].map(|goal| with_goal(goal).is_none()), [false, true, false]);
}

#[test]
fn a_caller_that_never_says_hello_is_let_go() {
    let mut world = World::new(terms("modern", None, 1), 1);
    let connection = world.connect();
    world.wait(7900);
    assert_eq!(parting_on(&mut world, connection), None);
    world.wait(200);
    assert_eq!(parting_on(&mut world, connection), Some(Parting::Cut(Fault::NoGreeting)));
    assert_eq!(world.hub.deadline(), None);
}

#[test]
fn a_guest_leaves_a_hub_that_forges_an_attack() {
    let mut world = World::new(terms("modern", Some(2), 1), 1);
    for _ in 0..2 {
        world.join(5, 1000, Conditions::default());
    }
    world.play_to(2000);
    let (guest, now) = (&mut world.peers[1], world.now);
    let sent = guest.client.advance(now + guest.skew + packet::PACKET_INTERVAL).pop().unwrap();
    let Ok(ClientPacket::Data(ClientData { segment, .. })) = packet::decode(&sent) else { unreachable!() };
    let arrival = Arrival { from: Seat::SECOND, rows: 4, hole: 0, seen: 0, sent_at: ms(100) };
    let forged = Step { at_ms: 2100, action: StepAction::News(Box::new(News::Arrive(arrival))) };
    let bytes = packet::encode(&packet::encode(&Update::Record(Record::Step(Seat::FIRST, forged))));
    let segment = Segment { received: 0, offset: segment.received, bytes };
    let forgery = packet::encode(&HubPacket::Data(HubData { segment, pong: None, promises: Vec::new() }));
    guest.client.receive(&forgery, now + guest.skew + packet::PACKET_INTERVAL);
    assert_eq!(guest.client.trouble(), Some(&Trouble::BadHost(Fault::FalseNews)));
}
