//! Choosing a game, and changing the settings.

use super::*;
use crate::input::Axis;
use crate::run::Opponent;

#[test]
fn the_last_game_chosen_is_offered_next_time() {
    let mut tester = Tester::at_title("");
    assert_eq!(
        tester.does("@title.all_games Enter Right @choose.level Right Right Enter").title(),
        "Ochimono - NES - 0"
    );
    tester.does("+Down -Down 200000ms");
    let mut tester = tester.reopen();
    tester.does("Enter");
    assert_eq!(tester.recorded().game().setup().kind, GameKind { level: 2, ..launch("nes", "marathon", "").kind });
}

#[test]
fn every_rule_set_and_mode_can_be_reached() {
    let mut reached = std::collections::HashSet::new();
    let games =
        |(rules, mode)| format!("@title.all_games Enter {}Down {}Enter", "Right ".repeat(rules), "Right ".repeat(mode));
    let ways =
        (0..rules::all().len()).flat_map(|rules| (0..Mode::OFFERED.len()).map(move |mode| (rules, mode))).map(games);
    let matches =
        (0..rules::all().len()).map(|rules| format!("@mode.versus Enter Down {}Enter", "Right ".repeat(rules)));
    for way in ways.chain(matches) {
        let mut tester = Tester::at_title("");
        let kind = &tester.does(&way).game().unwrap().setup().kind;
        reached.insert((kind.rules.id.clone(), kind.mode));
    }
    assert_eq!(reached, every_kind().map(|kind| (kind.rules.id.clone(), kind.mode)).collect());
}

#[test]
fn menus_work_by_mouse() {
    let mut tester = Tester::at_title("");
    let row = tester.row_number("title.settings");
    let row = tester.click(Intent::Pick(row)).row_number("setting.music");
    let row = tester.click(Intent::Nudge(row, -1)).click(Intent::Back).row_number("rules.modern");
    tester.click(Intent::Pick(row));
    assert_eq!((tester.app.context.settings.preferences.music, tester.title().as_str()), (50, "Ochimono - Modern - 0"));
}

#[test]
fn a_click_on_a_notch_sets_a_volume() {
    let mut tester = Tester::at_title("");
    let row = tester.does("@title.settings Enter").row_number("setting.music");
    assert_eq!(tester.click(Intent::Nudge(row, -4)).app.context.settings.preferences.music, 20);
}

#[test]
fn handling_is_typed_or_spelled_with_a_pad_and_text_input_is_on_only_then() {
    let mut tester = Tester::at_title("# mine\n");
    tester.does("@title.settings Enter @setting.handling Enter @setting.das_ms Enter").types("2000");
    assert!(tester.does("Enter").app.window_state().unwrap().is_typing, "a value out of range is refused");
    tester.does("Backspace Enter @setting.arr_ms pad:A pad:Up pad:Up pad:Right pad:Up pad:A");
    assert!(!tester.app.window_state().unwrap().is_typing);
    let tester = tester.reopen();
    assert_eq!((tester.app.context.settings.handling.das_ms, tester.app.context.settings.handling.arr_ms), (200, 11));
    assert!(std::fs::read_to_string(tester.home.path().join("settings.toml")).unwrap().contains("# mine"));
}

#[test]
fn a_soft_drop_of_0_is_instant() {
    let mut tester = Tester::at_title("");
    tester.does("@title.settings Enter @setting.handling Enter @setting.soft_drop Enter Up Enter");
    assert_eq!(tester.app.context.settings.handling.soft_drop, crate::game::SoftDrop::Instant);
}

#[test]
fn start_cancels_a_rebinding_on_a_pad() {
    let mut tester = Tester::at_title("");
    tester.does("@title.settings Enter @setting.bindings pad:A @action.left pad:A pad:Start pad:L3");
    assert_eq!(tester.app.context.settings.bindings, Default::default());
}

#[test]
fn a_newly_bound_key_comes_first_and_leaves_its_old_action_until_a_reset() {
    let mut tester = Tester::at_title("");
    tester.does("@title.settings Enter @setting.bindings Enter @action.left Enter Z");
    let keys = |tester: &Tester| {
        let json = store::settings_json(&tester.app.context.settings);
        format!("{} {}", json["keys"]["left"], json["keys"]["ccw"])
    };
    assert_eq!(keys(&tester), r#"["Z","Left"] []"#);
    assert_eq!(keys(tester.does("@bind.reset Enter")), r#"["Z","Left"] []"#, "one press must not reset");
    assert_eq!(keys(tester.does("Enter")), r#"["Left"] ["Z"]"#);
}

#[test]
fn a_key_that_the_file_gives_to_two_actions_is_named_on_screen() {
    let tester = Tester::at_title(
        "[keys]
ccw = ['C']",
    );
    assert_eq!(tester.app.context.feedback.message(), Some("settings.toml, line 2: C is bound to hold too."));
}

#[test]
fn a_rebinding_prompt_ignores_a_stick_that_rests_off_centre() {
    let mut tester = Tester::at_title("");
    tester.does("@title.settings Enter @setting.bindings pad:A @action.left pad:A");
    tester.app.handle(Input::PadAxis { pad: 0, axis: Axis::StickY, value: i16::MAX / 5 });
    tester.does("5000ms pad:L3");
    let buttons = tester.app.context.settings.bindings.buttons(Scheme::Pad, Action::Game(Key::Left));
    let names: Vec<_> = buttons.iter().map(|button| button.name()).collect();
    assert_eq!(names, ["L3", "Left", "StickLeft"]);
}

#[test]
fn frames_can_be_typed_and_are_never_taken_for_milliseconds() {
    let cases = [
        ("das_ms", "6.5", Some(108)),
        ("das_ms", "７", Some(117)),
        ("das_ms", "116.7", Some(117)),
        ("das_ms", "7ms", Some(7)),
        ("das_ms", "6,5 F", Some(108)),
        ("das_ms", "-65", None),
        ("das_ms", "1,000", None),
        ("arr_ms", "16.7", Some(17)),
        ("arr_ms", "0", Some(0)),
        ("arr_ms", "2", None),
        ("arr_ms", "2f", Some(33)),
    ];
    for (field, typed, expected) in cases {
        let mut tester = Tester::at_title("handling = { das_ms = 500, arr_ms = 500 }");
        tester.does(&format!("@title.settings Enter @setting.handling Enter @setting.{field} Enter")).types(typed);
        let is_refused = tester.does("Enter").app.window_state().unwrap().is_typing;
        let value = &store::settings_json(&tester.app.context.settings)["handling"][field];
        assert_eq!((is_refused, value.as_u64()), (expected.is_none(), expected.or(Some(500))), "{typed}");
    }
}

#[test]
fn a_mistyped_key_is_named_on_screen() {
    let tester = Tester::at_title("[handling]\ndsa_ms = 90");
    assert!(tester.message().contains("line 2: handling.dsa_ms is not a setting"));
}

#[test]
fn a_reset_asks_again_for_another_scheme() {
    let mut tester = Tester::at_title("pad.left = 'L3'");
    tester.does("@title.settings Enter @setting.bindings Enter @bind.reset Enter Up Right Down Enter");
    assert_ne!(tester.app.context.settings.bindings, Default::default());
    assert_eq!(tester.does("Enter").app.context.settings.bindings, Default::default());
}

#[test]
fn a_bad_setting_is_shown_on_screen() {
    let tester = Tester::at_title("[handling]\ndas_ms = 'fast'");
    assert!(tester.message().contains("line 2: das_ms"));
}

#[test]
fn japanese_falls_back_to_english_with_a_note_where_there_is_no_font() {
    let mut tester = Tester::at_title("");
    tester.app.display.cache.typesetter = crate::gfx::Typesetter::without_japanese();
    let context = &tester.does("@title.settings Enter @setting.language Left").app.context;
    assert_eq!((context.settings.language.as_deref(), context.texts.get(Text::TitleQuit)), (Some("ja"), "Quit"));
    assert!(context.feedback.message().unwrap().contains("No Japanese font"));
}

#[test]
fn a_question_that_has_left_the_screen_is_asked_again() {
    let mut tester = Tester::at_title("[keys]\nleft = 'Q'");
    let is_reset = |tester: &Tester| tester.app.context.settings.bindings == Default::default();
    assert!(!is_reset(tester.does("@title.settings Enter @setting.bindings Enter @bind.reset Enter 9000ms Enter")));
    assert!(!is_reset(tester.does("M Enter")), "another message has taken its place");
    assert!(is_reset(tester.does("Enter")));
}

#[test]
fn every_opponent_on_offer_survives_the_command_line_the_settings_and_a_replay() {
    for opponent in Opponent::offered() {
        assert_eq!(Opponent::parse(&opponent.id().to_string()).unwrap(), opponent);
        let launch = Launch { opponent: opponent.clone(), ..launch("modern", "versus", "") };
        let mut tester = Tester::open(Tester::home_with(""), Route::ChosenGame(Box::new(launch)));
        tester.does("2000ms Space");
        let tester = tester.reopen();
        assert_eq!(tester.app.context.settings.last_opponent, opponent.id());
        assert!(tester.app.screens.launcher.suspended_kind().is_some(), "{opponent:?} cannot be continued");
    }
}
