//! The solo modes: marathon, sprint, ultra, dig and stages.

use super::*;

fn filled(row: &str) -> usize {
    row.matches('G').count()
}

/// When the first piece first falls, and the length of a tick.
fn speed(mut game: Trial) -> (Vec<u32>, Option<Micros>) {
    let period = game.game().player(Seat::FIRST).tick_period();
    let falls = game.changes(if game.is_ticked() { 150 } else { 1000 }, "", |game| game.well().shown_piece());
    (falls.into_iter().take(1).collect(), period)
}

#[test]
fn the_usual_goals_and_levels() {
    for rules in ["classic", "cycle", "walled", "pivot", "modern", "nes", "arcade"] {
        let usual = |mode| GameKind::new(rules::named(rules).unwrap(), Mode::named(mode).unwrap());
        assert_eq!(usual("marathon").goal, if rules == "modern" { 150 } else { 0 }, "{rules}");
        assert_eq!(usual("marathon").level, u32::from(!["nes", "arcade"].contains(&rules)), "{rules}");
        assert_eq!((usual("sprint").goal, usual("dig").goal, usual("stages").level), (40, 18, 1), "{rules}");
    }
}

#[test]
fn a_game_ends_when_its_lines_are_cleared() {
    for rules in every_rule_set() {
        for mode in ["marathon", "sprint"] {
            let ending = |goal| trial(rules, "O", [FULL; 3]).mode(mode).goal(goal).land().ending();
            let reached = Some(Ending::GoalReached);
            assert_eq!([2, 3, 4, 0].map(ending), [reached, reached, None, None], "{rules} {mode}");
        }
    }
}

#[test]
fn a_sprints_clock_leaves_out_the_countdown_and_stops_at_the_goal() {
    let mut game = modern("O", [FULL]).mode("sprint").goal(1).countdown(1500);
    assert_eq!(game.play(["1500ms", "250ms"]).land().play(["900ms"]).game().clock(), ms(250));
}

#[test]
fn the_level_rises_in_the_races_too() {
    for mode in ["sprint", "ultra"] {
        assert_eq!(modern("O", [FULL; 10]).mode(mode).land().level(), 2, "{mode}");
    }
}

#[test]
fn ultra_ends_after_two_minutes() {
    for rules in every_rule_set() {
        // Flat I pieces pile up slowly enough to last.
        let mut game = trial(rules, &"I".repeat(40), []).mode("ultra").countdown(1500);
        assert_eq!(game.play(["1500ms", "119999ms"]).ending(), None, "{rules}");
        assert_eq!((game.play(["5000ms"]).ending(), game.game().clock()), (Some(Ending::TimeUp), ms(120_000)));
    }
}

#[test]
fn a_key_at_the_last_moment_of_ultra_is_too_late() {
    let mut game = modern(&"I".repeat(40), []).mode("ultra");
    let locks = game.play(["120000ms"]).locks().len();
    assert_eq!(game.land().locks().len(), locks);
}

#[test]
fn dig_shows_up_to_ten_rows_with_one_hole_each_and_never_two_in_line() {
    for rules in every_rule_set() {
        for (goal, rows) in [(18, 10), (4, 4), (0, 10)] {
            let board = trial(rules, "", []).mode("dig").goal(goal).board();
            assert_eq!(board.iter().map(|row| filled(row)).collect::<Vec<_>>(), vec![9; rows], "{rules}");
            assert!(board.windows(2).all(|pair| pair[0] != pair[1]));
        }
    }
}

#[test]
fn dig_tops_up_after_each_lock_until_all_its_rows_have_come() {
    for rules in every_rule_set() {
        for (goal, rows) in [(18, 10), (9, 6)] {
            let mut game = trial(rules, "O", [FULL; 3]).mode("dig").goal(goal);
            game.land();
            assert_eq!(
                (game.well().progress().rows_done(), game.well().board().garbage_rows().len()),
                (3, rows),
                "{rules}"
            );
        }
    }
}

#[test]
fn dig_counts_only_rows_of_garbage() {
    let mut game = modern("O", ["IIIIIIIIII", OPEN_RIGHT]).mode("dig").goal(1);
    assert_eq!((game.land().lines(), game.well().progress().rows_done(), game.ending()), (1, 0, None));
}

#[test]
fn a_dig_can_be_played_to_its_end() {
    let mut well = modern("", []).mode("dig").well().clone();
    while well.ending().is_none() {
        // An upright I in the top row's hole, with what it leaves above swept away.
        let top = well.board().height() as i8 - 1;
        let hole = (0..10).find(|&x| well.board().is_free(Cell::new(x, top))).unwrap();
        well.place(well.rotation().piece(PieceKind::I, East, Cell::new(hole, top + 2)), Spin::None);
        let mut board = well.board().clone();
        board.erase_from(board.garbage_rows().len() as usize);
        well.set_board(board);
    }
    assert_eq!((well.ending(), well.stats().pieces, well.board().height()), (Some(Ending::GoalReached), 18, 0));
}

#[test]
fn stage_n_starts_on_one_row_fewer_of_rubble_and_twelve_at_most() {
    for (stage, rows) in [(1, 0), (2, 1), (13, 12), (40, 12)] {
        assert_eq!(classic("", []).mode("stages").on_level(stage).board().len(), rows);
    }
}

#[test]
fn a_row_of_rubble_is_four_to_eight_cells_full() {
    let rows = (0..20).flat_map(|seed| classic("", []).mode("stages").on_level(13).seed(seed).board());
    let sizes: std::collections::BTreeSet<_> = rows.map(|row| filled(&row)).collect();
    assert_eq!(Vec::from_iter(sizes), [4, 5, 6, 7, 8]);
}

#[test]
fn ten_lines_bring_a_fresh_field_and_keep_the_score() {
    for rules in every_rule_set() {
        let stage = |game: &Trial| game.well().progress().stage().map(|stage| (stage.number, stage.lines_left));
        assert_eq!(stage(trial(rules, "O", [FULL; 9]).mode("stages").land()), Some((1, 1)), "{rules}");

        // The two lines to spare do not count toward the next stage.
        let mut game = trial(rules, "O", [FULL; 12]).mode("stages");
        game.land();
        assert_eq!((stage(&game), game.board().len(), game.lines()), (Some((2, 10)), 1, 12), "{rules}");
        assert!(game.score() > 0 && !game.board()[0].contains('O'), "{rules}");
    }
}

#[test]
fn each_stage_has_the_speed_of_a_level() {
    for rules in every_rule_set() {
        let level = match rules {
            "nes" | "nes-match" => 3,
            "arcade" => 150,
            _ => 4,
        };
        let staged = trial(rules, "O", []).mode("stages").on_level(4);
        assert_eq!(staged.level(), level, "{rules}");
        assert_eq!(speed(staged), speed(trial(rules, "O", []).on_level(level)), "{rules}");
    }
    assert_eq!(arcade("", []).mode("stages").on_level(25).level(), 900);
}

#[test]
fn the_speed_holds_within_a_stage_and_rises_with_the_next() {
    assert_eq!(cycle("OO", [FULL; 9]).mode("stages").land().changes(2000, "", Trial::row), [1000, 2000]);
    assert_eq!(cycle("OO", [FULL; 10]).mode("stages").land().changes(2000, "", Trial::row), [1000, 1900]);
    assert_eq!(arcade("OO", [FULL; 9]).mode("stages").land().level(), 0);
    assert_eq!(classic("OO", [FULL; 10]).mode("stages").land().game().player(Seat::FIRST).tick_period(), Some(ms(25)));
}

#[test]
fn a_first_piece_that_was_placed_in_the_rows_to_dig_plays_on() {
    let game = modern("J", []).mode("dig").with(|setup| setup.board = None).at(6, 9, Orientation::South);
    assert_eq!((game.well().board().fits(game.piece()), game.well().ending()), (false, None));
}
