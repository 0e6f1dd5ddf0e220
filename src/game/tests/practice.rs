//! Practice: undo, redo and edits.

use super::*;

fn practice<const N: usize>(rules: &str, pieces: &str, rows: [&str; N]) -> Trial {
    trial(rules, pieces, rows).mode("practice")
}

/// All that an undo restores.
fn position(game: &Trial) -> impl PartialEq + std::fmt::Debug + use<> {
    let well = game.well();
    (game.board(), game.piece(), game.queue(), well.held(), well.is_hold_used(), *well.stats(), well.chain())
}

/// Taps a key in no time, so that no tick moves the piece.
fn press<'a>(game: &'a mut Trial, key: &str) -> &'a mut Trial {
    game.play([&format!("0ms {key}"), "0ms"])
}

fn board<const N: usize>(rows: [&str; N]) -> Edit {
    Edit::Board(Board::parse(&rows).unwrap().into())
}

fn queue(hold: Option<PieceKind>, pieces: &str) -> Edit {
    Edit::Queue { hold, pieces: PieceKind::parse_all(pieces).unwrap() }
}

#[test]
fn the_level_never_rises() {
    assert_eq!(practice("modern", "O", [FULL; 10]).on_level(3).land().level(), 3);
}

#[test]
fn undo_takes_back_a_lock_and_redo_restores_it() {
    for rules in every_rule_set() {
        let mut game = practice(rules, "", [FULL]);
        let before = position(&game);
        let after = position(game.tap("cw left").land());
        assert_eq!((position(press(&mut game, "undo")), game.locks().len()), (before, 0), "{rules}");
        assert_eq!((position(press(&mut game, "redo")), game.locks().len()), (after, 1), "{rules}");
    }
}

#[test]
fn undoing_to_the_start_restores_the_hold_and_the_randomizer() {
    let (mut game, mut fresh) = (practice("modern", "", []), practice("modern", "", []));
    game.tap("hold drop drop drop undo undo undo");
    for _ in 0..8 {
        assert_eq!(position(&game), position(&fresh));
        game.land();
        fresh.land();
    }
}

#[test]
fn another_lock_ends_the_chance_to_redo() {
    let mut game = practice("modern", "OOO", []);
    assert_eq!(game.tap("drop drop undo undo left drop redo").board(), ["...OO....."; 2]);
}

#[test]
fn with_nothing_to_restore_undo_and_redo_do_nothing() {
    let mut game = practice("modern", "TI", []);
    let before = position(game.tap("hold left"));
    assert_eq!(position(game.tap("undo redo")), before);
}

#[test]
fn a_redo_with_nothing_to_restore_does_not_cut_a_clear_short() {
    let mut game = practice("classic", "OO", []);
    assert_eq!(press(game.play(["35 down"]), "redo").changes(20, "", Trial::has_piece), [15]);
}

#[test]
fn an_undo_in_the_middle_of_a_clear_takes_back_that_lock() {
    for rules in ["classic", "nes", "arcade"] {
        let mut game = practice(rules, "OT", [FULL]);
        let before = position(&game);
        while game.has_piece() {
            game.step("down");
        }
        assert_eq!(position(press(&mut game, "undo")), before, "{rules}");
    }
}

#[test]
fn the_clock_runs_on_through_an_undo() {
    assert_eq!(practice("modern", "", []).play(["300ms drop", "200ms undo"]).game().clock(), ms(500));
}

#[test]
fn undo_brings_a_lost_game_back() {
    for rules in every_rule_set() {
        let mut game = practice(rules, "", [TOWER; 12]);
        while game.ending().is_none() {
            game.land();
        }
        let locks = game.locks().len();
        press(game.play(["5000ms"]), "undo");
        assert_eq!((game.ending(), game.locks().len()), (None, locks - 1), "{rules}");
        assert!(game.game().deadline().unwrap() > game.game().now(), "{rules}");
    }
}

#[test]
fn a_key_tapped_after_the_end_does_not_move_the_piece_that_undo_brings_back() {
    let mut game = practice("classic", "O", [TOWER; 19]);
    game.land().tap("left");
    assert_eq!(game.tap("undo").column(), 4);
}

#[test]
fn other_modes_ignore_undo_and_edits() {
    assert_eq!(modern("O", []).tap("drop undo").edit(board([])).board(), ["....OO...."; 2]);
}

#[test]
fn cells_can_be_painted_and_erased() {
    let mut game = practice("modern", "O", ["GG........"]);
    game.edit(Edit::Cell(Cell::new(0, 0), None)).edit(Edit::Cell(Cell::new(9, 0), Some(Block::Piece(PieceKind::T))));
    assert_eq!(game.edit(Edit::Cell(Cell::new(-1, 99), Some(Block::Garbage))).board(), [".G.......T"]);
}

#[test]
fn an_edit_stays_when_the_next_lock_is_undone_and_ends_the_chance_to_redo() {
    assert_eq!(practice("modern", "", []).edit(board([TOWER])).tap("drop undo").board(), [TOWER]);
    assert_eq!(practice("modern", "", []).tap("drop undo").edit(board([TOWER])).tap("redo").board(), [TOWER]);
}

#[test]
fn blocks_that_appear_under_the_piece_lift_it() {
    let mut game = practice("modern", "O", []).at(4, 2, North);
    assert_eq!((game.edit(board([TOWER; 6])).row(), game.ending()), (6, None));
}

#[test]
fn an_edit_that_leaves_no_room_ends_the_game_and_the_next_revives_it() {
    let mut game = practice("modern", "O", []);
    assert_eq!(game.edit(board([TOWER; 40])).ending(), Some(Ending::PushOut));
    assert_eq!(game.edit(board([])).cells(), guideline_cells('O', 0, (4, 19)));
}

#[test]
fn a_new_queue_starts_with_the_piece_in_play() {
    let mut game = practice("modern", "", []);
    game.edit(queue(Some(PieceKind::L), "SZSZSZ"));
    assert_eq!((game.queue(), game.well().held()), ("SZSZSZ".into(), Some(PieceKind::L)));
}

#[test]
fn a_queue_that_is_set_in_the_countdown_is_dealt() {
    let mut game = practice("modern", "", []).countdown(500);
    game.edit(queue(Some(PieceKind::L), "SZSZSZ")).play(["500ms"]);
    assert_eq!((game.queue(), game.well().held()), ("SZSZSZ".into(), Some(PieceKind::L)));
}

#[test]
fn without_gravity_a_piece_hangs_until_it_is_dropped() {
    for rules in every_rule_set() {
        let mut game = practice(rules, "O", []);
        let spawned = game.cells();
        assert_eq!(game.edit(Edit::Gravity(None)).play(["30000ms"]).cells(), spawned, "{rules}");
        assert_eq!(game.land().last_lock().piece.bottom(), 0, "{rules}");
    }
}

#[test]
fn gravity_that_comes_back_makes_up_for_nothing() {
    for (rules, interval) in [("modern", 793), ("cycle", 900), ("pivot", 480)] {
        let mut game = practice(rules, "O", []);
        game.edit(Edit::Gravity(None)).play(["30000ms"]).edit(Edit::Gravity(Some(2)));
        assert_eq!(game.changes(interval, "", Trial::row), [interval], "{rules}");
    }
}

#[test]
fn undo_leaves_the_gravity_as_it_is() {
    assert_eq!(practice("modern", "", []).land().edit(Edit::Gravity(Some(7))).tap("undo").level(), 7);
}
