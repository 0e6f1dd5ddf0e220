//! The League rules.

use super::*;
use crate::game::rules::{Situation, Volley};

fn volley(clear: Clear, situation: Situation) -> Volley {
    rules::named("league").unwrap().attack.unwrap().volley(clear, situation)
}

fn lines(lines: u8) -> Clear {
    Clear { lines, ..Clear::default() }
}

#[test]
fn a_combo_multiplies() {
    let spin = |count| Clear { spin: Spin::Full, ..lines(count) };
    let table = [
        (lines(1), [0, 0, 1, 1, 1, 1, 2, 2, 2, 3]),
        (lines(2), [1, 1, 1, 1, 2, 2, 2, 3, 3, 5]),
        (lines(3), [2, 2, 3, 3, 4, 4, 5, 6, 7, 10]),
        (lines(4), [4, 5, 6, 7, 8, 9, 10, 12, 14, 20]),
        (Clear { back_to_back: true, ..spin(2) }, [5, 6, 7, 8, 10, 11, 12, 15, 17, 25]),
        (Clear { back_to_back: true, ..spin(3) }, [7, 8, 10, 12, 14, 15, 17, 21, 24, 35]),
    ];
    for (clear, rows) in table {
        assert_eq!(
            [0, 1, 2, 3, 4, 5, 6, 8, 10, 16].map(|combo| volley(Clear { combo, ..clear }, Situation::default())[3]),
            rows
        );
    }
}

#[test]
fn a_surge_and_a_perfect_clear_are_attacks_of_their_own() {
    let surge = |broken_chain| volley(lines(2), Situation { broken_chain, ..Situation::default() });
    assert_eq!([3, 4, 5, 9].map(surge), [[0, 0, 0, 1, 0], [1, 1, 2, 1, 0], [2, 2, 1, 1, 0], [3, 3, 3, 1, 0]]);
    assert_eq!(volley(Clear { perfect: true, ..lines(4) }, Situation::default()), [0, 0, 0, 4, 5]);
}

#[test]
fn garbage_adds_a_row_to_a_difficult_clear_and_time_multiplies() {
    let digging = Situation { clears_garbage: true, ..Situation::default() };
    assert_eq!([3, 4].map(|count| volley(lines(count), digging)[3]), [2, 5]);
    let at = |seconds: i64| volley(lines(4), Situation { elapsed: ms(seconds * 1000), ..Situation::default() })[3];
    assert_eq!([180, 211, 212, 305].map(at), [4, 4, 5, 8]);
}

#[test]
fn any_piece_that_cannot_move_after_a_turn_is_a_mini() {
    let spin =
        |id| trial(id, "O", [OPEN_RIGHT, "GGGG..GGG.", "GGGG..GGG."]).at(4, 0, North).tap("cw drop").last_lock().clear;
    assert_eq!([spin("league").spin, spin("modern").spin], [Spin::Mini, Spin::None]);
    assert_eq!(league("S", []).tap("cw").play(["1000ms down"]).tap("ccw drop").last_lock().clear.spin, Spin::None);
}

#[test]
fn a_perfect_clear_keeps_the_chain() {
    assert!(league("I", ["LLL....LLL"]).land().well().chain().back_to_back);
    assert!(!modern("I", ["LLL....LLL"]).land().well().chain().back_to_back);
}

#[test]
fn there_is_no_lock_out_and_a_clear_lifts_the_next_piece() {
    let mut tower = [TOWER; 20];
    assert_eq!(league("OO", tower).tap("left left left drop").ending(), None);
    let mut game = league("OO", tower);
    assert_eq!(game.tap("drop").ending(), Some(Ending::BlockOut));
    tower[19] = FULL;
    let mut game = league("OO", tower);
    assert_eq!((game.tap("drop").ending(), game.row()), (None, 21));
}

#[test]
fn gravity_is_a_fiftieth_of_a_row_and_grows_only_in_a_match() {
    assert_eq!(league("O", []).on_level(20).changes(1700, "", Trial::row), [834, 1667]);
    let row_time = |mode: &str| {
        let mut game = league("", []).changed("lock_ms = 60000").mode(mode);
        game.play(["130000ms"]).tap("drop").changes(900, "", Trial::row)[0]
    };
    assert_eq!([row_time("marathon"), row_time("versus")], [834, 304]);
}

#[test]
fn the_opening_cancels_double() {
    let left_waiting = |id: &str| {
        let mut game = trial(id, "IO", ["L.........", OPEN_RIGHT, OPEN_RIGHT, OPEN_RIGHT, OPEN_RIGHT]).mode("versus");
        // The second seat sends five rows, or in Modern four, and the first answers with a double.
        game.tap_on(Seat::SECOND, I_DOWN_THE_RIGHT).play(["1ms"]);
        let mut well = game.well().clone();
        let before = well.incoming();
        well.set_board(Board::parse(&["L.........", "LLLL..LLLL", "LLLL..LLLL"]).unwrap());
        well.place(well.rotation().piece(PieceKind::O, North, Cell::new(4, 0)), Spin::None);
        [before, well.incoming()]
    };
    assert_eq!([left_waiting("league"), left_waiting("modern")], [[5, 3], [4, 3]]);
}
