//! Who is in a room, and what its host can do.

use super::invariants::check_match;
use super::*;
use crate::game::rules::file;
use crate::game::{GameKind, Mode, Seat};
use crate::net::limits::{MOST_MEMBERS, MOST_ROOMS};
use crate::net::{Introduction, MemberId, Parting, Request, Terms, Trouble};
use crate::replay::Name;

/// So many who are not ready. The first is the host.
fn lobby(people: usize, players: Option<usize>, goal: u32) -> World {
    let mut world = World::new(terms("modern", players, goal), 1);
    for index in 0..people {
        world.join(0, 100 + 10 * index as i64, Conditions::delayed(10));
        world.peers[index].matches_wanted = 0;
    }
    world.wait(1000);
    world
}

fn id(world: &World, index: usize) -> MemberId {
    world.peers[index].client.me().unwrap().id
}

fn ask(world: &mut World, index: usize, request: Request) {
    world.peers[index].client.request(&request);
    world.wait(200);
}

fn get_ready(world: &mut World, indices: impl IntoIterator<Item = usize>) {
    indices.into_iter().for_each(|index| world.peers[index].client.say_ready(Default::default()));
    world.wait(200);
}

fn has_match(world: &World) -> bool {
    world.peers[0].client.current_match().is_some()
}

#[test]
fn a_match_begins_when_every_player_is_ready_and_new_terms_ask_again() {
    let mut world = lobby(3, None, 1);
    get_ready(&mut world, [0, 1]);
    let ready =
        |world: &World| Vec::from_iter(world.peers[2].client.roster().members.iter().map(|member| member.is_ready));
    assert_eq!((ready(&world), has_match(&world)), (vec![true, true, false], false));
    ask(&mut world, 0, Request::Terms(Box::new(terms("league", None, 2))));
    assert_eq!(ready(&world), [false; 3]);
    get_ready(&mut world, [0, 1]);
    ask(&mut world, 2, Request::Watch(true));
    assert_eq!(world.peers[2].state().header().setup.kind, terms("league", None, 2).kind);
    assert_eq!(world.peers[2].state().seats().count(), 2);
}

#[test]
fn being_ready_for_terms_that_have_just_changed_does_not_count() {
    let mut world = lobby(2, None, 1);
    world.peers[0].client.request(&Request::Terms(Box::new(terms("league", None, 2))));
    get_ready(&mut world, [0, 1]);
    assert!(!has_match(&world));
}

#[test]
fn the_roster_shows_pings_and_tells_equal_names_apart() {
    let mut world = World::new(terms("modern", Some(3), 1), 1);
    world.join_as(introduction("Aki", 1), 0, 100, Conditions::delayed(10));
    world.join_as(introduction("Aki", 2), 0, 100, Conditions::delayed(45));
    world.wait(4000);
    let members = world.peers[0].client.roster().members.iter();
    assert_eq!(
        Vec::from_iter(members.map(|member| (member.who.name.as_str(), member.ping_ms))),
        [("Aki", 20), ("Aki 2", 90)]
    );
}

#[test]
fn only_the_host_sets_terms_and_handicaps_and_removes_people() {
    let mut world = lobby(3, None, 1);
    let ids = [0, 1, 2].map(|index| id(&world, index));
    for request in
        [Request::Remove(ids[0]), Request::Handicap(ids[0], 9), Request::Terms(Box::new(terms("nes", None, 1)))]
    {
        ask(&mut world, 1, request);
    }
    ask(&mut world, 0, Request::Handicap(ids[1], 4));
    ask(&mut world, 0, Request::Remove(ids[2]));
    assert_eq!(world.peers[2].client.trouble(), Some(&Trouble::Parted(Parting::Removed)));
    get_ready(&mut world, [0, 1]);
    world.play_to(-100);
    let state = world.peers[1].state();
    assert_eq!(state.header().setup.rules().id, "modern");
    assert_eq!([Seat::FIRST, Seat::SECOND].map(|seat| state.well(seat).board().height()), [0, 4]);
}

#[test]
fn a_rule_file_reaches_everyone_and_is_kept_in_the_replay() {
    let modern = terms("modern", None, 1).kind.rules;
    let own = file::read_changes(&modern, "name = \"Three\"\npreviews = 3").unwrap();
    let mut world =
        World::new(Terms::new(&GameKind { goal: 1, ..GameKind::new(own.into(), Mode::Versus) }, Some(2)), 1);
    for index in 0..2 {
        world.join(0, 100 + index, Conditions { loss_percent: 20, ..Conditions::delayed(30) });
    }
    world.finish();
    check_match(&world.peers);
    let replay = world.peers[1].replay();
    assert_eq!((replay.setup().rules().name.as_str(), replay.setup().rules().previews), ("Three", 3));
}

#[test]
fn every_built_in_rule_set_can_be_played_online() {
    for rules in crate::game::rules::all() {
        let mut world = World::new(terms(&rules.id, Some(2), 1), 1);
        for index in 0..2 {
            world.join(0, 300 + 50 * index, Conditions::delayed(30));
        }
        let has_verdict =
            |peer: &world::Peer| peer.client.current_match().is_some_and(|state| !state.replay().rounds().is_empty());
        assert!(world.run_until(600_000, |world| world.peers.iter().all(has_verdict)), "{}", rules.id);
        assert_eq!(world.peers[0].state().replay().rounds(), world.peers[1].state().replay().rounds());
    }
}

#[test]
fn the_host_is_the_first_who_came_to_play_and_passes_on() {
    let mut world = World::new(terms("modern", Some(4), 1), 1);
    world.watch(Conditions::default());
    for _ in 0..2 {
        world.join(0, 100, Conditions::default());
    }
    world.wait(1000);
    assert_eq!(world.peers[0].client.roster().host, Some(id(&world, 1)));
    world.leave(1);
    world.wait(1500);
    assert!(world.peers[2].client.is_host());
    assert_eq!(world.peers[0].client.terms().unwrap().players, Some(4));
}

#[test]
fn a_players_own_room_has_that_host_whoever_comes_first_and_whatever_room_they_name() {
    let owner = Introduction { room: Name::from_text("Aki", ""), ..introduction("Aki", 77) };
    let mut world = World::new(terms("league", None, 1), 1);
    world.hub = crate::net::hub::Hub::new(Some(owner.clone()), 1, 0);
    world.join(0, 100, Conditions::default());
    world.wait(1000);
    world.terms = terms("modern", Some(3), 5);
    world.join_as(owner, 0, 100, Conditions::default());
    world.wait(1000);
    assert!(world.peers[1].client.is_host());
    assert_eq!(world.peers[0].client.terms(), Some(&world.terms));
}

#[test]
fn a_spectator_who_takes_a_seat_in_a_room_that_its_players_have_left_sets_the_terms() {
    let mut world = lobby(1, Some(5), 1);
    world.terms = terms("league", None, 3);
    let spectator = world.watch(Conditions::default());
    world.wait(1000);
    world.leave(0);
    ask(&mut world, spectator, Request::Watch(false));
    assert_eq!(world.peers[spectator].client.terms(), Some(&world.terms));
}

#[test]
fn a_host_who_only_watches_says_when_the_match_begins() {
    let mut world = lobby(3, None, 1);
    ask(&mut world, 0, Request::Watch(true));
    get_ready(&mut world, [1, 2]);
    assert!(!has_match(&world));
    get_ready(&mut world, [0]);
    assert_eq!(world.peers[0].state().seats().count(), 2);
}

#[test]
fn one_who_was_not_called_and_leaves_as_a_round_starts_does_not_end_the_match() {
    let mut world = lobby(2, None, 3);
    get_ready(&mut world, [0, 1]);
    assert!(world.run_until(10_000, |world| !world.peers[0].state().replay().rounds().is_empty()));
    world.peers[1].is_link_down = true;
    world.wait(2600);
    let newcomer = world.join(0, 300, Conditions::delayed(100));
    assert!(world.run_until(5000, |world| world.peers[0].state().seats().count() == 3));
    world.leave(1);
    world.finish();
    assert_eq!(world.peers[newcomer].wins(), [0, 1, 3]);
    assert!(world.peers[0].replay() == world.peers[newcomer].replay());
}

#[test]
fn a_spectator_who_is_far_behind_gets_the_rest_of_a_match_before_the_rematch() {
    let mut world = World::new(terms("modern", Some(2), 3), 3);
    for index in 0..2 {
        world.join(6, 100 + 10 * index, Conditions::default());
    }
    let spectator = world.watch(Conditions::default());
    world.play_to(0);
    world.peers[spectator].is_link_down = true;
    while !world.peers[0].is_done() {
        world.run_until(10_000, |world| world.peers[0].is_done());
        // One packet each way, which is just enough to stay.
        world.reconnect(spectator);
        world.wait(0);
        world.wait(0);
        world.peers[spectator].is_link_down = true;
        world.wait(0);
    }
    let first = world.peers[0].replay();
    assert!(first.log().len() > world.peers[spectator].state().replay().log().len() + 4000);
    // The roster that asks again who is ready may follow the verdict.
    world.wait(1000);
    get_ready(&mut world, [0, 1]);
    world.reconnect(spectator);
    world.wait(5000);
    let (state, _) = world.peers[spectator].client.take_replaced().remove(0);
    assert!(crate::replay::Replay::of(state.header().clone(), state.replay()) == first);
}

#[test]
fn a_newcomer_plays_from_the_next_round_and_one_who_leaves_is_out_of_the_match() {
    let mut world = lobby(2, None, 3);
    get_ready(&mut world, [0, 1]);
    world.play_to(0);
    let newcomer = world.join(0, 300, Conditions::delayed(30));
    assert!(world.run_until(10_000, |world| world.peers[newcomer].client.is_playing()));
    assert_eq!(world.peers[newcomer].client.seat(), Some(Seat(2)));
    assert_eq!(world.peers[newcomer].wins(), [0, 1, 0]);
    world.leave(1);
    world.finish();
    assert_eq!(world.peers[0].wins(), [0, 1, 3]);
    world.peers.remove(1);
    let replay = world.peers[0].replay();
    assert!(replay == world.peers[1].replay() && replay.header.players[2].name.as_str() == "P2");
    let (session, false_news) = replay.play_and_audit().unwrap();
    assert_eq!((session.game().referee().unwrap().wins(), false_news), (vec![0, 1, 3], None));
}

#[test]
fn the_last_one_left_wins_whenever_the_other_leaves() {
    for time_ms in [-1250, -500, 500, 1500, 3000] {
        let mut world = lobby(2, None, 5);
        get_ready(&mut world, [0, 1]);
        world.play_to(time_ms);
        world.leave(1);
        world.finish();
        let (session, false_news) = world.peers[0].replay().play_and_audit().unwrap();
        let verdict = session.game().referee().unwrap().verdict().unwrap();
        assert_eq!(
            (session.game().is_over(), verdict.winner, false_news),
            (true, Some(Seat::FIRST), None),
            "{time_ms}"
        );
    }
}

#[test]
fn a_rematch_is_a_new_match_with_other_pieces() {
    let mut world = lobby(2, None, 1);
    let mut seeds = Vec::new();
    for _ in 0..2 {
        get_ready(&mut world, [0, 1]);
        assert!(!world.peers[0].is_done());
        world.finish();
        world.wait(100);
        seeds.push(world.peers[1].replay().setup().seed);
    }
    assert_ne!(seeds[0], seeds[1]);
    let late = world.watch(Conditions::default());
    world.wait(1000);
    assert!(world.peers[late].client.current_match().is_none());
}

#[test]
fn when_the_hub_closes_everyone_keeps_the_replay_so_far() {
    let mut world = World::new(terms("modern", Some(3), 1), 1);
    for _ in 0..3 {
        world.join(5, 200, Conditions::delayed(30));
    }
    world.play_to(5000);
    world.hub.close(world.now);
    world.wait(1100);
    assert!(world.hub.has_closed());
    for peer in &world.peers {
        assert_eq!(peer.client.trouble(), Some(&Trouble::Parted(Parting::Closed)));
        let (session, false_news) = peer.replay().play_and_audit().unwrap();
        assert!(false_news.is_none() && !session.game().is_over() && session.locks(Seat(2)).len() >= 25);
    }
}

#[test]
fn further_players_watch_and_a_full_room_or_server_says_so() {
    let world = lobby(MOST_MEMBERS + 1, Some(2), 1);
    let members = &world.peers[0].client.roster().members;
    assert_eq!((members.len(), members.iter().filter(|member| !member.is_watching).count()), (MOST_MEMBERS, 2));
    assert_eq!(world.peers[MOST_MEMBERS].client.trouble(), Some(&Trouble::Parted(Parting::RoomFull)));

    let mut world = World::new(terms("modern", None, 1), 1);
    let open = |world: &mut World, room: usize| {
        let room = Name::from_text(&format!("Room {room}"), "");
        let index = world.join_as(
            Introduction { room, ..introduction("P", world.peers.len() as u64) },
            0,
            100,
            Conditions::default(),
        );
        world.wait(1);
        world.peers[index].client.trouble().cloned()
    };
    assert!((0..MOST_ROOMS).all(|room| open(&mut world, room).is_none()));
    assert_eq!(open(&mut world, MOST_ROOMS), Some(Trouble::Parted(Parting::ServerFull)));
    world.leave(0);
    assert_eq!(open(&mut world, MOST_ROOMS), None);
}
