use super::*;
use crate::bot::sample;
use crate::replay::{Header, Replay};

#[test]
fn a_game_that_was_left_is_the_titles_first_entry_and_comes_back_paused() {
    let mut player = Player::at_title("");
    let before = player.does("2 Space Left Space 700ms Esc").pixels();
    let mut player = player.reopen();
    assert!(player.does("Enter").title().ends_with("Paused"));
    assert!(player.pixels() == before, "the picture is not the one that was left");
}

#[test]
fn starting_another_game_files_the_unfinished_one_unless_it_had_under_ten_pieces() {
    for (pieces, reopens) in [(9, false), (10, false), (9, true), (10, true)] {
        let mut player = Player::at_title("");
        player.does("2");
        (0..pieces).for_each(|piece| {
            _ = player.does(["+Left 400ms -Left Space", "Space", "+Right 400ms -Right Space"][piece % 3])
        });
        player.does("Esc Up Enter");
        let mut player = if reopens { player.reopen() } else { player };
        assert_eq!(player.does("1").history(), []);
        assert_eq!(player.app.context.store.folders.replay_files().len(), usize::from(pieces == 10));
    }
}

#[test]
fn only_a_game_whose_pieces_were_unknown_sets_a_record() {
    let mut player = Player::at_title("");
    player.does("2").does(TOP_OUT).does("600ms Down Enter").does(TOP_OUT).does("600ms Enter").does(TOP_OUT);
    assert_eq!(player.history().iter().map(|record| record.ranked).collect::<Vec<_>>(), [true, false, true]);
    assert_eq!(
        player.does("1ms").app.context.best.as_ref().map(|best| best.record.score),
        Some(player.history()[0].score)
    );
}

fn watching(length: Micros) -> (Player, std::path::PathBuf, Session) {
    let (mut player, session) = (Player::at_title(""), sample::modern_game(100, length));
    let path = player.home.path().join("dropped.ochi");
    std::fs::write(&path, Replay::of(Header::new(session.game().setup().clone(), 0), &session).encode()).unwrap();
    player.app.handle(Input::Dropped(path.clone()));
    (player, path, session)
}

#[test]
fn a_replay_ends_the_same_however_it_is_watched_and_its_file_is_untouched() {
    let (mut player, path, session) = watching(Micros::from_ms(40_000));
    let (file, end) = (
        std::fs::read(&path).unwrap(),
        format!("Ochimono - Modern - {} - Replay", session.game().player().well().tally().score),
    );
    assert_eq!(player.does("Up Up Up Up 4000ms").title(), end);
    let first = player.pixels();
    assert_ne!(player.does("Home 500ms PageUp Left Left Right").title(), end);
    assert!(player.does("Space 900ms PageUp 4000ms").pixels() == first);
    assert_eq!(std::fs::read(path).unwrap(), file);
}

#[test]
fn taking_over_goes_on_from_the_moment_shown_and_sets_no_record() {
    let (mut player, _, original) = watching(Micros::from_ms(20_000));
    player.does("Right Right Right T 1000ms").does(TOP_OUT);
    assert_eq!(player.history().iter().map(|record| record.ranked).collect::<Vec<_>>(), [false]);
    assert_eq!(player.recorded().locks(0)[..3], original.locks(0)[..3]);
}

#[test]
fn a_game_that_a_take_over_pushes_aside_is_filed() {
    let (mut player, path, _) = watching(Micros::from_ms(5000));
    player.does("Esc 2");
    (0..12).for_each(|piece| {
        _ = player.does(["+Left 400ms -Left Space", "Space", "+Right 400ms -Right Space"][piece % 3])
    });
    player.app.handle(Input::Dropped(path));
    player.does("T").history();
    assert_eq!(player.app.context.store.folders.replay_files().len(), 1);
}

#[test]
fn dropping_a_file_that_is_no_replay_says_so() {
    let mut player = Player::at_title("");
    player.app.handle(Input::Dropped(player.home.path().join("settings.toml")));
    assert_eq!(
        (player.title().as_str(), player.app.context.notice().unwrap().starts_with("settings.toml: ")),
        ("Ochimono", true)
    );
}

#[test]
fn the_review_retries_from_just_before_a_mistake() {
    let mut player = Player::playing("modern", "marathon", "SZSZSZSZSZSZSZ");
    player.does(TOP_OUT).does("600ms Down Down Enter").await_review();
    assert!(!player.does("Enter 1000ms").title().contains("Over"));
    assert!(player.recorded().game().player().well().active().is_some());
}

#[test]
fn a_stored_game_can_be_reviewed_from_the_viewer() {
    let mut player = Player::at_title("");
    player.does("2").does(TOP_OUT).does("600ms Esc @replays Enter R").await_review();
    assert!(player.does("Esc").title().ends_with("Replay"));
}

impl Player {
    pub(super) fn await_review(&mut self) {
        while !self.frame().hotspots.iter().any(|hotspot| hotspot.1 == Intent::Confirm) {
            std::thread::sleep(std::time::Duration::from_millis(5));
            self.does("1ms");
            assert!(self.app.context.now < Micros::from_ms(60_000), "the review never finished");
        }
    }
}
