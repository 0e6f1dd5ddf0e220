//! `modern`'s spins, points, attack and finesse.

use super::*;
use crate::game::rules::Attack;
use crate::game::rules::scoring::guideline_points;

#[rustfmt::skip]
const DOUBLE_SLOT: [&str; 3] = ["GGG.......",
                                "GG...GGGGG",
                                "GGG.GGGGGG"];

/// The points at level 1 and the attack of the last of these locks.
fn worth(locks: &[(u8, Spin)]) -> (u64, u32) {
    let mut chain = Chain::default();
    let clears: Vec<Clear> = locks.iter().map(|&(lines, spin)| chain.extend(lines, spin, false, false)).collect();
    clears
        .last()
        .map(|&clear| (guideline_points(clear), Attack::GUIDELINE.rows_for(clear, Default::default())))
        .unwrap()
}

const NOTHING: (u8, Spin) = (0, Spin::None);
const SINGLE: (u8, Spin) = (1, Spin::None);
const QUAD: (u8, Spin) = (4, Spin::None);

#[test]
fn a_t_turned_into_three_corners_with_both_front_ones_is_a_full_spin() {
    let mut game = modern("T", DOUBLE_SLOT).at(3, 1, East);
    let clear = game.tap("cw drop").last_lock().clear;
    assert_eq!((clear.spin, clear.lines, game.score()), (Spin::Full, 2, 1200));
}

#[test]
#[rustfmt::skip]
fn a_gap_beneath_does_not_make_a_full_spin_a_mini() {
    let mut game = modern("T", ["GGG.......",
                                "GG...GGGGG",
                                "GGG.GGGGGG",
                                "GGG.GGGGGG"]).at(3, 2, East);
    assert_eq!(game.tap("cw drop").last_lock().clear.spin, Spin::Full);
}

#[test]
fn one_front_corner_and_the_wall_make_a_mini() {
    let mut game = modern("T", [".GGGGGGGGG"]).at(1, 1, North);
    assert_eq!((game.tap("cw drop").last_lock().clear.spin, game.score()), (Spin::Mini, 200));
}

#[test]
fn the_floor_counts_as_corners() {
    // The third test kicks the T down, flat on the floor and under the block.
    let mut game = modern("T", ["G..G......", "G........."]).at(1, 1, East);
    let lock = game.tap("ccw drop").last_lock();
    assert_eq!((lock.piece.centre, lock.clear.spin), (Cell::new(2, 0), Spin::Mini));
}

#[test]
#[rustfmt::skip]
fn the_fifth_test_of_a_quarter_turn_makes_a_mini_full() {
    let mut game = modern("T", ["GG........",
                                "G.........",
                                "G.GGGGGGGG",
                                "G..GGGGGGG",
                                "G..GGGGGGG"]).at(2, 3, North);
    let lock = game.tap("cw drop").last_lock();
    assert_eq!((lock.piece.centre, lock.clear.spin), (Cell::new(1, 1), Spin::Full));
}

#[test]
#[rustfmt::skip]
fn the_fifth_test_of_a_half_turn_does_not() {
    let mut game = modern("T", ["GGG..GGGGG",
                                "GGG..GGGGG",
                                "GGGG.GGGGG",
                                "GGGG..GGGG",
                                "GGGG.GGGGG"]).at(4, 1, East);
    let lock = game.tap("flip drop").last_lock();
    assert_eq!((lock.piece.centre, lock.clear.spin), (Cell::new(4, 3), Spin::Mini));
}

#[test]
#[rustfmt::skip]
fn a_t_that_falls_after_turning_is_no_spin() {
    let mut game = modern("T", [".G........",
                                "..........",
                                "..........",
                                "..........",
                                ".G........"]).at(1, 3, South);
    assert_eq!(game.tap("ccw").well().spin(), Spin::Mini);
    assert_eq!((game.tap("drop").last_lock().clear.spin, game.score()), (Spin::None, 4));
}

#[test]
fn a_spin_needs_a_t_a_turn_and_three_corners() {
    let spin = |game: &mut Trial| game.land().last_lock().clear.spin;
    assert_eq!(spin(&mut modern("T", DOUBLE_SLOT).at(3, 1, South)), Spin::None);
    assert_eq!(spin(modern("T", ["GG...GGGGG", "GGG.GGGGGG"]).at(3, 1, East).tap("cw")), Spin::None);
    assert_eq!(spin(modern("J", ["GGG.......", "GG...GGGGG", "GGG..GGGGG"]).at(3, 1, East).tap("cw")), Spin::None);
}

#[test]
fn a_blocked_move_keeps_the_spin_until_the_timer_locks_it() {
    let mut game = modern("T", DOUBLE_SLOT).at(3, 1, East);
    assert_eq!(game.tap("cw left").play(["500ms down"]).last_lock().clear.spin, Spin::Full);
}

#[test]
fn points_and_attack_go_by_lines_and_spin() {
    let table: [(_, &[_]); 3] = [
        (Spin::None, &[(0, 0), (100, 0), (300, 1), (500, 2), (800, 4)]),
        (Spin::Mini, &[(100, 0), (200, 0), (400, 1)]),
        (Spin::Full, &[(400, 0), (800, 2), (1200, 4), (1600, 6)]),
    ];
    for (spin, by_lines) in table {
        for (lines, &expected) in (0..).zip(by_lines) {
            assert_eq!(worth(&[(lines, spin)]), expected, "{lines} lines, {spin:?}");
        }
    }
}

#[test]
fn points_are_multiplied_by_the_level_before_the_clear() {
    let mut game = modern("III", [OPEN_RIGHT; 13]).on_level(3);
    game.tap(I_DOWN_THE_RIGHT).tap(I_DOWN_THE_RIGHT);
    let before = game.score();
    game.tap(I_DOWN_THE_RIGHT);
    assert_eq!((game.level(), game.score() - before), (4, 3 * (1200 + 100) + 2 * 17));
}

#[test]
fn drops_score_one_or_two_a_row_at_any_level() {
    assert_eq!(modern("O", []).on_level(5).land().score(), 2 * 19);
    assert_eq!(modern("O", []).on_level(5).play(["400ms down"]).score(), 19);
    assert_eq!(modern("O", []).play(["5000ms"]).score(), 0);
}

#[test]
fn back_to_back_adds_half_the_points_and_one_row() {
    assert_eq!(worth(&[QUAD, NOTHING, QUAD]), (1200, 5));
    assert_eq!(worth(&[QUAD, NOTHING, (2, Spin::Full)]), (1800, 5));
    assert_eq!(worth(&[(1, Spin::Mini), NOTHING, (1, Spin::Mini)]), (300, 1));
}

#[test]
fn only_a_plain_clear_breaks_back_to_back_and_only_a_clear_starts_it() {
    assert_eq!(worth(&[QUAD, (3, Spin::None), NOTHING, QUAD]), (800, 4));
    assert_eq!(worth(&[QUAD, (0, Spin::Full), QUAD]), (1200, 5));
    assert_eq!(worth(&[QUAD, (0, Spin::Full)]), (400, 0));
    assert_eq!(worth(&[(0, Spin::Full), QUAD]), (800, 4));
}

#[test]
fn a_combo_adds_points_and_attack_until_a_lock_clears_nothing() {
    for (combo, rows) in [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5].into_iter().enumerate() {
        assert_eq!(worth(&vec![SINGLE; combo + 1]), (100 + 50 * combo as u64, rows), "combo {combo}");
    }
    assert_eq!(worth(&[SINGLE, SINGLE, NOTHING, SINGLE]), (100, 0));
}

#[test]
fn a_perfect_clear_adds_its_bonus_and_ten_rows() {
    for (lines, points, attack) in [(1, 100 + 800, 10), (2, 300 + 1200, 11), (3, 500 + 1800, 12), (4, 800 + 2000, 14)] {
        let clear = Chain::default().extend(lines, Spin::None, true, false);
        assert_eq!((guideline_points(clear), Attack::GUIDELINE.rows_for(clear, Default::default())), (points, attack));
    }
}

#[test]
fn a_back_to_back_perfect_quad_has_a_larger_bonus() {
    let mut game = modern("II", [OPEN_RIGHT; 8]);
    assert!(!game.tap(I_DOWN_THE_RIGHT).last_lock().clear.perfect);
    let clear = game.tap(I_DOWN_THE_RIGHT).last_lock().clear;
    assert_eq!(
        (guideline_points(clear), Attack::GUIDELINE.rows_for(clear, Default::default())),
        (1200 + 3200 + 50, 15)
    );
}

fn faults(game: &mut Trial) -> u32 {
    game.land().last_lock().finesse_faults
}

#[test]
fn each_press_beyond_the_fewest_is_a_fault() {
    assert_eq!(faults(modern("T", []).tap("left")), 0);
    assert_eq!(faults(modern("T", []).play(["400ms left"])), 0);
    assert_eq!(faults(modern("T", []).tap("left left left")), 2);
    assert_eq!(faults(modern("T", []).tap("cw cw cw")), 2);
    assert_eq!(faults(modern("O", []).tap("cw")), 1);
}

#[test]
fn finesse_judges_the_shape_and_not_the_orientation() {
    assert_eq!(faults(modern("S", []).tap("cw cw")), 2);
}

#[test]
fn a_half_turn_is_one_press_and_is_never_required() {
    assert_eq!(faults(modern("T", []).tap("flip")), 0);
    assert_eq!(faults(modern("T", []).tap("cw cw")), 0);
}

#[test]
fn tapping_down_does_not_excuse_a_fault() {
    assert_eq!(faults(modern("T", []).tap("left right left").play(["60ms down"])), 2);
}

#[test]
fn hold_is_free_and_starts_the_count_again() {
    assert_eq!(faults(modern("TO", []).tap("left right hold left")), 0);
}

#[test]
fn a_placement_that_no_straight_drop_reaches_is_exempt() {
    let mut game = modern("O", ["GGGG......", "..........", ".........."]);
    assert_eq!(faults(game.tap("right left").play(["1000ms down"]).tap("left")), 0);
    assert_eq!(game.last_lock().piece.centre, Cell::new(3, 0));
}
