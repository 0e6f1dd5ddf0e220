//! Matches: attacks, garbage and rounds.

use super::*;

const LEFT: Seat = Seat::FIRST;
const RIGHT: Seat = Seat::SECOND;

/// A match with nothing but I pieces to begin with.
fn versus<const N: usize>(rows: [&str; N]) -> Trial {
    modern(&"I".repeat(30), rows).mode("versus")
}

/// A match in which either seat's first drop tops it out.
fn sudden_death() -> Trial {
    modern("OO", [TOWER; 19]).mode("versus")
}

impl Trial {
    fn well_of(&self, seat: Seat) -> &Well {
        self.game().well(seat)
    }

    /// The holes of a seat's lowest rows, from the floor up.
    fn holes(&self, seat: Seat, rows: usize) -> Vec<usize> {
        let board = self.well_of(seat).board().text();
        let hole = |row: &String| row.find('.').filter(|_| row.matches('G').count() == 9).expect("a row of garbage");
        board.iter().rev().take(rows).map(hole).collect()
    }
}

#[test]
fn both_seats_get_the_same_pieces_whatever_garbage_comes() {
    let mut game = modern("I", [OPEN_RIGHT; 5]).mode("versus").seed(5);
    game.tap_on(LEFT, I_DOWN_THE_RIGHT).play(["400ms"]).tap_on(RIGHT, "drop");
    for _ in 0..3 {
        assert!(game.well_of(LEFT).previews().eq(game.well_of(RIGHT).previews()));
        game.tap_on(LEFT, "drop").tap_on(RIGHT, "drop");
    }
}

#[test]
fn an_attack_enters_when_a_piece_locks_twenty_frames_later() {
    for (wait, waiting, height) in [("333ms", 4, 6), ("334ms", 0, 10)] {
        let mut game = versus([OPEN_RIGHT; 5]);
        game.tap_on(LEFT, I_DOWN_THE_RIGHT).play([wait]);
        assert_eq!((game.incoming(), game.well_of(RIGHT).board().height()), (vec![0, 4], 5));
        game.tap_on(RIGHT, "drop");
        assert_eq!((game.incoming(), game.well_of(RIGHT).board().height()), (vec![0, waiting], height), "{wait}");
    }
}

#[test]
fn at_most_eight_rows_enter_for_each_piece() {
    // A perfect quad sends 14.
    let mut game = versus([OPEN_RIGHT; 4]);
    game.tap_on(LEFT, I_DOWN_THE_RIGHT).play(["400ms"]);
    assert_eq!(game.tap_on(RIGHT, "drop").incoming(), [0, 6]);
    assert_eq!(game.tap_on(RIGHT, "drop").incoming(), [0, 0]);
}

#[test]
fn nothing_enters_on_a_lock_that_clears() {
    let mut game = versus(["GGG....GGG", OPEN_RIGHT, OPEN_RIGHT, OPEN_RIGHT, OPEN_RIGHT, OPEN_RIGHT]);
    game.tap_on(LEFT, "drop").tap_on(LEFT, I_DOWN_THE_RIGHT).play(["400ms"]).tap_on(RIGHT, "drop");
    assert_eq!((game.incoming(), game.well_of(RIGHT).board().height()), (vec![0, 4], 5));
}

#[test]
fn an_attack_cancels_at_once_and_sends_only_what_is_left() {
    let mut game = versus([OPEN_RIGHT; 9]);
    game.tap_on(LEFT, I_DOWN_THE_RIGHT).play(["1ms"]);
    assert_eq!(game.tap_on(RIGHT, I_DOWN_THE_RIGHT).play(["1ms"]).incoming(), [0, 0]);

    // Back to back, the second quad is worth five.
    game.tap_on(RIGHT, I_DOWN_THE_RIGHT).play(["1ms"]);
    assert_eq!(game.incoming(), [5, 0]);

    let mut game = versus([OPEN_RIGHT; 9]);
    game.tap_on(LEFT, I_DOWN_THE_RIGHT).tap_on(RIGHT, I_DOWN_THE_RIGHT).play(["1ms"]);
    assert_eq!(game.tap_on(RIGHT, I_DOWN_THE_RIGHT).play(["1ms"]).incoming(), [4 + 1, 0]);
}

#[test]
fn the_oldest_rows_are_cancelled_first() {
    let mut game = versus([OPEN_RIGHT; 9]);
    game.tap_on(LEFT, I_DOWN_THE_RIGHT).play(["400ms"]).tap_on(LEFT, I_DOWN_THE_RIGHT).play(["1ms"]);
    // The five that remain are the newer ones, and too new to enter.
    assert_eq!(game.tap_on(RIGHT, I_DOWN_THE_RIGHT).tap_on(RIGHT, "drop").incoming(), [0, 5]);
}

#[test]
fn attacks_of_one_instant_cross_in_either_order() {
    for (first, second) in [(LEFT, RIGHT), (RIGHT, LEFT)] {
        let mut game = versus([OPEN_RIGHT; 5]);
        game.tap_on(first, I_DOWN_THE_RIGHT).tap_on(second, I_DOWN_THE_RIGHT).play(["1ms"]);
        assert_eq!(game.incoming(), [4, 4]);
    }
}

#[test]
fn the_rows_of_an_attack_share_a_hole_and_each_attack_draws_its_own() {
    let (mut columns, mut repeats) = (std::collections::BTreeSet::new(), 0);
    for seed in 0..100 {
        let mut game = versus([OPEN_RIGHT; 9]).seed(seed);
        game.tap_on(LEFT, I_DOWN_THE_RIGHT).play(["1ms"]).tap_on(LEFT, I_DOWN_THE_RIGHT).play(["400ms"]);
        let holes = game.tap_on(RIGHT, "drop").holes(RIGHT, 8);
        assert_eq!(holes, [[holes[0]; 4], [holes[4]; 4]].concat());
        columns.insert(holes[0]);
        repeats += usize::from(holes[0] == holes[4]);
    }
    assert_eq!(columns.len(), 10);
    assert!((1..25).contains(&repeats), "{repeats} of 100 attacks repeated a hole");
}

#[test]
fn garbage_that_pushes_a_cell_through_the_top_loses_the_round() {
    let mut rows = ["G........."; 37];
    rows[33..].fill(OPEN_RIGHT);
    let mut game = versus(rows);
    game.tap_on(LEFT, I_DOWN_THE_RIGHT).play(["400ms"]).tap_on(RIGHT, "drop").play(["1ms"]);
    assert_eq!((game.well_of(RIGHT).ending(), game.winner()), (Some(Ending::PushOut), Some(LEFT)));
}

#[test]
fn topping_out_at_the_same_instant_is_a_draw() {
    let mut game = sudden_death();
    game.tap_on(LEFT, "drop").tap_on(RIGHT, "drop").play(["1ms"]);
    assert_eq!((game.winner(), game.referee().wins(), game.game().is_over()), (None, vec![0, 0], false));

    let mut game = sudden_death();
    game.tap_on(LEFT, "drop").play(["1ms"]).tap_on(RIGHT, "drop").play(["1ms"]);
    assert_eq!((game.winner(), game.referee().wins()), (Some(RIGHT), vec![0, 1]));
}

#[test]
fn a_new_round_starts_afresh_after_a_break_and_a_countdown() {
    let mut game = sudden_death().countdown(500);
    game.play(["500ms"]).tap_on(RIGHT, "hold").tap_on(LEFT, "drop").play(["2499ms"]);
    assert_eq!((game.referee().round(), game.has_piece()), (1, false));
    assert_eq!((game.play(["1ms"]).board(), game.has_piece()), (vec![TOWER.to_owned(); 19], true));
    assert_eq!(game.well_of(RIGHT).held(), None);
}

#[test]
fn each_round_has_pieces_of_its_own() {
    let mut game = modern("", [TOWER; 20]).mode("versus");
    let first = game.queue();
    assert_ne!(game.tap("drop").play(["2000ms"]).queue(), first);
}

#[test]
fn a_first_piece_that_was_placed_is_for_the_first_round_only() {
    let mut game = modern("O", ["GG........"; 20]).mode("versus").at(0, 20, North);
    game.play(["2500ms"]);
    assert_eq!((game.referee().round(), game.locks().len(), game.column()), (1, 1, 4));
}

#[test]
fn the_first_to_win_the_goals_rounds_wins_the_match() {
    let mut game = sudden_death().goal(2);
    for loser in [LEFT, RIGHT] {
        assert!(!game.tap_on(loser, "drop").play(["2000ms"]).game().is_over());
    }
    game.tap_on(RIGHT, "drop").play(["9000ms"]);
    assert_eq!(
        (game.winner(), game.referee().wins(), game.game().ended_at()),
        (Some(LEFT), vec![2, 1], Some(ms(4000)))
    );
}

#[test]
fn a_forfeit_ends_the_match_in_a_countdown_in_play_or_between_rounds() {
    for script in [["100ms", "0ms"], ["600ms", "0ms"], ["600ms", "100ms drop"]] {
        let mut game = sudden_death().goal(5).countdown(500);
        game.play(script).session.enter(RIGHT, Change::Forfeit);
        game.play(["1ms"]);
        assert_eq!((game.game().is_over(), game.winner()), (true, Some(LEFT)), "{script:?}");
        assert_eq!(game.well_of(RIGHT).ending(), Some(Ending::Forfeit));
    }
}

#[test]
fn keys_after_a_forfeit_in_the_countdown_do_nothing() {
    let mut game = versus([]).countdown(500);
    game.session.enter(RIGHT, Change::Forfeit);
    game.tap_on(RIGHT, "left drop").play(["1000ms"]);
    assert_eq!((game.winner(), game.well_of(RIGHT).active()), (Some(LEFT), None));
}

#[test]
fn a_forfeit_after_the_match_changes_nothing() {
    let mut game = sudden_death().goal(1);
    game.play(["100ms drop"]).session.enter(RIGHT, Change::Forfeit);
    assert_eq!((game.play(["1ms"]).winner(), game.well_of(RIGHT).ending()), (Some(RIGHT), None));
}

#[test]
fn a_handicap_gives_one_seat_rows_of_garbage() {
    for (handicap, heights) in [(3, [3, 0]), (-10, [0, 10])] {
        let game = versus([])
            .with(|setup| [setup.seats[0].handicap, setup.seats[1].handicap] = SeatSetup::split_handicap(handicap));
        assert_eq!([LEFT, RIGHT].map(|seat| game.holes(seat, 40).len()), heights);
    }
}

#[test]
fn each_seat_has_its_own_handling() {
    let right_handling = Handling { das_ms: 50, arr_ms: 0, ..Handling::STANDARD };
    let mut game = versus([]).with(|setup| setup.seats[1].handling = right_handling);
    game.session.set_key(RIGHT, Key::Left, true);
    game.play(["100ms left"]);
    assert_eq!([LEFT, RIGHT].map(|seat| game.well_of(seat).active().unwrap().bounds().0.x), [2, 0]);
}

#[test]
fn the_level_rises_every_thirty_seconds_and_not_with_lines() {
    assert_eq!(versus([FULL; 10]).land().level(), 1);
    let mut game = versus([]).on_level(2).countdown(1500);
    assert_eq!(game.play(["1500ms", "29999ms"]).level(), 2);
    game.take_events();
    assert_eq!((game.play(["1ms"]).level(), game.well_of(RIGHT).level()), (3, 3));
    assert_eq!(game.take_events(), [Event::LevelledUp; 2]);
    assert_eq!(game.play(["30000ms"]).level(), 4);
}

#[test]
fn without_an_attack_the_higher_score_wins_once_it_is_safe() {
    let race = || cycle("OOOOOOOOOOOOI", ["GGGG..GGGG"]).mode("versus").goal(1);
    let drop_twelve = "drop ".repeat(12);
    // The first seat clears a line and tops out. The second plays on while it is behind, or level.
    let mut game = race();
    game.tap(&drop_twelve).play(["1ms"]);
    assert_eq!((game.ending().is_some(), game.score(), game.referee().verdict()), (true, 100, None));
    assert_eq!(
        game.clone().tap_on(Seat::SECOND, &format!("left {drop_twelve}")).play(["1ms"]).winner(),
        Some(Seat::FIRST)
    );
    assert_eq!(game.tap_on(Seat::SECOND, "drop").play(["1ms"]).referee().verdict(), None);
    assert_eq!(game.tap_on(Seat::SECOND, &drop_twelve).play(["1ms"]).winner(), None);

    let mut game = race();
    game.tap(&format!("left {drop_twelve}")).play(["1ms"]).tap_on(Seat::SECOND, "drop").play(["1ms"]);
    assert_eq!((game.winner(), game.game().is_over(), game.incoming()), (Some(Seat::SECOND), true, vec![0, 0]));
}

#[test]
fn a_nes_race_gives_both_seats_the_same_pieces_however_they_play() {
    let mut game = nes("", []).changed("hard_drop = true").mode("versus").seed(3);
    for _ in 0..8 {
        game.tap("drop").play(["23"]).tap_on(Seat::SECOND, "drop").play(["30"]);
    }
    let [first, second] = [Seat::FIRST, Seat::SECOND]
        .map(|seat| PieceKind::spell(game.session.locks(seat).iter().map(|lock| lock.piece.kind)));
    assert_eq!((first.len(), first), (8, second));
}
