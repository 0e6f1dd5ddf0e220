//! A piece's life in `modern`: spawn, hold, gravity, lock delay and top-outs.

use super::*;

/// Taps left and right in turn, waiting `gap` before each.
fn wiggle(game: &mut Trial, moves: usize, gap: &str) {
    for key in ["left", "right"].into_iter().cycle().take(moves) {
        game.play([gap]).tap(key);
    }
}

#[test]
fn a_piece_appears_above_the_field_and_drops_a_row_if_that_fits() {
    assert_eq!(modern("T", []).piece().centre, Cell::new(4, 19));
    assert_eq!(modern("T", [TOWER; 20]).piece().centre, Cell::new(4, 20));
}

#[test]
fn there_are_five_previews_and_a_ghost() {
    let game = modern("TIOSZJL", [TOWER]);
    assert_eq!(game.queue(), "TIOSZJ");
    assert_eq!(game.well().ghost().map(cells_of), Some(guideline_cells('T', 0, (4, 1))));
}

#[test]
fn rows_above_a_clear_move_down_whole_and_the_next_piece_comes_at_once() {
    let mut game = modern("OT", ["G.........", "GGGG..GGGG", "G.GG..GGGG"]);
    assert_eq!(game.land().board(), ["G.........", "G.GGOOGGGG"]);
    assert_eq!((game.piece().kind, game.game().now()), (PieceKind::T, ms(0)));
}

#[test]
fn a_new_piece_that_overlaps_the_stack_is_a_block_out() {
    assert_eq!(modern("OO", [TOWER; 19]).land().ending(), Some(Ending::BlockOut));
    assert_eq!(modern("OO", [TOWER; 18]).land().ending(), None);
}

#[test]
fn locking_all_four_cells_above_the_field_is_a_lock_out() {
    assert_eq!(modern("O", ["GG........"; 20]).at(0, 20, North).land().ending(), Some(Ending::LockOut));
    assert_eq!(modern("O", ["GG........"; 19]).at(0, 19, North).land().ending(), None);
}

#[test]
fn the_clock_and_the_keys_stop_when_the_game_ends() {
    let mut game = modern("OO", [TOWER; 19]);
    game.play(["100ms"]).land().play(["5000ms"]).tap("hold left drop");
    assert_eq!((game.game().clock(), game.game().deadline(), game.locks().len()), (ms(100), None, 1));
}

#[test]
fn the_first_hold_takes_the_next_piece_and_later_ones_swap() {
    let mut game = modern("TIO", []);
    game.tap("cw left hold");
    assert_eq!((game.piece().kind, game.well().held()), (PieceKind::I, Some(PieceKind::T)));
    game.land().tap("hold");
    assert_eq!((game.cells(), game.well().held()), (guideline_cells('T', 0, (4, 19)), Some(PieceKind::O)));
}

#[test]
fn hold_works_once_a_piece() {
    assert_eq!(modern("TIO", []).tap("hold hold hold hold").piece().kind, PieceKind::I);
}

#[test]
fn gravity_follows_the_curve_up_to_twenty_rows_a_frame() {
    for (level, micros) in [(1, 1_000_000), (2, 793_000), (5, 355_200), (10, 64_150), (15, 7060), (19, 833), (20, 833)]
    {
        let first_fall = modern("O", []).on_level(level).game().deadline().unwrap();
        assert!(first_fall.0.abs_diff(micros) <= 5, "level {level} falls after {first_fall:?}");
    }
}

#[test]
fn the_level_is_the_start_plus_a_tenth_of_the_lines() {
    assert_eq!(modern("O", [FULL; 9]).on_level(3).land().level(), 3);
    assert_eq!(modern("O", [FULL; 10]).on_level(3).land().level(), 4);
    assert_eq!(modern("OO", [FULL; 10]).land().changes(800, "", Trial::row), [793]);
}

#[test]
fn the_fall_timer_restarts_at_a_spawn_but_not_at_a_move() {
    assert_eq!(modern("OO", []).play(["600ms"]).land().changes(1000, "", Trial::row), [1000]);
    assert_eq!(modern("OO", []).play(["600ms"]).tap("hold").changes(1000, "", Trial::row), [1000]);
    assert_eq!(modern("O", []).play(["600ms"]).tap("left cw").changes(1000, "", Trial::row), [400]);
}

#[test]
fn a_piece_that_keeps_turning_against_a_wall_still_falls() {
    let mut game = modern("T", []).at(1, 15, North);
    for _ in 0..52 {
        game.play(["50ms left cw", "50ms left"]);
    }
    assert_eq!(game.piece().centre.y, 10);
}

#[test]
fn a_resting_piece_locks_after_half_a_second_even_under_down() {
    assert_eq!(modern("O", []).at(4, 1, North).play(["1500ms"]).last_lock().at, ms(1500));
    assert_eq!(modern("O", []).at(4, 0, North).play(["500ms down"]).last_lock().at, ms(500));
}

#[test]
fn a_shift_or_a_turn_restarts_the_lock_timer() {
    for key in ["left", "cw", "flip"] {
        let mut game = modern("O", []).at(4, 0, North);
        assert_eq!(game.play(["400ms"]).tap(key).play(["500ms"]).last_lock().at, ms(900), "{key}");
    }
}

#[test]
fn a_blocked_move_does_not_restart_the_lock_timer() {
    assert_eq!(modern("O", []).at(0, 0, North).play(["400ms"]).tap("left").play(["500ms"]).last_lock().at, ms(500));
}

#[test]
fn the_fifteenth_move_takes_effect_and_then_the_piece_locks() {
    let mut game = modern("O", []).at(4, 0, North);
    wiggle(&mut game, 14, "400ms");
    assert!(game.locks().is_empty());
    let lock = game.play(["400ms"]).tap("left").last_lock();
    assert_eq!((lock.at, lock.piece.centre.x), (ms(6000), 3));
}

#[test]
fn moves_before_touching_down_are_free() {
    let mut game = modern("O", []).at(4, 1, North);
    wiggle(&mut game, 30, "1ms");
    assert_eq!(game.play(["2000ms"]).last_lock().at, ms(1500));
}

#[test]
fn a_new_lowest_row_gives_the_moves_back() {
    let mut game = modern("O", ["GGGGG....."]).at(4, 1, North);
    wiggle(&mut game, 12, "1ms");
    game.tap("right right").play(["1000ms"]);
    wiggle(&mut game, 14, "1ms");
    assert_eq!((game.row(), game.locks().len()), (0, 0));
}

#[test]
fn being_kicked_up_and_falling_back_gives_no_moves_back() {
    // Each round is two moves: up by a kick, and flat again in the air.
    let mut game = modern("T", []).at(8, 0, North).handling(|handling| handling.soft_drop = SoftDrop::Instant);
    for _ in 0..7 {
        game.tap("flip flip down");
    }
    assert!(game.locks().is_empty());
    assert_eq!(game.tap("left").locks().len(), 1);
}

#[test]
fn the_lock_timer_pauses_in_the_air() {
    let mut game = modern("T", []).at(4, 0, North);
    assert_eq!(game.play(["100ms"]).tap("flip flip").row(), 1);
    assert_eq!(game.play(["2000ms"]).last_lock().at, ms(1600));
}

#[test]
fn a_piece_that_is_out_of_moves_locks_as_soon_as_it_rests() {
    let mut game = modern("T", []).at(4, 0, North);
    game.tap("flip flip");
    wiggle(&mut game, 20, "1ms");
    assert_eq!(game.play(["1000ms"]).last_lock().at, ms(1000));
}

#[test]
fn sliding_to_and_fro_on_a_ledge_cannot_stall_the_game() {
    let mut game = modern("O", [TOWER]).at(4, 1, North);
    wiggle(&mut game, 100, "300ms");
    assert_eq!(game.locks()[0].at, ms(15 * 300));
}

#[test]
fn a_slide_at_arr_zero_is_one_move() {
    let mut game = modern("O", []).at(8, 0, North).handling(|handling| handling.arr_ms = 0);
    // Each pass is a press and a slide.
    for pass in ["200ms left", "200ms right"].into_iter().cycle().take(7) {
        game.play([pass]);
    }
    assert_eq!((game.column(), game.locks().len()), (0, 0));
    assert_eq!(game.tap("right").locks().len(), 1);
}
