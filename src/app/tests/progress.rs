//! The Progress screen.

use super::*;

/// The finished sprints, best first.
fn sprints(tester: &Tester) -> Vec<store::Record> {
    let mut games = tester.history();
    games.retain(|game| game.mode == Mode::Sprint && game.merit().is_some());
    games.sort_by_key(|game| game.ms);
    games
}

#[test]
fn progress_opens_on_the_last_kind_played_and_each_of_its_best_ten_can_be_watched() {
    let mut tester = Tester::veteran("", 30);
    assert_eq!(tester.does("@title.records Enter").selected_row(), "Modern Sprint 40");
    let second = sprints(&tester)[1].time();
    assert_eq!(tester.does("Enter Down").selected_row(), format!("2 {second}"));
    assert!(tester.does("Enter 1ms").title().ends_with("Replay"));
    assert_eq!(tester.does("Esc Esc").selected_row(), "Modern Sprint 40");
}

#[test]
fn a_best_game_still_counts_once_it_is_deleted_and_plays_until_it_is_erased() {
    let mut tester = Tester::veteran("", 30);
    let best = sprints(&tester).remove(0);
    let looked_up = |tester: &Tester| tester.store().look_up_best(best.kind(), None).wait().unwrap().unwrap();
    let splits = looked_up(&tester).splits;
    tester.store().library.delete(best.replay.clone().into());
    assert_eq!(looked_up(&tester).splits, splits);
    assert!(tester.does("@title.records Enter Enter Enter 1ms").title().ends_with("Replay"));
    tester.store().library.erase_from_trash(vec![best.replay.clone().into()]);
    assert_eq!(tester.does("Esc Enter 1ms").message(), Texts::ENGLISH.get(Text::RecordsNoReplay));
    assert_eq!((tester.selected_row(), looked_up(&tester).record), (format!("1 {}", best.time()), best.clone()));
}

#[test]
fn the_opponents_are_reached_by_key_pad_and_mouse() {
    let mut tester = Tester::veteran("", 30);
    assert_eq!(tester.does("@title.records Enter Right").selected_row(), "Denden");
    assert_eq!(tester.does("Left").selected_row(), "Modern Sprint 40");
    assert_eq!(tester.does("pad:RB").selected_row(), "Denden");
    assert_eq!(tester.click(Intent::Button(0)).selected_row(), "Modern Sprint 40");
}

#[test]
fn a_long_history_fits_and_its_games_share_the_charts_points() {
    let mut tester = Tester::veteran("", 20_000);
    let frame = tester.does("@title.records Enter").frame_at(PixelSize { width: 576, height: 832 });
    let items: usize = frame.scene.panels.iter().map(|panel| panel.items.len()).sum();
    assert!(items < 2000, "{items}");
    assert_eq!([frame.overflows, tester.does("Right").frame().overflows].concat(), [""; 0]);
}
