//! `modern`'s turns: SRS, SRS+ and half turns.

use super::*;
use crate::game::rotation::{Rotation, SRS, SRS_PLUS};

type Steps = &'static [(i8, i8)];

const THREE_WIDE: [PieceKind; 5] = [PieceKind::J, PieceKind::L, PieceKind::S, PieceKind::T, PieceKind::Z];

fn displacements(rotation: &Rotation, kind: PieceKind, from: Orientation, to: Orientation) -> Vec<(i8, i8)> {
    rotation.tests(kind, from, to).iter().map(|step| (step.x, step.y)).collect()
}

#[test]
fn three_wide_pieces_turn_about_their_centre_cell() {
    for kind in THREE_WIDE.map(PieceKind::letter) {
        for (key, quarters) in [("", 0), ("cw", 1), ("flip", 2), ("ccw", 3)] {
            assert_eq!(modern(&kind.to_string(), []).tap(key).cells(), guideline_cells(kind, quarters, (4, 19)));
        }
    }
}

#[test]
fn the_centre_of_an_i_moves_as_it_turns() {
    let mut game = modern("I", []);
    for (quarters, centre) in [(4, 19), (5, 19), (5, 18), (4, 18), (4, 19)].into_iter().enumerate() {
        assert_eq!(game.cells(), guideline_cells('I', quarters, centre));
        game.tap("cw");
    }
}

#[test]
fn the_cells_of_an_o_never_move() {
    let mut game = modern("O", []);
    for key in "cw cw cw cw ccw flip ccw flip flip".split(' ') {
        assert_eq!(game.tap(key).cells(), guideline_cells('O', 0, (4, 19)));
    }
}

#[test]
fn the_offsets_give_the_usual_bounding_box_kicks() {
    // Clockwise from north, east, south and west. Turning back tries the opposite of each.
    let three_wide: [Steps; 4] = [
        &[(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
        &[(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
        &[(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
        &[(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
    ];
    let long: [Steps; 4] = [
        &[(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)],
        &[(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)],
        &[(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)],
        &[(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)],
    ];
    for (kind, table) in THREE_WIDE.map(|kind| (kind, three_wide)).into_iter().chain([(PieceKind::I, long)]) {
        for (from, expected) in Orientation::ALL.into_iter().zip(table) {
            let to = from.after(Turn::Clockwise);
            for (from, to, sign) in [(from, to, 1), (to, from, -1)] {
                let steps = displacements(&SRS, kind, from, to);
                let kicks = steps.iter().map(|(x, y)| (sign * (x - steps[0].0), sign * (y - steps[0].1)));
                assert_eq!(Vec::from_iter(kicks), expected, "{kind:?} {from:?} to {to:?}");
            }
        }
    }
}

#[test]
fn srs_plus_changes_the_quarter_turns_of_the_i() {
    let table: [(_, _, Steps); 8] = [
        (North, East, &[(1, 0), (2, 0), (-1, 0), (-1, -1), (2, 2)]),
        (East, South, &[(0, -1), (-1, -1), (2, -1), (-1, 1), (2, -2)]),
        (South, West, &[(-1, 0), (1, 0), (-2, 0), (1, 1), (-2, -2)]),
        (West, North, &[(0, 1), (1, 1), (-2, 1), (1, -1), (-2, 2)]),
        (North, West, &[(0, -1), (-1, -1), (2, -1), (2, -2), (-1, 1)]),
        (East, North, &[(-1, 0), (-2, 0), (1, 0), (-2, -2), (1, 1)]),
        (South, East, &[(0, 1), (-2, 1), (1, 1), (-2, 2), (1, -1)]),
        (West, South, &[(1, 0), (2, 0), (-1, 0), (2, 2), (-1, -1)]),
    ];
    for (from, to, expected) in table {
        assert_eq!(displacements(&SRS_PLUS, PieceKind::I, from, to), expected, "{from:?} to {to:?}");
        for kind in THREE_WIDE.into_iter().chain([PieceKind::O]) {
            assert_eq!(SRS_PLUS.tests(kind, from, to), SRS.tests(kind, from, to));
        }
    }
}

#[test]
fn srs_plus_is_a_setting() {
    let game = || modern("I", [".....G....", "..........", ".........."]).at(4, 3, North);
    assert_eq!(game().tap("cw").column(), 3);
    assert_eq!(game().handling(|handling| handling.srs_plus = true).tap("cw").column(), 6);
}

#[test]
fn half_turns_have_kicks_of_their_own() {
    let table: [(_, Steps, Steps); 4] = [
        (North, &[(0, 0), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)], &[(1, -1), (1, 0)]),
        (South, &[(0, 0), (0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)], &[(-1, 1), (-1, 0)]),
        (East, &[(0, 0), (1, 0), (1, 2), (1, 1), (0, 2), (0, 1)], &[(-1, -1), (0, -1)]),
        (West, &[(0, 0), (-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)], &[(1, 1), (0, 1)]),
    ];
    for rotation in [&SRS, &SRS_PLUS] {
        for (from, three_wide, long) in table {
            let to = from.after(Turn::Half);
            assert_eq!(displacements(rotation, PieceKind::I, from, to), long, "{from:?}");
            for kind in THREE_WIDE {
                assert_eq!(displacements(rotation, kind, from, to), three_wide, "{kind:?} {from:?}");
            }
        }
    }
}

#[test]
fn the_first_test_that_fits_wins() {
    assert_eq!(modern("T", []).at(0, 5, East).tap("cw").piece().centre, Cell::new(1, 5));
    assert_eq!(modern("T", []).at(4, 0, North).tap("cw").piece().centre, Cell::new(3, 1));
    assert_eq!(modern("T", []).at(4, 0, North).tap("flip").piece().centre, Cell::new(4, 1));
}

#[test]
fn a_turn_that_fits_nowhere_changes_nothing() {
    let mut game = modern("I", [OPEN_RIGHT; 8]).at(9, 2, East);
    let before = game.piece();
    assert_eq!(game.tap("cw").piece(), before);
    assert_eq!(game.tap("ccw").piece(), before);
}

#[test]
fn turning_a_new_i_above_the_visible_field_does_not_end_the_game() {
    let mut game = modern("I", []);
    assert_eq!(game.tap("cw").piece().top(), 20);
    assert_eq!(game.land().ending(), None);
}
