//! Puzzles, drills, and the perfect-clear finder of practice.

use super::practice::page;
use super::*;
use crate::app::screens::DrillScreen;
use crate::exchange::fumen;
use crate::game::{Board, Well};
use crate::learn::keys::{self, ScriptTiming};
use crate::learn::{course, file};
use crate::store::DrillRecord;
use crate::util::names::Named;

impl Tester {
    fn in_puzzle(id: &str) -> Self {
        let mut tester = Self::at_title("");
        tester.app.screens.open(Route::Puzzle(course::named(id).unwrap().clone()), &mut tester.app.context);
        tester
    }

    fn puzzle_well(&mut self) -> Well {
        self.app.screens.top_as::<PuzzleScreen>().unwrap().well().clone()
    }

    fn has_solved(&mut self, id: &str) -> bool {
        self.does("0ms").app.context.learning.has_solved(id)
    }

    /// With the default keys.
    fn plays_script(&mut self, lines: Vec<String>) {
        for line in lines {
            match line.split_once(' ') {
                Some((time, key)) => {
                    let name = default_key_name(Key::named(key).unwrap());
                    self.does(&format!("+{name} {time} -{name}"))
                }
                None => self.does(&line),
            };
        }
    }

    pub(super) fn builds_drill(&mut self) -> &mut Self {
        let (well, way) = self.app.screens.top_as::<DrillScreen>().unwrap().way().unwrap();
        self.plays_script(keys::script(well, &way, ScriptTiming::INSTANT).unwrap());
        self
    }

    fn drill_way(&mut self) -> Option<usize> {
        Some(self.app.screens.top_as::<DrillScreen>().unwrap().way()?.1.len())
    }

    fn shows(&mut self, text: Text) -> bool {
        let words = crate::ui::learn_words::with_keys(self.app.context.texts.get(text), self.app.context.legend());
        self.says(&words)
    }
}

#[test]
fn a_lesson_shows_itself_and_then_waits_for_the_player() {
    let mut tester = Tester::at_title("");
    tester.does("@title.learn Enter Enter 5000ms");
    assert_eq!(tester.puzzle_well().stats().lines, 1);
    assert_eq!(tester.does("60000ms").puzzle_well().stats().pieces, 0);
    assert!(!tester.has_solved("first-steps-move"));
    assert_eq!(tester.does("Right Right Right Space").title(), "Ochimono - Your first line - Solved");
    // The key that dropped the piece, pressed again at once, skips nothing.
    assert!(tester.does("Space").title().ends_with("Solved"));
    assert_eq!(tester.does("500ms Enter").title(), "Ochimono - Two pieces");

    let mut tester = tester.reopen();
    assert!(tester.has_solved("first-steps-move") && !tester.has_solved("first-steps-two-pieces"));
    assert_eq!(tester.does("@title.learn Enter Enter").title(), "Ochimono - Two pieces");
}

#[test]
fn a_failed_puzzle_can_be_undone_or_begun_again() {
    let mut tester = Tester::in_puzzle("first-steps-three-lines");
    assert!(tester.does("Space Space").says("The pieces ran out at 0 of 3."));
    assert_eq!(tester.does("U").puzzle_well().stats().pieces, 1);
    assert!(tester.does("H H").settle().shows(Text::PuzzleDeadEnd));
    assert_eq!(tester.does("R").puzzle_well().stats().pieces, 0);
    assert!(tester.does("H").says("Each gap has the shape"));
    assert!(tester.does("H").settle().shows(Text::PuzzleStep));
}

#[test]
fn undo_first_returns_a_lowered_piece_to_the_top() {
    let mut tester = Tester::in_puzzle("first-steps-three-lines");
    for placed in [0, 1] {
        let top = tester.puzzle_well().active();
        assert_ne!(tester.does("+Down 400ms -Down").puzzle_well().active(), top);
        let well = tester.does("U").puzzle_well();
        assert_eq!((well.active(), well.stats().pieces), (top, placed));
        tester.does("Space");
    }
}

#[test]
fn a_failure_says_why_and_a_step_under_a_roof_gives_its_keys() {
    assert!(Tester::in_puzzle("stacking-no-holes").does("R X Space").shows(Text::PuzzleMissedHoles));
    assert!(Tester::in_puzzle("first-steps-tunnel").does("H H").settle().says("[←] (hold [↓]) [→] [→] [→] [Space]"));
}

#[test]
fn watching_the_solution_solves_nothing() {
    let mut tester = Tester::in_puzzle("first-steps-upside-down");
    tester.does("Esc @puzzle.show_solution Enter").settle().does("2500ms");
    assert_eq!(tester.puzzle_well().stats().lines, 2);
    assert!(!tester.does("5000ms").has_solved("first-steps-upside-down"));
}

#[test]
fn a_puzzle_is_solved_with_a_pad_alone() {
    let mut tester = Tester::in_puzzle("first-steps-upside-down");
    assert!(tester.does("pad:A pad:A pad:Left pad:Up").has_solved("first-steps-upside-down"));
    assert_eq!(tester.does("500ms pad:A").title(), "Ochimono - What comes next");
}

#[test]
fn a_pattern_deals_only_what_can_be_solved() {
    let mut tester = Tester::at_title("");
    tester.drops("any.puzzle", "board = 'GGGGGG....'\nqueue = '*'\ngoal = 'perfect clear'");
    for _ in 0..5 {
        assert_eq!(tester.settle().puzzle_well().known_pieces(), [PieceKind::I]);
        tester.does("Esc @puzzle.other_pieces Enter");
    }
}

#[test]
fn a_bad_puzzle_file_is_named_with_its_line() {
    let mut tester = Tester::at_title("");
    assert!(
        tester
            .drops("bad.puzzle", "queue = 'T'\ngoal = 'win'")
            .message()
            .starts_with("bad.puzzle: line 2: goal is \"win\"")
    );
}

#[test]
fn a_pasted_link_opens_its_puzzle() {
    let mut tester = Tester::at_title("");
    let link = file::link(&course::named("first-steps-upside-down").unwrap().puzzle);
    tester.pastes(&format!("Try this: <{link}>"));
    assert_eq!(tester.does("X X Left Space").title(), "Ochimono - Upside down - Solved");
}

#[test]
fn a_drill_takes_a_wrong_piece_back_and_keeps_the_rate() {
    let mut tester = Tester::at_title("");
    let before = tester.does("@title.learn Enter PageDown Enter").drill_way();
    tester.does("X X +Left 400ms -Left Space");
    assert!(tester.says("taken back"));
    assert_eq!(tester.drill_way(), before);
    assert!(tester.builds_drill().title().ends_with("Built"));
    let mut refused = 0;
    for _ in 0..12 {
        if tester.does("500ms Enter").drill_way().is_none() {
            assert!(tester.shows(Text::DrillBadBag));
            refused += 1;
            tester.does("500ms Enter");
        }
        tester.builds_drill();
    }
    assert!(refused > 0);
    let record = tester.reopen().does("0ms").app.context.learning.drill("tki");
    assert_eq!(record, DrillRecord { tries: 13, clean: 12, skill: DrillRecord::MOST_SKILL });
}

#[test]
fn the_outline_fades_with_skill_and_returns_after_a_slip() {
    let blocks = |tester: &mut Tester| {
        let items = tester.frame().scene.panels.into_iter().flat_map(|panel| panel.items);
        items.filter(|item| matches!(item, Item::Sprite { .. })).count()
    };
    let mut tester = Tester::at_title("");
    let at_first = blocks(tester.does("@title.learn Enter PageDown Enter"));
    for _ in 0..DrillRecord::MOST_SKILL {
        tester.app.context.learning.note(store::LearningEvent::Drill { id: "tki".into(), clean: true });
    }
    assert_eq!(blocks(&mut tester), at_first - 6 * 4);
    assert_eq!(blocks(tester.does("X X +Left 400ms -Left Space")), at_first);
}

#[test]
fn a_pasted_fumen_is_drilled_page_after_page() {
    let pages = [page(&["OO........", "OOIIII...."], ""), page(&["....T.....", "G..TTT...G"], "")];
    let mut tester = Tester::at_title("");
    tester.does("@title.learn Enter").pastes(&fumen::encode(&pages));
    assert_eq!(tester.builds_drill().title(), "Ochimono - Page 1/2 - Built");
    assert_eq!(tester.does("500ms Enter").builds_drill().title(), "Ochimono - Page 2/2 - Built");
}

#[test]
fn practice_says_when_a_perfect_clear_is_in_sight_and_shows_the_way() {
    let board = Board::parse(&["GGGGGG....", "GGGGGG...."]).ok();
    let mut tester = Tester::launching("", Launch { board, ..launch("modern", "practice", "OOSSSS") });
    let says = |tester: &mut Tester, text: &str| tester.settle().frame().texts.iter().any(|line| line == text);
    assert!(says(&mut tester, "in 2") && tester.does("H").shows(Text::FinderWay));
    assert!(says(tester.does("Right Right Space"), "in 1"));
    assert!(says(tester.does("X Left Space"), "none"));
    assert!(!says(tester.does("P @aim.perfect Right P 1100ms"), "none"));
}

#[test]
fn a_puzzle_or_a_lesson_that_is_left_alone_comes_to_rest() {
    for id in ["first-steps-move", "first-steps-three-lines"] {
        assert_eq!(Tester::in_puzzle(id).does("20000ms").app.deadline(), None, "{id}");
    }
}

#[test]
fn a_puzzles_position_is_copied() {
    let mut tester = Tester::in_puzzle("first-steps-three-lines");
    let copied = crate::exchange::fumen::Fumen::find(&tester.copied()).unwrap();
    assert_eq!(copied.pages[0].board.text(), tester.puzzle_well().board().text());
}
