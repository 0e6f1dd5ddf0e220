//! Lateness, lost links, and how evenly the other fields move.

use super::invariants::check_match;
use super::world::ms;
use super::*;
use crate::game::{Ending, Micros, Seat};
use crate::net::{Notice, Parting, Trouble};
use crate::replay::Name;

/// Two who drop a piece so seldom that a round takes minutes.
fn slow_duel(goal: u32, conditions: Conditions) -> World {
    let mut world = World::new(terms("modern", Some(2), goal), 1);
    world.join(5, 1000, conditions);
    world.wait(1000);
    world.join(5, 900, conditions);
    world.play_to(1000);
    world
}

#[test]
fn of_two_who_top_out_within_a_ping_the_later_wins_although_its_news_comes_first() {
    for (intervals, wins) in [([101, 100], [1, 0]), ([100, 101], [0, 1])] {
        let mut world = World::new(terms("modern", Some(2), 1), 1);
        world.join(0, intervals[0], Conditions::delayed(if wins[0] == 1 { 0 } else { 300 }));
        world.wait(2000);
        world.join(0, intervals[1], Conditions::delayed(if wins[1] == 1 { 0 } else { 300 }));
        world.finish();
        check_match(&world.peers);
        let game = world.peers[0].state().replay().game();
        assert!(game.seats().all(|seat| !game.well(seat).ending().unwrap().is_finish()), "both topped out");
        assert_eq!(world.peers[0].wins(), wins);
    }
}

#[test]
fn two_who_top_out_at_the_same_moment_draw_the_round() {
    let mut world = World::new(terms("modern", Some(2), 1), 1);
    for _ in 0..2 {
        world.join(0, 100, Conditions::delayed(40));
    }
    world.play_to(3000);
    assert_eq!(world.peers[0].state().replay().rounds()[0].winner, None);
    assert!(!world.peers[0].is_done());
}

#[test]
fn a_race_for_score_goes_to_the_higher_score_and_not_to_the_last_one_standing() {
    let mut world = World::new(terms("nes-match", Some(2), 1), 1);
    for _ in 0..2 {
        world.join(0, 100_000, Conditions::delayed(40));
    }
    world.play_to(500);
    // The second soft-drops, which scores, and so also tops out first.
    let (scorer, session) = world.peers[1].client.playing_field().unwrap();
    session.set_key(scorer, crate::game::Key::Down, true);
    for _ in 0..200 {
        world.wait(700);
        if let Some((seat, session)) = world.peers[1].client.playing_field() {
            session.set_key(seat, crate::game::Key::Down, false);
            session.set_key(seat, crate::game::Key::Down, true);
        }
    }
    world.finish();
    let game = world.peers[0].state().replay().game();
    let other = Seat(1 - scorer.0);
    assert!(game.well(scorer).ended_at() < game.well(other).ended_at());
    assert!(game.well(scorer).stats().score > game.well(other).stats().score);
    assert_eq!(world.peers[0].wins()[scorer.0], 1);
}

#[test]
fn a_field_plays_on_while_its_link_is_down_and_the_rest_is_sent_afterwards() {
    let mut world = slow_duel(1, Conditions::delayed(50));
    world.peers[1].is_link_down = true;
    let pieces_before = world.peers[1].robot.boards.len();
    world.wait(10_000);
    assert!(world.peers[1].robot.boards.len() >= pieces_before + 10);
    assert!(world.peers[1].client.is_link_down(world.now + world.peers[1].skew));
    assert_eq!(world.peers[0].view.as_ref().unwrap().straggler(world.peers[0].state()), Some(Seat::SECOND));
    world.reconnect(1);
    world.wait(1000);
    assert!(world.peers[0].state().well(Seat::SECOND).stats().pieces as usize >= pieces_before + 10);
    assert_eq!(world.peers[0].view.as_ref().unwrap().straggler(world.peers[0].state()), None);
    assert_eq!(world.peers[0].client.take_notices().len(), 1, "only that the second has joined");
}

#[test]
fn fifteen_seconds_of_being_a_second_behind_cut_a_seat_which_may_play_the_next_round() {
    let mut world = slow_duel(2, Conditions::default());
    for stall_ms in [6000, 6000, 5500] {
        world.peers[1].is_stalled = true;
        world.wait(stall_ms);
        world.peers[1].is_stalled = false;
        world.wait(2000);
    }
    assert_eq!(world.peers[0].wins(), [0, 0]);
    world.peers[1].is_link_down = true;
    world.wait(2000);
    assert_eq!(world.peers[0].wins(), [1, 0]);
    assert_eq!(world.peers[0].state().well(Seat::SECOND).ending(), Some(Ending::Forfeit));
    assert!(world.peers[0].client.take_notices().contains(&Notice::TooLate(Name::from_text("P1", ""))));
    world.wait(10_000);
    assert!(!world.peers[0].client.is_playing(), "the next round waits for two");
    world.reconnect(1);
    world.wait(5000);
    assert!(world.peers.iter().all(|peer| peer.client.is_playing() && peer.state().call().unwrap().round == 1));
}

#[test]
fn after_thirty_seconds_of_silence_both_ends_give_up() {
    let mut world = slow_duel(5, Conditions::default());
    world.peers[1].is_link_down = true;
    world.wait(29_000);
    assert!(!world.peers[0].is_done() && world.peers[1].client.trouble().is_none());
    world.wait(2000);
    assert_eq!(world.peers[1].client.trouble(), Some(&Trouble::Lost));
    assert!(world.peers[0].client.take_notices().contains(&Notice::Parted(Name::from_text("P1", ""), Parting::Silent)));
    let verdict = world.peers[0].state().replay().game().referee().unwrap().verdict().unwrap();
    assert!(world.peers[0].is_done() && verdict.winner == Some(Seat::FIRST));
}

#[test]
fn a_client_that_gets_no_answer_says_so() {
    let mut world = World::new(terms("modern", None, 1), 1);
    world.join(0, 100, Conditions { loss_percent: 100, ..Conditions::default() });
    world.wait(8000);
    assert_eq!(world.peers[0].client.trouble(), Some(&Trouble::NoAnswer));
}

#[test]
fn another_field_moves_evenly_over_a_jittery_link_that_loses_packets() {
    // The second is at least two delays and a packet interval, and at most 250 ms more than the delays.
    for (delay_ms, jitter_ms, loss_percent, delays) in [(0, 0, 0, 50..=60), (40, 20, 5, 130..=330)] {
        let mut world = slow_duel(1, Conditions { delay_ms, jitter_ms, loss_percent, ..Conditions::default() });
        world.wait(5000);
        let mut frames: Vec<(Micros, Micros)> = Vec::new();
        world.run_until(30_000, |world| {
            let view = world.peers[0].view.as_ref().unwrap();
            frames.push((view.game().now(), view.shown_times()[0].1));
            false
        });
        frames.dedup();
        let is_even = |pair: &&[(Micros, Micros)]| {
            let (passed, shown) = (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1);
            (shown - passed).0.abs() <= passed.0 / 10
        };
        let uneven = frames.len() - 1 - frames.windows(2).filter(is_even).count();
        assert!(uneven * 100 <= frames.len(), "{uneven} of {} frames are uneven", frames.len());
        let usual = frames.iter().filter(|(now, shown)| delays.contains(&(*now - *shown).as_ms())).count();
        assert!(usual * 100 >= frames.len() * 95, "{usual} of {} frames", frames.len());
    }
}

#[test]
fn a_spectator_who_comes_late_or_reads_slowly_holds_up_nobody_and_gets_the_same_replay() {
    let mut world = World::new(terms("modern", Some(2), 3), 3);
    world.join(6, 100, Conditions::delayed(20));
    world.join(6, 110, Conditions::delayed(20));
    world.play_to(0);
    let slow = world.watch(Conditions { delay_ms: 300, loss_percent: 50, ..Conditions::default() });
    world.play_to(25_000);
    let late = world.watch(Conditions::delayed(100));
    world.wait(1500);
    let horizons = [0, slow, late].map(|index| world.peers[index].state().horizon());
    assert!(horizons[0] > ms(24_000) && horizons[0] - horizons[2] < ms(300), "{horizons:?}");
    world.finish();
    check_match(&world.peers);
}
