//! Playing a game: pause, restart, the result, and who plays with what.

use super::*;
use crate::audio::Sound;
use crate::game::Ending;
use crate::input::Seating;
use crate::run::Opponent;

fn board(session: &Session) -> Vec<String> {
    session.game().well(Seat::FIRST).board().text()
}

#[test]
fn classic_runs_from_the_title_through_pause_and_game_over_to_a_restart() {
    let mut tester = Tester::at_title("");
    assert_eq!(tester.does("Enter").title(), "Ochimono - Classic - 0");
    assert_eq!(tester.does("Space").title(), "Ochimono - Classic - 0 - Paused");
    assert_eq!(tester.does("Space +Down 30000ms -Down").title(), "Ochimono - Classic - 0 - Game Over");
    assert_eq!(tester.does("Space").title(), "Ochimono - Classic - 0");
    assert_eq!(tester.does("Esc").title(), "Ochimono");
    assert_eq!(Tester::playing("classic", "marathon", "").does("Esc").title(), "closed");
}

#[test]
fn losing_focus_pauses_and_lets_go_of_the_soft_drop() {
    let mut tester = Tester::playing("modern", "marathon", "T");
    tester.does("+Down 120ms").app.handle(Input::FocusLost);
    assert!(tester.title().ends_with("Paused"));
    tester.does("P 1000ms 500ms");
    assert_eq!(tester.recorded().game().well(Seat::FIRST).stats().score, 2);
}

#[test]
fn game_keys_change_nothing_while_paused_not_even_the_clock() {
    for rules in crate::game::rules::all() {
        let mut tester = Tester::playing(&rules.id, "marathon", "T");
        tester.does("500ms +P -P Left Right Down Up X Z A C LShift H J K 9000ms");
        assert!(tester.title().ends_with("Paused"), "{}", rules.id);
        let session = tester.recorded();
        assert_eq!((session.game().now(), session.log().len()), (Micros::from_ms(500), 1), "{}", rules.id);
    }
}

#[test]
fn play_picks_up_after_a_lead_in_and_the_key_that_resumes_never_reaches_it() {
    let mut tester = Tester::playing("modern", "marathon", "T");
    tester.does("+Esc -Esc").app.handle(Input::PadButton { pad: 0, button: PadButton::A, down: true });
    tester.does("+Space 1300ms");
    let session = tester.recorded();
    assert_eq!((session.game().now(), session.log().len()), (Micros::from_ms(300), 1));
}

#[test]
fn a_stall_pauses_and_is_not_caught_up() {
    let mut tester = Tester::playing("modern", "marathon", "T");
    tester.does("950ms").app.advance(Micros::from_ms(60_000));
    assert!(tester.title().ends_with("Paused"));
    assert_eq!(tester.recorded().game().now(), Micros::from_ms(999));
}

#[test]
fn the_game_is_the_same_however_often_the_loop_wakes() {
    let played = |hertz: i64| {
        let mut tester = Tester::playing("classic", "marathon", "TIOSZJL");
        tester.does("+Down");
        (1..=5 * hertz).for_each(|frame| tester.app.advance(Micros(frame * 1_000_000 / hertz)));
        tester.recorded().locks(Seat::FIRST).to_vec()
    };
    assert_eq!(played(30).len(), 3);
    assert_eq!((played(30), played(60)), (played(144), played(144)));
}

#[test]
fn the_result_ignores_keys_for_half_a_second() {
    let mut tester = Tester::playing("modern", "marathon", "OOOOOOOOOOOO");
    (0..11).for_each(|_| _ = tester.does("+Space -Space 10ms"));
    assert!(tester.does("Enter R Esc").title().ends_with("Game Over"));
    assert_eq!(tester.does("300ms Enter").title(), "Ochimono - Modern - 0");
}

#[test]
fn a_thumb_that_is_still_turning_does_not_dismiss_the_result() {
    let mut tester = Tester::playing("modern", "marathon", "OOOOOOOOOOOO");
    tester.does(&"Space ".repeat(11)).does(&"pad:B 250ms pad:A 250ms ".repeat(5));
    assert!(tester.title().ends_with("Game Over"));
    assert_eq!(tester.does("600ms pad:A").title(), "Ochimono - Modern - 0");
}

#[test]
fn a_pad_restarts_a_long_game_only_on_the_second_press() {
    for (mode, length, asks) in
        [("marathon", "25000ms", true), ("marathon", "5000ms", false), ("sprint", "25000ms", false)]
    {
        let mut tester = Tester::playing("modern", mode, "");
        assert_eq!(tester.does(length).does("pad:Back").title().ends_with("Paused"), asks);
        assert!(tester.does("pad:Back").game().unwrap().now() < Micros::from_ms(100));
    }
}

#[test]
fn a_soft_drop_and_a_turn_in_an_unnoticed_pause_do_not_restart_a_long_game() {
    let mut tester = Tester::playing("modern", "marathon", "");
    tester.does("25000ms").app.handle(Input::FocusLost);
    assert!(tester.does("pad:Down pad:A").title().ends_with("Paused"));
    assert_eq!(tester.does("pad:A").title(), "Ochimono - Modern - 0");
}

#[test]
fn a_pad_that_is_unplugged_in_a_match_keeps_its_seat() {
    let mut tester = Tester::launching("", Launch { opponent: Opponent::Human, ..launch("modern", "versus", "") });
    [0, 1].into_iter().for_each(|pad| tester.plug(pad));
    tester.does("1600ms").app.handle(Input::PadRemoved(1));
    tester.does("100ms pad:Start 1100ms pad:Up").plug(1);
    [1, 1].into_iter().for_each(|pad| tester.tap_pad(pad, PadButton::Up));
    let session = tester.recorded();
    assert_eq!([Seat::FIRST, Seat::SECOND].map(|seat| session.locks(seat).len()), [1, 2]);
}

#[test]
fn a_spin_sounds_only_when_it_scores() {
    for (steps, is_spin) in [("X +Down 1000ms -Down X Space", true), ("X X Space", false)] {
        let board = crate::game::Board::parse(&["GGGG......", "GGG...GGGG", "GGGG.GGGGG"]).ok();
        let mut tester = Tester::launching("", Launch { board, ..launch("modern", "marathon", "T") });
        let sounds = tester.does(steps).app.take_requests();
        assert_eq!(sounds.contains(&Request::Sound(Cue::Effect(Sound::Spin))), is_spin);
        assert_eq!(tester.recorded().locks(Seat::FIRST)[0].clear.spin != crate::game::Spin::None, is_spin);
    }
}

#[test]
fn a_restart_in_the_last_moment_is_wholly_fresh_and_allows_one_swap() {
    let mut tester = Tester::playing("modern", "ultra", "TIOSZJL");
    tester.does("1500ms C Space 119000ms R 1600ms C C C C C");
    let session = tester.recorded();
    let well = session.game().well(Seat::FIRST);
    assert_eq!((well.held(), well.active().unwrap().kind, well.stats().pieces), (Some(PieceKind::T), PieceKind::I, 0));
}

#[test]
fn a_pause_hides_the_field_of_a_race_or_a_game_for_a_record_and_does_not_copy_it() {
    let games = [
        ("modern", "sprint", "T", true),
        ("modern", "marathon", "", true),
        ("nes", "stages", "", true),
        ("modern", "marathon", "T", false),
        ("classic", "marathon", "", false),
    ];
    for (rules, mode, pieces, is_hidden) in games {
        let mut tester = Tester::playing(rules, mode, pieces);
        let scene = tester.does("1600ms +Down 900ms -Down P").frame().scene;
        let mut items = scene.panels.iter().flat_map(|panel| &panel.items);
        assert_eq!(!items.any(|item| matches!(item, crate::gfx::Item::Sprite { .. })), is_hidden, "{rules} {mode}");
        tester.key_with("C", true, &["LCtrl"]);
        assert_eq!(tester.take_copied().is_none(), is_hidden);
    }
}

#[test]
fn the_restart_key_works_in_a_pause() {
    let mut tester = Tester::playing("modern", "marathon", "");
    assert_eq!(tester.does("Space Esc R").title(), "Ochimono - Modern - 0");
}

#[test]
fn a_match_is_listed_with_its_opponent_its_result_and_the_totals_of_all_rounds() {
    let mut tester = Tester::launching("", Launch { opponent: Opponent::Human, ..launch("modern", "versus", "") });
    let round = format!("1600ms W W W {} 2000ms", "Up ".repeat(16));
    let record = tester.does(&round).does(&round).history().remove(0);
    assert_eq!((record.pieces, record.total_pieces, record.total_lines), (3, Some(6), Some(0)));
    assert_eq!((record.opponent, record.wins), (Some(Opponent::Human.id()), Some(vec![2, 0])));
    let (standings, _) = store::standings::standings(&tester.store().folders);
    assert_eq!((standings.pieces, standings.rivalries[0].won, standings.rivalries[0].lost), (6, 1, 0));
}

#[test]
#[cfg(unix)]
fn a_match_waits_for_an_outside_bot_to_get_ready() {
    let home = Tester::home_with("");
    let (script, go) = (home.path().join("bot.sh"), home.path().join("go"));
    let wait = format!("until [ -e '{}' ]; do sleep 0.02; done", go.display());
    std::fs::write(&script, format!(r#"echo '{{"type":"info"}}'; {wait}; echo '{{"type":"ready"}}'; cat >/dev/null"#))
        .unwrap();
    let launch =
        Launch { opponent: Opponent::Bot(format!("sh '{}'", script.display())), ..launch("modern", "versus", "") };
    let mut tester = Tester::open(home, Route::Game(Box::new(launch)));
    let start = tester.game().unwrap().now();
    assert_eq!(tester.does("20000ms").game().unwrap().now(), start);
    std::fs::write(go, "").unwrap();
    while tester.does("1ms").game().unwrap().now() == start {
        assert!(tester.app.context.now < Micros::from_ms(40_000), "the match never starts");
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
}

#[test]
fn a_chord_never_fires_its_plain_key_unless_the_modifier_is_bound() {
    for (settings, pieces) in [
        ("[keys]\ndrop = 'Z'", 0),
        ("[keys]\ndrop = 'Z'\n[right_player_keys]\nhold = 'LCtrl'", 0),
        ("[keys]\ndrop = 'Z'\nhold = 'LCtrl'", 1),
    ] {
        let mut tester = Tester::launching(settings, launch("modern", "marathon", ""));
        tester.key_with("Z", true, &["LCtrl"]);
        assert_eq!(tester.recorded().locks(Seat::FIRST).len(), pieces);
    }
}

#[test]
fn a_key_stays_down_until_the_last_of_its_buttons_is_up() {
    let mut tester = Tester::launching("[keys]\nleft = ['Left', 'Q']", launch("modern", "marathon", "O"));
    tester.does("+Left +Q -Left 600ms Space");
    assert_eq!(board(&tester.recorded()), ["OO........"; 2]);
}

#[test]
fn cycle_has_its_own_keys() {
    let mut tester = Tester::playing("cycle", "marathon", "I");
    tester.does("Down Down J H H K Space");
    assert_eq!(board(&tester.recorded()), ["....I....."; 4]);
}

#[test]
fn unplugging_a_pad_pauses_and_nothing_sticks() {
    let mut tester = Tester::playing("modern", "marathon", "O");
    tester.app.handle(Input::PadButton { pad: 0, button: PadButton::Left, down: true });
    tester.does("50ms").app.handle(Input::PadRemoved(0));
    assert!(tester.title().ends_with("Paused"));
    tester.plug(0);
    tester.does("pad:Start 2000ms pad:Up");
    assert_eq!(board(&tester.recorded()), ["...OO....."; 2]);
}

#[test]
fn handling_that_is_changed_during_a_game_applies_from_the_next() {
    for (then, das_ms) in [("Esc", 167), ("R", 100)] {
        let mut tester = Tester::playing("modern", "marathon", "");
        tester.does("Esc @title.settings Enter @setting.handling Enter Right Esc Esc Esc 1000ms").does(then);
        assert_eq!(tester.recorded().game().setup().seats[0].handling.das_ms, das_ms);
    }
}

#[test]
fn music_plays_only_during_play_and_quickens_on_a_high_stack() {
    let mut tester = Tester::playing("modern", "sprint", "OOOOOOOOOOOO");
    let mut music_after = |steps: &str| {
        let requests = tester.does(steps).app.take_requests();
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
        let mut tester = Tester::launching(settings, Launch { board, ..launch("classic", "marathon", "I") });
        let first = tester.does("+Down 1350ms").pixels();
        assert_eq!(first != tester.does("34ms").pixels(), flashes);
    }
}

#[test]
fn the_finesse_trainer_can_make_a_player_retry() {
    let mut tester = Tester::playing("modern", "practice", "OT");
    tester
        .does("Esc @tool.gravity Left Left @tool.trainer Right Esc 1000ms R 60000ms Left Right Left Space Left Space");
    assert_eq!(board(&tester.recorded()), ["...OO....."; 2]);
}

#[test]
fn two_people_share_a_keyboard_or_have_a_pad_each() {
    for seating in [Seating::SplitKeyboard, Seating::Pads] {
        let mut tester = Tester::launching(
            "",
            Launch { opponent: Opponent::Human, seating: Some(seating), ..launch("modern", "versus", "") },
        );
        tester.does("1500ms W Up Up");
        [0, 1, 1].into_iter().for_each(|pad| tester.tap_pad(pad, PadButton::Up));
        let session = tester.recorded();
        assert_eq!([Seat::FIRST, Seat::SECOND].map(|seat| session.locks(seat).len()), [1, 2]);
        assert!(!session.game().player(Seat::FIRST).held_keys().contains(Key::Drop));
    }
}

#[test]
fn pads_that_are_found_in_the_countdown_get_their_seats() {
    let mut tester = Tester::launching("", Launch { opponent: Opponent::Human, ..launch("modern", "versus", "") });
    tester.plug(0);
    tester.does("1500ms Space pad:Up pad:Up");
    let session = tester.recorded();
    assert_eq!([Seat::FIRST, Seat::SECOND].map(|seat| session.locks(seat).len()), [1, 2]);
}

#[test]
fn a_match_against_the_computer_resumes_and_plays_to_its_end() {
    let mut tester = Tester::playing("modern", "versus", "");
    tester.does("1500ms").does(TOP_OUT).does("4000ms");
    let mut tester = tester.reopen();
    tester.does("Enter Enter 1100ms").does(TOP_OUT).does("100ms");
    assert!(tester.title().ends_with("Game Over"));
    let session = tester.recorded();
    assert_eq!(session.game().referee().unwrap().wins(), [0, 2]);
    assert!(matches!(session.game().well(Seat::FIRST).ending(), Some(Ending::BlockOut | Ending::LockOut)));
}

#[test]
fn continue_opens_on_resume_even_after_leave_was_chosen() {
    let mut tester = Tester::at_title("");
    tester.does("2 Space Esc @short.leave Enter Enter");
    assert!(!tester.does("Enter 1100ms").title().ends_with("Paused") && tester.game().is_some());
}

#[test]
fn esc_and_start_pause_if_nothing_else_does() {
    for press in ["Esc", "pad:Start"] {
        let mut tester = Tester::at_title("[keys]\npause = []\n[pad]\npause = []");
        assert!(tester.does("2").does(press).title().ends_with("Paused"), "{press}");
    }
}

#[test]
fn the_restart_key_works_at_once_after_a_sprint_has_topped_out() {
    let mut tester = Tester::playing("modern", "sprint", "O");
    while !tester.title().ends_with("Over") {
        tester.does("Space 1ms");
    }
    assert_eq!(tester.does("R").title(), "Ochimono - Modern - 0");
}
