//! Keyboards and pads as people own them.

use strum::VariantArray;

use super::*;
use crate::game::Handling;
use crate::input::{Axis, KeyLayout, Lettering, PadModel, Scancode, Seating};
use crate::run::Opponent;

fn two_pads() -> Launch {
    Launch { opponent: Opponent::Human, seating: Some(Seating::Pads), ..launch("modern", "versus", "") }
}

fn pieces_placed(tester: &Tester) -> Vec<u32> {
    let game = tester.game().unwrap();
    game.seats().map(|seat| game.well(seat).stats().pieces).collect()
}

fn label_of(key: Key, tester: &Tester) -> String {
    let legend = tester.app.context.legend();
    legend.hint(legend.button_for(Action::Game(key)), Text::ShortCcw).keys
}

impl Tester {
    fn tilt(&mut self, axis: Axis, values: &[i16]) -> &mut Self {
        for &value in values {
            self.app.handle(Input::PadAxis { pad: 0, axis, value });
            self.wait(60);
        }
        self
    }

    /// The letters are for the keys from A on.
    fn with_layout(&mut self, letters: &str) -> &mut Self {
        let letters = Scancode::VARIANTS.iter().copied().zip(letters.chars()).collect();
        self.app.set_key_layout(KeyLayout { letters, ..KeyLayout::default() });
        self
    }
}

#[test]
fn hints_name_what_is_printed_on_the_pad_in_use() {
    let mut tester = Tester::at_title("");
    let pads = [(Lettering::Xbox, "A B Y"), (Lettering::Switch, "B A X"), (Lettering::PlayStation, "× ○ △")];
    for (pad, (lettering, _)) in pads.into_iter().enumerate() {
        tester.app.handle(Input::PadAdded(pad, PadModel { lettering, ..PadModel::default() }));
    }
    for (pad, (_, expected)) in pads.into_iter().enumerate() {
        tester.tap_pad(pad, PadButton::Down);
        assert_eq!([Key::Cw, Key::Ccw, Key::Flip].map(|key| label_of(key, &tester)).join(" "), expected);
    }
}

#[test]
fn a_stick_that_is_a_dpad_drops_and_a_real_one_does_not() {
    const END: i16 = i16::MIN;
    let cases: [(bool, &[i16], &[i16], u32); 4] = [
        (true, &[], &[END, 0], 1),
        (false, &[END, 0], &[END, 128], 1),
        (false, &[-9000, END, 0], &[END, 0], 0),
        (false, &[], &[END, 0], 0),
    ];
    for (lacks_dpad, sideways, up, dropped) in cases {
        let mut tester = Tester::playing("modern", "marathon", "");
        tester.app.handle(Input::PadAdded(0, PadModel { lacks_dpad, ..PadModel::default() }));
        assert_eq!(
            pieces_placed(tester.tilt(Axis::StickX, sideways).tilt(Axis::StickY, up)),
            [dropped],
            "{sideways:?}"
        );
        assert_eq!(tester.game().unwrap().player(Seat::FIRST).held_keys(), Default::default());
    }
}

#[test]
fn each_seat_has_a_pad_whichever_are_left() {
    for gone in 0..3 {
        let mut tester = Tester::at_title("");
        (0..3).for_each(|pad| tester.plug(pad));
        tester.app.handle(Input::PadRemoved(gone));
        tester.app.screens.open(Route::Game(Box::new(two_pads())), &mut tester.app.context);
        tester.wait(1600);
        let left: Vec<usize> = (0..3).filter(|&pad| pad != gone).collect();
        [left[0], left[1], left[1]].into_iter().for_each(|pad| tester.tap_pad(pad, PadButton::Up));
        assert_eq!(pieces_placed(&tester), [1, 2]);
    }
}

#[test]
fn a_spare_pad_takes_the_seat_of_one_that_goes_and_keeps_it_in_the_rematch() {
    let mut tester = Tester::launching("", two_pads());
    (0..3).for_each(|pad| tester.plug(pad));
    tester.does("1600ms").app.handle(Input::PadRemoved(0));
    for steps in ["Esc 1100ms", "R 1600ms"] {
        tester.does(steps);
        [2, 1, 1].into_iter().for_each(|pad| tester.tap_pad(pad, PadButton::Up));
        assert_eq!(pieces_placed(&tester), [1, 2]);
    }
}

#[test]
fn each_of_two_people_has_their_own_handling() {
    let mut tester = Tester::at_title("handling.das_ms = 90");
    tester.does("@title.settings Enter @setting.right_handling Enter Left Esc Esc");
    let mut tester = tester.reopen();
    tester.app.screens.open(Route::Game(Box::new(two_pads())), &mut tester.app.context);
    let handlings = [Seat::FIRST, Seat::SECOND].map(|seat| tester.game().unwrap().player(seat).handling());
    assert_eq!(handlings.map(|handling| handling.map(|Handling { das_ms, .. }| das_ms)), [Some(90), Some(250)]);
}

#[test]
fn a_key_is_labelled_with_its_letter_or_else_its_us_name() {
    let layouts = [
        ("фисвуапршолдьтщзйкыегмцчня", "Я"),
        ("שנבגקכעיןחלךצמםפ/רדאוה'סטז", "Z"),
        ("شلؤيثبلاهتنمةىخحضقسفعرصءغئ", "Z"),
        ("ฟิแกำดเ้ร่าสทืนยๆพหะีอไปัผ", "Z"),
        ("qbcdefghijkl,noparstuvzxyw", "W"),
        ("abcdefghijklmnopqrstuvwxyß", "ß"),
    ];
    for (letters, label) in layouts {
        let mut tester = Tester::playing("modern", "practice", "");
        assert_eq!(label_of(Key::Ccw, tester.with_layout(letters)), label);
        assert!(tester.copied().starts_with("v115@"));
    }
}

#[test]
fn a_layout_without_latin_letters_types_a_queue_by_place() {
    let mut tester = Tester::playing("modern", "practice", "");
    tester.with_layout("שנבגקכעיןחלךצמםפ/רדאוה'סטז").does("Esc @tool.queue Enter Z Z S Enter");
    assert!(PieceKind::spell(tester.game().unwrap().well(Seat::FIRST).pieces_in_sight()).starts_with("ZZS"));
}

#[test]
fn caps_lock_that_the_system_maps_to_escape_pauses_unless_it_is_bound_itself() {
    for (settings, pauses) in [("", true), ("keys.hold = 'CapsLock'", false)] {
        let mut tester = Tester::launching(settings, launch("modern", "marathon", ""));
        tester
            .app
            .set_key_layout(KeyLayout { remapped: [(Scancode::CapsLock, Scancode::Esc)].into(), ..Default::default() });
        assert_eq!(tester.does("CapsLock").title().ends_with("Paused"), pauses);
    }
}

#[test]
fn a_bound_ctrl_makes_shortcuts_wherever_its_binding_does_not_apply() {
    const SETTINGS: &str = "keys.hold = 'LCtrl'";
    let pastes = |tester: &mut Tester| {
        tester.key_with("V", true, &["LCtrl"]);
        tester.app.take_requests().contains(&Request::Paste)
    };
    assert!(pastes(&mut Tester::at_title(SETTINGS)));
    assert!(pastes(&mut Tester::launching(SETTINGS, launch("nes", "practice", ""))), "these rules have no hold");
    let mut tester = Tester::launching(SETTINGS, launch("modern", "practice", ""));
    assert!(!pastes(&mut tester));
    assert!(pastes(tester.does("Esc")) && tester.copied().starts_with("v115@"));
}

#[test]
fn the_menus_offer_paste_and_copy() {
    let requests = Tester::at_title("").does("@mode.practice Enter Esc @tool.paste Enter").app.take_requests();
    assert!(requests.contains(&Request::Paste));
    assert!(Tester::playing("modern", "marathon", "T").does("Esc @tool.copy Enter").take_copied().is_some());
}
