//! Naming, starring, filtering, deleting and exporting replays.

use std::path::PathBuf;

use super::veteran::REPLAYS_KEPT;
use super::*;
use crate::store::Catalogue;

fn in_list() -> Tester {
    let mut tester = Tester::veteran("", REPLAYS_KEPT);
    tester.does("@title.replays Enter");
    tester
}

fn files_in(folder: PathBuf) -> Vec<PathBuf> {
    std::fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
}

impl Tester {
    fn stored_name(&self) -> String {
        self.store().reader.read(Catalogue::read).wait().unwrap().replays.remove(0).labels.name
    }

    fn kept_and_deleted(&self) -> [usize; 2] {
        self.store().catch_up();
        [self.store().folders.replays(), self.store().folders.trash()].map(|folder| files_in(folder).len())
    }

    /// Waits for the export that is running, and returns its message.
    fn await_export(&mut self) -> String {
        self.await_work();
        self.message()
    }

    fn exported(&mut self) -> (String, Vec<u8>) {
        let path = PathBuf::from(self.await_export().strip_prefix("Saved as ").unwrap());
        let name = path.strip_prefix(self.store().folders.exports()).unwrap();
        (name.to_str().unwrap().into(), std::fs::read(&path).unwrap())
    }
}

#[test]
fn a_name_is_typed_or_pasted_up_to_its_limit_and_is_kept() {
    let mut tester = in_list();
    tester.does("N").types("落ち物 ");
    tester.pastes(&format!("a\nb{}", "c".repeat(99)));
    let name = format!("落ち物 a b{}", "c".repeat(25));
    assert_eq!(tester.does("Enter").selected_row(), name);
    let mut tester = tester.reopen();
    assert_eq!(tester.does("@title.replays Enter N Backspace Esc").selected_row(), name);
    assert_eq!(tester.does("N +Backspace 3000ms -Backspace Enter").selected_row(), "Modern Sprint 40");
}

#[test]
fn a_name_is_spelled_with_a_pad_or_the_mouse() {
    let mut tester = in_list();
    tester.does("pad:Back pad:Right pad:A pad:Y pad:Down pad:Down pad:A pad:A pad:X");
    assert_eq!(tester.click(Intent::Pick(25)).does("pad:Start").stored_name(), "B bZ");
}

#[test]
fn the_filters_show_the_starred_a_mode_or_a_rule_set() {
    let mut tester = in_list();
    assert_eq!(tester.does("Down S Right").selected_row(), "Modern Ultra");
    assert_eq!(tester.does("S").frame().selected_row, None);
    assert_eq!(tester.does("Right Right").selected_row(), "Modern Sprint 40");
    assert_eq!(tester.does("Right").selected_row(), "Modern Marathon");
    assert_eq!(tester.does("Down").selected_row(), "NES Marathon");
    assert_eq!(tester.click(Intent::Button(1)).does("Left Left Down").selected_row(), "NES Marathon");
}

#[test]
fn a_deleted_replay_comes_back_with_its_name_and_a_held_key_deletes_only_one() {
    let mut tester = in_list();
    tester.does("N").types("Mine");
    assert_eq!(tester.does("Enter +Delete 2000ms -Delete").kept_and_deleted(), [29, 1]);
    assert_eq!(tester.does("Right Right").selected_row(), "Mine");
    assert_eq!(tester.does("R Left Left").selected_row(), "Mine");
    assert_eq!((tester.kept_and_deleted(), tester.history().len()), ([30, 0], 30));
}

#[test]
fn emptying_the_trash_takes_two_presses_in_a_row() {
    let mut tester = in_list();
    assert_eq!(tester.does("pad:X pad:X Right Right E Down E").kept_and_deleted(), [28, 2]);
    assert_eq!(tester.does("E").kept_and_deleted(), [28, 0]);
}

#[test]
fn a_change_that_fails_says_why_and_is_taken_back() {
    let mut tester = in_list();
    std::fs::write(tester.store().folders.trash(), "").unwrap();
    assert!(tester.does("Delete").message().starts_with("The change could not be saved."));
    assert_eq!(tester.selected_row(), "Modern Sprint 40");
}

#[test]
fn a_click_selects_a_row_and_a_second_plays_it() {
    let mut tester = in_list();
    assert_eq!(tester.click(Intent::Pick(1)).does("1ms").selected_row(), "Modern Ultra");
    assert!(tester.click(Intent::Pick(1)).does("1ms").title().ends_with("Replay"));
}

#[test]
fn a_replay_is_exported_as_a_copy_or_a_picture_under_its_name() {
    let mut tester = in_list();
    let original = std::fs::read(tester.store().folders.replay_files().pop().unwrap()).unwrap();
    tester.does("N").types("../My best");
    assert_eq!(tester.does("Enter E Left Enter").exported(), ("ochimono-My-best.ochi".into(), original));
    let (name, bytes) = tester.does("Left Enter").exported();
    assert_eq!((name.as_str(), &bytes[1..4]), ("ochimono-My-best.png", &b"PNG"[..]));
}

#[test]
fn the_gif_is_of_the_stretch_that_was_marked() {
    let mut tester = in_list();
    tester.does("Enter Space End PageUp I Space 920ms Space O E Enter");
    let bytes = tester.exported().1;
    let mut film = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap();
    let centiseconds: u16 = std::iter::from_fn(|| film.read_next_frame().unwrap().map(|frame| frame.delay)).sum();
    // A second of play, and the last frame for two more.
    assert_eq!(centiseconds, 300);
}

#[test]
fn a_cancelled_export_leaves_no_file() {
    let mut tester = in_list();
    tester.does("E");
    [Intent::Confirm, Intent::Back].into_iter().for_each(|intent| tester.send(intent));
    assert_eq!(tester.message(), "The export was cancelled.");
    let exports = tester.store().folders.exports();
    // Closing the window stops an export too, and waits for it.
    tester.send(Intent::Confirm);
    tester.app.handle(Input::Close);
    let started = Instant::now();
    while !files_in(exports.clone()).is_empty() {
        assert!(started.elapsed() < LONGEST_WORK, "a draft is left behind");
        assert!(files_in(exports.clone()).iter().all(|path| path.extension().unwrap() == "part"));
        std::thread::yield_now();
    }
}

#[test]
fn an_export_that_cannot_be_written_says_where() {
    let mut tester = in_list();
    std::fs::write(tester.store().folders.exports(), "").unwrap();
    let message = tester.does("E Enter").await_export();
    assert!(message.starts_with("Cannot export.") && message.contains("exports"), "{message}");
}
