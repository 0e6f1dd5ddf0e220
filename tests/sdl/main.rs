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

/// A name, the sound driver, and what the player does.
type Case = (&'static str, &'static str, fn(&Home));
const CASES: &[Case] = &[
    ("pad_without_sound_device", "absent", pad),
    ("unmapped_pad", "absent", unmapped_pad),
    #[cfg(target_os = "linux")]
    ("dropped_file_with_an_odd_name", "absent", dropped_file),
    // On Windows, SDL lets nobody read the file that it writes the sound to.
    #[cfg(unix)]
    ("sound", "disk", sound),
    ("endurance", "dummy", endurance::run),
];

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
        std::thread::spawn(move || {
            let (case, home) =
                (CASES.iter().find(|case| case.0 == name).unwrap().2, std::env::var("OCHIMONO_HOME").unwrap());
            std::process::exit(std::panic::catch_unwind(|| case(&Home::at(home))).is_err().into())
        });
        attach();
        ochimono::run(["ochimono".into()]);
        panic!("the game has ended by itself");
    }
    let (options, mut counts) = (Options::parse(), [0, 0]);
    for (name, audio, _) in CASES.iter().copied().filter(|case| options.selects(case.0)) {
        if options.list {
            println!("{name}: test");
            continue;
        }
        let home = Home::new();
        let mut command = home.command(std::env::current_exe().unwrap());
        command.envs([("OCHIMONO_SDL_CASE", name), ("SDL_AUDIODRIVER", audio), ("SDL_VIDEODRIVER", "dummy")]);
        command.env("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1").env("SDL_DISKAUDIOFILE", home.path("sound.raw"));
        if let Some(display) = std::env::var_os("OCHIMONO_ENDURANCE_DISPLAY") {
            command.env("SDL_VIDEODRIVER", "x11").env("DISPLAY", display);
        }
        let has_failed = !command.status().unwrap().success();
        println!("test {name} ... {}", if has_failed { "FAILED" } else { "ok" });
        counts[usize::from(has_failed)] += 1;
    }
    println!("{} passed, {} failed", counts[0], counts[1]);
    ExitCode::from(counts[1])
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
            title();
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

#[cfg(unix)]
fn sound(home: &Home) {
    use SDL_Scancode::*;
    let levels = || -> Vec<u16> {
        let bytes = std::fs::read(home.path("sound.raw")).unwrap_or_default();
        bytes.as_chunks().0.iter().map(|&sample| i16::from_ne_bytes(sample).unsigned_abs()).collect()
    };
    let is_quiet = || levels().iter().rev().take(48_000).all(|&level| level == 0);
    let resume = || tap(SDL_SCANCODE_RETURN);
    title();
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
