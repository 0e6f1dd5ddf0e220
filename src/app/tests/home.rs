//! The home screen's games, and the ten opponents.

use super::*;
use crate::game::Board;
use crate::replay::OpponentId;
use crate::run::Opponent;

#[test]
fn enter_starts_classic_on_a_first_run() {
    assert_eq!(Tester::at_title("").does("Enter").title(), "Ochimono - Classic - 0");
}

#[test]
fn the_last_games_are_one_key_away() {
    let mut tester = Tester::at_title("");
    // The menu starts from the last game, so the same keys choose another mode each time.
    for _ in 0..2 {
        tester.does(&format!("@title.all_games Enter Down Right Right Enter 1600ms {TOP_OUT} 600ms Esc 1ms"));
    }
    let mut modes = Vec::new();
    for key in ["3", "4"] {
        tester = tester.reopen();
        modes.push(tester.does("1ms").does(key).game().unwrap().setup().mode());
    }
    assert_eq!(modes, [Mode::Survival, Mode::Ultra]);
}

/// The computer's first piece has no room. The player's field is not touched.
fn beating(level: u32) -> Tester {
    let mut launch = Launch { opponent: Opponent::Computer(level), handicap: -10, ..launch("modern", "versus", "") };
    launch.board = Board::parse(&["GGGGGGGGG."; 12]).ok();
    launch.kind.goal = 1;
    let mut tester = Tester::launching("", launch);
    tester.does("2200ms");
    tester
}

#[test]
fn beating_an_opponent_offers_the_next_and_is_remembered() {
    let mut tester = beating(3);
    assert_eq!(tester.selected_row(), "result.next_opponent");
    assert_eq!(tester.does("Enter").app.context.settings.last_opponent, OpponentId::Computer(4));
    let mut tester = tester.reopen();
    let experience = tester.does("1ms").app.context.experience.as_ref().unwrap();
    assert_eq!([3, 4].map(|level| experience.has_beaten(&OpponentId::Computer(level))), [true, false]);
    assert_eq!(beating(10).selected_row(), "result.rematch");
}

#[test]
fn any_opponent_is_one_click_away_from_the_start() {
    let mut tester = Tester::at_title("");
    let start = tester.does("@mode.versus Enter").row_number("choose.start");
    tester.click(Intent::Nudge(0, 9)).click(Intent::Pick(start));
    assert_eq!(tester.app.context.settings.last_opponent, OpponentId::Computer(10));
}

#[test]
fn a_recent_match_is_against_the_opponent_that_it_had() {
    let mut tester = beating(7).reopen();
    tester.app.context.settings.last_opponent = OpponentId::Computer(2);
    assert_eq!(tester.does("1ms 3").app.context.settings.last_opponent, OpponentId::Computer(7));
}
