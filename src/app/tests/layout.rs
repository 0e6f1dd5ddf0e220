//! Walks through every screen in every theme and language. A missing text panics, and one that overflows is listed.
//!
//! With `OCHIMONO_PICTURES=folder,1280,800` it also saves each screen at that size, to be looked at.

use std::collections::BTreeSet;

use super::*;
use crate::app::play::Opponent;
use crate::game::modes::Format;
use crate::game::{Board, modes, rules};
use crate::ui::Themes;

struct Tour {
    settings: String,
    name: String,
    overflows: BTreeSet<String>,
}

impl Tour {
    fn check(&mut self, player: &Player) {
        // The pixel font is rounded up to a crisp size on a Steam Deck's screen.
        for frame in [player.frame(), player.app.frame(1280, 800).unwrap()] {
            self.overflows.extend(frame.overflows.into_iter().map(|text| format!("{}: {text}", self.name)));
        }
    }

    fn visit(&mut self, screen: &str, player: &mut Player) {
        self.check(player);
        if let Ok(request) = std::env::var("OCHIMONO_PICTURES")
            && let [folder, width, height] = request.split(',').collect::<Vec<_>>()[..]
        {
            let picture = player.picture(width.parse().unwrap(), height.parse().unwrap());
            std::fs::write(format!("{folder}/{}-{screen}.png", self.name), crate::gfx::png(&picture).unwrap()).unwrap();
        }
    }

    /// Every row of a menu, and `values` of the values of each.
    fn browse(&mut self, screen: &str, player: &mut Player, rows: usize, values: usize) {
        self.visit(screen, player);
        for _ in 0..rows {
            (0..values).for_each(|_| self.check(player.does("Right")));
            (0..values).for_each(|_| self.check(player.does("Left")));
            self.check(player.does("Down"));
        }
    }

    fn menus(&mut self) {
        let player = &mut Player::at_title(&self.settings);
        self.browse("title", player, 8, 0);
        self.browse("choose", player.does("@more"), 5, 7);
        self.browse("choose-versus", player.does("Esc @more Down Left"), 7, 13);
        self.browse("choose-small", player.does("Esc Enter Left Left"), 6, 3);
        self.visit("records-empty", player.does("Esc @records"));
        self.visit("replays-empty", player.does("Esc @replays"));
        self.browse("settings", player.does("Esc @settings"), 13, 0);
        self.browse("handling", player.does("Enter"), 10, 4);
        self.visit("handling-try", player.does("Up Enter Space Left Left Left Space"));
        self.visit("prompt", player.does("Esc Down Down Enter Up Up"));
        self.browse("controls", player.does("Esc Esc Down Enter"), 17, 4);
        self.visit("controls-conflict", player.does("Down Down Enter Z"));
        self.check(player.does("Enter"));
        self.visit("about", player.does("Esc Esc Esc @about"));
        self.visit("result", player.does("Esc 2").does(TOP_OUT).does("600ms"));
        player.does("Down Down Enter").await_review();
        self.browse("review", player, 8, 0);
        self.visit("viewer", player.does("Esc Down Enter 700ms Space"));
        self.browse("records", player.does("Esc Esc @records"), 1, 0);
        self.visit("replays", player.does("Esc @replays"));
        self.browse("title-continue", player.does("Esc 1 Esc pad:Down"), 9, 0);
    }

    fn games(&mut self) {
        let board = Board::parse(&["LL........", "LZZ......S", "LOOZZ...SS", "JOOIIII.ST", "JJJGGGG.TT"]).ok();
        for (rules, mode) in rules::ALL
            .iter()
            .flat_map(|&rules| modes::ALL.iter().map(move |&mode| (rules, mode)))
            .filter(|(rules, mode)| mode.suits(rules))
        {
            let launch = Launch {
                board: board.clone(),
                opponent: Opponent::Computer(1),
                ..Launch::new(Choice::new(rules, mode))
            };
            let player = &mut Player::launching(&self.settings, launch);
            let is_pictured = mode == modes::ALL[0] || rules.is_like_modern();
            let has_own_result = mode.format == Format::Match
                || (mode == modes::ALL[0] && (rules.is_like_modern() || rules == rules::ALL[0]));
            for (screen, steps) in [("play", "2400ms C"), ("pause", "P"), ("pad", "pad:Start 1100ms")] {
                if is_pictured
                    && (screen == "play"
                        || (screen == "pause" && mode.format != Format::Race && rules.is_like_modern()))
                {
                    self.visit(&format!("{}-{}-{screen}", rules.id, mode.id), player.does(steps))
                } else {
                    self.check(player.does(steps))
                }
            }
            if mode.is_sandbox() {
                self.browse("tools", player.does("P"), 10, 3);
            } else if is_pictured {
                while !player.title().ends_with("Over") {
                    player.does("+Down 2000ms -Down 40ms");
                }
                if has_own_result {
                    self.visit(&format!("{}-{}-result", rules.id, mode.id), player.does("600ms"))
                } else {
                    self.check(player.does("600ms"))
                }
            }
        }
    }
}

fn tour(language: &str) {
    assert!(
        crate::gfx::Typesetter::default().has_japanese(),
        "this test needs a Japanese font, which ./check installs"
    );
    let mut overflows = BTreeSet::new();
    for theme in [vec![store::AUTO], Themes::default().names()].concat() {
        let settings = format!("[display]\ntheme = '{theme}'\nlanguage = '{language}'");
        let mut tour = Tour { settings, name: format!("{language}-{theme}"), overflows };
        tour.menus();
        tour.games();
        overflows = tour.overflows;
    }
    assert!(overflows.is_empty(), "{overflows:#?}");
}

#[test]
fn every_english_text_is_there_and_fits() {
    tour("en");
}

#[test]
fn every_japanese_text_is_there_and_fits() {
    tour("ja");
}
