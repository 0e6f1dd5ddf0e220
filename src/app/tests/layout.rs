//! Walks through every screen in every theme and language. A text that overflows is listed.
//!
//! With `OCHIMONO_PICTURES=folder,1280,800` it also saves each screen at that size, to be looked at.

use std::collections::BTreeSet;

use super::*;
use crate::bot::can_play;
use crate::game::{Board, Contest};
use crate::run::Opponent;
use crate::settings::AUTO;
use crate::util::names::Named;

struct Tour {
    settings: String,
    name: String,
    overflows: BTreeSet<String>,
}

impl Tour {
    fn check(&mut self, tester: &mut Tester) {
        // The pixel font is rounded up to a crisp size on a Steam Deck's screen.
        for frame in [tester.frame(), tester.frame_at(PixelSize { width: 1280, height: 800 })] {
            self.overflows.extend(frame.overflows.into_iter().map(|text| format!("{}: {text}", self.name)));
        }
    }

    fn visit(&mut self, screen: &str, tester: &mut Tester) {
        self.check(tester);
        if let Ok(request) = std::env::var("OCHIMONO_PICTURES")
            && let [folder, width, height] = request.split(',').collect::<Vec<_>>()[..]
        {
            let picture = tester.picture(width.parse().unwrap(), height.parse().unwrap());
            std::fs::write(format!("{folder}/{}-{screen}.png", self.name), crate::gfx::png(&picture).unwrap()).unwrap();
        }
    }

    /// Every row of a menu, round to the first again, and `values` of the values of each.
    fn browse(&mut self, screen: &str, tester: &mut Tester, values: usize) {
        self.visit(screen, tester);
        let first = tester.selected_row();
        for _ in 0..MOST_ROWS {
            (0..values).for_each(|_| self.check(tester.does("Right")));
            (0..values).for_each(|_| self.check(tester.does("Left")));
            self.check(tester.does("Down"));
            if tester.selected_row() == first {
                return;
            }
        }
        panic!("the rows of {screen} never come round to {first}");
    }

    fn menus(&mut self) {
        let tester = &mut Tester::at_title(&self.settings);
        self.browse("title", tester, 0);
        self.browse("choose", tester.does("@title.all_games Enter"), rules::all().len().max(Mode::VARIANTS.len()));
        self.browse("choose-versus", tester.does("Esc Enter @choose.mode Left"), Opponent::offered().len() + 2);
        let after_cycle = &mut Tester::at_title(&format!("{}\n[last_game]\nrules = \"cycle\"", self.settings));
        after_cycle.does("@title.all_games Enter @choose.variant @choose.rules");
        self.browse("choose-small", after_cycle, rules::all().len());
        self.visit("records-empty", tester.does("Esc @title.records Enter"));
        self.visit("replays-empty", tester.does("Esc @title.replays Enter"));
        self.browse("settings", tester.does("Esc @title.settings Enter"), 0);
        self.browse("handling", tester.does("@setting.handling Enter"), 4);
        self.visit("handling-try", tester.does("@setting.try Enter Space Left Left Left Space"));
        self.visit("prompt", tester.does("Esc @setting.das_ms Enter Up Up"));
        self.browse("controls", tester.does("Esc Esc @setting.bindings Enter"), 4);
        self.visit("controls-conflict", tester.does("@action.left Enter Z"));
        self.check(tester.does("Enter"));
        self.visit("about", tester.does("Esc Esc Esc @title.about Enter"));
        self.visit("result", tester.does("Esc 2").does(TOP_OUT).does("600ms"));
        tester.does("@result.review Enter").await_review();
        self.visit("review", tester);
        (0..8).for_each(|_| self.check(tester.does("Down")));
        self.visit("viewer", tester.does("Esc @result.watch Enter 700ms Space"));
        self.browse("records", tester.does("Esc Esc @title.records Enter"), 0);
        tester.does("Esc @title.replays Enter").frame();
        self.visit("replays", tester.does("1ms"));
        self.browse("title-continue", tester.does("Esc 1 Esc pad:Down"), 0);
    }

    /// Every screen is checked, but only those that differ from the rest are saved.
    fn check_or_visit(&mut self, is_saved: bool, screen: &str, tester: &mut Tester) {
        if is_saved { self.visit(screen, tester) } else { self.check(tester) }
    }

    fn game(&mut self, kind: GameKind) {
        let board = Board::parse(&["LL........", "LZZ......S", "LOOZZ...SS", "JOOIIII.ST", "JJJGGGG.TT"]).ok();
        let (mode, is_modern) = (kind.mode, can_play(&kind.rules));
        let name = format!("{}-{}", kind.rules.id, mode.name());
        let is_pictured = mode == Mode::Marathon || is_modern;
        let has_own_result =
            mode.is_match() || (mode == Mode::Marathon && (is_modern || kind.rules == rules::classic()));
        let launch = Launch { board, opponent: Opponent::Computer(1), ..Launch::new(kind) };
        let tester = &mut Tester::launching(&self.settings, launch);
        self.check_or_visit(is_pictured, &format!("{name}-play"), tester.does("2400ms C"));
        self.check_or_visit(is_modern && mode.contest() != Contest::Race, &format!("{name}-pause"), tester.does("P"));
        self.check(tester.does("pad:Start 1100ms"));
        if mode.permissions().edit {
            self.browse("tools", tester.does("P"), 3);
        } else if is_pictured {
            while !tester.title().ends_with("Over") {
                assert!(tester.app.context.now < Micros::from_ms(600_000), "{name} never ends: {}", tester.title());
                tester.does("+Down 2000ms -Down 40ms");
            }
            self.check_or_visit(has_own_result, &format!("{name}-result"), tester.does("600ms"));
        }
    }
}

fn tour(language: &str) {
    assert!(
        crate::gfx::Typesetter::default().has_japanese(),
        "this test needs a Japanese font, which ./check installs"
    );
    let mut overflows = BTreeSet::new();
    for theme in [vec![AUTO], Themes::default().names()].concat() {
        let settings = format!("[display]\ntheme = '{theme}'\nlanguage = '{language}'");
        let mut tour = Tour { settings, name: format!("{language}-{theme}"), overflows };
        tour.menus();
        every_kind().for_each(|kind| tour.game(kind));
        overflows = tour.overflows;
    }
    assert!(overflows.is_empty(), "{overflows:#?}");
}

#[test]
fn every_english_text_fits() {
    tour("en");
}

#[test]
fn every_japanese_text_fits() {
    tour("ja");
}
