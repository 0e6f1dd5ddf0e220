//! Making rule sets, and adding those that others have made.

use super::*;
use crate::game::rules::parts::Stack;
use crate::game::rules::timing::{Gravity, ONE};
use crate::game::{Block, Rules};
use crate::replay::Replay;

impl Tester {
    fn rules_in_play(&self) -> Rules {
        self.game().unwrap().setup().rules().clone()
    }
}

const NES_WITH_HARD_DROP: &str = "@title.make Enter Enter @make.base Right @action.drop Right";

#[test]
fn nes_with_hard_drop_is_made_named_saved_and_played() {
    let mut tester = Tester::at_title("");
    tester.does(NES_WITH_HARD_DROP).does("@replays.name Enter").types("My NES 落/2");
    tester.does("Enter").saves("@make.save Enter").does("@title.play Enter Space");
    assert!(tester.home.path().join("rules/my-nes-落-2.toml").is_file());
    let mut expected = Rules::clone(&rules::named("nes").unwrap());
    expected.keys.insert(Key::Drop);
    assert!(tester.rules_in_play().plays_like(&expected));
    assert_eq!(tester.game().unwrap().well(Seat::FIRST).stats().pieces, 1);

    let mut tester = tester.reopen();
    assert_eq!(tester.does("@title.all_games Enter Enter").title(), "Ochimono - My NES 落/2 - 0");
    assert_eq!(tester.message(), "");
}

#[test]
fn a_20g_invisible_game_needs_no_file_to_be_continued_or_shared() {
    let mut tester = Tester::at_title("");
    tester.does("@title.make Enter Enter @choose.gravity Left @part.stack Left @title.play Enter Space Space");
    let made = tester.rules_in_play();
    assert_eq!((&made.gravity, made.stack), (&Gravity::fixed(20 * ONE), Stack::Invisible));
    let mut tester = tester.reopen();
    assert_eq!(tester.does("Enter").rules_in_play(), made);
    tester.does("P 1100ms").does(TOP_OUT).does("600ms");
    let record = tester.history().remove(0);
    let Replay { header, .. } = store::read_replay(&record.replay_path(&tester.store().folders)).unwrap().replay;
    assert_eq!((&*record.rules, header.setup.rules()), (&made, &made));
}

#[test]
fn a_hidden_stack_is_drawn_only_while_it_is_fresh_and_once_the_game_is_over() {
    let after = |stack: &str, steps: &str| {
        let mut launch = launch("modern", "marathon", &format!("O{}", "I".repeat(40)));
        launch.kind.rules =
            rules::file::read_changes(&launch.kind.rules, &format!("stack = '{stack}'")).unwrap().into();
        let mut tester = Tester::launching("display.theme = 'paper'", launch);
        tester.does("Space").does(steps).pixels()
    };
    let yellow = Themes::default().get("paper").color_of(Block::Piece(PieceKind::O));
    let shown = [("visible", "6000ms"), ("fading", "4000ms"), ("fading", "5000ms"), ("invisible", "300ms")];
    assert_eq!(shown.map(|(stack, steps)| after(stack, steps).contains(&yellow.0)), [true, true, false, false]);
    let left_of_result =
        |stack| Vec::from_iter(after(stack, "400000ms").chunks(1280).flat_map(|row| row[..440].to_vec()));
    assert!(left_of_result("invisible") == left_of_result("visible"));
}

#[test]
fn neither_changes_nor_a_file_are_lost_to_one_press() {
    let mut tester = Tester::at_title("");
    tester.does(NES_WITH_HARD_DROP).does("@make.base Right");
    assert!(tester.message().contains("start over"));
    std::fs::create_dir(tester.home.path().join("rules")).unwrap();
    let file = tester.home.path().join("rules/My NES.toml");
    std::fs::write(&file, "# by hand").unwrap();
    let is_replaced = || std::fs::read_to_string(&file).unwrap().contains("hard_drop = true");
    tester.does("Esc Enter").saves("@make.save Enter");
    assert!(!is_replaced() && tester.message().contains("replace"));
    tester.saves("Enter");
    assert!(is_replaced());
}

#[test]
fn a_dropped_rule_file_is_offered_and_a_bad_one_is_refused_with_its_line() {
    let mut tester = Tester::at_title("");
    tester.drops("bad.toml", "based_on = 'modern'\npreviews = many");
    assert!(tester.message().contains("bad.toml, line 2: previews") && tester.app.screens.is_on_title());
    assert_eq!(
        tester.drops("con.TOML", "based_on = 'modern'\npreviews = 3\n[goal]\nmode = 'dig'").selected_row(),
        "offer.add"
    );
    assert_eq!(tester.saves("Enter").does("Enter").game().unwrap().setup().mode(), Mode::Dig);
    assert_eq!(tester.reopen().app.context.rules.named("my-con").unwrap().previews, 3);
}

#[test]
fn the_trial_field_plays_the_rules_as_they_stand() {
    let mut tester = Tester::at_title("");
    let before = tester.does("@title.make Enter Enter").pixels_without_scenery();
    assert!(!tester.app.window_state().unwrap().is_playing && tester.does("T").app.window_state().unwrap().is_playing);
    assert!(tester.does("Space Esc").pixels_without_scenery() != before);
    assert_eq!(tester.selected_row(), "setting.group");
}

#[test]
fn an_edited_rule_file_takes_the_place_of_its_old_self_when_the_focus_returns() {
    let mut tester = Tester::at_title("");
    let path = tester.home.path().join("rules/fog.toml");
    std::fs::create_dir(path.parent().unwrap()).unwrap();
    let edit = |tester: &mut Tester, previews: usize| {
        std::fs::write(&path, format!("based_on = 'modern'\nname = 'Fog'\npreviews = {previews}")).unwrap();
        tester.app.handle(Input::FocusGained);
        tester.does("1ms");
    };
    edit(&mut tester, 2);
    let fog = tester.app.context.rules.named("fog").unwrap();
    tester.app.context.settings.last_game = Some(GameKind::new(fog, Mode::Marathon));
    tester.does("3").does(TOP_OUT).does("600ms Esc 1ms");
    assert_eq!(tester.app.context.recent_games().count(), 1);
    edit(&mut tester, 3);
    assert_eq!(tester.app.context.recent_games().count(), 0);
    assert_eq!(tester.does("3").rules_in_play().previews, 3);
}

#[test]
fn mute_works_on_the_trial_field() {
    let mut tester = Tester::at_title("");
    assert!(tester.does("@title.make Enter Enter T M").app.context.settings.preferences.muted);
    assert!(tester.app.window_state().unwrap().is_playing);
}
