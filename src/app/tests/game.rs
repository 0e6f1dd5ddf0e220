use super::*;
use crate::app::play::{Opponent, Seating};
use crate::audio::{Cue, Music};
use crate::exchange::fumen;
use crate::game::{Ending, Key};

fn board(session: &Session) -> Vec<String> {
    session.game().player().well().board().text()
}

#[test]
fn classic_runs_from_the_title_through_pause_and_game_over_to_a_restart() {
    let mut player = Player::at_title("");
    assert_eq!(player.does("Enter").title(), "Ochimono - Classic - 0");
    assert_eq!(player.does("Space").title(), "Ochimono - Classic - 0 - Paused");
    assert_eq!(player.does("Space +Down 30000ms -Down").title(), "Ochimono - Classic - 0 - Game Over");
    assert_eq!(player.does("Space").title(), "Ochimono - Classic - 0");
    assert_eq!(player.does("Esc").title(), "Ochimono");
    assert_eq!(Player::playing("classic", "marathon", "").does("Esc").title(), "closed");
}

#[test]
fn losing_focus_pauses_and_lets_go_of_the_soft_drop() {
    let mut player = Player::playing("modern", "marathon", "T");
    player.does("+Down 120ms").app.handle(Input::FocusLost);
    assert!(player.title().ends_with("Paused"));
    player.does("P 1000ms 500ms");
    assert_eq!(player.recorded().game().player().well().tally().score, 2);
}

#[test]
fn game_keys_change_nothing_while_paused_not_even_the_clock() {
    for rules in crate::game::rules::ALL {
        let mut player = Player::playing(rules.id, "marathon", "T");
        player.does("500ms +P -P Left Right Down Up X Z A C LShift R H J K 9000ms");
        assert!(player.title().ends_with("Paused"), "{rules:?}");
        let session = player.recorded();
        assert_eq!((session.game().now(), session.log().len()), (Micros::from_ms(500), 1), "{rules:?}");
    }
}

#[test]
fn play_picks_up_after_a_lead_in_and_the_key_that_resumes_never_reaches_it() {
    let mut player = Player::playing("modern", "marathon", "T");
    player.does("+Esc -Esc").app.handle(Input::PadButton { pad: 0, button: PadButton::A, down: true });
    player.does("+Space 1300ms");
    let session = player.recorded();
    assert_eq!((session.game().now(), session.log().len()), (Micros::from_ms(300), 1));
}

#[test]
fn a_stall_pauses_and_is_not_caught_up() {
    let mut player = Player::playing("modern", "marathon", "T");
    player.does("950ms").app.advance(Micros::from_ms(60_000));
    assert!(player.title().ends_with("Paused"));
    assert_eq!(player.recorded().game().now(), Micros::from_ms(999));
}

#[test]
fn the_game_is_the_same_however_often_the_loop_wakes() {
    let played = |hertz: i64| {
        let mut player = Player::playing("classic", "marathon", "TIOSZJL");
        player.does("+Down");
        (1..=5 * hertz).for_each(|frame| player.app.advance(Micros(frame * 1_000_000 / hertz)));
        player.recorded().locks(0).to_vec()
    };
    assert_eq!(played(30).len(), 3);
    assert_eq!((played(30), played(60)), (played(144), played(144)));
}

#[test]
fn still_screens_have_no_deadline() {
    let mut player = Player::at_title("");
    assert_eq!(player.app.deadline(), None);
    assert_eq!(player.does("2 Esc").app.deadline(), None);
    assert_eq!(player.does("Esc 1000ms").does(TOP_OUT).does("1000ms").app.deadline(), None);
}

#[test]
fn the_result_ignores_keys_for_half_a_second() {
    let mut player = Player::playing("modern", "marathon", "OOOOOOOOOOOO");
    (0..11).for_each(|_| _ = player.does("+Space -Space 10ms"));
    assert!(player.does("Enter R Esc").title().ends_with("Game Over"));
    assert_eq!(player.does("300ms Enter").title(), "Ochimono - Modern - 0");
}

#[test]
fn a_thumb_that_is_still_turning_does_not_dismiss_the_result() {
    let mut player = Player::playing("modern", "marathon", "OOOOOOOOOOOO");
    player.does(&"Space ".repeat(11)).does(&"pad:B 250ms pad:A 250ms ".repeat(5));
    assert!(player.title().ends_with("Game Over"));
    assert_eq!(player.does("600ms pad:A").title(), "Ochimono - Modern - 0");
}

#[test]
fn a_pad_restarts_a_long_game_only_on_the_second_press() {
    for (mode, length, asks) in
        [("marathon", "25000ms", true), ("marathon", "5000ms", false), ("sprint", "25000ms", false)]
    {
        let mut player = Player::playing("modern", mode, "");
        assert_eq!(player.does(length).does("pad:Back").title().ends_with("Paused"), asks);
        assert!(player.does("pad:Back").screen().session().unwrap().game().now() < Micros::from_ms(100));
    }
}

#[test]
fn a_soft_drop_and_a_turn_in_an_unnoticed_pause_do_not_restart_a_long_game() {
    let mut player = Player::playing("modern", "marathon", "");
    player.does("25000ms").app.handle(Input::FocusLost);
    assert!(player.does("pad:Down pad:A").title().ends_with("Paused"));
    assert_eq!(player.does("pad:A").title(), "Ochimono - Modern - 0");
}

#[test]
fn a_pad_that_is_unplugged_in_a_match_keeps_its_seat() {
    let mut player =
        Player::launching("", Launch { opponent: Opponent::Human(None), ..launch("modern", "versus", "") });
    [0, 1].into_iter().for_each(|pad| player.app.handle(Input::PadAdded(pad)));
    player.does("1600ms").app.handle(Input::PadRemoved(1));
    player.does("100ms pad:Start 1100ms pad:Up").app.handle(Input::PadAdded(1));
    [1, 1].into_iter().for_each(|pad| player.tap_pad(pad, PadButton::Up));
    let session = player.recorded();
    assert_eq!([0, 1].map(|side| session.locks(side).len()), [1, 2]);
}

#[test]
fn a_spin_sounds_only_when_it_scores() {
    for (steps, is_spin) in [("X +Down 1000ms -Down X Space", true), ("X X Space", false)] {
        let board = crate::game::Board::parse(&["GGGG......", "GGG...GGGG", "GGGG.GGGGG"]).ok();
        let mut player = Player::launching("", Launch { board, ..launch("modern", "marathon", "T") });
        let sounds = player.does(steps).app.take_requests();
        assert_eq!(sounds.contains(&Request::Sound(Cue::Effect("spin"))), is_spin);
        assert_eq!(player.recorded().locks(0)[0].clear.spin != crate::game::Spin::None, is_spin);
    }
}

#[test]
fn a_restart_in_the_last_moment_is_wholly_fresh_and_allows_one_swap() {
    let mut player = Player::playing("modern", "ultra", "TIOSZJL");
    player.does("1500ms C Space 119000ms R 1600ms C C C C C");
    let session = player.recorded();
    let well = session.game().player().well();
    assert_eq!((well.held(), well.active().unwrap().kind, well.tally().pieces), (Some(Kind::T), Kind::I, 0));
}

#[test]
fn a_race_hides_its_field_while_paused() {
    let paused = |mode, pieces| {
        Player::playing("modern", mode, pieces)
            .does("1600ms Space Esc")
            .frame()
            .scene
            .panels
            .iter()
            .map(|panel| panel.items.len())
            .sum::<usize>()
    };
    assert!(paused("sprint", "T") + 20 < paused("marathon", "T"));
}

#[test]
fn a_chord_never_fires_its_plain_key_unless_the_modifier_is_bound() {
    for (settings, pieces) in [
        ("[keys]\ndrop = 'Z'", 0),
        ("[keys]\ndrop = 'Z'\n[right_player_keys]\nhold = 'LCtrl'", 0),
        ("[keys]\ndrop = 'Z'\nhold = 'LCtrl'", 1),
    ] {
        let mut player = Player::launching(settings, launch("modern", "marathon", ""));
        player.key_with("Z", true, &["LCtrl"]);
        assert_eq!(player.recorded().locks(0).len(), pieces);
    }
}

#[test]
fn a_key_stays_down_until_the_last_of_its_buttons_is_up() {
    let mut player = Player::launching("[keys]\nleft = ['Left', 'Q']", launch("modern", "marathon", "O"));
    player.does("+Left +Q -Left 600ms Space");
    assert_eq!(board(&player.recorded()), ["OO........"; 2]);
}

#[test]
fn cycle_has_its_own_keys() {
    let mut player = Player::playing("cycle", "marathon", "I");
    player.does("Down Down J H H K Space");
    assert_eq!(board(&player.recorded()), ["....I....."; 4]);
}

#[test]
fn unplugging_a_pad_pauses_and_nothing_sticks() {
    let mut player = Player::playing("modern", "marathon", "O");
    player.app.handle(Input::PadButton { pad: 0, button: PadButton::Left, down: true });
    player.does("50ms").app.handle(Input::PadRemoved(0));
    assert!(player.title().ends_with("Paused"));
    player.app.handle(Input::PadAdded(0));
    player.does("pad:Start 2000ms pad:Up");
    assert_eq!(board(&player.recorded()), ["...OO....."; 2]);
}

#[test]
fn handling_that_is_changed_during_a_game_applies_from_the_next() {
    for (then, das_ms) in [("Esc", 167), ("R", 100)] {
        let mut player = Player::playing("modern", "marathon", "");
        player.does("Esc Down Down Enter Enter Right Esc Esc Esc 1000ms").does(then);
        assert_eq!(player.recorded().game().setup().handling.das_ms, das_ms);
    }
}

#[test]
fn music_plays_only_during_play_and_quickens_on_a_high_stack() {
    let mut player = Player::playing("modern", "sprint", "OOOOOOOOOOOO");
    let mut music_after = |steps: &str| {
        let requests = player.does(steps).app.take_requests();
        requests
            .into_iter()
            .find_map(|request| if let Request::Sound(Cue::Music(music)) = request { Some(music) } else { None })
    };
    assert_eq!(music_after("100ms"), Some(Music::Paused));
    assert!(matches!(music_after("1500ms"), Some(Music::Playing { hurried: false, .. })));
    assert!(matches!(music_after(&"Space ".repeat(8)), Some(Music::Playing { hurried: true, .. })));
    assert_eq!(music_after("Esc"), Some(Music::Paused));
}

#[test]
fn no_flashing_holds_classics_full_rows_steady() {
    for (settings, flashes) in [("", true), ("[access]\nno_flashing = true", false)] {
        let board = Some(crate::game::Board::parse(&["GGG....GGG"]).unwrap());
        let mut player = Player::launching(settings, Launch { board, ..launch("classic", "marathon", "I") });
        let first = player.does("+Down 1350ms").pixels();
        assert_eq!(first != player.does("34ms").pixels(), flashes);
    }
}

#[test]
fn practice_paints_undoes_and_sets_its_queue() {
    let mut player = Player::playing("modern", "practice", "");
    player.pixels();
    for (x, mouse) in [(200, Mouse::Press), (296, Mouse::Drag), (232, Mouse::Press)] {
        player.app.handle(Input::Mouse { x, y: 750, mouse });
    }
    player.does("Esc Down Down Left Down Down Enter").app.handle(Input::Typed("o?i".into()));
    player.does("Enter Esc 1000ms 60000ms Space Space U U Y");
    assert_eq!(board(&player.recorded()), ["....OO....", "G.GGOO...."]);
}

#[test]
fn the_finesse_trainer_can_make_a_player_retry() {
    let mut player = Player::playing("modern", "practice", "OT");
    player.does("Esc Down Down Left Left Down Right Esc 1000ms R 60000ms Left Right Left Space Left Space");
    assert_eq!(board(&player.recorded()), ["...OO....."; 2]);
}

#[test]
fn a_fumen_is_pasted_paged_through_and_copied() {
    let page = |rows: &[&str], comment: &str| fumen::Page {
        board: crate::game::Board::parse(rows).unwrap(),
        piece: None,
        comment: comment.into(),
    };
    let pages = [page(&["GGG....GGG"], ""), page(&["ZZ.......I"], "#Q=[T](S)OLJIZ")];
    let mut player = Player::at_title("");
    player.app.handle(Input::Pasted("not a fumen".into()));
    assert!(player.app.context.notice().unwrap().contains("v115@"));
    player.app.handle(Input::Pasted(fumen::encode(&pages)));
    assert_eq!(fumen::decode(&player.does("PageDown").copied()).unwrap(), pages[1..]);
}

#[test]
fn two_people_share_a_keyboard_or_have_a_pad_each() {
    for seating in [Seating::SplitKeyboard, Seating::TwoPads] {
        let mut player = Player::launching(
            "",
            Launch { opponent: Opponent::Human(Some(seating)), ..launch("modern", "versus", "") },
        );
        player.does("1500ms W Up Up");
        [0, 1, 1].into_iter().for_each(|pad| player.tap_pad(pad, PadButton::Up));
        let session = player.recorded();
        assert_eq!([0, 1].map(|side| session.locks(side).len()), [1, 2]);
        assert!(!session.game().player().held_keys().contains(Key::Drop));
    }
}

#[test]
fn pads_that_are_found_in_the_countdown_get_their_seats() {
    let mut player =
        Player::launching("", Launch { opponent: Opponent::Human(None), ..launch("modern", "versus", "") });
    player.app.handle(Input::PadAdded(0));
    player.does("1500ms Space pad:Up pad:Up");
    let session = player.recorded();
    assert_eq!([0, 1].map(|side| session.locks(side).len()), [1, 2]);
}

#[test]
fn a_match_against_the_computer_resumes_and_plays_to_its_end() {
    let mut player = Player::playing("modern", "versus", "");
    player.does("1500ms").does(TOP_OUT).does("4000ms");
    let mut player = player.reopen();
    player.does("Enter Enter 1100ms").does(TOP_OUT).does("100ms");
    assert!(player.title().ends_with("Game Over"));
    let session = player.recorded();
    assert_eq!(session.game().bout().unwrap().wins(), [0, 2]);
    assert!(matches!(session.game().player().well().ending(), Some(Ending::BlockOut | Ending::LockOut)));
}
