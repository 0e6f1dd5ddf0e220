//! The three small rule sets: `cycle`, `walled` and `pivot`.

use super::*;

/// The time from a piece's first fall to its second.
fn fall_interval(game: &mut Trial) -> u32 {
    let falls = game.changes(if game.is_ticked() { 60 } else { 2000 }, "", |game| game.well().active());
    falls[1] - falls[0]
}

#[test]
fn each_has_one_preview_and_no_hold_ghost_or_delay() {
    for rules in ["cycle", "walled", "pivot"] {
        let mut game = trial(rules, "OTI", [FULL]);
        assert_eq!((game.tap("hold").queue(), game.well().ghost()), ("OT".into(), None), "{rules}");
        game.land();
        assert_eq!((game.queue(), game.lines(), game.game().now()), ("TI".into(), 1, game.last_lock().at), "{rules}");
    }
}

#[test]
fn cycle_and_walled_deal_classics_pieces_into_the_top_row() {
    for (rules, top) in [("cycle", 19), ("walled", 20)] {
        for kind in ["I", "O", "T", "S", "Z", "J", "L"] {
            let (mut game, mut original) = (trial(rules, kind, []), classic(kind, []));
            let lower = original.piece().top() - top;
            for _ in 0..4 {
                assert_eq!(game.cells(), cells_of(original.piece().moved(0, -lower)), "{rules} {kind}");
                game.tap("cw");
                original.tap("cw");
            }
        }
    }
}

#[test]
fn the_game_ends_when_a_new_piece_does_not_fit() {
    assert_eq!(cycle("OO", [TOWER; 17]).land().ending(), Some(Ending::BlockOut));
    assert_eq!(walled("OO", [TOWER; 18]).land().ending(), Some(Ending::BlockOut));
    assert_eq!(cycle("OO", [TOWER; 16]).land().ending(), None);
}

#[test]
fn the_game_ends_when_a_cell_stays_above_the_top_row() {
    // An upright I reaches one row above the place where it lay flat.
    assert_eq!(cycle("I", [".........G"; 17]).tap(I_DOWN_THE_RIGHT).ending(), Some(Ending::LockOut));
    assert_eq!(cycle("I", [".........G"; 16]).tap(I_DOWN_THE_RIGHT).ending(), None);
}

#[test]
fn cycle_falls_every_second_and_locks_when_a_fall_is_blocked() {
    assert_eq!(cycle("O", []).changes(3000, "", Trial::row), [1000, 2000, 3000]);
    assert_eq!(cycle("O", []).play(["19000ms"]).last_lock().at, ms(19_000));
}

#[test]
fn cycle_gets_ten_milliseconds_faster_with_each_line() {
    // The fall that was already scheduled keeps its time.
    assert_eq!(cycle("OO", [FULL; 3]).land().changes(2000, "", Trial::row), [1000, 1970]);
}

#[test]
fn cycle_starts_over_instead_of_going_under_a_hundred_milliseconds() {
    assert_eq!(fall_interval(cycle("OO", [FULL; 10]).on_level(9).land()), 100);
    assert_eq!(fall_interval(cycle("OO", [FULL; 11]).on_level(9).land()), 1000);
    assert_eq!(fall_interval(cycle("OO", [FULL; 12]).on_level(9).land()), 990);
}

#[test]
fn cycle_acts_once_for_each_press() {
    assert_eq!(cycle("T", []).changes(900, "left", Trial::column), [0]);
    assert_eq!(cycle("T", []).changes(900, "cw", Trial::facing), [0]);
    assert_eq!(cycle("T", []).changes(900, "down", Trial::row), [0]);
    assert_eq!(cycle("T", []).tap("ccw flip").facing(), North);
}

#[test]
fn a_drop_locks_at_once_and_does_not_move_the_schedule() {
    for (rules, next_fall) in [("cycle", 700), ("pivot", 200)] {
        let mut game = trial(rules, "OO", []);
        let lock = game.play(["300ms"]).tap("drop").last_lock();
        assert_eq!((lock.at, lock.piece.bottom(), game.score()), (ms(300), 0, 0), "{rules}");
        assert_eq!(game.changes(next_fall, "", Trial::row), [next_fall], "{rules}");
    }
}

#[test]
fn cycle_scores_lines_squared_and_the_others_a_point_a_line() {
    assert_eq!(cycle("O", [FULL; 3]).land().score(), 900);
    assert_eq!(walled("O", [FULL; 3]).land().score(), 3);
    assert_eq!(pivot("O", [FULL; 3]).land().score(), 3);
}

#[test]
fn the_starting_level_sets_the_speed() {
    let intervals = [
        ("cycle", [(1, 1000), (4, 700), (10, 100), (30, 100)]),
        ("walled", [(1, 30), (4, 21), (10, 3), (30, 3)]),
        ("pivot", [(1, 500), (4, 440), (23, 60), (30, 60)]),
    ];
    for (rules, by_level) in intervals {
        for (level, interval) in by_level {
            assert_eq!(fall_interval(&mut trial(rules, "O", []).on_level(level)), interval, "{rules} {level}");
        }
    }
}

#[test]
fn walled_ticks_every_twenty_milliseconds() {
    assert_eq!(walled("O", []).play(["1019ms"]).game().player(Seat::FIRST).ticks(), Some(50));
}

#[test]
fn walled_falls_on_every_thirtieth_tick_of_the_game() {
    assert_eq!(walled("O", []).changes(60, "", Trial::row), [30, 60]);
    let mut game = walled("OO", [TOWER; 17]);
    game.tap("left left left left down down down").land();
    let ticks = game.game().player(Seat::FIRST).ticks().unwrap() as u32;
    assert_eq!(game.changes(30, "", Trial::row), [30 - ticks % 30]);
}

#[test]
fn walled_never_speeds_up() {
    assert_eq!(fall_interval(walled("OO", [FULL; 15]).land()), 30);
}

#[test]
fn walled_locks_in_the_tick_in_which_the_piece_lands() {
    assert_eq!(walled("O", []).play(["570"]).last_lock().tick, Some(19 * 30));
    assert_eq!(walled("O", ["...G......"; 19]).play(["1 left"]).last_lock().tick, Some(1));
}

#[test]
fn walled_applies_the_key_before_gravity() {
    // After the fall, the shift would be blocked.
    assert_eq!(walled("O", ["...G......"; 19]).play(["29", "1 left"]).last_lock().piece.bottom(), 19);
}

#[test]
fn walled_applies_only_the_last_key_of_a_tick() {
    assert_eq!(walled("O", []).play(["2ms left", "2ms", "2ms left", "14ms"]).column(), 3);
    let mut game = walled("T", []);
    game.play(["2ms left", "2ms ccw", "16ms"]);
    assert_eq!((game.column(), game.facing()), (3, West));
}

#[test]
fn walled_repeats_a_held_key_after_twelve_ticks_and_then_every_two() {
    assert_eq!(walled("O", []).changes(17, "right", Trial::column), [1, 13, 15, 17]);
    assert_eq!(walled("O", []).changes(17, "down", Trial::row), [1, 13, 15, 17]);
}

#[test]
fn pivot_turns_every_piece_about_its_centre_cell() {
    let pictures = [
        ("I", [".####", "....."]),
        ("T", [".###.", "..#.."]),
        ("J", [".###.", "...#."]),
        ("L", [".###.", ".#..."]),
        ("Z", [".##..", "..##."]),
        ("S", ["..##.", ".##.."]),
        ("O", [".##..", ".##.."]),
    ];
    for (kind, rows) in pictures {
        let filled = |(row, y): (&'static str, i8)| row.match_indices('#').map(move |(x, _)| (x as i8 - 2, y));
        let mut shape: Vec<_> = rows.into_iter().zip([0, -1]).flat_map(filled).collect();
        let mut game = pivot(kind, []);
        for _ in 0..4 {
            assert_eq!(game.cells(), sorted(shape.iter().map(|(x, y)| (4 + x, 22 + y))), "{kind}");
            game.tap("cw");
            shape.iter_mut().for_each(|cell| *cell = (cell.1, -cell.0));
        }
    }
}

#[test]
fn pivot_has_half_turns_but_no_kicks() {
    assert_eq!(pivot("T", []).tap("flip").facing(), South);
    assert_eq!(pivot("T", []).tap("ccw left left left left cw").facing(), West);
}

#[test]
fn pivot_locks_when_a_fall_is_blocked() {
    assert_eq!(pivot("I", []).play(["11500ms"]).last_lock().at, ms(23 * 500));
}

#[test]
fn pivot_gets_twenty_milliseconds_faster_every_ten_points() {
    assert_eq!(fall_interval(pivot("OO", [FULL; 9]).land()), 500);
    assert_eq!(fall_interval(pivot("OO", [FULL; 10]).land()), 480);
    assert_eq!(fall_interval(pivot("OO", [FULL; 20]).land()), 460);
}

#[test]
fn pivot_follows_the_players_handling() {
    let game = || pivot("I", []).handling(|handling| (handling.das_ms, handling.arr_ms) = (100, 10));
    assert_eq!(game().changes(200, "left", Trial::column), [0, 100, 110]);
    assert_eq!(game().play(["500ms down"]).row(), 22 - 20);
}

#[test]
fn pivot_ends_when_a_cell_is_in_the_margin_after_the_clear() {
    let mut rows = [TOWER; 22];
    assert_eq!(pivot("I", rows).land().ending(), Some(Ending::LockOut));
    rows[21] = FULL;
    assert_eq!(pivot("II", rows).land().ending(), None);
}
