//! Games that are left, recorded, watched and taken over.

use super::*;
use crate::bot::sample;
use crate::replay::{Header, Replay};

/// Drops them left, middle and right in turn, so that the game goes on.
fn spread_pieces(tester: &mut Tester, count: usize) {
    for steps in ["+Left 400ms -Left Space", "Space", "+Right 400ms -Right Space"].into_iter().cycle().take(count) {
        tester.does(steps);
    }
}

#[test]
fn a_game_that_was_left_is_the_titles_first_entry_and_comes_back_paused() {
    let mut tester = Tester::at_title("");
    let before = tester.does("2 Space Left Space 700ms Esc").pixels_without_scenery();
    let mut tester = tester.reopen();
    assert!(tester.does("Enter").title().ends_with("Paused"));
    assert!(tester.pixels_without_scenery() == before, "the picture is not the one that was left");
}

#[test]
fn starting_another_game_files_the_unfinished_one_unless_it_had_under_ten_pieces() {
    for (pieces, reopens) in [(9, false), (10, false), (9, true), (10, true)] {
        let mut tester = Tester::at_title("");
        tester.does("2");
        spread_pieces(&mut tester, pieces);
        tester.does("Esc @short.leave Enter");
        let mut tester = if reopens { tester.reopen() } else { tester };
        assert_eq!(tester.does("1").history(), []);
        assert_eq!(tester.store().folders.replay_files().len(), usize::from(pieces == 10));
    }
}

#[test]
fn only_a_game_whose_pieces_were_unknown_sets_a_record() {
    let mut tester = Tester::at_title("");
    tester
        .does("2")
        .does(TOP_OUT)
        .does("600ms @result.same_seed Enter")
        .does(TOP_OUT)
        .does("600ms Enter")
        .does(TOP_OUT);
    assert_eq!(tester.history().iter().map(|record| record.ranked).collect::<Vec<_>>(), [true, false, true]);
    let best = tester.history()[0].score.max(tester.history()[2].score);
    let found = tester.store().look_up_best(tester.game().unwrap().setup().kind.clone(), None).wait().unwrap().unwrap();
    assert_eq!(found.record.score, best);
}

#[test]
fn the_best_game_is_shown_beside_the_next_one() {
    let texts = |tester: &mut Tester| tester.does("2 1ms").text_count();
    let mut tester = Tester::at_title("");
    let without = texts(&mut tester);
    assert!(texts(tester.does(TOP_OUT).does("600ms Esc")) >= without + 2, "there is no label and value");
}

fn watching(length: Micros) -> (Tester, std::path::PathBuf, Session) {
    let (mut tester, session) = (Tester::at_title(""), sample::modern_game(100, length));
    let path = tester.home.path().join("dropped.ochi");
    std::fs::write(&path, Replay::of(Header::new(session.game().setup().clone(), 0), &session).encode().unwrap())
        .unwrap();
    tester.app.handle(Input::Dropped(path.clone()));
    tester.wait(0);
    (tester, path, session)
}

#[test]
fn a_replay_ends_the_same_however_it_is_watched_and_its_file_is_untouched() {
    let (mut tester, path, session) = watching(Micros::from_ms(40_000));
    let file = std::fs::read(&path).unwrap();
    let end = format!("Ochimono - Modern - {} - Replay", session.game().well(Seat::FIRST).stats().score);
    assert_eq!(tester.does("Up Up Up Up 4000ms").title(), end);
    let first = tester.pixels_without_scenery();
    assert_ne!(tester.does("Home 500ms PageUp Left Left Right").title(), end);
    assert!(tester.does("Space 900ms PageUp 4000ms").pixels_without_scenery() == first);
    assert_eq!(std::fs::read(path).unwrap(), file);
}

#[test]
fn taking_over_goes_on_from_the_moment_shown_and_sets_no_record() {
    let (mut tester, _, original) = watching(Micros::from_ms(20_000));
    tester.does("Right Right Right T 1000ms").does(TOP_OUT);
    assert_eq!(tester.history().iter().map(|record| record.ranked).collect::<Vec<_>>(), [false]);
    assert_eq!(tester.recorded().locks(Seat::FIRST)[..3], original.locks(Seat::FIRST)[..3]);
}

#[test]
fn taking_over_brings_the_players_own_handling_and_the_file_keeps_it() {
    let (mut tester, _, _) = watching(Micros::from_ms(5000));
    let own = &mut tester.app.context.settings.handling;
    (own.das_ms, own.arr_ms) = (50, 0);
    let reaches_wall = |tester: &mut Tester| {
        let piece = tester.does("+Left 60ms -Left").game().unwrap().well(Seat::FIRST).active().unwrap();
        piece.bounds().0.x == 0
    };
    assert!(reaches_wall(tester.does("Right T 1000ms")));
    tester.does("Space");
    assert!(reaches_wall(tester.reopen().does("Enter Enter 1000ms")));
}

#[test]
fn a_game_that_a_take_over_pushes_aside_is_filed() {
    let (mut tester, path, _) = watching(Micros::from_ms(5000));
    tester.does("Esc 2");
    spread_pieces(&mut tester, 12);
    tester.app.handle(Input::Dropped(path));
    tester.does("1ms T").history();
    assert_eq!(tester.store().folders.replay_files().len(), 1);
}

#[test]
fn dropping_a_file_that_is_no_replay_says_so() {
    let mut tester = Tester::at_title("");
    tester.drops("notes.txt", "No replay.").wait(0);
    assert_eq!(tester.title(), "Ochimono");
    assert!(tester.message().starts_with("notes.txt: "));
}

#[test]
fn restart_goes_back_to_where_a_game_was_taken_over() {
    let mut tester = Tester::at_title("");
    tester.does("2").does(TOP_OUT).does("600ms @result.watch Enter Home Right Right Right T 1100ms");
    let board = |tester: &mut Tester| tester.game().unwrap().well(Seat::FIRST).board().text();
    let start = board(&mut tester);
    assert!(!start.is_empty());
    for _ in 0..2 {
        assert_ne!(board(tester.does("Space 200ms")), start);
        assert_eq!(board(tester.does("R 1100ms")), start);
    }
}

/// Release 1 knows no speeds, and reads only `ranked`.
#[test]
fn a_game_at_steady_speed_is_ranked_but_not_for_release_1() {
    let mut launch = launch("modern", "marathon", "");
    launch.kind.speed = crate::game::Speed::Steady;
    let mut tester = Tester::launching("", launch);
    assert!(tester.does(TOP_OUT).history()[0].ranked);
    let line = std::fs::read(tester.store().folders.history()).unwrap();
    assert_eq!(serde_json::from_slice::<serde_json::Value>(&line).unwrap()["ranked"], false);
}
