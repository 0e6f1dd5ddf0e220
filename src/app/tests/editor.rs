//! Making positions and puzzles.

use super::*;
use crate::game::{Cell, GoalKind};
use crate::learn::{Sheet, file};

const OPEN: &str = "@title.make Enter Right Enter 1ms";

impl Tester {
    fn sheet(&mut self) -> Sheet {
        self.app.screens.top_as::<Menu<EditorPage>>().unwrap().page.sheet().clone()
    }

    fn painted(&mut self) -> Vec<String> {
        self.sheet().shown().board.text()
    }

    fn points(&mut self, x: i8, y: i8, action: MouseAction) -> &mut Self {
        self.pixels();
        let place = EditorPage::place_of(Cell::new(x, y), self.app.context.area());
        self.app.handle(Input::Mouse { x: place.x + 4, y: place.y + 4, action });
        self
    }

    /// A row with a gap for an I, and this queue.
    fn with_a_line(queue: &str) -> Self {
        let mut tester = Self::at_title("");
        tester.does(OPEN).points(0, 0, MouseAction::Press).points(5, 0, MouseAction::Drag);
        tester.does("@editor.queue Enter").types(queue).does("Enter");
        tester
    }
}

#[test]
fn a_stroke_of_the_mouse_is_one_step_of_undo() {
    let mut tester = Tester::at_title("");
    tester.does(OPEN).points(0, 0, MouseAction::Press).points(5, 0, MouseAction::Drag).points(5, 0, MouseAction::Move);
    assert_eq!(tester.points(2, 0, MouseAction::Secondary).painted(), ["GG.GGG...."]);
    assert_eq!(tester.does("U").painted(), ["GGGGGG...."]);
    assert_eq!(tester.does("U").painted(), [""; 0]);
    assert_eq!(tester.does("Y Y").painted(), ["GG.GGG...."]);
}

#[test]
fn a_pad_paints_in_colour_mirrors_and_shifts() {
    let mut tester = Tester::at_title("");
    tester.does(OPEN).does("pad:Down pad:A pad:A pad:Right pad:LB pad:A pad:Up pad:A pad:B");
    assert_eq!(tester.painted(), [".L........", "GL........"]);
    tester.does("@editor.mirror pad:A @editor.shift pad:Right @editor.slide pad:Left");
    assert_eq!(tester.painted(), [".......J..", ".......JG.", ".........."]);
    assert_eq!(tester.does("pad:LT pad:LT pad:LT").painted(), [".L........", "GL........"]);
}

#[test]
fn unsaved_work_is_there_after_the_window_has_closed() {
    let mut tester = Tester::with_a_line("t,*p2");
    let sheet = tester.sheet();
    assert_eq!((tester.reopen().does(OPEN).sheet(), sheet.queue.as_str()), (sheet.clone(), "T,*p2"));
}

#[test]
fn work_is_saved_soon_with_no_further_event() {
    let mut tester = Tester::at_title("[display]\nscenery = \"off\"");
    tester.does(OPEN).does("500ms").points(0, 0, MouseAction::Press).does("3000ms").store().catch_up();
    assert_eq!(store::read_sheet(&tester.store().folders).unwrap(), Some(tester.sheet()));
}

#[test]
fn the_cursor_does_not_carry_on_a_stroke_of_the_mouse() {
    let mut tester = Tester::at_title("");
    tester.does(OPEN).does("@editor.paint Enter").points(5, 0, MouseAction::Press);
    assert_eq!(tester.does("Up Right").painted(), [".....G...."]);
}

#[test]
fn a_look_at_a_saved_puzzle_leaves_other_work_as_it_was() {
    let mut tester = Tester::with_a_line("T");
    let work = tester.sheet();
    let puzzle = crate::learn::course::named("first-steps-move").unwrap().puzzle.clone();
    tester.does("Esc").store().catch_up();
    tester.app.screens.open(Route::Editor(Some(puzzle)), &mut tester.app.context);
    assert!(tester.does("1ms").message().starts_with("Undo brings back") && tester.sheet() != work);
    assert_eq!(tester.reopen().does(OPEN).sheet(), work);
}

#[test]
fn a_puzzle_is_saved_only_if_it_can_be_solved() {
    let mut tester = Tester::with_a_line("S");
    tester.does("@choose.goal Right").settle().does("@make.save Enter");
    assert_eq!(tester.message(), "This puzzle has no solution.");
    tester.does("@editor.queue Enter").types("SI").does("Enter").settle();
    tester.does("@make.save Enter").types("One / line").saves("Enter");
    let saved = store::read_puzzle_file(&tester.home.path().join("puzzles/one-line.puzzle")).unwrap();
    assert_eq!(
        (saved.goal.unwrap().kind, saved.solution.len(), saved.words.title.as_str()),
        (GoalKind::Lines, 1, "One / line")
    );
    assert!(tester.does("Enter").message().contains("Press again"));

    tester.does("Esc Esc @title.learn Enter PageUp Down Enter C Right Right Right Space");
    assert_eq!(tester.title(), "Ochimono - One / line - Solved");
    assert_eq!(tester.does("500ms Esc E 1ms").sheet().queue, "SI");
}

#[test]
fn the_players_own_solution_is_the_one_that_is_saved() {
    let mut tester = Tester::with_a_line("OOI");
    tester.does("@choose.goal Right @setting.try Enter Right Right Space Right Right Right Right Space 500ms Enter");
    tester.does("@make.save Enter").types("Mine").saves("Enter");
    assert_eq!(store::read_puzzle_file(&tester.home.path().join("puzzles/mine.puzzle")).unwrap().solution.len(), 2);
}

#[test]
fn a_position_with_pages_opens_in_practice() {
    let mut tester = Tester::with_a_line("TIO");
    tester.does("@short.hold Right @editor.add_page Enter @editor.comment Enter").types("Now the T").does("Enter");
    let link = tester.copied();
    let pages = crate::exchange::fumen::Fumen::find(&link).unwrap().pages;
    assert_eq!(Vec::from_iter(pages.iter().map(|page| page.comment.as_str())), ["#Q=[I](T)IO", "Now the T"]);
    tester.does("@make.save Enter").types("Start").saves("Enter");
    let path = tester.home.path().join("puzzles/start").with_extension(file::EXTENSION);
    tester.app.handle(Input::Dropped(path));
    let well = tester.game().unwrap().well(Seat::FIRST);
    assert_eq!(
        (well.board().text(), PieceKind::spell(well.known_pieces()[..4].to_vec())),
        (vec!["GGGGGG....".into()], "ITIO".into())
    );
}

#[test]
fn the_first_versions_of_the_sheet_and_of_what_was_learned_are_read_whole() {
    let home = Tester::home_with("");
    let fixtures = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v2");
    for name in ["editor.json", "learning.jsonl"] {
        std::fs::copy(fixtures.join(name), home.path().join(name)).unwrap();
    }
    let mut tester = Tester::open(home, Route::Title);
    assert_eq!(tester.does(OPEN).sheet().to_json(), std::fs::read_to_string(fixtures.join("editor.json")).unwrap());
    let learning = &tester.app.context.learning;
    assert!(learning.has_solved("first-steps-move"));
    assert_eq!(learning.drill("tki"), store::DrillRecord { tries: 2, clean: 1, skill: 1 });
}
