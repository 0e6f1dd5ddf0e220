//! What moves by itself, and when it rests. `layout.rs` checks that every screen does.

use super::*;
use crate::audio::{Sound, Tune};
use crate::game::Board;
use crate::scenery::Place;
use crate::ui::SceneryView;

impl Tester {
    fn scenery(&self) -> Option<SceneryView> {
        let status = self.app.screens.status(&self.app.context).unwrap();
        self.app.display.ambience.scenery(&status, &self.app.context)
    }

    fn steps_in_a_second(&mut self) -> u32 {
        let before = self.scenery().unwrap().tick;
        self.does("1000ms").scenery().unwrap().tick - before
    }

    fn sounds(&mut self) -> Vec<Cue> {
        let sound = |request| if let Request::Sound(cue) = request { Some(cue) } else { None };
        self.app.take_requests().into_iter().filter_map(sound).collect()
    }

    /// What the mixer is told next, if anything.
    fn music(&mut self) -> Option<Option<Tune>> {
        self.sounds().into_iter().find_map(|cue| match cue {
            Cue::Music(Music::Playing { tune, .. }) => Some(Some(tune)),
            Cue::Music(Music::Paused) => Some(None),
            _ => None,
        })
    }
}

#[test]
fn a_menu_moves_and_plays_until_it_is_left_alone_and_wakes_at_a_key() {
    let mut tester = Tester::at_title("");
    assert_eq!((tester.steps_in_a_second(), tester.music()), (11, Some(Some(Tune::Menu))));
    assert_eq!((tester.does("14000ms").music(), tester.app.deadline()), (Some(None), None));
    assert_eq!(tester.does("Right").music(), Some(Some(Tune::Menu)));
    assert_eq!(tester.steps_in_a_second(), 12);
}

#[test]
fn the_scenery_rests_in_a_pause_and_without_focus() {
    let mut tester = Tester::at_title("");
    assert!(tester.does("2 20000ms").steps_in_a_second() >= 11, "a game that runs needs no keys");
    assert_eq!(tester.does("Esc").app.deadline(), None);
    tester.does("@short.leave Enter 100ms").app.handle(Input::FocusLost);
    assert_eq!(tester.app.deadline(), None);
    tester.app.handle(Input::FocusGained);
    assert!(tester.steps_in_a_second() >= 11);
}

#[test]
fn no_pixel_of_a_menu_changes_by_itself_unless_the_scenery_moves() {
    let still = [
        "display.scenery = 'still'",
        "display.scenery = 'off'",
        "access.no_flashing = true",
        "display.theme = 'contrast'",
    ];
    for settings in still.into_iter().chain([""]) {
        let mut tester = Tester::at_title(settings);
        assert_eq!(tester.does("1ms").pixels() == tester.does("500ms").pixels(), !settings.is_empty(), "{settings}");
    }
}

#[test]
fn a_step_of_the_scenery_redraws_only_small_rectangles() {
    for place in ["falls", "lake", "tram", "shrine", "festival", "sea"] {
        let mut tester = Tester::at_title(&format!("display.place = '{place}'"));
        let mut window = tester.does("1ms").picture(1280, 800);
        for _ in 0..24 {
            let changed = tester.does("84ms").app.draw(window.canvas(), false);
            let area: i64 = changed.iter().map(|area| area.area()).sum();
            assert!((1..1280 * 800 / 20).contains(&area), "{area} pixels at {place}");
        }
    }
}

#[test]
fn a_menu_that_is_sliding_in_takes_keys_and_is_soon_there() {
    for (settings, slides) in [("", true), ("access.no_flashing = true", false)] {
        let mut tester = Tester::at_title(settings);
        tester.does("@title.settings +Enter -Enter +Down -Down");
        assert_eq!(
            (tester.selected_row().as_str(), tester.app.display.ambience.slide() > 0),
            ("setting.theme", slides)
        );
        assert_eq!(tester.does("72ms").app.display.ambience.slide(), 0);
    }
}

/// At level 3, ten lines from the next place.
fn about_to_travel(settings: &str) -> Tester {
    let mut launch = Launch { board: Board::parse(&["GGGGGGGGG."; 12]).ok(), ..launch("modern", "marathon", "IIIO") };
    launch.kind.level = 3;
    let mut tester = Tester::launching(settings, launch);
    tester.does(&"X +Right 400ms -Right Space ".repeat(2)).sounds();
    tester
}

#[test]
fn a_marathon_travels_with_its_tune_unless_a_place_is_chosen() {
    let mut tester = about_to_travel("");
    let view = tester.does("X +Right 400ms -Right Space").scenery().unwrap();
    assert!(view.place == Place::Tram && view.is_new && view.travel.is_some_and(|travel| travel.from == Place::Lake));
    let sounds = tester.sounds();
    assert!(sounds.contains(&Cue::Effect(Sound::Travel)));
    assert!(sounds.iter().any(|cue| matches!(cue, Cue::Music(Music::Playing { tune: Tune::Tram, .. }))));
    assert!(tester.does("3100ms").scenery().is_some_and(|view| view.travel.is_none() && !view.is_new));

    let mut tester = about_to_travel("display.place = 'sea'");
    assert_eq!(
        (tester.does("X +Right 400ms -Right Space").music(), tester.scenery().unwrap().place),
        (None, Place::Sea)
    );
}
