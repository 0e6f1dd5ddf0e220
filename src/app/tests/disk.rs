//! No screen waits for the disk.

use std::sync::mpsc;

use super::*;

/// Keeps every read waiting until it is dropped.
fn slow_disk(tester: &Tester) -> impl Drop + use<> {
    let (release, released) = mpsc::channel::<()>();
    std::mem::forget(tester.store().reader.read(move |_| released.recv()));
    Box::new(release)
}

/// Without the wait for reads that [`Tester::does`] has.
fn tap(key: &str, tester: &mut Tester) {
    [true, false].into_iter().for_each(|down| tester.key_with(key, down, &[]));
    tester.app.advance(tester.app.context.now + Micros::from_ms(200));
    tester.pixels();
}

#[test]
fn records_and_replays_open_and_close_while_the_disk_is_slow_and_fill_in_later() {
    for row in ["@title.records", "@title.replays"] {
        let mut tester = Tester::at_title("");
        tester.does("2").does(TOP_OUT).does("600ms Esc").does(row);
        let disk = slow_disk(&tester);
        ["Enter", "Esc", "Enter"].into_iter().for_each(|key| tap(key, &mut tester));
        assert_eq!(tester.frame().selected_row, None);
        drop(disk);
        tester.does("1ms").frame();
        assert!(tester.does("1ms").selected_row().ends_with("Modern Marathon"));
    }
}

#[test]
fn a_replay_that_is_slow_to_read_says_so_and_is_given_up_if_the_player_moves_on() {
    let mut tester = Tester::at_title("");
    let replay = tester.does("2").does(TOP_OUT).does("600ms Esc").history()[0].replay_path(&tester.store().folders);
    let disk = slow_disk(&tester);
    tester.app.handle(Input::Dropped(replay));
    ["Down", "Up"].into_iter().for_each(|key| tap(key, &mut tester));
    assert!(tester.message().starts_with("Opening"));
    tap("1", &mut tester);
    drop(disk);
    assert_eq!(tester.does("10ms").title(), "Ochimono - Classic - 0");
}

#[test]
fn choosing_japanese_does_not_wait_for_its_font() {
    let mut tester = Tester::at_title("");
    tester.does("@title.settings Enter @setting.language");
    let disk = slow_disk(&tester);
    tap("Left", &mut tester);
    assert_eq!(tester.app.context.texts.get(Text::ModeDig), "Dig");
    drop(disk);
    assert_eq!(tester.does("1ms").app.context.texts.get(Text::ModeDig), "掘り");
}

#[test]
#[cfg(unix)]
fn a_named_pipe_is_refused_wherever_it_lies() {
    let home = Arc::new(TempDir::new().unwrap());
    for name in ["settings.toml", "history.jsonl", "themes/a.toml", "replays/a.ochi", "unfinished/a.ochi"] {
        let path = home.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        assert!(std::process::Command::new("mkfifo").arg(path).status().unwrap().success());
    }
    let mut tester = Tester::open(home.clone(), Route::Title);
    tester.does("@title.records Enter Esc @title.replays Enter 1ms").frame();
    tester.does("1ms Esc").app.handle(Input::Dropped(home.path().join("replays/a.ochi")));
    assert_eq!(tester.does("1ms").app.context.feedback.message(), Some("a.ochi: not a regular file"));
    tester.does("2").does(TOP_OUT).history();
}

#[test]
fn resume_says_when_another_copy_has_the_game() {
    let mut first = Tester::playing("modern", "marathon", "");
    first.does("Space").history();
    let mut second = App::load(Folders::within(first.home.path()), Waker::default());
    assert!(second.open(Route::Continue).unwrap_err().to_string().contains("another copy"));
}
