use super::*;
use crate::game::Key;
use crate::input::{Action, Axis, Scancode, Scheme};

#[test]
fn the_last_game_chosen_is_offered_next_time() {
    let mut player = Player::at_title("");
    assert_eq!(player.does("@more Right Down Down Right Right Enter").title(), "Ochimono - NES - 0");
    player.does("+Down -Down 200000ms");
    let mut player = player.reopen();
    player.does("Enter");
    assert_eq!(player.recorded().game().setup().choice(), Choice::resolve(Some("nes"), None, None, Some(2)).unwrap());
}

#[test]
fn every_rule_set_and_mode_can_be_reached() {
    use crate::game::{modes, rules};
    let mut reached = std::collections::HashSet::new();
    for (family, variant) in (0..rules::ALL.len()).flat_map(|family| [0, 1, 2].map(|variant| (family, variant))) {
        // The row under Rules is a family's variant, if it has one, and then the mode's is one further down.
        for (to_mode, turns) in (0..modes::ALL.len()).flat_map(|turns| [("", turns), ("Down", turns)]) {
            let mut player = Player::at_title("");
            player.does("@more").does(&"Right ".repeat(family)).does("Down").does(&"Right ".repeat(variant));
            player.does(to_mode).does(&"Right ".repeat(turns)).does("Enter");
            reached.extend(player.app.context.settings.last_game.map(|choice| (choice.rules, choice.mode)));
        }
    }
    let all = rules::ALL.iter().flat_map(|&rules| modes::ALL.iter().map(move |&mode| (rules, mode)));
    assert_eq!(reached, all.filter(|(rules, mode)| mode.suits(rules)).collect());
}

#[test]
fn menus_work_by_mouse() {
    let mut player = Player::at_title("");
    player
        .click(Intent::Pick(Title::row_of("settings", &player.app.context).unwrap()))
        .click(Intent::Nudge(4, -1))
        .click(Intent::Back)
        .click(Intent::Pick(1));
    assert_eq!((player.app.context.settings.preferences.music, player.title().as_str()), (50, "Ochimono - Modern - 0"));
}

#[test]
fn handling_is_typed_or_spelled_with_a_pad_and_text_input_is_on_only_then() {
    let mut player = Player::at_title("# mine\n");
    player.does("@settings Enter Down Enter").app.handle(Input::Typed("2000".into()));
    assert!(player.does("Enter").app.wish().unwrap().typing, "a value out of range is refused");
    player.does("Backspace Enter Down pad:A pad:Up pad:Up pad:Right pad:Down pad:A");
    assert!(!player.app.wish().unwrap().typing);
    let player = player.reopen();
    assert_eq!((player.app.context.settings.handling.das_ms, player.app.context.settings.handling.arr_ms), (200, 19));
    assert!(std::fs::read_to_string(player.home.path().join("settings.toml")).unwrap().contains("# mine"));
}

#[test]
fn a_soft_drop_of_0_is_instant() {
    let mut player = Player::at_title("");
    player.does("@settings Enter Down Down Down Enter Up Enter");
    assert_eq!(player.app.context.settings.handling.soft_drop, crate::game::SoftDrop::Instant);
}

#[test]
fn start_cancels_a_rebinding_on_a_pad() {
    let mut player = Player::at_title("");
    player.does("@settings Down pad:A pad:Down pad:Down pad:A pad:Start pad:L3");
    assert_eq!(player.app.context.settings.bindings, Default::default());
}

#[test]
fn rebinding_adds_shows_conflicts_and_resets() {
    let mut player = Player::at_title("");
    player.does("@settings Down Enter Down Down Enter Z");
    let conflict = |player: &Player| {
        player
            .app
            .context
            .settings
            .bindings
            .conflict(Scheme::Keyboard, Action::Game(Key::Left))
            .map(|conflict| conflict.1)
    };
    assert_eq!(conflict(&player), Some(Action::Game(Key::Ccw)));
    assert!(conflict(player.does("Up Enter")).is_some(), "one press resets");
    assert_eq!(conflict(player.does("Enter")), None);
}

#[test]
fn a_rebinding_prompt_ignores_a_stick_that_rests_off_centre() {
    let mut player = Player::at_title("");
    player.does("@settings Down pad:A pad:Down pad:Down pad:A");
    player.app.handle(Input::PadAxis { pad: 0, axis: Axis::StickY, value: i16::MAX / 5 });
    player.does("5000ms pad:L3");
    let names: Vec<_> = player
        .app
        .context
        .settings
        .bindings
        .buttons(Scheme::Pad, Action::Game(Key::Left))
        .iter()
        .map(|button| button.name())
        .collect();
    assert_eq!(names, ["Left", "StickLeft", "L3"]);
}

#[test]
fn hints_show_the_layouts_labels_and_the_device_last_used() {
    let mut player = Player::at_title("");
    player.app.context.labels.letters.insert(Scancode(29), 'я');
    let label = |player: &Player| {
        player.app.context.hint(player.app.context.button_for(Action::Game(Key::Ccw)), "short.ccw").keys
    };
    assert_eq!(label(&player), "Я");
    assert_eq!(label(player.does("pad:Down")), "B");
}

#[test]
fn a_bad_setting_is_shown_on_screen() {
    let player = Player::at_title("[handling]\ndas_ms = 'fast'");
    assert!(player.app.context.notice().unwrap().contains("line 2: das_ms"));
}

#[test]
fn japanese_falls_back_to_english_with_a_note_where_there_is_no_font() {
    let context = &mut Player::at_title("").app.context;
    context.kit.get_mut().typesetter = crate::gfx::Typesetter::without_japanese();
    context.settings.language = "ja".into();
    context.apply_language();
    assert_eq!(
        (context.texts.get("title.quit"), context.notice().unwrap().contains("No Japanese font")),
        ("Quit", true)
    );
}
