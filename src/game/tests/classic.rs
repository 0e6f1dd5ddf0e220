//! `classic`: gliding pieces, a tick rate that rises, and the flash.

use super::*;

#[test]
fn pieces_appear_above_the_field_and_turn_within_their_box() {
    // Each pair of digits is a column and a row of the box, whose top row is y = 21.
    let table = [
        ("I", 3, ["01 11 21 31", "20 21 22 23", "02 12 22 32", "10 11 12 13"]),
        ("O", 4, ["00 10 01 11"; 4]),
        ("T", 3, ["10 01 11 21", "10 11 21 12", "01 11 21 12", "10 01 11 12"]),
        ("S", 3, ["10 20 01 11", "10 11 21 22", "11 21 02 12", "00 01 11 12"]),
        ("Z", 3, ["00 10 11 21", "20 11 21 12", "01 11 12 22", "10 01 11 02"]),
        ("J", 3, ["00 01 11 21", "10 20 11 12", "01 11 21 22", "10 11 02 12"]),
        ("L", 3, ["20 01 11 21", "10 11 12 22", "01 11 21 02", "00 10 11 12"]),
    ];
    for (kind, x, rotations) in table {
        for (key, order) in [("cw", [0, 1, 2, 3, 0]), ("ccw", [0, 3, 2, 1, 0])] {
            let mut game = classic(kind, []);
            for rotation in order {
                let pairs = rotations[rotation].split(' ').map(|pair| pair.parse::<i8>().unwrap());
                assert_eq!(game.cells(), sorted(pairs.map(|pair| (x + pair / 10, 21 - pair % 10))), "{kind} {key}");
                game.tap(key);
            }
        }
    }
}

#[test]
fn there_is_one_preview_and_no_drop_hold_half_turn_or_ghost() {
    let mut game = classic("TI", []);
    let spawned = game.cells();
    game.tap("drop hold flip");
    assert_eq!((game.cells(), game.queue(), game.well().ghost()), (spawned, "TI".into(), None));
}

#[test]
fn a_turn_never_kicks() {
    let mut game = classic("T", []);
    game.tap("cw left left left left cw");
    assert_eq!((game.column(), game.facing()), (0, East));
}

#[test]
fn a_piece_glides_five_eightieths_of_a_row_a_tick() {
    let mut game = classic("O", []);
    assert_eq!(game.game().player(Seat::FIRST).glide(), Some(8));
    assert_eq!(game.play(["2"]).game().player(Seat::FIRST).glide(), Some(18));
    assert_eq!(classic("O", []).changes(50, "", Trial::row), [15, 31, 47]);
}

#[test]
fn there_are_thirty_ticks_a_second_and_one_more_for_each_line() {
    let ticks = |game: &Trial| game.game().player(Seat::FIRST).ticks().unwrap();
    assert_eq!(ticks(classic("O", []).play(["999ms"])), 29);
    assert_eq!(ticks(classic("O", []).play(["10000ms"])), 300);

    let mut game = classic("O", [FULL; 3]);
    let before = ticks(game.land());
    assert_eq!(ticks(game.play(["1000ms"])) - before, 33);
}

#[test]
fn each_starting_level_is_worth_ten_lines() {
    assert_eq!(classic("O", []).on_level(4).play(["1000ms"]).game().player(Seat::FIRST).ticks(), Some(60));
}

#[test]
fn held_keys_repeat_by_the_tick_rate() {
    assert_eq!(classic("T", []).changes(9, "right", Trial::column), [1, 5, 7, 9]);
    assert_eq!(classic("T", []).changes(13, "cw", Trial::facing), [1, 5, 9, 13]);
    assert_eq!(classic("T", []).on_level(4).changes(14, "right", Trial::column), [1, 8, 11, 14]);
    assert_eq!(classic("T", []).on_level(4).changes(15, "cw", Trial::facing), [1, 8, 15]);
}

#[test]
fn anticlockwise_beats_clockwise_and_left_beats_right() {
    assert_eq!(classic("T", []).play(["1 cw ccw"]).facing(), West);
    assert_eq!(classic("O", []).play(["1 left right"]).column(), 3);
}

#[test]
fn right_acts_on_the_ticks_on_which_a_held_left_does_not_fire() {
    assert_eq!(classic("O", []).play(["1 left", "1 left right"]).column(), 4);
}

#[test]
fn a_tick_turns_before_it_shifts() {
    // At the wall the turn is blocked; it would fit after the shift.
    let mut game = classic("T", []);
    game.tap("cw left left left left").play(["1 right cw"]);
    assert_eq!((game.column(), game.facing()), (1, East));
}

#[test]
fn a_tap_between_two_ticks_counts_for_the_second() {
    assert_eq!(classic("O", []).play(["5ms", "5ms left", "5ms", "1"]).column(), 3);
}

#[test]
fn down_snaps_to_a_row_and_then_falls_a_row_a_tick() {
    // Above the field the snap is downward, so the first tick covers two rows.
    let mut game = classic("O", []);
    assert_eq!(game.play(["1 down"]).row(), 18);
    assert_eq!(game.play(["3 down"]).row(), 15);
    game.play(["10", "1 down"]);
    assert_eq!((game.row(), game.game().player(Seat::FIRST).glide()), (14, Some(0)));
}

#[test]
fn down_never_snaps_a_piece_into_the_stack() {
    let mut game = classic("O", [TOWER; 20]);
    assert_eq!(game.play(["1 down"]).last_lock().piece.bottom(), 20);
}

#[test]
fn a_piece_locks_sixteen_ticks_after_landing_even_under_down() {
    assert_eq!(classic("O", []).play(["400"]).last_lock().tick, Some(319 + 16));
    assert_eq!(classic("O", []).play(["40 down"]).last_lock().tick, Some(19 + 16));
}

#[test]
fn every_move_restarts_the_lock_timer_even_the_turn_of_an_o() {
    let mut game = classic("O", []);
    game.play(["19 down"]);
    for key in ["left", "right", "cw"].repeat(20) {
        game.tap(key).play(["10"]);
    }
    assert!(game.locks().is_empty());
}

#[test]
fn a_blocked_move_leaves_the_lock_timer_running() {
    let mut game = classic("O", ["...G......"]);
    assert_eq!(game.play(["19 down", "20 left"]).last_lock().tick, Some(35));
}

#[test]
fn the_flash_follows_every_lock_for_half_a_second() {
    assert_eq!(classic("OO", []).changes(60, "down", Trial::has_piece), [35, 50]);
}

#[test]
fn rows_go_and_score_at_the_end_of_the_flash() {
    let mut game = classic("OO", ["G.........", "GGGG..GGGG"]);
    game.play(["49 down"]);
    assert_eq!((game.board(), game.score()), (vec!["G...OO....".into(), "GGGGOOGGGG".into()], 0));
    game.play(["1"]);
    assert_eq!((game.board(), game.score(), game.lines()), (vec!["G...OO....".into()], 100, 1));
}

#[test]
fn a_press_in_the_flash_is_not_saved_but_its_count_runs_on() {
    assert_eq!(classic("OO", []).play(["35 down", "14", "1 left", "5"]).column(), 4);
    // Pressed on tick 50, the key's fifth tick is the new piece's fourth.
    assert_eq!(classic("OO", []).play(["35 down", "14", "1 left"]).changes(6, "left", Trial::column), [4, 6]);
}

#[test]
fn a_clear_scores_a_hundred_times_its_lines_squared() {
    assert_eq!(classic("O", []).land().score(), 0);
    assert_eq!(classic("O", [FULL; 2]).land().score(), 400);
    assert_eq!(classic("O", [FULL; 3]).land().score(), 900);
    assert_eq!(classic("O", [FULL; 4]).on_level(5).land().score(), 1600);
}

#[test]
fn the_game_tops_out_by_the_box_and_not_by_the_cells() {
    // A flat I lies in its box's second row.
    assert_eq!(classic("I", [TOWER; 19]).land().ending(), Some(Ending::LockOut));
    assert_eq!(classic("I", [TOWER; 18]).land().ending(), None);
    assert_eq!(classic("O", [TOWER; 18]).land().ending(), None);
}

#[test]
fn clearing_a_row_does_not_save_a_box_above_the_field() {
    let mut rows = [TOWER; 20];
    rows[0] = "GGG....GGG";
    let mut game = classic("I", rows);
    game.land();
    assert_eq!((game.score(), game.ending()), (100, Some(Ending::LockOut)));
}

#[test]
fn cells_above_the_field_are_dropped() {
    let mut game = classic("O", [TOWER; 19]);
    assert_eq!(game.land().board()[..2], ["....OO....", TOWER]);
    assert_eq!(game.last_lock().piece.top(), 20);
}
