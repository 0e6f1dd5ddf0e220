//! Practice: positions, their undo, and fumens.

use super::*;
use crate::exchange::fumen::{self, Page};
use crate::game::{Board, Cell, Orientation, TooLong, rotation};

pub(super) fn page(rows: &[&str], comment: &str) -> Page {
    Page { board: Board::parse(rows).unwrap(), piece: None, locks: true, comment: comment.into() }
}

fn three_pages() -> String {
    fumen::encode(&[page(&["G........."], "one"), page(&["GG........"], "two"), page(&["GGG......."], "three")])
}

impl Tester {
    /// One stroke along the floor of Modern's field.
    fn paint(&mut self, columns: std::ops::RangeInclusive<i32>) -> &mut Self {
        self.pixels();
        for (column, action) in [(columns.start(), MouseAction::Press), (columns.end(), MouseAction::Drag)] {
            self.app.handle(Input::Mouse { x: 496 + 32 * column, y: 730, action });
        }
        self
    }

    fn set_queue(&mut self, letters: &str) -> &mut Self {
        self.does("Esc @tool.queue Enter").types(letters).does("Enter Esc")
    }

    fn rows(&self) -> Vec<String> {
        self.game().unwrap().well(Seat::FIRST).board().text()
    }

    fn in_sight(&self) -> String {
        PieceKind::spell(self.game().unwrap().well(Seat::FIRST).pieces_in_sight())
    }
}

#[test]
fn practice_paints_undoes_and_sets_its_queue() {
    let mut tester = Tester::playing("modern", "practice", "");
    tester.paint(0..=3).paint(1..=1).does("Esc @tool.gravity Left Esc").set_queue("o?i");
    tester.does("Left Right 60000ms Space Space U U Y");
    assert_eq!(tester.rows(), ["....OO....", "G.GGOO...."]);
}

#[test]
fn a_restart_returns_to_the_painted_board_and_the_queue_also_after_continue() {
    let mut tester = Tester::playing("modern", "practice", "");
    tester.paint(0..=2).set_queue("SSZZTTO").does("C Space Space R");
    assert_eq!((tester.rows(), tester.in_sight()), (vec!["GGG.......".into()], "SSZZTT".into()));
    tester.does("Space R Space");
    let mut tester = tester.reopen();
    tester.does("Enter R");
    assert_eq!((tester.rows(), tester.in_sight()), (vec!["GGG.......".into()], "SSZZTT".into()));
}

#[test]
fn a_restart_goes_to_the_latest_position_that_has_not_been_undone() {
    let mut tester = Tester::playing("modern", "practice", "");
    tester.set_queue("OIT").does("Space").paint(0..=0).does("Space R");
    assert_eq!((tester.rows(), &tester.in_sight()[..2]), (vec!["....OO....".into(), "G...OO....".into()], "IT"));
    assert!(Tester::playing("modern", "practice", "").paint(0..=2).does("U R").rows().is_empty());
}

#[test]
fn undo_after_a_restart_leads_back_past_a_stray_edit() {
    let mut tester = Tester::playing("modern", "practice", "");
    tester.paint(0..=2).set_queue("OIT").does("Space Space").paint(9..=9).does("R R U");
    assert_eq!((tester.rows(), &tester.in_sight()[..3]), (vec!["GGG.......".into()], "OIT"));
    assert_eq!(tester.does("Esc @tool.clear Enter Esc R U").rows(), ["GGG......."]);
}

#[test]
fn a_restart_keeps_the_held_piece_when_the_queue_has_run_out() {
    let mut tester = Tester::at_title("");
    tester.pastes(&fumen::encode(&[page(&[], "#Q=[S](T)")])).does("Space Space").paint(0..=0).does("R");
    assert_eq!(tester.game().unwrap().well(Seat::FIRST).held(), Some(PieceKind::S));
}

#[test]
fn a_page_inherits_no_pieces_and_the_last_one_does_not_turn() {
    let mut tester = Tester::at_title("");
    tester.pastes(&fumen::encode(&[page(&[], "#Q=[S](T)TTTTTTT"), page(&["G........."], "plain")]));
    let in_sight = tester.does("PageDown").in_sight();
    assert!(tester.game().unwrap().well(Seat::FIRST).held().is_none() && !in_sight.starts_with("TTT"));
    assert_eq!(tester.does("PageDown").in_sight(), in_sight);
    assert!(tester.does("U").rows().is_empty());
}

#[test]
fn a_replay_shows_a_position_before_its_first_key() {
    let mut tester = Tester::playing("modern", "practice", "");
    tester.pastes(&three_pages()).does("Space R").history();
    let replay = store::read_replay(&tester.store().folders.replay_files()[0]).unwrap().replay;
    let timeline = crate::replay::Timeline::open(replay).unwrap();
    assert_eq!(timeline.seek(Micros::ZERO).game.well(Seat::FIRST).board().text(), ["G........."]);
}

#[test]
fn each_kind_of_edit_is_one_step_of_undo_and_redo() {
    let mut tester = Tester::playing("modern", "practice", "TIOLJS");
    let edits: [fn(&mut Tester) -> &mut Tester; 6] = [
        |tester| tester.paint(0..=2),
        |tester| tester.set_queue("ZZZZZZZZZZZZZZZZ"),
        |tester| tester.does("Space"),
        |tester| tester.does("Esc @tool.clear Enter Esc"),
        |tester| tester.pastes(&three_pages()),
        |tester| tester.does("PageDown"),
    ];
    let state = |tester: &mut Tester| {
        let page = tester.game().unwrap().player(Seat::FIRST).fumen_page().map(|page| page.number);
        (tester.rows(), tester.in_sight(), page)
    };
    let mut states = vec![state(&mut tester)];
    states.extend(edits.map(|edit| state(edit(&mut tester))));
    states.iter().rev().skip(1).for_each(|before| assert_eq!(state(tester.does("U")), *before));
    states.iter().skip(1).for_each(|after| assert_eq!(state(tester.does("Y")), *after));
    assert_eq!(tester.recorded().locks(Seat::FIRST).len(), 1, "undoing an edit takes no lock back");
}

#[test]
fn a_game_with_an_edit_is_kept_but_its_restarts_are_not() {
    let mut tester = Tester::playing("modern", "practice", "");
    tester.paint(0..=1).paint(2..=2).does("R Space R R").history();
    let kept = tester.store().folders.replay_files();
    assert_eq!(kept.len(), 1);
    let game = store::read_replay(&kept[0]).unwrap().replay.play().unwrap();
    assert_eq!(game.game().well(Seat::FIRST).board().text(), ["GGG......."]);
}

#[test]
fn a_fumen_is_pasted_paged_through_and_copied() {
    let pages = [page(&["GGG....GGG"], ""), page(&["ZZ.......I"], "#Q=[T](S)OLJIZ")];
    let mut tester = Tester::at_title("");
    assert!(tester.pastes("not a fumen").message().contains("v115@"));
    assert_eq!(fumen::decode(&tester.pastes(&fumen::encode(&pages)).does("PageDown").copied()).unwrap(), pages[1..]);
}

#[test]
fn a_fumen_keeps_its_pages_and_its_comment_through_continue_and_restart() {
    for mut tester in [Tester::at_title(""), Tester::playing("modern", "practice", "")] {
        let before = tester.pastes(&three_pages()).does("PageDown").pixels_without_scenery();
        let mut tester = tester.reopen();
        assert!(
            tester.does("Enter Enter").pixels_without_scenery() == before,
            "the picture is not the one that was left"
        );
        assert_eq!(tester.does("R PageDown").rows(), ["GGG......."]);
    }
}

#[test]
fn pages_that_do_not_lock_deal_nothing() {
    assert!(Tester::at_title("").pastes("v115@vhDWem2Vf2uBTtB").in_sight().starts_with("JO"));
}

#[test]
fn a_position_waits_for_the_first_key() {
    let tall = fumen::encode(&[page(&["GGGGGGGGG."; 20], "")]);
    let in_marathon =
        Launch { fumen: fumen::Fumen::find(&tall).ok().map(Arc::new), ..launch("modern", "marathon", "") };
    for (mut tester, is_pasted) in [(Tester::launching("", in_marathon), false), (Tester::at_title(""), true)] {
        if is_pasted {
            tester.pastes(&tall);
        }
        assert_eq!(
            (tester.does("9000ms Esc Esc 19000ms").game().unwrap().now(), tester.app.deadline()),
            (Micros::ZERO, None)
        );
        assert!(tester.does("X 3000ms").game().unwrap().is_over());
    }
}

#[test]
fn a_long_comment_is_wrapped_whole_in_every_theme() {
    let comments =
        ["Tuck the J under the overhang, then spin. ".repeat(9), "W".repeat(200), "落ち物を積みます。".repeat(25)];
    for (comment, theme) in comments.iter().flat_map(|comment| ["paper", "midnight"].map(|theme| (comment, theme))) {
        for rules in ["modern", "classic"] {
            let mut tester = Tester::launching(&format!("display.theme = '{theme}'"), launch(rules, "practice", ""));
            tester.pastes(&fumen::encode(&[page(&[], ""), page(&[], comment)])).does("PageDown").pixels();
            assert_eq!(tester.does("1ms").frame().overflows, [""; 0]);
            assert_eq!(tester.frame_at(PixelSize { width: 576, height: 832 }).overflows, [""; 0]);
        }
    }
}

#[test]
fn turning_pages_without_end_never_makes_a_file_that_cannot_be_read() {
    let piece = Some(rotation::SRS.piece(PieceKind::O, Orientation::North, Cell::new(4, 0)));
    let pages = [vec![page(&["G........."], ""); 2], vec![Page { piece, ..page(&[], "") }; 1000]].concat();
    let mut tester = Tester::at_title("");
    tester.pastes(&fumen::encode(&pages));
    for key in ["PageDown", "PageUp"].into_iter().cycle().take(4401) {
        tester.key_with(key, true, &[]);
    }
    let mut tester = tester.reopen();
    assert_eq!(tester.does("Enter").game().unwrap().player(Seat::FIRST).fumen_page().unwrap().number, 1);
    let kept = tester.store().folders.replay_files();
    assert_eq!(kept.len(), 1);
    assert!(store::read_replay(&kept[0]).unwrap().replay.play().is_ok());
}

#[test]
fn a_game_that_reaches_the_limit_of_entries_ends_there() {
    let mut session = Session::new(launch("modern", "marathon", "").setup());
    (0..TooLong::MOST_ENTRIES - 1001).for_each(|_| session.enter(Seat::FIRST, crate::game::Change::Mark));
    let header = crate::replay::Header::new(session.game().setup().clone(), 0);
    let take_over = super::launch::TakeOver { header, session };
    let mut tester = Tester::open(Tester::home_with(""), Route::TakeOver(Box::new(take_over)));
    assert!(tester.does("1000ms Left").message().contains("limit"));
    assert_eq!(tester.does("600ms").selected_row(), "result.new_game");
}

#[test]
fn an_undone_piece_waits_for_a_key_however_fast_it_falls() {
    let kind = GameKind { level: 19, ..GameKind::new(rules::named("nes").unwrap(), Mode::Practice) };
    let mut tester = Tester::launching("", Launch::new(kind));
    let pieces = |tester: &mut Tester| tester.game().unwrap().well(Seat::FIRST).stats().pieces;
    let before = pieces(tester.does("4000ms"));
    assert_eq!(pieces(tester.does("U 5000ms")), before - 1);
    assert!(pieces(tester.does("Left 1500ms")) >= before);
}
