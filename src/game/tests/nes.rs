//! `nes`: the console game, frame for frame.

use super::*;
use crate::game::player::level::LevelProgress;
use crate::game::rules::scoring::LevelChange;

/// The frames from the first lock until the next piece appears.
fn delay(mut game: Trial) -> u64 {
    game.land().game().player(Seat::FIRST).ticks().unwrap() - game.last_lock().tick.unwrap()
}

#[test]
fn a_frame_is_the_consoles() {
    let mut game = nes("", []);
    assert_eq!(game.play(["16ms"]).game().player(Seat::FIRST).ticks(), Some(0));
    // At 60 frames a second this would be 1800.
    assert_eq!(game.play(["29984ms"]).game().player(Seat::FIRST).ticks(), Some(1802));
}

#[test]
fn there_is_one_preview_and_no_drop_hold_half_turn_or_ghost() {
    let mut game = nes("TI", []);
    let spawned = game.cells();
    game.tap("drop hold flip");
    assert_eq!((game.cells(), game.queue(), game.well().ghost()), (spawned, "TI".into(), None));
}

#[test]
fn pieces_appear_south_and_turn_about_a_fixed_centre() {
    for (kinds, clockwise) in [("TJL", [2, 3, 0, 1]), ("SZ", [2, 1, 2, 1]), ("I", [2, 3, 2, 3]), ("O", [2; 4])] {
        for kind in kinds.chars() {
            for (key, order) in [("cw", [0, 1, 2, 3, 0]), ("ccw", [0, 3, 2, 1, 0])] {
                let mut game = nes(&kind.to_string(), []);
                for turns in order {
                    assert_eq!(game.cells(), guideline_cells(kind, clockwise[turns], (5, 19)), "{kind} {key}");
                    game.tap(key);
                }
            }
        }
    }
}

#[test]
fn a_blocked_turn_fails_and_a_held_one_does_not_repeat() {
    assert_eq!(nes("T", []).tap("cw right right right right cw").facing(), West);
    assert_eq!(nes("T", []).changes(60, "cw", Trial::facing), [1]);
}

#[test]
fn a_frame_shifts_before_it_turns() {
    assert_eq!(nes("T", []).tap("cw right right right right").play(["1 left cw"]).facing(), North);
}

#[test]
fn the_first_piece_waits_96_frames_and_then_falls_by_the_level() {
    let slow = (0..).zip([48, 43, 38, 33, 28, 23, 18, 13, 8, 6]);
    for (level, frames) in slow.chain([(10, 5), (12, 5), (13, 4), (15, 4), (16, 3), (18, 3), (19, 2), (28, 2), (29, 1)])
    {
        let falls = nes("O", []).on_level(level).changes(97 + frames, "", Trial::row);
        assert_eq!(falls, [97, 97 + frames], "level {level}");
    }
}

#[test]
fn down_ends_the_first_wait_and_later_pieces_have_none() {
    assert_eq!(nes("O", []).play(["1 down"]).changes(50, "", Trial::row), [47]);
    assert_eq!(nes("OO", []).land().changes(50, "", Trial::row), [48]);
}

#[test]
fn a_blocked_fall_locks_the_piece() {
    assert_eq!(nes("O", []).on_level(9).play(["220"]).last_lock().tick, Some(97 + 18 * 6));
}

#[test]
fn das_is_sixteen_frames_and_then_six() {
    assert_eq!(nes("O", []).changes(30, "left", Trial::column), [1, 17, 23, 29]);
}

#[test]
fn a_blocked_shift_charges_das_fully() {
    // The upright T is stopped by the block; turned back, it passes over it on the very next frame.
    let mut game = nes("T", ["......G..."; 19]);
    assert_eq!(game.tap("cw").play(["1 right", "1 right cw"]).column(), 4);
    assert_eq!(game.changes(7, "right", Trial::column), [1, 7]);
}

#[test]
fn the_das_counter_is_frozen_between_pieces_and_survives_a_release() {
    // The counter reaches 10 and rests there; the new press comes while no piece is falling.
    let mut game = nes("OO", []);
    game.play(["11 left", "39 down"]);
    assert_eq!(game.last_lock().tick, Some(50));
    assert_eq!(game.play(["10 right"]).changes(12, "right", Trial::column), [6, 12]);
}

#[test]
fn down_stops_shifting_and_charging() {
    assert_eq!(nes("O", []).play(["40 left down"]).column(), 4);
    assert_eq!(nes("O", []).play(["11 left", "30 left down"]).changes(6, "left", Trial::column), [6]);
}

#[test]
fn soft_drop_falls_every_two_frames_unless_gravity_is_faster() {
    assert_eq!(nes("O", []).changes(7, "down", Trial::row), [3, 5, 7]);
    assert_eq!(nes("O", []).on_level(29).changes(3, "down", Trial::row), [1, 2, 3]);
}

#[test]
fn soft_drop_needs_a_new_press_for_each_piece_and_after_another_direction() {
    assert_eq!(nes("OO", []).play(["49 down"]).changes(48, "down", Trial::row), [48]);
    assert_eq!(nes("O", []).play(["3 down", "1 down left", "20 down"]).row(), 17);
}

#[test]
fn the_entry_delay_grows_with_the_height_of_the_lock() {
    // A flat I's centre is in its own row.
    for (height, frames) in
        [(0, 10), (1, 10), (2, 12), (5, 12), (6, 14), (9, 14), (10, 16), (13, 16), (14, 18), (18, 18)]
    {
        let game = nes("I", []).with(|setup| setup.board = Board::parse(&vec![TOWER; height]).ok());
        assert_eq!(delay(game), frames, "height {height}");
    }
}

#[test]
fn a_clear_adds_five_steps_on_frames_divisible_by_four() {
    for (wait, lock, frames) in [("1", 40, 20), ("2", 41, 19), ("3", 42, 18), ("4", 43, 17)] {
        let mut game = nes("O", ["GGGG..GGGG"]);
        assert_eq!(game.play([wait, "39 down"]).last_lock().tick, Some(lock));
        assert_eq!(game.clone().changes(40, "", Trial::lines), [frames]);
        assert_eq!(game.changes(40, "", Trial::has_piece), [frames + 10]);
    }
}

#[test]
fn points_go_by_lines_times_the_level_plus_one() {
    for (lines, points) in [(1, 40), (2, 100), (3, 300), (4, 1200)] {
        let mut game = nes("O", []).on_level(19).with(|setup| setup.board = Board::parse(&vec![FULL; lines]).ok());
        assert_eq!(game.play(["170"]).score(), points * 20);
    }
}

#[test]
fn points_use_the_level_after_the_clear() {
    let mut game = nes("O", [FULL; 10]);
    assert_eq!((game.play(["600"]).level(), game.score()), (1, 2 * 1200));
}

#[test]
fn only_the_soft_drop_that_ends_in_the_lock_scores() {
    assert_eq!(nes("O", []).land().score(), 18);
    assert_eq!(nes("O", []).play(["11 down", "1"]).land().score(), 13);
    assert_eq!(nes("O", []).play(["37 down", "60"]).score(), 0);
}

#[test]
fn the_score_stops_at_999_999() {
    let quad = Clear { lines: 4, ..Clear::default() };
    assert_eq!(
        rules::named("nes").unwrap().scoring.after_lock(990_000, quad, LevelChange { before: 19, after: 19 }, 0),
        999_999
    );
}

#[test]
fn the_first_level_up_comes_later_from_a_higher_start() {
    for (start, lines) in [(0, 10), (5, 60), (9, 100), (15, 100), (16, 110), (18, 130), (19, 140), (29, 200)] {
        let mut level = LevelProgress::new(start, rules::named("nes").unwrap().levels.levelling);
        let levels = [lines - 1, 1, 9, 1].map(|cleared| {
            level.count_lines(cleared, &rules::named("nes").unwrap());
            level.current - start
        });
        assert_eq!(levels, [0, 1, 1, 2], "from level {start}");
    }
}

#[test]
fn the_game_ends_only_when_a_piece_locks_overlapping_the_stack() {
    let mut game = nes("O", [TOWER; 19]);
    assert_eq!(game.play(["96"]).ending(), None);
    assert_eq!(game.play(["1"]).ending(), Some(Ending::BlockOut));
}

#[test]
fn cells_locked_above_the_field_are_discarded() {
    let mut game = nes("T", ["GGG......."; 19]);
    game.tap("cw cw left left left left").land();
    assert_eq!((game.board().len(), game.board()[0].as_str(), game.ending()), (20, "TTT.......", None));
}

#[test]
fn the_transition_score_is_the_score_when_the_level_first_rose() {
    let mut setup = Setup::new(GameKind::new(rules::named("nes").unwrap(), Mode::Marathon), 1);
    setup.pieces = [PieceKind::I].into();
    let mut well = Well::new(&setup, Seat::FIRST, 0, Micros::ZERO);
    well.spawn(&mut Moment::untimed());
    let upright = well.rotation().piece(PieceKind::I, Orientation::East, Cell::new(4, 9));
    let (low, _) = upright.bounds();
    let scores = [(); 6].map(|()| {
        well.set_board(Board::parse(&["GGGGGGGGG."; 4]).unwrap());
        well.place(upright.moved(9 - low.x, -low.y), Spin::None);
        well.stats().transition_score
    });
    assert_eq!(scores, [None, None, Some(4800), Some(4800), Some(4800), Some(4800)]);
}
