//! `arcade`: its rotation, its gravity up to 20G, and its 999 levels.

use super::*;
use crate::game::player::level::LevelProgress;
use crate::game::rotation::ARS;

/// The columns by which a clockwise turn of a south piece at (4, 1) kicks, or None if it fails.
fn kick(kind: PieceKind, rows: [&str; 3]) -> Option<i8> {
    let (board, piece) = (Board::parse(&rows).unwrap(), ARS.piece(kind, South, Cell::new(4, 1)));
    assert!(board.fits(piece));
    ARS.turn(&board, piece, Turn::Clockwise).map(|turned| turned.piece.centre.x - 4)
}

#[test]
fn pieces_appear_south_and_flat_ones_stay_low() {
    let table = [
        ("TJL", 4, [2, 3, 0, 1]),
        ("S", 4, [2, 3, 2, 3]),
        ("Z", 4, [2, 1, 2, 1]),
        ("I", 5, [2, 1, 2, 1]),
        ("O", 5, [2; 4]),
    ];
    for (kinds, x, clockwise) in table {
        for kind in kinds.chars() {
            for (key, order) in [("cw", [0, 1, 2, 3, 0]), ("ccw", [0, 3, 2, 1, 0])] {
                let mut game = arcade(&kind.to_string(), []);
                for quarters in order.map(|turns| clockwise[turns]) {
                    let y = if quarters == 0 { 18 } else { 19 };
                    assert_eq!(game.cells(), guideline_cells(kind, quarters, (x, y)), "{kind} {key}");
                    game.tap(key);
                }
            }
        }
    }
}

#[test]
fn a_turn_tries_in_place_then_right_then_left() {
    assert_eq!(kick(PieceKind::L, ["..........", "..........", ".........."]), Some(0));
    assert_eq!(kick(PieceKind::L, ["...G......", "..........", ".........."]), Some(1));
    assert_eq!(arcade("T", []).tap("ccw left left left left cw").cells(), guideline_cells('T', 2, (1, 19)));
    assert_eq!(arcade("T", []).tap("cw right right right right right ccw").cells(), guideline_cells('T', 2, (8, 19)));
}

#[test]
fn the_i_never_kicks() {
    assert_eq!(arcade("I", []).tap("cw right right right right cw").cells(), guideline_cells('I', 1, (9, 19)));
}

#[test]
fn a_t_j_or_l_does_not_kick_when_first_blocked_in_its_centre_column() {
    for kind in [PieceKind::T, PieceKind::J, PieceKind::L] {
        assert_eq!(kick(kind, ["....G.....", "..........", ".........."]), None, "{kind:?}");
    }
    // The scan meets the top left cell before the centre column.
    assert_eq!(kick(PieceKind::L, ["...G......", "..........", "....G....."]), Some(1));
}

#[test]
fn there_is_no_drop_hold_or_half_turn_and_a_ghost_only_below_level_100() {
    let mut game = arcade("TI", []).on_level(99);
    let landing = game.well().ghost();
    assert!(landing.is_some());
    assert_eq!((game.tap("drop hold flip").queue(), game.well().ghost()), ("TI".into(), landing));
    assert_eq!(arcade("T", []).on_level(100).well().ghost(), None);
}

#[test]
fn there_are_sixty_frames_a_second() {
    assert_eq!(arcade("O", []).play(["10000ms"]).game().player(Seat::FIRST).ticks(), Some(600));
}

#[test]
fn gravity_goes_by_the_level_and_acts_on_the_spawn_frame() {
    let from = [
        0, 30, 35, 40, 50, 60, 70, 80, 90, 100, 120, 140, 160, 170, 200, 220, 230, 233, 236, 239, 243, 247, 251, 300,
        330, 360, 400, 420, 450, 500, 901,
    ];
    let speeds = [
        4, 6, 8, 10, 12, 16, 32, 48, 64, 80, 96, 112, 128, 144, 4, 32, 64, 96, 128, 160, 192, 224, 256, 512, 768, 1024,
        1280, 1024, 768, 5120,
    ];
    for (levels, speed) in from.windows(2).zip(speeds) {
        for level in [levels[0], levels[1] - 1] {
            let mut game = arcade("I", []).on_level(level);
            for frames in 1..=(19 * 256 / speed).clamp(1, 200) {
                assert_eq!(i32::from(game.row()), (19 - frames * speed / 256).max(0), "level {level}");
                game.step("");
            }
        }
    }
}

#[test]
fn down_falls_a_row_a_frame_and_locks_on_contact() {
    assert_eq!(arcade("O", []).changes(3, "down", Trial::row), [1, 2, 3]);
    assert_eq!(arcade("O", []).land().last_lock().tick, Some(18));
}

#[test]
fn a_piece_locks_after_thirty_frames_however_it_moves() {
    assert_eq!(arcade("T", []).on_level(500).tap("left cw right ccw").play(["30"]).last_lock().tick, Some(30));
}

#[test]
fn a_fall_restarts_the_lock_timer() {
    let mut game = arcade("O", ["GGGGG....."]).on_level(500);
    // The frame of the fall is the first of the thirty.
    assert_eq!(game.play(["20", "1 right", "40"]).last_lock().tick, Some(50));
}

#[test]
fn the_next_piece_comes_after_thirty_frames_and_41_more_after_a_clear() {
    assert_eq!(arcade("OO", []).changes(50, "down", Trial::has_piece), [18, 18 + 30]);
    assert_eq!(arcade("OO", ["GGGG..GGGG"]).changes(90, "down", Trial::has_piece), [18, 18 + 41 + 30]);
}

#[test]
fn das_is_fifteen_frames_and_then_every_frame() {
    assert_eq!(arcade("O", []).changes(20, "left", Trial::column), [1, 16, 17, 18]);
}

#[test]
fn das_charges_between_pieces() {
    assert_eq!(arcade("OO", []).play(["18 down", "30 left"]).changes(4, "left", Trial::column), [1, 2, 3, 4]);
}

#[test]
fn a_turn_held_as_a_piece_appears_applies_once() {
    assert_eq!(arcade("OT", []).play(["18 down", "30 cw"]).facing(), West);
    assert_eq!(arcade("OT", []).play(["18 down", "40 cw"]).facing(), West);
    assert_eq!(arcade("OT", []).play(["18 down", "20 cw", "10"]).facing(), South);
    assert_eq!(arcade("T", []).countdown(500).play(["500ms ccw", "5 ccw"]).facing(), East);
}

#[test]
fn the_initial_turn_does_not_kick() {
    let mut rows = ["G........."; 21];
    rows[0] = "...G......";
    let mut game = arcade("L", rows).countdown(500);
    assert_eq!(game.play(["500ms cw"]).facing(), South);
    assert_eq!(game.play(["1", "1 cw"]).facing(), West);
}

#[test]
fn a_piece_without_room_ends_the_game_unless_the_initial_turn_saves_it() {
    let mut rows = ["G........."; 20];
    rows[0] = ".....G....";
    assert_eq!(arcade("T", rows).countdown(500).play(["500ms"]).ending(), Some(Ending::BlockOut));
    assert_eq!(arcade("T", rows).countdown(500).play(["500ms cw"]).ending(), None);
}

#[test]
fn the_level_rises_with_each_piece_but_the_first_and_with_each_line() {
    assert_eq!(arcade("O", []).level(), 0);
    assert_eq!(arcade("O", []).land().level(), 1);
    assert_eq!(arcade("O", [FULL; 3]).land().level(), 4);
}

#[test]
fn only_a_line_passes_a_hundred_or_998() {
    assert_eq!(arcade("OO", []).on_level(98).land().land().level(), 99);
    assert_eq!(arcade("O", [FULL]).on_level(99).land().level(), 101);
    let mut level = LevelProgress::new(997, rules::named("arcade").unwrap().levels.levelling);
    (0..3).for_each(|_| level.count_piece());
    assert_eq!(level.current, 998);
}

/// A well at level 998, whose next lock clears two lines. No menu starts a game that high.
fn about_to_finish(mode: &str) -> Well {
    let mut setup = arcade("O", [FULL; 2]).mode(mode).game().setup().clone();
    setup.kind.level = 998;
    Session::new(setup).game().well(Seat::FIRST).clone()
}

#[test]
fn level_999_ends_a_marathon() {
    let mut well = about_to_finish("marathon");
    well.place(well.board().landing(well.active().unwrap()), Spin::None);
    assert_eq!((well.level(), well.ending()), (999, Some(Ending::GoalReached)));
}

#[test]
fn level_999_does_not_stand_in_for_the_goal_of_another_mode() {
    for mode in ["sprint", "dig", "ultra"] {
        let mut well = about_to_finish(mode);
        well.place(well.board().landing(well.active().unwrap()), Spin::None);
        assert_eq!((well.level(), well.ending()), (999, None), "{mode}");
    }
}

#[test]
fn points_grow_with_the_level_the_soft_drop_and_the_lines() {
    // (50 + 2) / 4 is 13, and the O is soft-dropped 16 rows.
    assert_eq!(arcade("O", [FULL; 2]).on_level(50).land().score(), (13 + 16) * 2);
    // A perfect clear counts four times.
    assert_eq!(arcade("O", ["GGGG..GGGG"; 2]).on_level(50).land().score(), (13 + 18) * 2 * 4);
}
