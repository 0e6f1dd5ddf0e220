//! Pads, sound and endurance through real SDL. Each case is a process, with the game on its main thread.

#[path = "../common/mod.rs"]
mod common;
mod endurance;
mod hands;

use std::process::ExitCode;

use clap::Parser;
use common::{Home, sleep_ms, wait_until};
use hands::*;
use sdl2::sys::{SDL_GameControllerButton::*, *};

struct Case {
    name: &'static str,
    audio_driver: &'static str,
    /// What the player does.
    play: fn(&Home),
}

const CASES: &[Case] = &[
    Case { name: "pad_without_sound_device", audio_driver: "absent", play: pad },
    Case { name: "unmapped_pad", audio_driver: "absent", play: unmapped_pad },
    #[cfg(target_os = "linux")]
    Case { name: "dropped_file_with_an_odd_name", audio_driver: "absent", play: dropped_file },
    Case { name: "typed_text_that_is_not_utf8", audio_driver: "absent", play: odd_text },
    // On Windows, SDL lets nobody read the file that it writes the sound to.
    #[cfg(unix)]
    Case { name: "sound", audio_driver: "disk", play: sound },
    Case { name: "endurance", audio_driver: "dummy", play: endurance::run },
];

impl Case {
    /// Starts this program again for just this case, and says whether it passed.
    fn run_in_own_process(&self) -> bool {
        let home = Home::new();
        let mut command = home.command(std::env::current_exe().unwrap());
        command.env("OCHIMONO_SDL_CASE", self.name);
        command.env("SDL_AUDIODRIVER", self.audio_driver).env("SDL_VIDEODRIVER", "dummy");
        command.env("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1").env("SDL_DISKAUDIOFILE", home.path("sound.raw"));
        if let Some(display) = std::env::var_os("OCHIMONO_ENDURANCE_DISPLAY") {
            command.env("SDL_VIDEODRIVER", "x11").env("DISPLAY", display);
        }
        // In this build a panic ends only its own thread, but it leaves a report.
        command.status().unwrap().success() && !home.root.join("crash.txt").exists()
    }

    /// The game has the main thread. The player has another, and ends the process.
    fn run_here(&self) -> ! {
        let play = self.play;
        std::thread::spawn(move || {
            let home = std::env::var("OCHIMONO_HOME").unwrap();
            let has_failed = std::panic::catch_unwind(|| play(&Home::at(home))).is_err();
            std::process::exit(has_failed.into())
        });
        attach();
        ochimono::run(["ochimono".into()]);
        panic!("the game has ended by itself");
    }
}

/// The standard test harness's options, since `cargo test` passes the same to every test program.
#[derive(Parser)]
struct Options {
    filters: Vec<String>,
    #[arg(long)]
    skip: Vec<String>,
    #[arg(long)]
    exact: bool,
    #[arg(long)]
    list: bool,
    /// No case is ignored, so this selects none.
    #[arg(long)]
    ignored: bool,
    /// These make no difference here.
    #[arg(long, short, aliases = ["nocapture", "no-capture", "show-output", "include-ignored"], action = clap::ArgAction::Count)]
    quiet: u8,
    #[arg(long, aliases = ["color", "format"])]
    test_threads: Vec<String>,
}

impl Options {
    fn selects(&self, name: &str) -> bool {
        let matches = |part: &String| if self.exact { name == part } else { name.contains(part) };
        let is_wanted = self.filters.is_empty() || self.filters.iter().any(matches);
        is_wanted && !self.ignored && !self.skip.iter().any(matches)
    }
}

fn main() -> ExitCode {
    if let Ok(name) = std::env::var("OCHIMONO_SDL_CASE") {
        CASES.iter().find(|case| case.name == name).unwrap().run_here();
    }
    let options = Options::parse();
    let (mut passed, mut failed) = (0, 0);
    for case in CASES.iter().filter(|case| options.selects(case.name)) {
        if options.list {
            println!("{}: test", case.name);
            continue;
        }
        let has_passed = case.run_in_own_process();
        println!("test {} ... {}", case.name, if has_passed { "ok" } else { "FAILED" });
        passed += u8::from(has_passed);
        failed += u8::from(!has_passed);
    }
    println!("{passed} passed, {failed} failed");
    ExitCode::from(failed)
}

fn pad(home: &Home) {
    let pad = plug();
    [SDL_CONTROLLER_BUTTON_DPAD_DOWN, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, SDL_CONTROLLER_BUTTON_A]
        .into_iter()
        .for_each(|button| press(pad, button));
    wait_until("the game starts", || title().contains("Modern"));
    hold(pad, SDL_CONTROLLER_BUTTON_DPAD_LEFT, true);
    on_main(move || unsafe { SDL_JoystickDetachVirtual(pad) });
    wait_until("unplugging pauses", || title().ends_with("Paused"));
    let pad = plug();
    let (drop, resume) = (|| press(pad, SDL_CONTROLLER_BUTTON_DPAD_UP), || press(pad, SDL_CONTROLLER_BUTTON_A));
    resume();
    play_until(drop, resume, || home.saved_locks().len() >= 2);
    assert!(home.saved_locks()[1]["cells"][0][0].as_i64() >= Some(3), "left is stuck");
    play_until(drop, resume, || title().ends_with("Game Over"));
    home.verified_history(1);
}

/// Like the common copy of the SNES pad: ten buttons, and a d-pad that is two axes.
fn unmapped_pad(home: &Home) {
    let pad = plug_unmapped(2, 10);
    let nudge = |axis, travel| {
        for travel in [travel, 0] {
            wait_for_game();
            tilt(pad, axis, travel);
            sleep_ms(25);
        }
    };
    // The button at the bottom.
    let confirm = || press_raw(pad, 2);
    nudge(1, i16::MAX);
    nudge(0, i16::MAX);
    confirm();
    wait_until("the game starts", || title().contains("Modern"));
    play_until(|| nudge(1, i16::MIN), confirm, || home.saved_locks().len() >= 2);
    press_raw(pad, 9);
    wait_until("Start pauses", || title().ends_with("Paused"));
}

#[cfg(target_os = "linux")]
fn dropped_file(home: &Home) {
    use std::os::unix::ffi::OsStrExt;

    let path = home.root.join(std::ffi::OsStr::from_bytes(b"caf\xE9.ochi"));
    std::fs::copy(common::in_project("tests/fixtures/v1/replays/nes.ochi"), &path).unwrap();
    let name = std::ffi::CString::new(path.as_os_str().as_bytes()).unwrap();
    push(SDL_EventType::SDL_DROPFILE, move |event| event.drop.file = unsafe { SDL_strdup(name.as_ptr()) });
    wait_until("the viewer opens", || title().ends_with("Replay"));
}

fn odd_text(_home: &Home) {
    wait_for_game();
    push(SDL_EventType::SDL_TEXTINPUT, |event| unsafe { event.text.text[..2].copy_from_slice(&[0xB4_u8 as _, 0]) });
    push(SDL_EventType::SDL_TEXTEDITING, |event| unsafe { event.edit.text[..2].copy_from_slice(&[0xB4_u8 as _, 0]) });
    tap(SDL_Scancode::SDL_SCANCODE_RETURN);
    wait_until("the game goes on", || title().contains("Classic"));
}

#[cfg(unix)]
fn sound(home: &Home) {
    use SDL_Scancode::*;
    let levels = || -> Vec<u16> {
        let bytes = std::fs::read(home.path("sound.raw")).unwrap_or_default();
        bytes.as_chunks().0.iter().map(|&sample| i16::from_ne_bytes(sample).unsigned_abs()).collect()
    };
    let is_quiet = || levels().iter().rev().take(48_000).all(|&level| level == 0);
    let resume = || tap(SDL_SCANCODE_RETURN);
    wait_for_game();
    tap(SDL_SCANCODE_DOWN);
    tap(SDL_SCANCODE_RIGHT);
    wait_until("something sounds", || levels().iter().any(|&level| level > 500));
    tap(SDL_SCANCODE_RETURN);
    let start = levels().len();
    play_until(|| (), resume, || levels()[start..].iter().filter(|&&level| level > 300).count() > 192_000);
    assert!(levels().as_chunks().0.iter().any(|[left, right]| left.abs_diff(*right) > 300), "it is not in stereo");
    assert!(levels().iter().all(|&level| level < 31_000), "it clips");
    tap(SDL_SCANCODE_P);
    wait_until("a pause stops the music", is_quiet);
    resume();
    play_until(|| (), resume, || !is_quiet());
    tap(SDL_SCANCODE_M);
    play_until(|| tap(SDL_SCANCODE_X), resume, is_quiet);
    assert!(!title().ends_with("Game Over"), "M does not mute");
}
