//! Held keys in `modern`: DAS, ARR, soft drop, DCD, the drop guard and the countdown.

use super::*;

fn without_arr(game: Trial) -> Trial {
    game.handling(|handling| handling.arr_ms = 0)
}

#[test]
fn a_held_key_shifts_at_once_then_after_das_then_every_arr() {
    assert_eq!(modern("O", []).changes(400, "left", Trial::column), [0, 167, 200, 233]);
}

#[test]
fn arr_zero_goes_straight_to_the_wall() {
    let mut game = without_arr(modern("O", []));
    assert_eq!((game.changes(400, "right", Trial::column), game.column()), (vec![0, 167], 8));
}

#[test]
fn the_direction_pressed_last_wins_and_charges_from_its_own_press() {
    let mut game = modern("O", []);
    assert_eq!(game.play(["100ms left"]).changes(200, "left right", Trial::column), [0, 167, 200]);
    assert_eq!(game.column(), 6);
}

#[test]
fn a_tap_against_a_held_key_moves_one_cell_and_then_back_to_the_wall() {
    for mut game in [modern("O", []), without_arr(modern("O", []))] {
        assert_eq!(game.play(["400ms right", "50ms right left"]).column(), 7);
        assert_eq!(game.play(["33ms right"]).column(), 8);
    }
}

#[test]
fn the_charge_carries_over_to_the_next_piece() {
    assert_eq!(modern("OO", []).play(["299ms left", "0ms left drop"]).changes(70, "left", Trial::column), [33, 66]);
    assert_eq!(without_arr(modern("OO", [])).play(["200ms left", "0ms left drop"]).column(), 0);
}

#[test]
fn a_charged_key_takes_the_piece_through_a_gap_as_it_falls_past() {
    let mut game = without_arr(modern("O", ["GGGG......", "..........", ".........."])).at(4, 1, North);
    assert_eq!(game.changes(1100, "left", Trial::column), [1000]);
}

#[test]
fn releasing_every_key_at_once_moves_nothing() {
    let mut game = without_arr(modern("O", []));
    game.play(["200ms right", "10ms right left"]).session.release_keys();
    assert_eq!(game.play(["300ms"]).column(), 7);
}

#[test]
fn soft_drop_multiplies_gravity() {
    assert_eq!(modern("O", []).changes(150, "down", Trial::row), [50, 100, 150]);
    let mut game = modern("O", []).handling(|handling| handling.soft_drop = SoftDrop::Times(5));
    assert_eq!(game.changes(400, "down", Trial::row), [200, 400]);
}

#[test]
fn pressing_or_releasing_down_keeps_the_fraction_of_a_row_fallen() {
    assert_eq!(modern("O", []).play(["600ms"]).changes(70, "down", Trial::row), [20, 70]);
    assert_eq!(modern("O", []).play(["30ms down"]).changes(400, "", Trial::row), [400]);
}

#[test]
fn an_instant_soft_drop_reaches_the_floor_without_locking() {
    let mut game = modern("O", []).handling(|handling| handling.soft_drop = SoftDrop::Instant);
    assert_eq!((game.tap("down").row(), game.score(), game.locks().len()), (0, 19, 0));
}

#[test]
fn dcd_pauses_a_charged_key_after_a_turn_or_a_spawn() {
    let game = || modern("OO", []).handling(|handling| handling.dcd_ms = 80);
    assert_eq!(game().play(["170ms left"]).changes(120, "left cw", Trial::column), [80, 113]);
    assert_eq!(game().play(["170ms left", "0ms left drop"]).changes(120, "left", Trial::column), [80, 113]);
}

#[test]
fn dcd_leaves_a_key_alone_while_it_charges() {
    let mut game = modern("O", []).handling(|handling| handling.dcd_ms = 80);
    assert_eq!(game.play(["150ms left"]).changes(20, "left cw", Trial::column), [17]);
}

#[test]
fn a_move_just_after_a_drop_goes_to_the_next_piece() {
    let mut game = modern("TO", []);
    let ghost = game.well().ghost();
    game.play(["2ms drop", "1ms drop left"]);
    assert_eq!((Some(game.last_lock().piece), game.column()), (ghost, 3));
}

#[test]
fn hard_drop_never_repeats() {
    assert_eq!(modern("", []).play(["3000ms drop"]).locks().len(), 1);
}

#[test]
fn a_drop_is_ignored_for_a_tenth_of_a_second_after_a_piece_locks_by_itself() {
    for (wait, locks) in [("520ms", 1), ("599ms", 1), ("600ms", 2)] {
        assert_eq!(modern("O", []).at(4, 0, North).play([wait, "300ms drop"]).locks().len(), locks, "{wait}");
    }
}

#[test]
fn the_drop_guard_is_a_setting_and_never_follows_a_hard_drop() {
    let mut game = modern("O", []).at(4, 0, North).handling(|handling| handling.drop_guard_ms = 0);
    assert_eq!(game.play(["500ms"]).land().locks().len(), 2);
    assert_eq!(modern("", []).tap("drop drop").locks().len(), 2);
}

#[test]
fn time_zero_is_the_end_of_the_countdown() {
    for rules in every_rule_set() {
        let mut game = trial(rules, "O", []).countdown(1000);
        assert!(!game.play(["999ms drop"]).has_piece(), "{rules}");
        assert_eq!((game.play(["1ms"]).cells(), game.game().now()), (trial(rules, "O", []).cells(), ms(0)));
    }
}

#[test]
fn a_key_held_through_the_countdown_is_charged() {
    assert_eq!(without_arr(modern("O", [])).countdown(1000).play(["1000ms left"]).column(), 0);
}

#[test]
fn hold_and_then_a_turn_apply_as_the_first_piece_appears() {
    for script in [["500ms", "500ms cw hold"], ["10ms cw hold", "990ms"]] {
        let mut game = modern("IT", []).countdown(1000);
        game.play(script);
        assert_eq!((game.piece().kind, game.facing(), game.well().held()), (PieceKind::T, East, Some(PieceKind::I)));
    }
}

#[test]
fn the_initial_hold_and_turn_are_settings() {
    let switch_off = |handling: &mut Handling| (handling.initial_hold, handling.initial_rotation) = (false, false);
    let mut game = modern("IT", []).countdown(1000).handling(switch_off);
    assert_eq!((game.play(["1000ms cw hold"]).piece().kind, game.facing()), (PieceKind::I, North));
}

#[test]
fn a_turn_that_was_used_on_one_piece_does_not_turn_the_next() {
    assert_eq!(modern("TT", []).play(["10ms cw", "10ms cw drop"]).facing(), North);
}

#[test]
fn the_fast_preset_has_no_arr_and_an_instant_soft_drop() {
    let fast = crate::settings::Preset::Fast.applied_to(Handling::STANDARD);
    assert_eq!((fast.das_ms, fast.arr_ms, fast.soft_drop), (100, 0, SoftDrop::Instant));
}
